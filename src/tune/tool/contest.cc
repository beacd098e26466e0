#include "tune/tool/contest.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace superopt::tune {

Contest::Contest(Scorer scorer, Cost cost, std::uint64_t budget, const Recipe &start)
    : scorer_(std::move(scorer)), cost_(std::move(cost)), budget_(budget) {
  const Verdict verdict = scorer_({{}}, Detail::trace).at(0);
  failure_ = verdict.failure;
  best_ = confirmed_ = stock_ = {{}, verdict.measures, cost_(verdict.measures)};
  active_ = {verdict.active.begin(), verdict.active.end()};
  costs_[""] = stock_.cost;
  progress_.emplace_back(0, stock_.cost);
  if (!start.empty() && failure_.empty())
    confirm(start);
}

std::uint64_t Contest::left() const {
  const std::uint64_t held_back = std::min<std::uint64_t>(best_.recipe.size(), budget_ / 16);
  return failure_.empty() && tried_ + held_back < budget_ ? budget_ - tried_ - held_back : 0;
}

double Contest::cost_of(const Verdict &verdict) const {
  return verdict.failure.empty() ? cost_(verdict.measures) : HUGE_VAL;
}

std::vector<double> Contest::score(const std::vector<Recipe> &recipes) {
  return score_within(recipes, left());
}

std::vector<double> Contest::score_within(const std::vector<Recipe> &recipes,
                                          std::uint64_t allowance) {
  std::vector<Recipe> fresh;
  for (const Recipe &recipe : recipes)
    if (fresh.size() < allowance && costs_.emplace(print(recipe), HUGE_VAL).second)
      fresh.push_back(recipe);
  const auto verdicts = fresh.empty() ? std::vector<Verdict>() : scorer_(fresh, Detail::score);
  for (std::size_t i = 0; i < fresh.size(); ++i) {
    ++tried_;
    stopped_early_ += verdicts[i].seen ? 1 : 0;
    const double cost = costs_[print(fresh[i])] = cost_of(verdicts[i]);
    if (cost < best_.cost) {
      best_ = {fresh[i], verdicts[i].measures, cost};
      progress_.emplace_back(tried_, cost);
    }
  }
  std::vector<double> costs;
  for (const Recipe &recipe : recipes) {
    const auto found = costs_.find(print(recipe));
    costs.push_back(found == costs_.end() ? HUGE_VAL : found->second);
  }
  return costs;
}

void Contest::confirm(const Recipe &recipe) {
  const Verdict verdict = scorer_({recipe}, Detail::trace).at(0);
  const double cost = costs_[print(recipe)] = cost_of(verdict);
  if (cost <= confirmed_.cost) {
    confirmed_ = {recipe, verdict.measures, cost};
    active_ = {verdict.active.begin(), verdict.active.end()};
    finished_ = parse_recipe(verdict.finished);
  }
  best_ = confirmed_;
  std::erase_if(progress_, [&](const auto &point) { return point.second < best_.cost; });
  if (progress_.empty() || progress_.back().second > best_.cost)
    progress_.emplace_back(tried_, best_.cost);
}

const std::set<std::string> &Contest::trace_best() {
  if (print(best_.recipe) != print(confirmed_.recipe))
    confirm(Recipe(best_.recipe));
  return active_;
}

void Contest::strip() {
  trace_best();
  // A pass that changed nothing may still have left a mark that others read, so this is checked
  // too.
  if (print(finished_).size() < print(best_.recipe).size())
    confirm(Recipe(finished_));

  // Flags are the likeliest to have become idle, and the oldest edits next.
  const Recipe whole = best_.recipe;
  const double cost = best_.cost;
  std::vector<std::size_t> order(whole.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_partition(order.begin(), order.end(),
                        [&](std::size_t i) { return whole[i].verb == Verb::set; });
  const auto without = [&](const std::set<std::size_t> &dropped) {
    Recipe rest;
    for (std::size_t i = 0; i < whole.size(); ++i)
      if (!dropped.contains(i))
        rest.push_back(whole[i]);
    return rest;
  };
  std::vector<Recipe> shorter;
  for (const std::size_t i : order)
    shorter.push_back(without({i}));
  const std::vector<double> costs = score_within(shorter, budget_ - std::min(tried_, budget_));
  trace_best();
  std::set<std::size_t> idle;
  for (std::size_t i = 0; i < order.size(); ++i)
    if (costs[i] <= cost)
      idle.insert(order[i]);
  // Of two edits that do the same, each seems idle but one must stay.
  for (; !idle.empty() && best_.recipe.size() > whole.size() - idle.size();
       idle.erase(idle.begin()))
    confirm(without(idle));
}

} // namespace superopt::tune
