// The order of a function's blocks that needs the fewest bytes of jumps.
#pragma once

#include <cstdint>
#include <vector>

namespace superopt::compact {

inline constexpr int nowhere = -1;

struct Block {
  int bytes = 0;        ///< Without the jumps that depend on the order.
  int next = nowhere;   ///< Where it goes on, by falling or by a jump.
  int branch = nowhere; ///< Where its condition leads. The two may be swapped.
};

struct JumpSizes {
  int near;
  int far_branch;
  int far_jump;
  int reach; ///< Of a near one, in bytes.
};

using Order = std::vector<int>;

int jump_bytes(const std::vector<Block> &blocks, const Order &order, const JumpSizes &sizes);

/// Improves on the order given, in work proportional to the number of blocks. The first stays
/// first.
Order best_order(const std::vector<Block> &blocks, const JumpSizes &sizes);

} // namespace superopt::compact
