// Has GCC vectorize chosen loops at -O2 as it would at -O3.
#pragma once

#include "plugin/gcc/gcc.h"

namespace superopt {

void register_vectorize_requests();

/// Lets the vectorizer spend an epilogue and alias checks on `loop`, if its costs say that pays.
/// The user's own choice of -fno-tree-vectorize, of a cost model or of a pragma stands.
void request_vectorization(class loop *loop);

/// Whether the loop is free of what GCC's vectors are known to do otherwise, fused products aside.
bool is_same_in_vectors(const class loop *loop);

/// Whether a request would give the vectorizer more freedom than it has.
bool can_request_vectorization(const class loop *loop);

/// Keeps the vectorizer from a changed loop whose vectors may not do the same.
/// GCC could take it unasked, now that it is simpler than the source's.
void forbid_differing_vectors(class loop *loop);

} // namespace superopt
