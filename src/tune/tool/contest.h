// The candidates of one function's search: their budget, their costs and the best so far.
#pragma once

#include <functional>
#include <set>

#include "tune/plan.h"
#include "tune/protocol.h"

namespace superopt::tune {

class Contest {
public:
  using Scorer = std::function<std::vector<Verdict>(const std::vector<Recipe> &, Detail)>;
  using Cost = std::function<double(const Measures &)>;

  struct Result {
    Recipe recipe;
    Measures measures;
    double cost = 0;
  };

  /// Measures the function as GCC leaves it and under `start`. Neither counts against the budget.
  Contest(Scorer scorer, Cost cost, std::uint64_t budget, const Recipe &start);

  /// Why the function cannot be measured at all, or empty.
  [[nodiscard]] const std::string &failure() const { return failure_; }
  [[nodiscard]] const Result &stock() const { return stock_; }
  [[nodiscard]] const Result &best() const { return best_; }
  [[nodiscard]] std::uint64_t tried() const { return tried_; }
  [[nodiscard]] std::uint64_t stopped_early() const { return stopped_early_; }
  /// What a search may still spend. Some is held back for strip().
  [[nodiscard]] std::uint64_t left() const;
  /// Each improvement, after how many candidates.
  [[nodiscard]] const std::vector<std::pair<std::uint64_t, double>> &progress() const {
    return progress_;
  }

  /// The recipes' costs, which are infinite for failures and beyond the budget. A recipe that was
  /// scored before is free.
  std::vector<double> score(const std::vector<Recipe> &recipes);

  /// Compiles the best in full, which later candidates are then cut short against. Returns the
  /// passes that changed its code.
  const std::set<std::string> &trace_best();

  /// Drops the best's edits that make no difference, and checks the result in full.
  void strip();

private:
  std::vector<double> score_within(const std::vector<Recipe> &recipes, std::uint64_t allowance);
  [[nodiscard]] double cost_of(const Verdict &verdict) const;
  /// Makes `recipe` the best unless a full compile shows it worse than the last that had one.
  void confirm(const Recipe &recipe);

  Scorer scorer_;
  Cost cost_;
  std::uint64_t budget_;
  std::uint64_t tried_ = 0;
  std::uint64_t stopped_early_ = 0;
  std::string failure_;
  std::map<std::string, double> costs_;
  Result stock_;
  Result best_;
  Result confirmed_;
  Recipe finished_; ///< The confirmed recipe, with only the steps that changed the code.
  std::set<std::string> active_;
  std::vector<std::pair<std::uint64_t, double>> progress_;
};

} // namespace superopt::tune
