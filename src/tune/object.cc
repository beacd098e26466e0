#include "tune/object.h"

#include <cstring>
#include <stdexcept>

#include <elf.h>

namespace superopt::tune {
namespace {

template <class Record> Record read(std::string_view object, std::uint64_t offset) {
  if (offset > object.size() || object.size() - offset < sizeof(Record))
    throw std::runtime_error("the object file is cut short");
  Record record{};
  std::memcpy(&record, object.data() + offset, sizeof record);
  return record;
}

template <class Header, class Section, class Symbol> ObjectSizes measure(std::string_view object) {
  const auto header = read<Header>(object, 0);
  const auto section = [&](std::uint64_t index) {
    return read<Section>(object, header.e_shoff + index * sizeof(Section));
  };
  const auto name = [&](std::uint64_t table, std::uint64_t offset) {
    const std::string_view rest = object.substr(section(table).sh_offset + offset);
    return rest.substr(0, rest.find('\0'));
  };
  // Numbers too large for the header are kept in the first section.
  const std::uint64_t count = header.e_shnum != 0 ? header.e_shnum : section(0).sh_size;
  const auto names = header.e_shstrndx != SHN_XINDEX ? header.e_shstrndx : section(0).sh_link;

  ObjectSizes sizes;
  for (std::uint64_t index = 1; index < count; ++index) {
    const Section part = section(index);
    if ((part.sh_flags & (SHF_ALLOC | SHF_WRITE)) == SHF_ALLOC && part.sh_type != SHT_NOTE)
      (name(names, part.sh_name) == ".eh_frame" ? sizes.whole.unwind_bytes : sizes.whole.bytes) +=
          std::int64_t(part.sh_size);
    for (std::uint64_t at = 0; part.sh_type == SHT_SYMTAB && at < part.sh_size;
         at += sizeof(Symbol))
      if (const auto symbol = read<Symbol>(object, part.sh_offset + at);
          ELF64_ST_TYPE(symbol.st_info) == STT_FUNC)
        sizes.functions[std::string(name(part.sh_link, symbol.st_name))] =
            std::int64_t(symbol.st_size);
  }
  return sizes;
}

} // namespace

ObjectSizes measure_object(std::string_view object) {
  if (!object.starts_with(ELFMAG) || object.size() < EI_NIDENT)
    throw std::runtime_error("the compiler's output is no ELF object file");
  return object[EI_CLASS] == ELFCLASS64 ? measure<Elf64_Ehdr, Elf64_Shdr, Elf64_Sym>(object)
                                        : measure<Elf32_Ehdr, Elf32_Shdr, Elf32_Sym>(object);
}

} // namespace superopt::tune
