#include "smt/solver.h"

#include <cstring>
#include <filesystem>

#include <dlfcn.h>
#include <sys/mman.h>

#include "fingerprint.h"

namespace superopt::smt {
namespace {

/// The library beside the real file of this code, which may have been reached through a link, or
/// else wherever the run path finds it.
void *open_library() {
  static const char anchor = 0;
  Dl_info self{};
  dladdr(&anchor, &self);
  std::error_code ignored;
  const std::filesystem::path beside =
      std::filesystem::canonical(self.dli_fname, ignored).parent_path() / SUPEROPT_SOLVER_LIBRARY;
  const bool is_beside = beside.is_absolute() && std::filesystem::exists(beside, ignored);
  return dlopen(is_beside ? beside.c_str() : SUPEROPT_SOLVER_LIBRARY, RTLD_LAZY | RTLD_LOCAL);
}

const Library &library() {
  static const Library *const loaded = [] {
    void *handle = open_library();
    const auto *found =
        handle ? static_cast<const Library *>(dlsym(handle, "superopt_solver")) : nullptr;
    if (!found)
      throw std::runtime_error(dlerror());
    if (std::strcmp(found->fingerprint, SUPEROPT_FINGERPRINT) != 0)
      throw std::runtime_error(SUPEROPT_SOLVER_LIBRARY " is from another build of superopt");
    return found;
  }();
  return *loaded;
}

/// CVC5 aborts when memory runs out, so it is not started near a limit such as `ulimit -v`.
void require_memory() {
  constexpr std::size_t bytes = 512 << 20;
  void *room = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                    MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (room == MAP_FAILED)
    throw std::runtime_error("too little memory is left");
  munmap(room, bytes);
}

} // namespace

Result check(const ir::Graph &graph, std::span<const ir::Value> conditions, Theory theory,
             std::uint64_t step_limit) {
  try {
    require_memory();
    return library().check(graph, conditions, theory, step_limit);
  } catch (const std::exception &error) {
    return {.steps = step_limit, .failure = error.what()};
  }
}

std::string to_smtlib(const ir::Graph &graph, std::span<const ir::Value> conditions) {
  return library().to_smtlib(graph, conditions);
}

} // namespace superopt::smt
