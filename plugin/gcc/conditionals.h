// Keeps constant-time code so: tells which values the source of a loop already branches on.
//
// GCC turns some branches into arithmetic and some arithmetic into selects, so a late pass cannot
// tell them apart by looking. The places of the source's conditionals are therefore noted as each
// function enters SSA form. The notes do not reach link time, where only branches count, other
// than those that the front end may have made out of arithmetic.
#pragma once

#include "plugin/gcc/loop_body.h"

namespace superopt {

void register_conditionals(const char *plugin_name);

/// Under constant-time=ignore every answer is the permissive one.
class Conditionals {
public:
  explicit Conditionals(const LoopBody &body);

  /// Whether `statement` is, or was made from, an `if`, `switch`, `?:`, `&&` or `||`.
  [[nodiscard]] bool is_conditional(gimple *statement) const;

  /// Whether `name` is part of a conditional's test.
  [[nodiscard]] bool is_tested(tree name) const;

  /// Whether a new branch may depend on `operand`: the source tests it or a sum that it is part
  /// of, or it is computed from such values alone. A test of some bits reveals only those.
  [[nodiscard]] bool reveals(tree operand) const;

  /// Whether `statement` tests data from two places in memory for equality. A loop that does so to
  /// its end must go on doing so.
  [[nodiscard]] bool compares_buffers(gimple *statement) const;

private:
  void mark_tested(tree operand, unsigned steps_outside);

  const LoopBody &body_;
  std::unordered_set<tree> tested_;
};

} // namespace superopt
