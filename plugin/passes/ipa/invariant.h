// Values that a loop reads or computes anew in each iteration, though they do not change.
#pragma once

#include "plugin/gcc/loop_copy.h"

namespace superopt::ipa {

/// Puts a copy of an assignment in the loop's preheader, and returns its result. `operands` gives
/// the names that it reads there.
tree copy_ahead(const Prelude &prelude, gimple *assignment,
                const std::function<tree(tree)> &operands);

/// How to compute a value before a loop. Where the loop's stores might change a load that it needs,
/// a run-time test shows that they do not.
class Invariant {
public:
  /// Needs scalar evolutions. With `repeats`, the result holds only where the latch is reached.
  static std::optional<Invariant> find(const LoopBody &body, tree value, bool repeats);

  [[nodiscard]] bool needs_test() const { return !overlaps_.empty(); }
  /// Requires of `copy` that no store reaches the loads, in `repeats` iterations after the first.
  void require_apart(LoopCopy &copy, tree repeats) const;
  [[nodiscard]] tree emit(const Prelude &prelude) const;

private:
  struct Overlap {
    gimple *load;
    gimple *store;
    tree first_address;
    std::int64_t step;
  };

  bool add(const LoopBody &body, tree name, bool repeats);
  bool add_overlap(const LoopBody &body, gimple *load, gimple *store);

  tree value_ = nullptr;
  std::vector<gimple *> statements_; ///< Operands first.
  std::vector<Overlap> overlaps_;
};

} // namespace superopt::ipa
