// All the reports of one build.
#pragma once

#include "report/unit.h"

namespace superopt::report {

/// A change or a verdict, with the names that a reader knows it by.
struct Result {
  Finding finding;
  std::filesystem::path path; ///< The source file, absolute. Empty when unknown.
  std::string file;           ///< The same, relative to the build's root if it is inside.
  std::string function;       ///< As in the source.
  std::filesystem::file_time_type compiled;
};

struct Build {
  std::size_t unit_count = 0;
  std::vector<Result> results;
  std::vector<Result> graphs;                ///< Notes that hold a dependence graph.
  std::map<std::string, std::int64_t> notes; ///< How often each was made.
  std::map<std::string, std::int64_t> counters;
  /// Sources compiled with -flto that no link with the plugin has used since.
  std::vector<std::string> never_linked;
};

/// Throws std::runtime_error if the folder holds no report, or a JSON file that is not one.
Build read_build(const std::filesystem::path &folder);

/// A fact of the finding, or zero or empty if it has no such fact of that type.
template <class Type> Type fact(const Finding &finding, const std::string &name) {
  const auto found = finding.facts.find(name);
  const Type *value = found == finding.facts.end() ? nullptr : std::get_if<Type>(&found->second);
  return value ? *value : Type();
}

/// The result's file and line.
std::string place(const Result &result);

/// The text with '?' for each control character, which could steer a terminal or end a comment.
std::string printable(std::string text);

} // namespace superopt::report
