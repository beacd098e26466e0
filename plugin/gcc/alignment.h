// Keeps the short loop of a changed function within one cache line, where x86 runs it fastest.
#pragma once

namespace superopt {

void register_alignment();

/// Applies to the current function.
void keep_loops_in_line();

/// For a change elsewhere in the current function, which moves its loops. GCC's usual alignment
/// stays, and more is added only where a loop of one block would cross a line.
void keep_moved_loops_in_line();

} // namespace superopt
