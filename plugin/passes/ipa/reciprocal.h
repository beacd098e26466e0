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

/// A value, and the sequence in which it is computed. Its statements are made only once it is asked
/// for, left operands first: the order in which C++ evaluates operands differs between hosts.
class Term {
public:
  Term() = default;
  Term(tree value, gimple_seq *sequence)
      : Term(TREE_TYPE(value), sequence, [value] { return value; }) {}
  Term(tree of_type, gimple_seq *sequence, std::function<tree()> make)
      : type(of_type), code(sequence), state_(std::make_shared<State>(State{std::move(make)})) {}

  [[nodiscard]] tree value() const {
    if (!state_->value)
      state_->value = state_->make();
    return state_->value;
  }

  tree type = nullptr;
  gimple_seq *code = nullptr;

private:
  struct State {
    std::function<tree()> make;
    tree value = nullptr;
  };
  std::shared_ptr<State> state_;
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
  Term unsigned_quotient(const Term &x);
  Term unsigned_remainder(const Term &x);
  Term narrow_quotient(const Term &x, unsigned bits, bool may_be_negative);
  Term magnitude_quotient(const Term &x);
  Term signed_quotient(const Term &x);
  Term signed_remainder(const Term &x);
  Term quotient(const Term &x, bool may_be_negative);
  Term remainder(const Term &x, bool may_be_negative);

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
