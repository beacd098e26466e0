// Tunes one file: its inlining, and then each function in the order that GCC compiles them.
#pragma once

#include "report/unit.h"
#include "tune/tool/compile.h"
#include "tune/tool/plan_file.h"
#include "tune/tool/search.h"

namespace superopt::tune {

struct TuneSettings {
  Goal goal;
  std::uint64_t budget = 100;
  SearchSettings search;
  std::size_t jobs = 1;
  std::vector<std::string> functions; ///< Empty for all.
  /// Shows a line to the user.
  std::function<void(const std::string &)> tell;
  /// Null, or gets each candidate with its verdict.
  std::function<void(const std::string &function, const Recipe &, const Verdict &)> log;
};

struct Tuned {
  Measures before;
  Measures after;
  std::uint64_t candidates = 0;
  std::uint64_t stopped_early = 0;
  report::Unit report;
};

/// Keeps the plan up to date as it goes, so that after Interrupted it holds the best so far.
Tuned tune_file(const Job &job, const TuneSettings &settings, PlanFile &plan);

/// Searches among the moves that could matter to the paused function.
void search_function(Contest &contest, const Compile &compile, const Pause &pause, Goal goal,
                     const SearchSettings &settings);

/// A contest over the paused function, whose costs are shares of `whole`.
Contest open_contest(Compile &compile, const Pause &pause, const TuneSettings &settings,
                     const Measures &whole, std::uint64_t budget, const Recipe &start);

/// Forgets what the entry says for another compiler, and what was tried for another goal. Throws
/// for a mistake in what remains.
void adopt(UnitEntry &unit, const Compile &compile, Goal goal, const PlanFile &plan);

/// The entry's recipe if it suits the paused function, or else none.
Recipe recipe_for(const UnitEntry &unit, const Pause &pause);

/// Such as "1200 -> 1100 bytes (-8.3%)".
std::string describe_change(const Measures &before, const Measures &after, Goal goal);

} // namespace superopt::tune
