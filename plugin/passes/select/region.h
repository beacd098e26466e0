// A few branches and their arms, which could run as one straight line.
#pragma once

#include "plugin/gcc/loop_copy.h"
#include "plugin/gcc/selects.h"
#include "plugin/passes/select/memory.h"

namespace superopt::select {

/// A set of the ways through a region, one bit for each.
using Paths = std::uint32_t;

inline constexpr std::size_t most_branches = 4;
/// The largest access, and how far before and after a selected address others may lie.
inline constexpr std::int64_t reach_after = 64;
inline constexpr std::int64_t reach_before = 16;

/// A load or a store in an arm.
struct Access {
  /// Whether it may touch its own place even when its arm is not taken. A store then writes back
  /// what was there. Otherwise its address is selected.
  bool in_place = false;
  /// The accesses of a group run on the same paths, and share one selected address.
  unsigned group = 0;
  std::int64_t offset = 0; ///< From the group's first access.
};

struct Region {
  basic_block head; ///< Ends with the first branch.
  basic_block join;
  std::vector<basic_block> arms; ///< Each comes before its successors.
  std::vector<gcond *> branches;
  std::unordered_map<basic_block, Paths> paths; ///< Those through each arm, and the head.
  std::unordered_map<gimple *, Access> loads;
  std::unordered_map<gimple *, Access> stores;
  /// Roughly, the instructions that run in place of the branches.
  unsigned cost = 0;
  const char *refusal = nullptr; ///< Why the branches must stay, or null.

  [[nodiscard]] location_t location() const { return gimple_location(branches.front()); }
  [[nodiscard]] bool is_all_in_place() const;
  [[nodiscard]] Region in(const LoopCopy &copy) const;
};

/// The region that ends at `join`, if control can leave it nowhere else. Changes nothing.
std::optional<Region> region_before(basic_block join, Flow &flow);

/// Whether an operation or a test may trap or raise a floating-point exception.
bool may_trap(gimple *statement);

} // namespace superopt::select
