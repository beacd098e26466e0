// Estimates what constants would save. Only speed and size depend on it.
#pragma once

#include "plugin/passes/ipa/evaluation.h"

namespace superopt::ipa {

/// Times are GCC's estimates, for one call of the function.
struct Gain {
  double time = 0; ///< Of what may run, before anything is saved.
  double saved = 0;
  double folded = 0; ///< Arithmetic and branches outside loops, which matter only in a recursion.
  int size = 0;      ///< Of what is left.
  std::set<std::string> reasons;

  [[nodiscard]] bool pays() const;
};

/// The time of a call whose callee is not known.
inline constexpr double call_time = 30;

/// How often `block` runs in one call of the current function.
double weight_of(basic_block block);

/// What `blocks` gain from the constants that `with` has and `without` lacks.
Gain gain_of(std::span<const basic_block> blocks, const Evaluation &with,
             const Evaluation &without);

} // namespace superopt::ipa
