// Ways to spend a function's budget.
#pragma once

#include "support/random.h"
#include "tune/tool/contest.h"

namespace superopt::tune {

enum class Search : std::uint8_t { greedy, exhaustive, permutation, genetic };

inline constexpr std::array<std::string_view, 4> search_names = {"greedy", "exhaustive",
                                                                 "permutation", "genetic"};

struct SearchSettings {
  Search search = Search::greedy;
  std::uint64_t seed = 1;
  std::size_t population = 12;
  std::size_t generations = 0; ///< Zero for as many as the budget allows.
  double crossover = 0.7;      ///< The share of children that have two parents.
  double mutation = 0.9;       ///< The share of children that gain or lose a move.
};

/// Where in the pipeline a move first acts.
using PlaceOf = std::function<std::size_t(const Recipe &)>;

/// `moves` has the most promising first. The result is the contest's best.
void search(Contest &contest, std::vector<Recipe> moves, const PlaceOf &place_of,
            const SearchSettings &settings);

} // namespace superopt::tune
