#include "tune/tool/search.h"

#include <algorithm>
#include <cmath>
#include <deque>
#include <numeric>
#include <utility>

#include "tune/tool/moves.h"

namespace superopt::tune {
namespace {

/// Candidates of one batch share their first passes, and run in parallel.
constexpr std::size_t batch_size = 16;

/// Skipping a pass that changed nothing is no use.
bool is_promising(const Recipe &move, const std::set<std::string> &active) {
  return std::ranges::any_of(move, [&](const Edit &edit) {
    return edit.verb != Verb::skip || active.contains(edit.subject.text);
  });
}

std::vector<std::size_t> cheapest_first(const std::vector<double> &costs) {
  std::vector<std::size_t> order(costs.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return costs[i]; });
  return order;
}

/// Works in sweeps. Each takes the most promising moves in the order of the pipeline, since an
/// early move undoes the luck of later ones but not the other way round. Moves that made a
/// difference come round again, as their effect depends on those taken since.
class Greedy {
public:
  Greedy(Contest &contest, const std::vector<Recipe> &moves, const PlaceOf &place_of)
      : contest_(contest), queue_(moves.begin(), moves.end()), place_of_(place_of) {}

  void run() {
    constexpr std::size_t largest_batch = 28;
    double cost_at_last_refill = contest_.best().cost;
    while (contest_.left() > 0) {
      const double cost = contest_.best().cost;
      if (queue_.empty() && cost < std::exchange(cost_at_last_refill, cost))
        refill();
      if (queue_.empty())
        return;
      const std::vector<Recipe> sweep = next_sweep();
      const std::size_t batches = (sweep.size() + largest_batch - 1) / largest_batch;
      for (std::size_t i = 0; i < batches; ++i)
        try_batch(std::span(sweep)
                      .first((i + 1) * sweep.size() / batches)
                      .subspan(i * sweep.size() / batches));
    }
  }

private:
  void refill() {
    std::ranges::stable_sort(near_misses_, {}, &std::pair<double, Recipe>::first);
    for (auto &[loss, move] : std::exchange(near_misses_, {}))
      queue_.push_back(std::move(move));
  }

  /// Leaves some of the budget for trying winners together.
  std::vector<Recipe> next_sweep() {
    constexpr std::size_t largest_sweep = 112;
    const std::size_t wanted = std::min<std::size_t>(largest_sweep, (contest_.left() * 7 + 7) / 8);
    const std::set<std::string> &active = contest_.trace_best();
    std::multimap<std::size_t, Recipe> by_place;
    for (; !queue_.empty() && by_place.size() < wanted; queue_.pop_front())
      if (is_promising(queue_.front(), active))
        by_place.emplace(place_of_(queue_.front()), queue_.front());
    std::vector<Recipe> sweep;
    for (auto &[place, move] : by_place)
      sweep.push_back(std::move(move));
    return sweep;
  }

  /// Tries each move on the best, and then the winners together.
  void try_batch(std::span<const Recipe> batch) {
    contest_.trace_best();
    const Contest::Result start = contest_.best();
    std::vector<Recipe> candidates;
    for (const Recipe &move : batch)
      candidates.push_back(with_move(start.recipe, move));
    const std::vector<double> costs = contest_.score(candidates);
    std::set<double> met = {start.cost, contest_.best().cost, HUGE_VAL};
    for (const std::size_t i : cheapest_first(costs)) {
      const double best = contest_.best().cost;
      // Moves of equal cost mostly give the same code.
      if (met.insert(costs[i]).second &&
          (costs[i] > start.cost ||
           contest_.score({with_move(contest_.best().recipe, batch[i])})[0] >= best))
        near_misses_.emplace_back(costs[i] - start.cost, batch[i]);
    }
  }

