// Estimates what constants would save, and notes where they would change a result.
#pragma once

#include "plugin/passes/ipa/evaluation.h"

namespace superopt::ipa {

/// Times are GCC's estimates, for one call of the function.
struct Gain {
  double time = 0; ///< Of what may run, before anything is saved.
  double saved = 0;
  double folded = 0; ///< Arithmetic and branches outside loops, which matter only in a recursion.
  int size = 0;      ///< Of what is left.
  bool has_loop = false;
  bool may_round_otherwise = false; ///< If so, it never pays.
  std::set<std::string> reasons;

  [[nodiscard]] bool pays() const;
};

/// What a call costs beyond its callee's statements.
inline constexpr double call_overhead = 10;

/// A guess that includes the callee, unless that is the current function.
double time_of_call(gcall *call);

/// How often `block` runs in one call of the current function.
double weight_of(basic_block block);

/// What `blocks` gain from the constants that `with` has and `without` lacks.
Gain gain_of(std::span<const basic_block> blocks, const Evaluation &with,
             const Evaluation &without);

} // namespace superopt::ipa
