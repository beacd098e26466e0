// The report of one translation unit, and its JSON file.
#pragma once

#include <filesystem>

#include "report/finding.h"

namespace superopt::report {

inline constexpr int format_version = 1;

enum class Stage : std::uint8_t {
  compile,
  awaits_link, ///< A compile with -flto, whose code is made by a later link.
  link,        ///< A link with -flto, or one of its parts.
};

struct Unit {
  Stage stage = Stage::compile;
  std::string source;    ///< As given to the compiler. For a link, the name of its output.
  std::string directory; ///< The compiler's working directory, which relative paths start from.
  std::string output;    ///< Tells apart several compiles of one source.
  std::string compiler;  ///< Version and target.
  std::string part;      ///< Which of a link's partitions this is. Empty for the link as a whole.
  std::vector<std::string> linked_sources; ///< The sources that went into a link.
  std::vector<Finding> findings;
  std::map<std::string, std::int64_t> counters;
  bool operator==(const Unit &) const = default;
};

/// Writes the unit into `folder`, which is created if need be. The file appears whole or not at
/// all, and replaces the report of an earlier compile of the same unit. A link as a whole also
/// removes the parts of the link before it. Returns the file's path.
/// Throws std::exception when the folder cannot be written.
std::filesystem::path write_unit(const Unit &unit, const std::filesystem::path &folder);

/// Throws std::runtime_error, which names the file and what is wrong with it.
Unit read_unit(const std::filesystem::path &file);

} // namespace superopt::report
