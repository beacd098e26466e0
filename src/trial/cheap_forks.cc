#include "trial/cheap_forks.h"

#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <span>
#include <utility>

#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

namespace superopt::trial {
namespace {

constexpr std::uintptr_t huge_page = 2 << 20;

void replace_with_copy(std::uintptr_t start, std::size_t size, int protection) {
  const std::size_t room = size + huge_page;
  void *area = mmap(nullptr, room, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (area == MAP_FAILED)
    return;
  // Huge pages survive the move only if it is by a multiple of their size.
  char *copy = static_cast<char *>(area) + (start - std::uintptr_t(area)) % huge_page;
  void *original = reinterpret_cast<void *>(start); // NOLINT(performance-no-int-to-ptr)
  madvise(copy, size, MADV_HUGEPAGE);
  std::memcpy(copy, original, size);
  __builtin___clear_cache(copy, copy + size);
  if (mprotect(copy, size, protection) == 0)
    mremap(copy, size, size, MREMAP_MAYMOVE | MREMAP_FIXED, original);
  munmap(area, room);
}

int visit_program(dl_phdr_info *program, std::size_t /*size*/, void * /*user*/) {
  const auto page = std::uintptr_t(sysconf(_SC_PAGESIZE));
  for (const auto &segment : std::span(program->dlpi_phdr, program->dlpi_phnum)) {
    const std::uintptr_t address = program->dlpi_addr + segment.p_vaddr;
    const std::uintptr_t start = (address + page - 1) / page * page;
    const std::uintptr_t end = (address + segment.p_memsz) / page * page;
    if (segment.p_type == PT_LOAD && (segment.p_flags & PF_W) == 0 && start + huge_page <= end)
      replace_with_copy(start, end - start,
                        (segment.p_flags & PF_X) != 0 ? PROT_READ | PROT_EXEC : PROT_READ);
  }
  return 1; // The libraries come after it.
}

} // namespace

void make_code_resident() {
  [[maybe_unused]] static const int once = dl_iterate_phdr(visit_program, nullptr);
}

void fill_heap_holes() {
  // malloc fills the smallest hole first, so a long run of neighbours means that none is left.
  constexpr int long_run = 128;
  constexpr std::uintptr_t widest_step = 64;
  static void *last_filler;
  for (int neighbours = 0; neighbours < long_run;) {
    auto *filler = static_cast<void **>(std::malloc(sizeof(void *)));
    if (!filler)
      return;
    *filler = std::exchange(last_filler, filler);
    const bool follows = std::uintptr_t(filler) - std::uintptr_t(*filler) <= widest_step;
    neighbours = follows ? neighbours + 1 : 0;
  }
}

} // namespace superopt::trial
