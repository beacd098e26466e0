#include "support/files.h"

#include <fstream>
#include <random>

#include <fmt/format.h>

#include "support/signal_ignored.h"

namespace superopt {
namespace {

[[noreturn]] void fail(std::string_view action, const std::filesystem::path &path, int cause) {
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
    fail("read", path, errno);
  return bytes;
}

void replace_file(const std::filesystem::path &path, std::string_view bytes) {
  // Not the process's number, which containers and machines that share a folder have in common.
  const std::string partial = fmt::format("{}.{:x}.partial", path.string(), std::random_device()());
  const SignalIgnored guard(SIGXFSZ);
  std::ofstream file(partial, std::ios::binary);
  file << bytes;
  file.close();
  if (!file || std::rename(partial.c_str(), path.c_str()) != 0) {
    const int cause = errno;
    std::remove(partial.c_str());
    fail("write", path, cause);
  }
}

} // namespace superopt
