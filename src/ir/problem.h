// A question about the IR: does `target` do for `source`, or what else would?
#pragma once

#include <string>

#include "ir/graph.h"

namespace superopt::ir {

/// A value that the program has already computed, so that a replacement may use it.
struct Available {
  Value value = 0;
  /// What using it costs: the work that would otherwise die with the source.
  unsigned cost = 0;
  /// One bit that is set where the program's copy cannot be trusted, if there are such inputs.
  std::optional<Value> unless;
  bool operator==(const Available &) const = default;
};

struct Problem {
  Graph graph;
  std::vector<Value> assumptions; ///< One bit each. Inputs that clear any of them do not matter.
  Value source = 0;
  Bits demanded = ~Bits(0); ///< The bits of the source that matter.
  std::vector<Available> available;
  std::optional<Value> target;
  bool operator==(const Problem &) const = default;

  /// Assumes `condition`, split into the simplest parts that all hold.
  void assume(Value condition);
};

/// The nodes that a target needs: those to compute, and the available values that they end in.
struct Parts {
  std::vector<Value> computed;
  std::vector<Available> reused;
};
Parts parts_of(const Problem &problem, Value target);

/// One bit that is set where `target` can stand for the source: their demanded bits agree, the
/// available values it uses can be trusted, and its other operations are defined.
Value refines(Problem &problem, Value target);

/// The same problem with unused nodes dropped and the rest numbered by structure, so that it does
/// not depend on how it was built. `available` keeps its order.
Problem canonical(const Problem &problem);
/// The same, for a caller that needs the copier to find values again. `result` must be empty.
void copy_canonically(const Problem &problem, Copier &copier, Problem &result);

/// Bytes that two problems share only if they are equal.
std::string key_of(const Problem &problem);

} // namespace superopt::ir
