// Asks the vectorizer what it would make of a loop, in a trial compile that stops there.
#pragma once

#include "plugin/gcc/gcc.h"

namespace superopt::schedule {

void register_vector_trials();

enum class Vectorized : std::uint8_t { no, yes, unknown, ask_on };

/// Whether the loop that `change` returns holds vector code once the vectorizer has run. `change`
/// runs only in the child, which gets `ask_on` and must return from its pass.
Vectorized would_vectorize(const std::function<class loop *()> &change);

/// Has the vector loop inside `outer` unrolled completely, if that is not much code.
void unroll_once_vectorized(class loop *outer);

} // namespace superopt::schedule
