#include "schedule/terms.h"

#include <algorithm>

namespace superopt::schedule {

using ir::Op;
using ir::SignedBits;
using ir::Value;

namespace {

std::optional<Range> range_of_product(Range a, Range b) {
  std::array<SignedBits, 4> corners{};
  for (unsigned i = 0; i < corners.size(); ++i)
    if (__builtin_mul_overflow((i & 1) != 0 ? a.low : a.high, (i & 2) != 0 ? b.low : b.high,
                               &corners[i]))
      return std::nullopt;
  return Range{std::ranges::min(corners), std::ranges::max(corners)};
}

std::optional<Range> range_of_operation(Terms &terms, const ir::Node &node,
                                        const std::array<Range, 2> &operands) {
  const auto [a, b] = operands;
  const Value left = node.operand[0];
  const ir::Bits constant = terms.constant_value(node.operand[1]).value_or(0);
  const bool shifts = constant != 0 && constant < node.width;
  switch (node.op) {
  case Op::zext: return terms.range(left);
  case Op::sext: return terms.range(left, true);
  case Op::trunc: return a;
  case Op::add: return Range{a.low + b.low, a.high + b.high};
  case Op::sub: return Range{a.low - b.high, a.high - b.low};
  case Op::mul: return range_of_product(a, b);
  case Op::shl:
    return shifts ? range_of_product(a, {SignedBits(1) << constant, SignedBits(1) << constant})
                  : std::nullopt;
  case Op::lshr: return Range{0, terms.range(left).high >> (shifts ? constant : 0)};
  case Op::bit_and:
    return Range{0, std::min(terms.range(left).high, terms.range(node.operand[1]).high)};
  case Op::bit_or:
  case Op::bit_xor:
    return unsigned_range(
        std::bit_width(std::uint64_t(terms.most(left) | terms.most(node.operand[1]))));
  case Op::srem:
    if (terms.range(left, true).low < 0 || terms.range(node.operand[1], true).low <= 0)
      return std::nullopt;
    [[fallthrough]];
  case Op::urem:
    if (constant != 0)
      return Range{0, SignedBits(constant) - 1};
    [[fallthrough]];
  default: return std::nullopt;
  }
}

} // namespace

Value Terms::unknown(unsigned width, Varies how) {
  const Value value = input(width);
  declare(value, how);
  return value;
}

Value Terms::unknown_like(Value model, Varies how) {
  const Value value = unknown(width(model), how);
  assumed_[value] = range(model);
  return value;
}

void Terms::assume(Value input, Range range) {
  assumed_[input] = range;
  ranges_.clear();
}

Varies Terms::varies(Value value) {
  if (const auto known = varies_.find(value); known != varies_.end())
    return known->second;
  Varies how = Varies::never;
  for (const Value operand : (*this)[value].operands())
    how = std::max(how, varies(operand));
  return varies_[value] = how;
}

Range Terms::congruent_range(Value value) {
  if (const auto known = assumed_.find(value); known != assumed_.end())
    return known->second;
  if (const auto known = ranges_.find(value); known != ranges_.end())
    return known->second;
  const ir::Node node = (*this)[value];
  std::array<Range, 2> operands{};
  for (unsigned i = 0; i < std::min(arity(node.op), 2U); ++i)
    operands[i] = congruent_range(node.operand[i]);
  const SignedBits constant = ir::as_signed(node.bits, node.width);
  const std::optional<Range> found = node.op == Op::constant
                                         ? Range{constant, constant}
                                         : range_of_operation(*this, node, operands);
  return ranges_[value] =
             found && found->within(signed_range(65)) ? *found : unsigned_range(node.width);
}

Range Terms::range(Value value, bool is_signed) {
  const Range whole = is_signed ? signed_range(width(value)) : unsigned_range(width(value));
  const Range found = congruent_range(value);
  const SignedBits low = whole.low + SignedBits((found.low - whole.low) & (whole.high - whole.low));
  const Range moved{low, low + (found.high - found.low)};
  return moved.within(whole) ? moved : whole;
}

Value Terms::sum(Value a, Value b) {
  if (constant_value(a))
    std::swap(a, b);
  if (const auto left = constant_value(a))
    return constant(width(a), *left + (*this)[b].bits);
  return is(b, 0) ? a : make(Op::add, a, b);
}

Value Terms::product(Value a, Value b) {
  if (constant_value(a))
    std::swap(a, b);
  if (const auto left = constant_value(a))
    return constant(width(a), *left * (*this)[b].bits);
  return is(b, 0) ? b : is(b, 1) ? a : make(Op::mul, a, b);
}

Value Terms::resized(Value a, unsigned to_width, bool is_signed) {
  if (const auto bits = constant_value(a))
    return constant(to_width, is_signed ? ir::Bits(ir::as_signed(*bits, width(a))) : *bits);
  const ir::Node node = (*this)[a];
  if (to_width < node.width && (node.op == Op::zext || node.op == Op::sext))
    return resized(node.operand[0], to_width, node.op == Op::sext);
  return resize(a, to_width, is_signed);
}

} // namespace superopt::schedule
