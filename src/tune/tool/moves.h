// The changes that searches try, and how well each has done on other programs.
#pragma once

#include <functional>

#include "tune/plan.h"

namespace superopt::tune {

enum class Scope : std::uint8_t { function, loop, switch_statement, unit };

struct Move {
  Scope scope; ///< What must be there for it to matter.
  Recipe edits;
  double size_worth;
  double speed_worth;
};

/// The moves of moves.txt that `suits` accepts, the most promising for `goal` first.
std::vector<Recipe> ranked_moves(Goal goal, const std::function<bool(const Move &)> &suits);

std::vector<std::string> flags_of_moves();

Recipe with_move(Recipe recipe, const Recipe &move);

} // namespace superopt::tune
