#include "synth/costs.h"

namespace superopt::synth {

using ir::Bits;
using ir::Op;

namespace {

bool is_power_of_two(Bits bits) { return bits != 0 && (bits & (bits - 1)) == 0; }

std::size_t constant_class(Bits bits, unsigned width) {
  const ir::SignedBits number = ir::as_signed(bits, width);
  std::size_t index = 0;
  while (index + 1 < Costs::constant_classes.size() &&
         Bits(number < 0 ? ~number : number) >= ir::sign_bit(Costs::constant_classes[index]))
    ++index;
  return index;
}

bool joins_tests(const Costs &costs, const ir::Node &node) {
  return costs.feeds_branch && node.width == 1 && (node.op == Op::bit_and || node.op == Op::bit_or);
}

} // namespace

unsigned Costs::of(Op op, unsigned width) const {
  const unsigned words = width > 64 ? 2 : 1;
  return words * on_registers[std::size_t(op)][class_of(width)];
}

unsigned Costs::of(Op op, unsigned width, Bits constant) const {
  if (info(op).shape == ir::Shape::shift)
    return of(op, width);
  const unsigned operand = constants[constant_class(constant, width)];
  const unsigned shift = of(Op::lshr, width);
  const unsigned add = of(Op::add, width);
  switch (op) {
  case Op::bit_and:
    // A mask of the low 8, 16 or 32 bits is an extension.
    return constant == 0xff || constant == 0xffff || constant == 0xffffffff
               ? of(op, width)
               : of(op, width) + operand;
  case Op::mul:
    if (is_power_of_two(constant) || (is_power_of_two(constant - 1) && constant <= 9))
      return shift;
    return std::min(of(op, width) + operand, 2 * shift + add + operand);
  case Op::udiv:
    return is_power_of_two(constant)
               ? shift
               : std::min(of(op, width), of(Op::mul, width) + 2 * shift) + add;
  case Op::sdiv:
    return is_power_of_two(constant) ? 2 * shift + 2 * add
                                     : of(Op::udiv, width, constant) + shift + add;
  case Op::urem:
  case Op::srem: {
    if (op == Op::urem && is_power_of_two(constant))
      return of(Op::bit_and, width, constant - 1);
    const unsigned quotient = of(op == Op::urem ? Op::udiv : Op::sdiv, width, constant);
    return quotient + of(Op::mul, width, constant) + add;
  }
  case Op::umin:
  case Op::umax:
  case Op::smin:
  case Op::smax:
  case Op::select: return of(op, width) + of_load(constant, width);
  default: return of(op, width) + operand;
  }
}

unsigned Costs::of_load(Bits constant, unsigned width) const {
  if (constant == 0)
    return instruction;
  return std::max<unsigned>(width <= 8 ? instruction : small_constant_load,
                            constants[constant_class(constant, width)]);
}

unsigned Costs::in_register(const ir::Graph &graph, ir::Value value) const {
  while (graph[value].op == Op::bit_not && graph.width(value) == 1)
    value = graph[value].operand[0];
  return info(graph[value].op).shape == ir::Shape::predicate || joins_tests(*this, graph[value])
             ? flag_to_register
             : 0;
}

unsigned Costs::of(const ir::Graph &graph, ir::Value value) const {
  const ir::Node &node = graph[value];
  if (arity(node.op) == 0)
    return 0;
  const auto [a, b, c] = node.operand;
  if (node.op == Op::bit_not && node.width == 1)
    return in_register(graph, a) != 0 ? 0 : of(node.op, 1);
  if (joins_tests(*this, node)) {
    const auto test = [&](ir::Value bit) { return in_register(graph, bit) != 0 ? 0 : instruction; };
    return instruction + test(a) + test(b);
  }
  if (info(node.op).shape == ir::Shape::cast && graph.width(a) == 1)
    return in_register(graph, a) + flag_extension + (node.op == Op::sext ? instruction : 0);
  // Testing bits takes one instruction, which the `and` has paid for. Testing a flag takes none.
  if ((node.op == Op::eq || node.op == Op::ne) && graph.is(b, 0) &&
      (graph[a].op == Op::bit_and ||
       (graph[a].op == Op::zext && is_overflow_check(graph[graph[a].operand[0]].op))))
    return 0;

  // A shift masks its count by itself.
  if (info(node.op).shape == ir::Shape::shift && graph[b].op == Op::bit_and &&
      graph.is(graph[b].operand[1], node.width - 1) && node.width >= 32)
    return graph.constant_value(a) ? instruction : 0;

  const bool by_result = node.op == Op::select || node.op == Op::zext || node.op == Op::sext;
  const unsigned width = by_result ? node.width : graph.width(a);
  unsigned total = of(node.op, width);
  if (node.op == Op::zext && graph.width(a) == 32)
    total /= 2; // Most 32-bit operations clear the upper half by themselves.
  for (unsigned index = 0; index < arity(node.op); ++index) {
    const ir::Value operand = node.operand[index];
    const std::optional<Bits> constant = graph.constant_value(operand);
    if (node.op == Op::select && index == 0)
      total += in_register(graph, operand) != 0 ? 0 : of(Op::ne, 1);
    else if (!constant)
      total += in_register(graph, operand);
    else if (index > 0 || info(node.op).commutes || is_comparison(node.op))
      total += of(node.op, width, *constant) - of(node.op, width);
    else
      total += of_load(*constant, width);
  }
  return total;
}

bool Costs::allows(Op op, unsigned width) const {
  if (width == 1)
    return op == Op::bit_not || (op >= Op::bit_and && op <= Op::bit_xor);
  const std::size_t index = class_of(width);
  return width == 8U << index && (usable[std::size_t(op)] >> index & 1) != 0;
}

bool Costs::allows(const ir::Graph &graph, ir::Value value) const {
  const ir::Node &node = graph[value];
  if (node.op == Op::constant || info(node.op).shape == ir::Shape::cast)
    return true;
  if (node.op == Op::input || (is_division(node.op) && !graph.constant_value(node.operand[1])))
    return false;
  return allows(node.op, graph.width(node.operand[node.op == Op::select ? 1 : 0]));
}

std::string Costs::key() const {
  static_assert(alignof(Costs) == 1, "padding would make equal tables differ");
  const auto bytes = std::bit_cast<std::array<char, sizeof(Costs)>>(*this);
  return {bytes.begin(), bytes.end()};
}

Costs Costs::generic() {
  Costs costs;
  costs.constants = {0, 0, 0, 0, instruction};
  for (std::size_t index = 0; index < ir::op_count; ++index) {
    const auto op = Op(index);
    const unsigned instructions = op == Op::trunc || arity(op) == 0    ? 0
                                  : is_division(op)                    ? 12
                                  : is_multiplication(op)              ? 3
                                  : is_min_or_max(op) || op == Op::abs ? 2
                                                                       : 1;
    costs.on_registers[index].fill(std::uint8_t(instructions * instruction));
    costs.usable[index] = op == Op::bswap ? 0b1110 : 0b1111;
  }
  return costs;
}

} // namespace superopt::synth
