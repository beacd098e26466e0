// Versions a loop on its number of iterations, among GCC's loop passes.
#pragma once

#include "plugin/gcc/loop_copy.h"

namespace superopt::ipa {

/// A loop's iterations after the first, if no other way out is likely.
struct Count {
  tree repeats;
  bool is_upper_bound; ///< Otherwise it is only an estimate.
};

/// Needs scalar evolutions.
std::optional<Count> count_of(class loop *loop);

/// Requires of `copy` at least `least` iterations after the first, and with `for_overlap` few
/// enough for overlap tests. Returns their number.
tree require_repeats(LoopCopy &copy, const Count &count, std::int64_t least, bool for_overlap);

/// Restores what GCC's loop passes expect, after a loop was copied among them.
void repair_loops();

} // namespace superopt::ipa
