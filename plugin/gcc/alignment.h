// Keeps the short loops of a changed function within one cache line. One that straddles two runs at
// half speed, and x86's usual 16 bytes leave that to chance. -falign-loops on the command line
// wins.
#pragma once

#include <cstdint>

namespace superopt {

/// From the least padding to the most.
enum class Padding : std::uint8_t {
  none,
  /// For a change that only moves loops: GCC's own, and more where a loop of one block would cross.
  usual_and_line_ends,
  /// For loops that may run only a few times, and so pay for all padding before them.
  line_ends,
  /// For loops that should run long.
  every_small_loop,
};

void register_alignment();

/// Applies to the current function, which gets the most that was asked for.
void pad_loops(Padding padding);

} // namespace superopt
