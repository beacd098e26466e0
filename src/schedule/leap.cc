#include "schedule/leap.h"

#include <algorithm>
#include <map>

namespace superopt::schedule {

using ir::Bits;
using ir::Op;
using ir::Value;

namespace {

Leap starting_leap(Recurrence &recurrence) {
  Leap leap;
  for (const Value variable : recurrence.state)
    leap.start.push_back(recurrence.terms.unknown_like(variable, Varies::with_state));
  return leap;
}

std::vector<Value> applied(Recurrence &recurrence, const AffineMap &map,
                           std::span<const Value> state) {
  std::vector<Value> results;
  for (const Form &form : map)
    results.push_back(recurrence.ring->apply(form, state));
  return results;
}

/// The maps of 0 to `length` steps.
std::vector<AffineMap> powers_of(Ring &ring, const AffineMap &step, unsigned length) {
  std::vector powers{ring.identity(step.size()), step};
  for (unsigned i = 2; i <= length; ++i)
    powers.push_back(ring.compose(powers[i / 2], powers[i - i / 2]));
  return powers;
}

/// `value` as a part that varies times a factor that does not.
std::pair<Value, Coefficient> factored(Recurrence &recurrence, Value value) {
  const ir::Node node = recurrence.terms[value];
  if (node.op == Op::mul && recurrence.ring->kind() == Ring::Kind::wrapping &&
      recurrence.terms.varies(node.operand[1]) == Varies::never)
    return {node.operand[0], node.operand[1]};
  return {value, recurrence.ring->one()};
}

template <class Visit> void for_each_value(Ring &ring, AffineMap &map, const Visit &visit) {
  for (Form &form : map) {
    visit(form.offset);
    if (ring.has_numbers())
      std::ranges::for_each(form.coefficients, visit);
  }
}

/// Reaches each iteration's state by strides that are powers of two, which need few constants.
void supply_each(Recurrence &recurrence, unsigned length, Leap &leap) {
  const std::vector<AffineMap> powers = powers_of(*recurrence.ring, recurrence.step, length);
  std::vector<std::vector<Value>> states{leap.start};
  for (unsigned steps = 1; steps <= length; ++steps) {
    const unsigned stride = 1U << std::countr_zero(steps);
    states.push_back(applied(recurrence, powers[stride], states[steps - stride]));
  }
  for (std::size_t i = 0; i < recurrence.state.size(); ++i) {
    std::vector<Value> values{leap.start[i]};
    for (unsigned steps = 1; steps <= length; ++steps)
      values.push_back(states[steps][i]);
    leap.end.push_back(values.back());
    if (recurrence.shows_state)
      leap.supplied.push_back({recurrence.state[i], {values.begin(), values.end() - 1}});
    if (recurrence.shows_next)
      leap.supplied.push_back({recurrence.next[i], {values.begin() + 1, values.end()}});
  }
}

/// The step of each iteration, in terms of inputs that the block collects.
std::vector<AffineMap> collect_steps(Recurrence &recurrence, const AffineMap &step, unsigned length,
                                     Leap &leap) {
  Terms &terms = recurrence.terms;
  std::vector steps(length, step);
  for (unsigned i = 0; i < length; ++i)
    for_each_value(*recurrence.ring, steps[i], [&](Value &value) {
      if (terms.varies(value) == Varies::never)
        return;
      auto found = std::ranges::find(leap.collected, value, &Leap::Collected::each);
      if (found == leap.collected.end())
        found = leap.collected.insert(found, {value, {}});
      if (found->inputs.size() == i)
        found->inputs.push_back(terms.unknown_like(value, Varies::by_iteration));
      value = found->inputs[i];
    });
  return steps;
}

Value table_of(Terms &terms, unsigned width, const std::vector<Bits> &entries, Leap &leap) {
  if (std::ranges::count(entries, entries[0]) == std::ssize(entries))
    return terms.constant(width, entries[0]);
  return leap.tables.emplace_back(Leap::Table{terms.unknown(width, Varies::by_iteration), entries})
      .input;
}

Value total_of(Terms &terms, Op op, Value each, Leap &leap) {
  if (op == Op::add && terms.is(each, 0))
    return each;
  leap.totals.push_back({op, each, terms.unknown(terms.width(each), Varies::by_iteration)});
  return leap.totals.back().input;
}

/// The sum over the block of `each` times that iteration's weight.
std::optional<Value> weighted_sum(Terms &terms, Value each, std::vector<Bits> weights, Leap &leap) {
  constexpr unsigned digit_width = 16;
  constexpr unsigned sum_width = 32;
  const unsigned width = terms.width(each);
  const Range range = terms.range(each, true);
  // A sum that is to be widened must be exact.
  const unsigned room =
      width <= sum_width ? digit_width
                         : sum_width - digit_width - unsigned(std::bit_width(weights.size() - 1));
  if (width <= digit_width || !range.within(signed_range(room))) {
    if (width > sum_width)
      return std::nullopt;
    return total_of(terms, Op::add, terms.product(each, table_of(terms, width, weights, leap)),
                    leap);
  }
  // Vector units multiply and add 16-bit numbers fastest, so take the weights digit by digit.
  const Value small = terms.resized(terms.resized(each, digit_width), sum_width, true);
  Value total = terms.constant(width, 0);
  for (unsigned place = 0; place < width; place += digit_width) {
    std::vector<Bits> digits;
    for (Bits &weight : weights) {
      digits.push_back(weight & ir::all_ones(digit_width));
      weight = (weight - Bits(ir::as_signed(digits.back(), digit_width))) >> digit_width;
    }
    const Value digit = terms.resized(table_of(terms, digit_width, digits, leap), sum_width, true);
    const Value part = total_of(terms, Op::add, terms.product(small, digit), leap);
    const Value wide = terms.resized(part, width, true);
    total = terms.sum(total, terms.product(wide, terms.constant(width, Bits(1) << place)));
  }
  return total;
}

/// Gives `whole` the offsets that the varying inputs of the block add up to.
bool add_weighted_inputs(Recurrence &recurrence, const std::vector<AffineMap> &powers,
                         AffineMap &whole, Leap &leap) {
  Terms &terms = recurrence.terms;
  const std::size_t length = powers.size() - 1;
  for (std::size_t row = 0; row < whole.size(); ++row) {
    std::map<Value, std::vector<Bits>> weights;
    for (std::size_t column = 0; column < whole.size(); ++column) {
      const auto [each, factor] = factored(recurrence, recurrence.step[column].offset);
      if (terms.varies(each) == Varies::never)
        continue;
      if (!terms.constant_value(factor))
        return false;
      weights[each].resize(length);
      for (std::size_t i = 0; i < length; ++i)
        weights[each][i] +=
            terms[factor].bits * terms[powers[length - 1 - i][row].coefficients[column]].bits;
    }
    for (auto &[each, of_iteration] : weights) {
      for (Bits &weight : of_iteration)
        weight &= ir::all_ones(terms.width(each));
      const std::optional<Value> total = weighted_sum(terms, each, of_iteration, leap);
      if (!total)
        return false;
      whole[row].offset = terms.sum(whole[row].offset, *total);
    }
    leap.barriers.push_back(whole[row].offset);
  }
  return true;
}

/// The variable `row` after each of `maps`, whose entries are constants.
Value from_tables(Recurrence &recurrence, std::span<const AffineMap> maps, std::size_t row,
                  Leap &leap) {
  Terms &terms = recurrence.terms;
  const auto tabulate = [&](const auto &entry_of) {
    std::vector<Bits> entries;
    for (const AffineMap &map : maps)
      entries.push_back(terms[entry_of(map[row])].bits);
    return table_of(terms, terms.width(leap.start[0]), entries, leap);
  };
  Form form{{}, tabulate([](const Form &each) { return each.offset; })};
  for (std::size_t column = 0; column < leap.start.size(); ++column)
    form.coefficients.push_back(
        tabulate([&](const Form &each) { return each.coefficients[column]; }));
  return recurrence.ring->apply(form, leap.start);
}

bool supply_from_tables(Recurrence &recurrence, std::span<const AffineMap> powers, Leap &leap) {
  const Value variable = recurrence.state[0];
  const auto has_constant = [&](const Form &form) {
    return recurrence.terms.constant_value(form.offset).has_value();
  };
  // The first state of all may have bits that the ring's mask would clear.
  if (recurrence.terms.width(variable) > 32 ||
      !std::ranges::all_of(recurrence.step, has_constant) ||
      (recurrence.shows_state && recurrence.ring->leave(variable) != variable))
    return false;
  for (std::size_t i = 0; i < recurrence.state.size(); ++i) {
    if (recurrence.shows_state)
      leap.supplied.push_back(
          {recurrence.state[i],
           {from_tables(recurrence, powers.first(powers.size() - 1), i, leap)}});
    if (recurrence.shows_next)
      leap.supplied.push_back(
          {recurrence.next[i], {from_tables(recurrence, powers.subspan(1), i, leap)}});
  }
  return true;
}

} // namespace

Leap unrolled_leap(Recurrence &recurrence, unsigned length) {
  Ring &ring = *recurrence.ring;
  Terms &terms = recurrence.terms;
  Leap leap = starting_leap(recurrence);
  if (recurrence.is_observed() && is_autonomous(recurrence)) {
    supply_each(recurrence, length, leap);
    return leap;
  }
  // A factor of every offset is applied once.
  AffineMap step = recurrence.step;
  Coefficient factor = ring.one();
  if (step.size() == 1)
    std::tie(step[0].offset, factor) = factored(recurrence, step[0].offset);
  std::vector<AffineMap> maps = collect_steps(recurrence, step, length, leap);
  for (; maps.size() > 1; maps.resize(maps.size() / 2))
    for (std::size_t i = 0; i < maps.size() / 2; ++i) {
      maps[i] = ring.compose(maps[2 * i], maps[2 * i + 1]);
      for_each_value(ring, maps[i], [&](Value value) {
        if (terms.varies(value) != Varies::never)
          leap.barriers.push_back(value);
      });
    }
  maps[0][0].offset = ring.scale(factor, maps[0][0].offset);
  leap.end = applied(recurrence, maps[0], leap.start);
  return leap;
}

std::optional<Leap> vector_leap(Recurrence &recurrence, unsigned length) {
  Terms &terms = recurrence.terms;
  if (recurrence.ring->kind() != Ring::Kind::wrapping)
    return std::nullopt;
  Leap leap = starting_leap(recurrence);
  AffineMap step = recurrence.step;
  const bool is_product = terms.varies(step[0].coefficients[0]) != Varies::never;
  if (is_reduction(recurrence) &&
      (is_product || step[0].coefficients[0] == recurrence.ring->one())) {
    if (is_product && !recurrence.is_real && terms.width(leap.start[0]) > 32)
      return std::nullopt;
    Value &each = is_product ? step[0].coefficients[0] : step[0].offset;
    each = total_of(terms, is_product ? Op::mul : Op::add, each, leap);
    leap.barriers.push_back(each);
    leap.end = applied(recurrence, step, leap.start);
    return leap;
  }
  const auto is_constant = [&](Value value) { return terms.constant_value(value).has_value(); };
  for (Form &form : step) {
    if (recurrence.is_real || !std::ranges::all_of(form.coefficients, is_constant))
      return std::nullopt;
    if (terms.varies(form.offset) != Varies::never)
      form.offset = recurrence.ring->zero();
  }
  const std::vector<AffineMap> powers = powers_of(*recurrence.ring, step, length);
  AffineMap whole = powers.back();
  if (!(recurrence.is_observed() ? supply_from_tables(recurrence, powers, leap)
                                 : add_weighted_inputs(recurrence, powers, whole, leap)))
    return std::nullopt;
  leap.end = applied(recurrence, whole, leap.start);
  return leap;
}

} // namespace superopt::schedule
