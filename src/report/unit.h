// The report of one translation unit, and its JSON file.
#pragma once

#include <filesystem>

#include "report/finding.h"

namespace superopt::report {

inline constexpr int format_version = 1;

struct Unit {
  std::string source;    ///< As given to the compiler.
  std::string directory; ///< The compiler's working directory, which relative paths start from.
  std::string output;    ///< Tells apart several compiles of one source.
  std::string compiler;  ///< Version and target.
  std::vector<Finding> findings;
  std::map<std::string, std::int64_t> counters;
  bool operator==(const Unit &) const = default;
};

/// Writes the unit into `folder`, which is created if need be. The file appears whole or not at
/// all, and replaces the report of an earlier compile of the same unit. Returns its path.
/// Throws std::exception when the folder cannot be written.
std::filesystem::path write_unit(const Unit &unit, const std::filesystem::path &folder);

} // namespace superopt::report
