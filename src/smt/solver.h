// Asks CVC5 whether conditions can all hold.
//
// Loading CVC5 takes as long as compiling a small file, and most compiles never ask it anything.
// So it sits in a library of its own, which the first question loads.
#pragma once

#include <string>

#include "ir/graph.h"

namespace superopt::smt {

enum class Answer : std::uint8_t { impossible, possible, unknown };

/// How the solver sees a bit-vector.
enum class Theory : std::uint8_t {
  bits,     ///< As a circuit. Complete, but slow on arithmetic.
  integers, ///< As a bounded integer. Quick on arithmetic, weak at bit operations.
};

struct Result {
  Answer answer = Answer::unknown;
  std::vector<ir::Bits> inputs; ///< When possible: a value for each of the graph's inputs.
  std::uint64_t steps = 0;      ///< CVC5's resource units.
  std::string failure;          ///< Why the solver could not run, if so. It may run next time.
};

/// Each call has a fresh solver, so the result depends on the arguments alone. The limit does not
/// interrupt the building of a circuit.
Result check(const ir::Graph &graph, std::span<const ir::Value> conditions, Theory theory,
             std::uint64_t step_limit);

/// The same question as an SMT-LIB script. Throws if the solver cannot be loaded.
std::string to_smtlib(const ir::Graph &graph, std::span<const ir::Value> conditions);

/// What the library exports, under the name `superopt_solver`.
struct Library {
  const char *fingerprint;
  decltype(&smt::check) check;
  decltype(&smt::to_smtlib) to_smtlib;
};

} // namespace superopt::smt
