// Keeps the short loop of a changed function within one cache line, where x86 runs it fastest.
#pragma once

namespace superopt::schedule {

void register_alignment();

/// Applies to the current function.
void keep_loops_in_line();

} // namespace superopt::schedule
