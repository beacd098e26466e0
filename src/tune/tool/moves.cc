#include "tune/tool/moves.h"

#include <algorithm>
#include <map>
#include <sstream>

namespace superopt::tune {
namespace {

constexpr const char *table =
#include "moves.inc"
    ;

std::vector<Move> read_table() {
  const std::map<std::string, Scope> scopes = {{"function", Scope::function},
                                               {"loop", Scope::loop},
                                               {"switch", Scope::switch_statement},
                                               {"unit", Scope::unit}};
  std::vector<Move> moves;
  std::istringstream lines(table);
  for (std::string line; std::getline(lines, line);) {
    std::istringstream fields(line);
    std::string scope;
    Move move{};
    if (fields >> move.size_worth >> move.speed_worth >> scope && std::getline(fields, line)) {
      move.scope = scopes.at(scope);
      move.edits = parse_recipe(line);
      moves.push_back(std::move(move));
    }
  }
  return moves;
}

const std::vector<Move> &all_moves() {
  static const std::vector<Move> moves = read_table();
  return moves;
}

} // namespace

std::vector<Recipe> ranked_moves(Goal goal, const std::function<bool(const Move &)> &suits) {
  const auto worth = [&](const Move *move) {
    // Few functions are hot, so less is known of speed. What saves bytes often saves instructions.
    const double hint = move->scope == Scope::unit ? 0 : move->size_worth / 5;
    return move->size_worth * (100 - goal.speed_percent) +
           (move->speed_worth + hint) * goal.speed_percent;
  };
  std::vector<const Move *> chosen;
  for (const Move &move : all_moves())
    if (worth(&move) > 0 && suits(move))
      chosen.push_back(&move);
  std::ranges::stable_sort(chosen, std::greater(), worth);
  std::vector<Recipe> recipes;
  recipes.reserve(chosen.size());
  for (const Move *move : chosen)
    recipes.push_back(move->edits);
  return recipes;
}

std::vector<std::string> flags_of_moves() {
  std::vector<std::string> flags;
  for (const Move &move : all_moves())
    for (const Edit &edit : move.edits)
      if (edit.verb == Verb::set)
        flags.push_back(edit.subject.text);
  return flags;
}

Recipe with_move(Recipe recipe, const Recipe &move) {
  for (const Edit &edit : move)
    recipe = with_edit(std::move(recipe), edit);
  return recipe;
}

} // namespace superopt::tune
