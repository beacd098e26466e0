#include "support/files.h"

#include <fstream>
#include <random>

#include <fmt/format.h>

#include "support/signal_ignored.h"

namespace superopt {
namespace {

[[noreturn]] void fail(std::string_view action, const std::filesystem::path &path) {
  const int cause = errno;
  throw std::system_error(cause, std::generic_category(),
                          fmt::format("cannot {} {}", action, path.string()));
}

} // namespace

std::string read_file(const std::filesystem::path &path) {
  std::ifstream file(path, std::ios::binary);
  std::string bytes;
  for (char block[1 << 16]; file.read(block, sizeof block) || file.gcount() > 0;)
    bytes.append(block, std::size_t(file.gcount()));
  if (!file.eof())
    fail("read", path);
  return bytes;
}

void write_file(const std::filesystem::path &path, std::string_view bytes) {
  const SignalIgnored guard(SIGXFSZ);
  std::ofstream file(path, std::ios::binary);
  file << bytes;
  file.close();
  if (!file)
    fail("write", path);
}

void replace_file(const std::filesystem::path &path, std::string_view bytes) {
  // Not the process's number, which containers and machines that share a folder have in common.
  const std::string partial = fmt::format("{}.{:x}.partial", path.string(), std::random_device()());
  try {
    write_file(partial, bytes);
    std::filesystem::rename(partial, path);
  } catch (const std::exception &) {
    std::remove(partial.c_str());
    throw;
  }
}

} // namespace superopt
