// The search for a unit's own recipe: what is inlined, and flags for the passes before that.
#pragma once

#include "tune/tool/compile.h"

namespace superopt::tune {

/// A compile in which no function has a recipe.
struct Survey {
  Recipe recipe;
  Compiled compiled;
  std::map<std::string, Callee> callees;
  std::vector<Recipe> moves;
  bool has_profile = false;
};

Survey survey(const Job &job, const Recipe &recipe, Goal goal);
/// The same for a compile that has been started with `recipe`.
Survey finish_survey(Compile &compile, const Recipe &recipe, Goal goal);

/// Spends at most `budget` compiles of the whole unit, `jobs` at once. `best` is never made worse,
/// and is kept up to date in case of an interruption.
void search_unit(const Job &job, Goal goal, std::uint64_t budget, std::size_t jobs, Survey &best);

} // namespace superopt::tune
