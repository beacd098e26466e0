// Divides by multiplying, where the divisor is known only at run time.
//
// Every form is exact for all dividends and all divisors but zero, including 1, -1 and the most
// negative number. None has a branch, a call or undefined overflow, and preparing for a divisor of
// zero does not trap.
#pragma once

#include "plugin/gcc/gcc.h"

namespace superopt::ipa {

/// Whether `statement` is an integer division or remainder.
bool is_division(gimple *statement);
bool divides_by_variable(gimple *statement);

/// Whether Reciprocal can replace such a statement on the current target.
bool has_reciprocal(gassign *division);

/// A value, and the sequence that receives what is computed from it.
struct Term {
  tree value = nullptr;
  gimple_seq *code = nullptr;
};

class Reciprocal {
public:
  /// With `in_lanes`, forms are chosen that vectorize. Otherwise they have the least latency.
  Reciprocal(tree divisor, bool in_lanes);
  Reciprocal(const Reciprocal &) = delete;
  Reciprocal &operator=(const Reciprocal &) = delete;

  /// Rewrites a division by this divisor.
  void replace(gassign *division);

  /// What must run before all the divisions replaced.
  gimple_seq take_preparation() { return std::exchange(preparation_, nullptr); }

private:
  /// With s = floor(log2 |d|) and N bits: m = floor((2^(N+s) - 1) / |d|), which has N bits.
  struct Scaled {
    Term m;
    Term s;
    Term is_power_of_two;
  };

  const Scaled &scaled();
  Term fraction();
  Term unsigned_quotient(Term x);
  Term unsigned_remainder(Term x);
  Term narrow_quotient(Term x, unsigned bits, bool may_be_negative);
  Term magnitude_quotient(Term x);
  Term signed_quotient(Term x);
  Term signed_remainder(Term x);
  Term quotient(Term x, bool may_be_negative);
  Term remainder(Term x, bool may_be_negative);

  gimple_seq preparation_ = nullptr;
  unsigned width_;
  bool in_lanes_;
  bool has_spare_half_; ///< Whether the operands take only half of the width worked in.
  bool is_signed_;
  Term divisor_;
  Term sign_;      ///< All ones if the divisor is negative.
  Term magnitude_; ///< Never zero.
  std::optional<Scaled> scaled_;
  std::optional<Term> fraction_;
};

} // namespace superopt::ipa
