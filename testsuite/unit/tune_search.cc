#include <catch2/catch.hpp>

#include "support/hash.h"
#include "tune/tool/moves.h"
#include "tune/tool/search.h"

namespace superopt::tune {
namespace {

/// A made-up compiler in which each edit helps, hurts, does nothing or crashes.
struct Landscape {
  std::uint64_t seed;
  std::uint64_t scored = 0;

  [[nodiscard]] int effect(const Edit &edit) const {
    constexpr std::array effects = {-9, -3, 0, 0, 0, 0, 4, 12, 1000};
    return effects[hash_bytes(print(edit), seed) % effects.size()];
  }

  [[nodiscard]] Verdict judge(const Recipe &recipe) const {
    Verdict verdict{.measures = {.bytes = 1000}, .finished = print(recipe)};
    for (const Edit &edit : recipe) {
      verdict.measures.bytes += effect(edit);
      if (effect(edit) == 1000)
        verdict = {.failure = "crash"};
    }
    return verdict;
  }

  Contest contest(std::uint64_t budget, const Recipe &start = {}) {
    const auto scorer = [this](const std::vector<Recipe> &recipes, Detail detail) {
      std::vector<Verdict> verdicts;
      verdicts.reserve(recipes.size());
      for (const Recipe &recipe : recipes)
        verdicts.push_back(judge(recipe));
      scored += detail == Detail::score ? recipes.size() : 0;
      return verdicts;
    };
    return {scorer, [](const Measures &code) { return double(code.bytes); }, budget, start};
  }
};

std::vector<Recipe> moves() {
  return ranked_moves({}, [](const Move &move) { return move.scope != Scope::unit; });
}

std::size_t place_of(const Recipe &move) { return hash_bytes(print(move)) % 200; }

} // namespace

TEST_CASE("every search keeps to its budget, repeats itself and never loses") {
  const auto kind =
      GENERATE(Search::greedy, Search::exhaustive, Search::permutation, Search::genetic);
  const std::uint64_t budget = GENERATE(0, 1, 7, 100);
  int gains = 0;
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    Landscape landscape{seed};
    Contest contest = landscape.contest(budget);
    search(contest, moves(), place_of, {.search = kind, .seed = seed});
    REQUIRE(landscape.scored <= budget);
    const Verdict verdict = landscape.judge(contest.best().recipe);
    REQUIRE(verdict.failure.empty());
    REQUIRE(verdict.measures.bytes == contest.best().measures.bytes);
    REQUIRE(verdict.measures.bytes <= 1000);
    gains += verdict.measures.bytes < 1000 ? 1 : 0;

    Contest again = landscape.contest(budget);
    search(again, moves(), place_of, {.search = kind, .seed = seed});
    REQUIRE(print(again.best().recipe) == print(contest.best().recipe));
  }
  CHECK((budget < 100 || gains == 8));
}

TEST_CASE("edits that do nothing are stripped from a winner") {
  Landscape landscape{1};
  Recipe start;
  Recipe useful;
  for (const char *pass : {"a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l"}) {
    const Edit edit{Verb::skip, {pass}};
    if (landscape.effect(edit) <= 0)
      start.push_back(edit);
    if (landscape.effect(edit) < 0)
      useful.push_back(edit);
  }
  REQUIRE((!useful.empty() && useful.size() < start.size()));
  Contest contest = landscape.contest(100, start);
  contest.strip();
  CHECK(print(contest.best().recipe) == print(useful));
}

TEST_CASE("a score that a full compile does not bear out is dropped") {
  const auto scorer = [](const std::vector<Recipe> &recipes, Detail detail) {
    const std::int64_t bytes = recipes[0].empty() ? 100 : detail == Detail::score ? 50 : 101;
    return std::vector<Verdict>(recipes.size(), {.measures = {.bytes = bytes}});
  };
  Contest contest(scorer, [](const Measures &code) { return double(code.bytes); }, 20, {});
  search(contest, moves(), place_of, {});
  CHECK(contest.best().recipe.empty());
}

} // namespace superopt::tune
