// The -fplugin-arg-superopt-* arguments.
#pragma once

#include "plugin/gcc/gcc.h"

#include "support/effort.h"

namespace superopt {

enum class Pass : std::uint8_t {
  peephole,
  clones,
  split,
  ipa,
  select,
  regalloc,
  schedule,
  locality,
  compact,
  vector,
  plan ///< Owns findings, but is no pass that arguments can name.
};

inline constexpr std::array<std::string_view, 10> pass_names = {
    "peephole", "clones",   "split",    "ipa",     "select",
    "regalloc", "schedule", "locality", "compact", "vector"};

inline std::string name_of(Pass pass) {
  return pass == Pass::plan ? "plan" : std::string(pass_names[std::size_t(pass)]);
}

struct Options {
  std::set<Pass> disabled;
  Effort effort = Effort::normal;
  std::string cache;  ///< A folder, a Redis URL, "off", or empty for the default folder.
  std::string report; ///< A folder, or empty for no report.
  std::optional<std::uint64_t> limit;
  bool keep_constant_time = true;     ///< Otherwise a new branch may depend on any value.
  bool prune_clones = true;           ///< Otherwise `clones` only gives verdicts.
  std::vector<std::string> autoclone; ///< Targets.
  std::uint64_t recursion_depth = 16; ///< Levels of a recursive function that `ipa` may version.
  std::uint64_t growth = 10;          ///< Percent by which `ipa` may grow a unit.
  std::string graphs;                 ///< A folder for Graphviz files, or empty for none.
  std::string plan;                   ///< A file, or empty for no plan.
  std::optional<std::string> dump;    ///< What follows -fdump-tree-superopt.
};

const Options &options();

/// Reads the environment and then the arguments. Reports each wrong one as a compiler error.
void read_options(std::span<const plugin_argument> arguments);

} // namespace superopt