  Contest &contest_;
  std::deque<Recipe> queue_;
  const PlaceOf &place_of_;
  std::vector<std::pair<double, Recipe>> near_misses_;
};

/// Scores what `next` yields, a batch at a time, until it yields nothing.
void score_all(Contest &contest, const std::function<std::optional<Recipe>()> &next) {
  for (bool has_more = true; has_more && contest.left() > 0;) {
    std::vector<Recipe> batch;
    while (has_more && batch.size() < batch_size) {
      std::optional<Recipe> recipe = next();
      if ((has_more = recipe.has_value()))
        batch.push_back(std::move(*recipe));
    }
    contest.score(batch);
  }
}

/// Every move, then every pair of moves, and so on.
void exhaustive(Contest &contest, const std::vector<Recipe> &moves) {
  const Recipe start = contest.best().recipe;
  std::vector<char> chosen(moves.size());
  std::size_t length = 0;
  score_all(contest, [&]() -> std::optional<Recipe> {
    if (!std::ranges::prev_permutation(chosen).found) {
      if (length == moves.size())
        return std::nullopt;
      chosen[length++] = 1;
    }
    Recipe recipe = start;
    for (std::size_t i = 0; i < moves.size(); ++i)
      if (chosen[i] != 0)
        recipe = with_move(std::move(recipe), moves[i]);
    return recipe;
  });
}

/// Every order of the most promising passes, at the end of GIMPLE.
void permutation(Contest &contest, const std::vector<Recipe> &moves) {
  std::vector<std::string> passes;
  std::uint64_t orders = 1;
  for (const Recipe &move : moves)
    for (const Step &step : move[0].steps)
      if (orders < contest.left() && !step.name.text.starts_with("rtl-") &&
          std::ranges::count(passes, step.name.text) == 0) {
        passes.push_back(step.name.text);
        orders *= passes.size();
      }
  std::ranges::sort(passes);
  const Recipe start = contest.best().recipe;
  bool has_more = !passes.empty();
  score_all(contest, [&]() -> std::optional<Recipe> {
    if (!has_more)
      return std::nullopt;
    Edit edit{Verb::before, {"tailc"}};
    for (const std::string &pass : passes)
      edit.steps.push_back({.name = {pass}});
    has_more = std::ranges::next_permutation(passes).found;
    return with_edit(start, edit);
  });
}

class Evolution {
public:
  Evolution(Contest &contest, const std::vector<Recipe> &moves, const SearchSettings &settings)
      : contest_(contest), moves_(moves), settings_(settings), random_(settings.seed),
        start_(contest.best().recipe) {}

  void run() {
    // A small set of moves can run out of new children.
    constexpr int most_barren_generations = 20;
    population_ = {{contest_.best().cost, {}}};
    int barren = 0;
    for (std::size_t generation = 1; contest_.left() > 0 && barren < most_barren_generations;
         ++generation) {
      const std::uint64_t tried = contest_.tried();
      breed(generation == 1);
      barren = contest_.tried() == tried ? barren + 1 : 0;
      if (generation == settings_.generations)
        return;
    }
  }

private:
  using Genes = std::vector<std::size_t>;

  bool happens(double chance) { return random_.below(1000) < chance * 1000; }

  /// The lower of two draws, which favours the front of a ranked list.
  std::size_t pick(std::size_t count) {
    return std::min(random_.below(count), random_.below(count));
  }

  Genes child(bool is_founder) {
    Genes genes = population_[pick(population_.size())].second;
    if (happens(settings_.crossover))
      for (const std::size_t gene : population_[pick(population_.size())].second)
        if (std::ranges::count(genes, gene) == 0 && !random_.one_in(4))
          genes.push_back(gene);
    if (is_founder || happens(settings_.mutation)) {
      if (!genes.empty() && random_.one_in(5))
        genes.erase(genes.begin() + random_.below(genes.size()));
      else
        genes.push_back(pick(pick(moves_.size()) + 1));
    }
    return genes;
  }

  /// Parents compete with their children, so the best is always kept.
  void breed(bool founders) {
    contest_.trace_best();
    std::vector<Genes> children;
    std::vector<Recipe> recipes;
    while (children.size() < settings_.population) {
      Recipe &recipe = recipes.emplace_back(start_);
      for (const std::size_t gene : children.emplace_back(child(founders)))
        recipe = with_move(std::move(recipe), moves_[gene]);
    }
    const std::vector<double> costs = contest_.score(recipes);
    for (std::size_t i = 0; i < costs.size(); ++i)
      population_.emplace_back(costs[i], std::move(children[i]));
    const auto rank = [](const auto &member) {
      return std::pair(member.first, member.second.size());
    };
    std::ranges::stable_sort(population_, {}, rank);
    const auto are_twins = [](const auto &a, const auto &b) { return a.first == b.first; };
    population_.erase(std::unique(population_.begin(), population_.end(), are_twins),
                      population_.end());
    population_.resize(std::min(population_.size(), (settings_.population + 1) / 2));
  }

  Contest &contest_;
  const std::vector<Recipe> &moves_;
  const SearchSettings &settings_;
  Random random_;
  Recipe start_;
  std::vector<std::pair<double, Genes>> population_;
};

} // namespace

void search(Contest &contest, std::vector<Recipe> moves, const PlaceOf &place_of,
            const SearchSettings &settings) {
  if (settings.search == Search::greedy) {
    Greedy(contest, moves, place_of).run();
  } else {
    const std::set<std::string> &active = contest.trace_best();
    std::erase_if(moves, [&](const Recipe &move) { return !is_promising(move, active); });
    if (settings.search == Search::exhaustive)
      exhaustive(contest, moves);
    else if (settings.search == Search::permutation)
      permutation(contest, moves);
    else if (!moves.empty())
      Evolution(contest, moves, settings).run();
  }
  contest.strip();
}

} // namespace superopt::tune
