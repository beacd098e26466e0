// The control flow of a loop that runs in blocks of a fixed length.
#pragma once

#include "plugin/gcc/loop_copy.h"

namespace superopt::schedule {

/// A copy of a loop that runs its first `length` iterations. The loop itself does the rest.
class Lead {
public:
  Lead(class loop *rest, unsigned length);

  [[nodiscard]] const LoopCopy &copy() const { return copy_; }
  [[nodiscard]] class loop *loop() const { return copy_.loop(); }
  /// Runs from 0 to `length` - 1.
  [[nodiscard]] tree counter() const { return counter_; }
  /// Ends every iteration, with the test of the counter.
  [[nodiscard]] basic_block bottom() const { return bottom_; }
  /// Follows the last iteration.
  [[nodiscard]] basic_block after() const { return after_; }

  /// Repeats the lead `times` times. It loses its other exits, which must not be taken.
  class loop *repeat(tree times);
  /// Repeats it until it takes another exit. The loop then runs that block again from its start.
  class loop *repeat_until_exit();

  /// Once it repeats: the value of one of the loop's phis at the start of a block.
  [[nodiscard]] tree start_of(gphi *phi) const { return gimple_phi_result(carried_.at(phi)); }
  /// Gives it another value for the next block than the one that the copy leaves.
  void set_end(gphi *phi, tree value);

private:
  basic_block open_outer_loop();
  class loop *close_outer_loop(edge back);

  class loop *rest_;
  unsigned length_;
  LoopCopy copy_;
  tree counter_;
  basic_block bottom_;
  basic_block after_;
  edge back_ = nullptr;
  bool replays_ = false;
  std::unordered_map<gphi *, gphi *> carried_;
};

/// Gives the loop a variable that starts at `first`. set_next() must follow.
gphi *add_variable(class loop *loop, tree first);
void set_next(gphi *phi, tree next);
void set_first(gphi *phi, tree first);

/// Brings dominators, SSA form and the loop analyses up to date.
void repair_function();

} // namespace superopt::schedule
