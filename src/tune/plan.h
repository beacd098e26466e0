// A plan: how to compile each function differently from GCC's one order of passes.
// docs/plans.md describes the text.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "tune/measures.h"

namespace superopt::tune {

inline constexpr int plan_version = 1;

struct Word {
  std::string text;
  int line = 0; ///< Zero for a word that nobody typed.
  int column = 0;
};

/// A mistake in a plan, at the word that shows it.
class Mistake : public std::runtime_error {
public:
  Mistake(const Word &word, const std::string &message)
      : std::runtime_error(message), line(word.line), column(word.column) {}
  /// As "FILE:LINE:COLUMN: message".
  [[nodiscard]] std::string in(const std::filesystem::path &file) const;

  int line;
  int column;
};

enum class Construct : std::uint8_t {
  pass,
  if_changes,       ///< Parts: the test, what follows a change, and what follows otherwise.
  while_changes,    ///< Parts: the test and the body.
  do_while_changes, ///< One part.
  best_sequence,    ///< One part for each alternative.
  best_combination, ///< One part, of passes alone.
};

inline constexpr std::array<std::string_view, 6> construct_names = {"",
                                                                    "if-changes",
                                                                    "while-changes",
                                                                    "do-while-changes",
                                                                    "select-best-sequence",
                                                                    "select-best-combination"};

inline constexpr int most_loop_rounds = 16;
inline constexpr std::size_t most_combined_passes = 5;

struct Step;
using Sequence = std::vector<Step>;

struct Step {
  Construct construct = Construct::pass;
  Word name;
  std::vector<Sequence> parts;
};

enum class Verb : std::uint8_t {
  set,
  skip,
  for_speed,
  for_size,
  before,
  never_inline,
  always_inline
};

inline constexpr std::array<std::string_view, 7> verb_names = {
    "set", "skip", "for-speed", "for-size", "before", "never-inline", "always-inline"};

/// One departure from what GCC would do.
struct Edit {
  Verb verb = Verb::set;
  Word subject;   ///< A flag, a pass of GCC's pipeline or a function.
  Sequence steps; ///< For `before`.
};

using Recipe = std::vector<Edit>;

/// What the entries for a function and for a unit have in common.
struct Entry {
  Word name;
  std::string comments;    ///< Whole lines, kept when the plan is written again.
  std::uint64_t tried = 0; ///< The budget that searches have spent on it.
  Recipe recipe;
};

/// The name of the entry for all functions that have none of their own.
inline constexpr const char *any_function = "*";

struct FunctionEntry : Entry {
  std::string fingerprint; ///< Empty for an entry that suits any body.
};

/// The unit with no name holds the functions that stand outside any, and applies to every file.
struct UnitEntry : Entry {
  std::string compiler; ///< Empty for an entry that suits any GCC.
  std::optional<Goal> goal;
  std::vector<FunctionEntry> functions;
};

struct Plan {
  std::vector<UnitEntry> units;
  std::string last_comments;
};

/// These throw Mistake. They check the form alone: Pipeline::check knows the names.
Plan parse_plan(std::string_view text);
Recipe parse_recipe(std::string_view text);
Sequence parse_sequence(std::string_view text);

std::string print(const Plan &plan);
std::string print(const Edit &edit);
std::string print(const Sequence &sequence);
/// On one line.
std::string print(const Recipe &recipe);

/// The named unit whose path shares the longest ending with `source`, or null if none shares even
/// its last part.
const UnitEntry *find_unit(const Plan &plan, const std::filesystem::path &source);

/// The sequences that a `select-best` step chooses among.
std::vector<Sequence> alternatives_of(const Step &step);

/// `recipe` with `edit` added, in place of an edit that it contradicts.
Recipe with_edit(Recipe recipe, const Edit &edit);

/// A flag without its value and its "no-": the same for flags that contradict each other.
std::string flag_family(std::string_view flag);

} // namespace superopt::tune
