// Computes, before a loop, what a value will be in its first iteration.
#pragma once

#include "plugin/gcc/loop_copy.h"
#include "plugin/passes/split/evolution.h"

namespace superopt::split {

/// Whether `value` can be computed ahead with no new trap, undefined behaviour or read of an
/// uninitialised value, in an iteration of which `outcome` is true. Appends the loads that this
/// takes to `cells`: the caller must see that nothing stores to them in between.
bool can_compute_ahead(const Outcome &outcome, tree value, std::vector<gimple *> &cells);
/// The same, for a value that may need no load but those `held`.
bool is_known_ahead(const Outcome &outcome, tree value, std::span<gimple *const> held = {});

/// Whether a branch on `test` could teach GCC a false range for a variable. From `x <= flag` it
/// learns that `x` is at most 1, but a `bool` that the source never reads may hold any bits.
bool may_mislead(const Test &test);

/// Emits values for which can_compute_ahead() is true. It reads the original loop, which must not
/// have changed but for its place in the CFG.
class Start {
public:
  /// The values go to the preheader of `version`.
  Start(const Outcome &outcome, class loop *version) : outcome_(outcome), prelude_(version) {}

  tree value(tree operand);
  /// The result of the test's comparison.
  tree comparison(const Test &test);
  [[nodiscard]] const Prelude &prelude() const { return prelude_; }

private:
  tree compute(tree operand);
  tree load(gimple *cell);

  const Outcome &outcome_;
  Prelude prelude_;
  std::unordered_map<tree, tree> values_;
};

/// The unsigned integer type with the precision of `value`.
inline tree unsigned_type_of(tree value) {
  return build_nonstandard_integer_type(TYPE_PRECISION(TREE_TYPE(value)), 1);
}

} // namespace superopt::split
