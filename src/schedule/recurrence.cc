#include "schedule/recurrence.h"

#include <algorithm>

namespace superopt::schedule {

using ir::Bits;
using ir::Op;
using ir::Value;

namespace {

bool try_ring(Recurrence &recurrence, std::unique_ptr<Ring> ring) {
  recurrence.step.clear();
  for (const Value next : recurrence.next) {
    const std::optional<Form> form = ring->form_of(next, recurrence.state);
    if (!form)
      return false;
    recurrence.step.push_back(*form);
  }
  recurrence.ring = std::move(ring);
  return true;
}

/// The constant divisor of the remainder that `value` is.
std::optional<Bits> modulus_of(const Terms &terms, Value value) {
  while (info(terms[value].op).shape == ir::Shape::cast)
    value = terms[value].operand[0];
  if (terms[value].op != Op::urem && terms[value].op != Op::srem)
    return std::nullopt;
  return terms.constant_value(terms[value].operand[1]);
}

bool try_modulus(Recurrence &recurrence, std::uint32_t modulus) {
  Terms &terms = recurrence.terms;
  const unsigned width = terms.width(recurrence.state[0]);
  const auto has_modulus = [&](Value next) { return modulus_of(terms, next) == modulus; };
  if (modulus > ir::all_ones(width) || !std::ranges::all_of(recurrence.next, has_modulus))
    return false;
  const bool reduces_any_state =
      std::ranges::all_of(recurrence.next, [&](Value next) { return terms.most(next) < modulus; });
  const auto try_bounds = [&](bool after_first_iteration) {
    recurrence.needs_first_iteration = after_first_iteration;
    recurrence.assumptions.clear();
    for (std::size_t i = 0; i < recurrence.state.size(); ++i) {
      const Bits most =
          std::max<Bits>(after_first_iteration ? 0 : terms.most(recurrence.first[i]), modulus - 1);
      terms.assume(recurrence.state[i], {0, ir::SignedBits(most)});
      recurrence.assumptions.push_back(terms.with_constant(Op::ule, recurrence.state[i], most));
    }
    return try_ring(recurrence, modular_ring(terms, width, modulus));
  };
  return try_bounds(false) || (reduces_any_state && try_bounds(true));
}

} // namespace

bool find_step(Recurrence &recurrence) {
  Terms &terms = recurrence.terms;
  const unsigned width = terms.width(recurrence.state[0]);
  if (const Bits modulus = modulus_of(terms, recurrence.next[0]).value_or(0); modulus > 1)
    return modulus <= ir::all_ones(32) && try_modulus(recurrence, std::uint32_t(modulus));
  // A mask of the low bits makes the ring smaller.
  const auto bits_of = [&](Value next) {
    return recurrence.is_real ? width : unsigned(std::bit_width(std::uint64_t(terms.most(next))));
  };
  const unsigned bits = bits_of(recurrence.next[0]);
  const auto has_those_bits = [&](Value next) { return bits_of(next) == bits; };
  return (bits != 0 && std::ranges::all_of(recurrence.next, has_those_bits) &&
          try_ring(recurrence, wrapping_ring(terms, width, bits))) ||
         try_ring(recurrence, bitwise_ring(terms, width));
}

Value step_is_right(Recurrence &recurrence) {
  Terms &terms = recurrence.terms;
  // A step's result is reduced, so being right keeps it within the assumptions.
  Value claim = terms.truth(true);
  for (std::size_t i = 0; i < recurrence.state.size(); ++i) {
    const Value stepped = recurrence.ring->apply(recurrence.step[i], recurrence.state);
    claim = terms.both(claim, terms.make(Op::eq, recurrence.next[i], stepped));
  }
  return claim;
}

bool is_autonomous(Recurrence &recurrence) {
  const auto is_fixed = [&](Value value) {
    return recurrence.terms.varies(value) == Varies::never;
  };
  return std::ranges::all_of(recurrence.step, [&](const Form &form) {
    return is_fixed(form.offset) &&
           (!recurrence.ring->has_numbers() || std::ranges::all_of(form.coefficients, is_fixed));
  });
}

bool is_reduction(Recurrence &recurrence) {
  const Form &form = recurrence.step[0];
  return recurrence.step.size() == 1 && !recurrence.is_observed() &&
         recurrence.ring->kind() == Ring::Kind::wrapping &&
         (form.coefficients[0] == recurrence.ring->one() || recurrence.terms.is(form.offset, 0));
}

} // namespace superopt::schedule
