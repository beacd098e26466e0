// Keeps constant-time code so: tells which values the source of a loop already branches on.
#pragma once

#include "plugin/passes/split/gates.h"

namespace superopt::split {

/// Each question takes the tests that are known to hold, since a conditional behind a flag shows
/// nothing while the flag is off. Under constant-time=ignore every answer is the permissive one.
class Secrets {
public:
  explicit Secrets(const LoopBody &body);

  /// Whether `statement` is one of the source's conditionals, and no flag keeps it from running.
  [[nodiscard]] bool is_conditional(gimple *statement, const Tests &known) const;

  /// Whether `name` is part of a conditional's test.
  [[nodiscard]] bool is_tested(tree name, const Tests &known) const;

  /// Whether a new branch may depend on `operand`: the source tests it or a sum that it is part
  /// of, or it is computed from such values alone. A test of some bits reveals only those.
  [[nodiscard]] bool reveals(tree operand, const Tests &known) const;

  /// Adds to `known` the flags under which the source reveals `operand`, if there are such.
  void add_flags_that_reveal(tree operand, Tests &known) const;

  /// Whether something is tested only while `flag` holds.
  [[nodiscard]] bool is_needed(const Test &flag) const;

  /// Whether `statement` tests data from two places in memory for equality. A loop that does so to
  /// its end must go on doing so.
  [[nodiscard]] bool compares_buffers(gimple *statement) const;

private:
  void mark_tested(tree operand, const Tests &flags, unsigned steps_outside);

  const LoopBody &body_;
  Gates gates_;
  /// For each name, the sets of flags under which it is tested.
  std::unordered_map<tree, std::vector<Tests>> tested_;
};

} // namespace superopt::split
