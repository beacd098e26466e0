// Decides whether a condition holds for all inputs that meet some assumptions.
//
// The solver is the cost, so it comes last: evaluation refutes most false claims, and strips a
// true one of the assumptions and sub-expressions that it does not need. What is left is smaller,
// and more often in the cache.
#pragma once

#include <chrono>

#include "cache/cache.h"
#include "ir/problem.h"
#include "sim/batch.h"
#include "support/effort.h"

namespace superopt::prove {

/// A unit of work is about a microsecond. Budgets count it so that results never depend on load.
using Work = std::uint64_t;
/// How many nodes are evaluated on a batch of inputs for one unit.
inline constexpr unsigned evaluations_per_work = 6;

enum class Status : std::uint8_t { proved, refuted, unknown };

struct Verdict {
  Status status = Status::unknown;
  sim::Assignment counterexample; ///< When refuted.
  Work work = 0;                  ///< The same whether or not the cache had the answer.
};

/// The solver work that one ordinary claim may take.
Work solver_limit(Effort effort);

class Prover {
public:
  struct Statistics {
    std::uint64_t queries = 0;
    std::uint64_t faults = 0; ///< Queries for which the solver could not run.
    std::string last_fault;
    std::chrono::steady_clock::duration time{};
  };
  /// Called with true before each query to the solver, and with false after it.
  using Observer = void (*)(bool solving);

  explicit Prover(cache::Cache &cache, Observer observer = nullptr)
      : cache_(cache), observer_(observer) {}

  /// The verdict depends on the arguments alone. `claim` and `assumptions` are one bit each.
  Verdict prove(const ir::Graph &graph, std::span<const ir::Value> assumptions, ir::Value claim,
                Work limit);

  [[nodiscard]] const Statistics &statistics() const { return statistics_; }

private:
  template <class Compute>
  Verdict remembered(char kind, const ir::Problem &claim, Work limit, const Compute &compute);
  Verdict prove_part(const ir::Graph &graph, std::span<const ir::Value> assumptions,
                     ir::Value claim, Work limit);
  Verdict ask_cache(const ir::Problem &claim, Work limit);
  Verdict ask_by_cases(const ir::Problem &claim, Work limit);
  Verdict ask_solver(const ir::Problem &claim, Work limit);

  cache::Cache &cache_;
  Observer observer_;
  Statistics statistics_;
};

} // namespace superopt::prove
