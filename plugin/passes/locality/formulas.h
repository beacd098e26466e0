// Writes integers and addresses as polynomials in a nest's counters and in values that the outer
// loop does not change. GCC's scalar evolutions give up where an unsigned index may wrap or a bound
// is loaded in the loop. Here either becomes a condition to test at run time.
#pragma once

#include "plugin/passes/locality/nest.h"

namespace superopt::locality {

/// A value equals `polynomial` in all the bits of its type, provided that `ranges` hold.
struct Formula {
  Polynomial polynomial;
  bool is_exact = true; ///< It does so even when extended to 64 bits.
  std::vector<Range> ranges;
};

class Formulas {
public:
  /// The roles of a name's operands must be settled before it is asked about.
  explicit Formulas(Nest &nest) : nest_(nest) {}

  std::optional<Formula> of(tree expression);
  std::optional<Formula> address_of(tree reference);
  /// For a phi of a loop's header that gains an invariant in each iteration.
  std::optional<Formula> of_counter(gphi *phi, Symbol level);
  /// Finds how often a loop repeats. Empty if that is not the same throughout the nest.
  std::optional<Polynomial> repeats_of(Symbol level);
  /// `a - b` as a whole number.
  std::optional<Formula> difference(tree a, tree b);

  /// Adds the formula's ranges to the nest's, and gives its value in a segment of `level`, where
  /// loops that are not around it have ended.
  Polynomial rely_on(const Formula &formula, Symbol level);

private:
  Polynomial symbol_for(tree meaning);
  std::optional<Formula> of_name(tree name);
  std::optional<Formula> of_operation(tree_code code, tree type, tree a, tree b);
  [[nodiscard]] std::optional<Formula> made_exact(Formula formula, tree type) const;
  std::optional<Formula> gain(tree operand, gphi *phi);
  std::optional<Formula> gain_through(gphi *inner, Symbol level, gphi *phi);
  Polynomial quotient(const Polynomial &distance, std::int64_t step, bool must_divide);

  Nest &nest_;
  std::unordered_map<tree, std::optional<Formula>> known_;
  /// For loops whose repeats were used before they were known, the place in `Nest::symbols`.
  std::map<Symbol, std::size_t> awaited_repeats_;
  unsigned depth_ = 0;
};

} // namespace superopt::locality
