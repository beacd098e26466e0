// Finds a cheaper expression for a problem's source, and proves it.
#pragma once

#include "prove/prover.h"
#include "synth/costs.h"

namespace superopt::synth {

struct Outcome {
  std::optional<ir::Value> target; ///< Proved, and part of the problem's graph.
  /// A candidate that passed every test but could not be proved within the limit.
  std::optional<ir::Value> unproved;
  unsigned cost = 0;    ///< Of whichever there is.
  prove::Work work = 0; ///< The same whether or not the cache had the answer.

  [[nodiscard]] std::optional<ir::Value> candidate() const { return target ? target : unproved; }
};

class Synthesizer {
public:
  Synthesizer(cache::Cache &cache, prove::Prover &prover, Effort effort)
      : cache_(cache), prover_(prover), effort_(effort) {}

  /// Looks for a target that costs less than `budget`. With 1, only constants and free values do.
  /// The outcome depends on the arguments and the effort alone. Cache hits need `problem` to be
  /// canonical.
  Outcome improve(ir::Problem &problem, const Costs &costs, unsigned budget);

private:
  Outcome search(ir::Problem &problem, const Costs &costs, unsigned budget);
  prove::Verdict check(const ir::Problem &problem, const Costs &costs, unsigned budget,
                       ir::Value target);
  std::optional<Outcome> recall(ir::Problem &problem, const Costs &costs, unsigned budget,
                                std::string_view entry);

  cache::Cache &cache_;
  prove::Prover &prover_;
  Effort effort_;
};

} // namespace superopt::synth
