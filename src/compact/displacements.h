// Which point of an object to count offsets from, so that they take the fewest bytes on x86.
#pragma once

#include <cstdint>
#include <map>

namespace superopt::compact {

/// For each offset from a pointer, how many instructions hold it.
using Offsets = std::map<std::int64_t, int>;

int displacement_bytes(std::int64_t offset);

struct Origin {
  std::int64_t offset = 0;
  int bytes_saved = 0;
};

/// If every instruction must count from the new origin. `adjustments` is the number of further
/// instructions that then hold the origin's own offset.
Origin best_sole_origin(const Offsets &offsets, int adjustments);

/// If each instruction may count from the new origin or from the old one.
Origin best_second_origin(const Offsets &offsets);

} // namespace superopt::compact
