// How to spend a limit of work on the solver's two theories.
#pragma once

#include "prove/prover.h"
#include "smt/solver.h"

namespace superopt::prove {

struct Attempt {
  smt::Theory theory;
  Work limit;
  std::uint64_t circuit_steps = 0; ///< An estimate. These steps are cheap, and come first.

  [[nodiscard]] std::uint64_t step_limit() const;
  [[nodiscard]] Work work_of(std::uint64_t steps) const;
};

/// The attempts to make, in order. A circuit that would pass the limit by its size is not built.
/// There are none for a question that expands too far.
std::vector<Attempt> plan_attempts(const ir::Graph &graph, std::span<const ir::Value> conditions,
                                   Work limit);

} // namespace superopt::prove
