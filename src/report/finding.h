// One thing that a pass found, and how it reads in the dump and in -fopt-info.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <variant>
#include <vector>

namespace superopt::report {

struct Location {
  std::string file; ///< Empty when unknown.
  int line = 0;
  int column = 0;
  bool operator==(const Location &) const = default;
};

enum class Kind : std::uint8_t {
  result,  ///< A change or a verdict.
  note,    ///< Something the user should know: a pass that did not run, an outside fault.
  refusal, ///< Why a change was not made. Shown only with -details.
};

/// A pass's own data for the report, such as a cost or the code before and after.
using Fact = std::variant<std::int64_t, std::string, std::vector<std::string>>;

struct Finding {
  Kind kind = Kind::result;
  std::string pass;
  std::string tag; ///< Starts the line: REWRITE, SPLIT, PRUNE and so on.
  std::string function;
  Location location;
  std::string message;
  /// Whether the line is "TAG: message", for a message that names its own subject. Otherwise it is
  /// "TAG: function: file:line:column: message".
  bool bare = false;
  std::string details; ///< Further lines, for -details.
  std::map<std::string, Fact> facts;
  bool operator==(const Finding &) const = default;
};

/// The finding's line, without a newline.
std::string headline(const Finding &finding);

/// What the dump holds for a finding. Details are indented, so only findings start a line.
std::string dump_text(const Finding &finding, bool with_details);

} // namespace superopt::report
