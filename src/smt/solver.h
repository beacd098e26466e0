// Asks CVC5 whether conditions can all hold.
#pragma once

#include <string>

#include "ir/graph.h"

namespace superopt::smt {

enum class Answer : std::uint8_t { impossible, possible, unknown };

/// How the solver sees a bit-vector.
enum class Theory : std::uint8_t {
  bits,     ///< As a circuit. Complete, but weak at multiplication and division.
  integers, ///< As a bounded integer. Good at arithmetic, weak at bit operations.
};

struct Result {
  Answer answer = Answer::unknown;
  std::vector<ir::Bits> inputs; ///< When possible: a value for each of the graph's inputs.
  std::uint64_t work = 0;       ///< In CVC5's resource units.
  bool failed = false;          ///< The solver threw, so this answer may not be the next one.
};

/// Each call has a fresh solver, so the result depends on the arguments alone. `work_limit` is in
/// resource units; building the circuit is not interrupted by it.
Result check(const ir::Graph &graph, std::span<const ir::Value> conditions, Theory theory,
             std::uint64_t work_limit);

/// The same question as an SMT-LIB script.
std::string to_smtlib(const ir::Graph &graph, std::span<const ir::Value> conditions);

/// The solver's name and version.
std::string version();

} // namespace superopt::smt
