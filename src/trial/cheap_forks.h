// A short-lived child spends much of its time on page faults. These make them fewer. They are for
// a process with one thread that is about to fork hundreds of times.
#pragma once

namespace superopt::trial {

/// Moves the program's code and constants from its file into memory of its own, in huge pages where
/// the system has them. A child inherits the mapping of such memory, but faults a file's pages in
/// again. The first call takes about 10 ms. What the system refuses stays as it is.
void make_code_resident();

/// Takes the heap's small holes out of use, for good. A child's allocations then lie together, and
/// not on as many of its parent's pages, each of which it would have to copy.
void fill_heap_holes();

} // namespace superopt::trial
