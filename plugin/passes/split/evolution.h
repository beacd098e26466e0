// Finds the values that move by a constant step.
//
// GCC's scalar evolutions describe a whole loop, so they give up on a value that may wrap, and see
// neither through a clamp that a version has decided nor through a remainder. A version runs only
// for a stretch of iterations, which can end before any of that happens. So an answer here comes
// with the events that must end the stretch.
#pragma once

#include "plugin/passes/split/outcome.h"

namespace superopt::split {

/// One operation of GIMPLE, or of an expression built over SSA names.
struct Operation {
  tree_code code = ERROR_MARK;
  std::array<tree, 3> operand{};
};

/// The operation that computes `value` in the loop. It has no code for a phi, a load, a call or a
/// value from outside.
Operation operation_of(const LoopBody &body, tree value);

/// A value, and how much it gains in each iteration, modulo its precision.
struct Mover {
  tree value;
  std::int64_t step;
};

struct Motion {
  std::int64_t step = 0;
  /// The operands of widenings and remainders, which must not wrap.
  std::vector<Mover> unwrapped;
  /// Remainders and maskings, which must not start over.
  std::vector<Mover> periodic;

  void rely_on(const Motion &other);
};

class Evolution {
public:
  /// `held` are the loads that are known to give the same value throughout.
  explicit Evolution(const Outcome &outcome, std::span<gimple *const> held = {},
                     bool sees_periods = false)
      : outcome_(outcome), held_(held.begin(), held.end()), sees_periods_(sees_periods) {}

  /// Empty unless `value` is an integer or a pointer of up to 64 bits that moves evenly.
  std::optional<Motion> of(tree value);
  /// The motion of `value`, which must also not wrap itself.
  std::optional<Motion> without_wrapping(tree value);
  /// Whether `value` moves evenly in all iterations, whatever wraps.
  bool is_counter(tree value);

private:
  std::optional<Motion> analyze(tree value);
  [[nodiscard]] bool overflow_is_undefined(tree value) const;
  std::optional<Motion> of_state(gphi *phi);
  std::optional<Motion> of_periodic(tree value, const Operation &operation);

  const Outcome &outcome_;
  std::vector<gimple *> held_;
  bool sees_periods_;
  std::unordered_map<tree, std::optional<Motion>> known_;
};

/// Whether `operation` converts an integer to the wider integer `value`.
bool widens(tree value, const Operation &operation);

} // namespace superopt::split
