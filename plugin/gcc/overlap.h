// Run-time tests that two memory accesses never touch, for when the alias oracle cannot tell.
#pragma once

#include "plugin/gcc/loop_copy.h"

namespace superopt {

/// A memory reference lies `offset` bytes and `position` bits into `base`.
struct ReferenceParts {
  tree base = nullptr;
  tree offset = nullptr; ///< An expression, or null.
  HOST_WIDE_INT position = 0;
  poly_int64 size;          ///< In bits.
  bool is_reversed = false; ///< Whether it has the other byte order.
};

/// Empty in another address space, or where the position depends on the length of vectors.
std::optional<ReferenceParts> take_apart(tree reference);

/// The whole bytes that hold a memory reference.
struct Bytes {
  tree address; ///< An unsigned integer expression in the reference's operands.
  std::int64_t size;
};

/// Empty where the size varies or the address cannot be taken. Changes nothing.
std::optional<Bytes> bytes_of(tree reference);

/// What one access touches as a loop runs. Operands are GIMPLE values.
struct Sweep {
  Bytes first;
  std::int64_t step = 0;  ///< In bytes. At most `most_sweep_step` either way.
  tree repeats = nullptr; ///< Iterations after the first. At most `most_sweep_repeats`.
};

/// Within these limits a sweep's length cannot overflow, whether or not its accesses really run.
inline constexpr std::int64_t most_sweep_step = 1 << 24;
inline constexpr std::int64_t most_sweep_repeats = (1LL << 32) - 1;

/// Whether the target's addresses are wide enough for those limits.
bool can_test_overlap();

/// A boolean that is true only if the sweeps share no byte.
tree emit_apart(const Prelude &prelude, const Sweep &a, const Sweep &b);

/// The same as a folded expression, for two runs of bytes that are given as sizetype expressions.
tree are_apart(tree start, tree length, tree other_start, tree other_length);

} // namespace superopt
