// Asks the vectorizer what it would make of some loops, in a trial compile that stops there.
#pragma once

#include "plugin/options.h"

namespace superopt {

void register_vector_trials();

struct VectorTrial {
  bool is_child = false;        ///< It must then return from its pass.
  std::vector<bool> vectorized; ///< For each loop. Empty in the child, and if it gave no answer.
};

/// `change` runs only in the child, and returns the loops to ask about.
VectorTrial try_vectorizing(Pass owner, const std::function<std::vector<class loop *>()> &change);

/// How many of the loop's statements give a vector. Zero for null.
std::int64_t vector_statements(class loop *loop);

} // namespace superopt
