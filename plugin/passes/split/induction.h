// Asks the prover about one iteration that starts with some tests holding.
#pragma once

#include "plugin/gcc/lift.h"
#include "plugin/passes/split/outcome.h"

#include "prove/prover.h"

namespace superopt::split {

enum class Rigor : std::uint8_t {
  evaluation, ///< A claim stands unless some tried input refutes it. Good for planning only.
  proof,
};

class Induction {
public:
  /// Work is taken out of `budget`. Once that is spent, no claim stands.
  Induction(const LoopBody &body, prove::Work &budget);

  /// The tests, and whatever follows from them.
  Premises premises(const std::vector<Test> &tests, Rigor rigor);

  /// Whether `test`, one of `tests`, holds again at the start of the next iteration. Loads in it
  /// are taken to give the same value again.
  bool lasts(const std::vector<Test> &tests, const Test &test, Rigor rigor);

  /// For planning: whether some iteration makes the test true, or every one does.
  bool may_come_to_hold(const Test &test);
  bool holds_after_one_iteration(const Test &test);

private:
  /// Whether the test's lifted form is a function of the state and invariants, and gives what the
  /// machine does for all of their values.
  bool is_exact(const Test &test);
  Lifted lift(const Test &test);
  /// The test at the start of the next iteration.
  Lifted lift_next(const Test &test);
  std::vector<ir::Value> lift_exact(const std::vector<Test> &tests);
  /// There is a next iteration only if no exit is taken. Adds those that bear on `claim`.
  void assume_no_exit(ir::Value claim, std::vector<ir::Value> &assumptions);
  bool follows(std::vector<ir::Value> assumptions, Lifted claim, Rigor rigor);
  bool is_satisfiable(std::span<const ir::Value> conditions);

  const LoopBody &body_;
  prove::Work &budget_;
  ir::Graph graph_;
  Lifter lifter_;
};

} // namespace superopt::split
