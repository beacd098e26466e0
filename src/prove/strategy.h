// How to spend a limit of work on the solver's two theories.
#pragma once

#include "prove/prover.h"
#include "smt/solver.h"

namespace superopt::prove {

struct Attempt {
  smt::Theory theory;
  std::uint64_t units;       ///< The limit, in CVC5's resource units.
  std::uint64_t setup_units; ///< How many of them go on building the circuit.
};

/// The attempts to make, in order. None if the circuit alone would pass the limit.
std::vector<Attempt> plan_attempts(const ir::Graph &graph, std::span<const ir::Value> conditions,
                                   Work limit);

/// The work that `units` of an attempt stand for.
Work work_of(const Attempt &attempt, std::uint64_t units);

} // namespace superopt::prove
