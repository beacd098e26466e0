// The explorer's walk from a wanted result down to an input. It only guesses: a wrong step costs
// a round, never an answer.
#include "sim/explorer.h"

namespace superopt::sim {

using ir::all_ones;
using ir::Bits;
using ir::Op;
using ir::Value;

namespace {

unsigned trailing_zeros(Bits bits) {
  return Lane(bits) != 0 ? std::countr_zero(Lane(bits))
                         : lane_width + std::countr_zero(Lane(bits >> lane_width));
}

Bits compute(Op op, unsigned width, Bits a, Bits b = 0) {
  return apply({op, width, {width, width, 1}}, a & all_ones(width), b & all_ones(width));
}

} // namespace

void Explorer::repair(std::size_t lane, Step step) {
  for (;;) {
    const ir::Node &node = graph_[step.value];
    if (node.op == Op::constant)
      return;
    // Bits that the wish leaves open keep their value, so that earlier repairs survive.
    const Bits present = batch_.get(step.value, lane);
    step.wish.care &= all_ones(node.width);
    step.wish.bits = (step.wish.bits & step.wish.care) | (present & ~step.wish.care);
    if (node.op == Op::input) {
      batch_.set(step.value, lane, step.wish.bits);
      return;
    }
    step = step_down(lane, step);
  }
}

Explorer::Step Explorer::step_down(std::size_t lane, const Step &step) {
  const ir::Node &node = graph_[step.value];
  const Wish &wish = step.wish;
  if (node.op == Op::select || node.op == Op::bit_and || node.op == Op::bit_or)
    return through_logic(lane, node, wish);
  if (arity(node.op) == 1)
    return {node.operand[0], for_operand(node, 0, wish, 0)};
  unsigned side = random_.below(2);
  if (graph_[node.operand[side]].op == Op::constant)
    side ^= 1;
  const Value operand = node.operand[side];
  const Bits other = batch_.get(node.operand[side ^ 1], lane);
  if (info(node.op).shape == ir::Shape::predicate)
    return {operand, for_predicate(node.op, graph_.width(operand), side, wish.bits != 0, other)};
  return {operand, for_operand(node, side, wish, other)};
}

Explorer::Step Explorer::through_logic(std::size_t lane, const ir::Node &node, const Wish &wish) {
  const auto misses = [&](Value value) {
    return (batch_.get(value, lane) ^ wish.bits) & wish.care;
  };
  const auto is_fixed = [&](Value value) { return graph_[value].op == Op::constant; };
  if (node.op == Op::select) {
    const bool taken = batch_.get(node.operand[0], lane) != 0;
    const Value arm = node.operand[taken ? 1 : 2];
    const bool other_fits = misses(node.operand[taken ? 2 : 1]) == 0;
    if (is_fixed(arm) || random_.one_in(other_fits ? 2 : 4))
      return {node.operand[0], {taken ? 0U : 1U, 1}};
    return {arm, wish};
  }
  unsigned side = random_.below(2);
  // An `and` needs its ones from both operands, and its zeros from either. An `or` is the reverse.
  const Bits from_both = node.op == Op::bit_and ? wish.bits : ~wish.bits;
  const auto needed = [&](unsigned index) {
    return wish.care & (from_both | misses(node.operand[index ^ 1]));
  };
  if (is_fixed(node.operand[side]) ||
      ((misses(node.operand[side]) & needed(side)) == 0 && !is_fixed(node.operand[side ^ 1])))
    side ^= 1;
  return {node.operand[side], {wish.bits, needed(side)}};
}

Explorer::Wish Explorer::for_predicate(Op op, unsigned width, unsigned side, bool holds,
                                       Bits other) {
  const Bits all = all_ones(width);
  if (op == Op::eq || op == Op::ne) {
    if (holds == (op == Op::eq))
      return {other, all};
    if (random_.one_in(2))
      return {~other, Bits(1) << random_.below(width)};
    return {interesting(width), all};
  }
  if (is_overflow_check(op)) {
    Bits guess = 0;
    for (unsigned tries = 0; tries < 4; ++tries) {
      guess = interesting(width);
      if (apply({op, 1, {width, width, 1}}, side == 0 ? guess : other, side == 0 ? other : guess) ==
          (holds ? 1 : 0))
        break;
    }
    return {guess, all};
  }
  // Flipping the sign bit turns signed order into unsigned order.
  const Bits bias = op == Op::slt || op == Op::sle ? ir::sign_bit(width) : 0;
  const bool below = holds == (side == 0);
  const bool strict = holds == (op == Op::ult || op == Op::slt);
  const Bits bound = other ^ bias;
  Bits room = below ? bound : all - bound;
  if (strict && room != 0)
    --room;
  Bits distance = 0;
  const unsigned dice = random_.below(8);
  if (dice == 0)
    distance = room;
  else if (dice > 2)
    distance = dice > 5 ? random_bits(width) >> random_.below(width) : random_bits(width);
  if (distance > room)
    distance = width <= lane_width ? Lane(distance) % Lane(room + 1) : distance % (room + 1);
  distance += strict ? 1 : 0;
  return {(below ? bound - distance : bound + distance) ^ bias, all};
}

Explorer::Wish Explorer::for_operand(const ir::Node &node, unsigned side, const Wish &wish,
                                     Bits other) {
  const unsigned width = node.width;
  const unsigned operand_width = graph_.width(node.operand[side]);
  const Bits all = all_ones(operand_width);
  const auto [bits, care] = wish;
  const auto count = unsigned(std::min<Bits>(other, width - 1));
  if (info(node.op).shape == ir::Shape::shift && side == 1)
    return {random_.below(width), all};

  switch (node.op) {
  case Op::bit_not: return {~bits, care};
  case Op::bit_xor: return {bits ^ other, care};
  case Op::neg: return {-bits, all};
  case Op::abs: return {random_.one_in(2) ? bits : -bits, all};
  case Op::add: return {bits - other, all};
  case Op::sub: return {side == 0 ? bits + other : other - bits, all};
  case Op::zext:
  case Op::trunc: return wish;
  case Op::sext: {
    if ((care & all) != 0)
      return wish;
    return {(bits & care) != 0 ? all : 0, ir::sign_bit(operand_width)};
  }
  case Op::bswap: return {compute(Op::bswap, width, bits), compute(Op::bswap, width, care)};
  case Op::shl: return {bits >> count, care >> count};
  case Op::lshr:
  case Op::ashr:
    if (((care << count) & all) == 0)
      return {(bits & care) != 0 ? all : 0, ir::sign_bit(width)};
    return {bits << count, care << count};
  case Op::rotl:
  case Op::rotr: {
    const Op back = node.op == Op::rotl ? Op::rotr : Op::rotl;
    return {compute(back, width, bits, count), compute(back, width, care, count)};
  }
  case Op::clz:
    return {bits >= width ? 0 : (random_bits(width) | ir::sign_bit(width)) >> unsigned(bits), all};
  case Op::ctz: return {bits >= width ? 0 : (random_bits(width) | 1) << unsigned(bits), all};
  case Op::popcount: {
    const Bits ones = all_ones(unsigned(std::min<Bits>(bits, width)));
    return {compute(Op::rotl, width, ones, random_.below(width)), all};
  }
  case Op::mul: {
    if (other == 0)
      break;
    const unsigned zeros = trailing_zeros(other);
    if (random_.one_in(2))
      return {compute(random_.one_in(2) ? Op::sdiv : Op::udiv, width, bits, other), all};
    return {(bits >> zeros) * ir::inverse(other >> zeros), all >> zeros};
  }
  case Op::udiv:
  case Op::sdiv:
    if (side == 1)
      return {compute(node.op, width, other, bits), all};
    return {bits * other + (random_.one_in(2) ? 0 : other - 1), all};
  case Op::urem:
  case Op::srem:
    if (side == 1)
      return {random_.one_in(2) ? other - bits : bits + 1, all};
    return {bits + other * (random_bits(width) >> random_.below(width) >> 4), all};
  case Op::umin:
  case Op::umax:
  case Op::smin:
  case Op::smax: return {bits, all};
  default: break;
  }
  return {interesting(operand_width), all};
}

} // namespace superopt::sim
