#include "ir/undefined.h"

namespace superopt::ir {
namespace {

Value equals(Graph &graph, Value value, Bits bits) {
  bits &= all_ones(graph.width(value));
  if (const auto known = graph.constant_value(value))
    return graph.truth(*known == bits);
  return graph.with_constant(Op::eq, value, bits);
}

/// What `value` plainly cannot exceed.
Bits upper_bound(const Graph &graph, Value value) {
  const Node &node = graph[value];
  if (node.op == Op::zext)
    return upper_bound(graph, node.operand[0]);
  const Bits all = all_ones(node.width);
  return node.op == Op::bit_and ? graph.constant_value(node.operand[1]).value_or(all) : all;
}

/// A range test is far cheaper to prove with than a double-width product.
Value product_overflows(Graph &graph, Value value, SignedBits factor) {
  const unsigned width = graph.width(value);
  if (factor == 0)
    return graph.truth(false);
  if (factor == -1)
    return equals(graph, value, sign_bit(width));
  const SignedBits one_end = as_signed(sign_bit(width), width) / factor;
  const SignedBits other_end = SignedBits(sign_bit(width) - 1) / factor;
  return graph.negation(in_range(graph, value, Bits(std::min(one_end, other_end)),
                                 Bits(std::max(one_end, other_end))));
}

} // namespace

Value undefined_when(Graph &graph, Value value) {
  const Node node = graph[value];
  const auto [a, b, unused] = node.operand;
  if (info(node.op).shape == Shape::shift)
    return upper_bound(graph, b) < node.width
               ? graph.truth(false)
               : graph.negation(in_range(graph, b, 0, node.width - 1));
  switch (node.op) {
  case Op::clz:
  case Op::ctz: return equals(graph, a, 0);
  case Op::udiv:
  case Op::urem: return equals(graph, b, 0);
  case Op::sdiv:
  case Op::srem: {
    const Value smallest = equals(graph, a, sign_bit(node.width));
    const Value overflows = graph.both(smallest, equals(graph, b, ~Bits(0)));
    return graph.either(equals(graph, b, 0), overflows);
  }
  default: return graph.truth(false);
  }
}

Value signed_overflow_when(Graph &graph, Value value) {
  const Node node = graph[value];
  const auto [a, b, unused] = node.operand;
  switch (node.op) {
  case Op::add: return graph.make(Op::saddo, a, b);
  case Op::sub: return graph.make(Op::ssubo, a, b);
  case Op::mul:
    if (const auto factor = graph.constant_value(b))
      return product_overflows(graph, a, as_signed(*factor, node.width));
    return graph.make(Op::smulo, a, b);
  case Op::neg:
  case Op::abs: return equals(graph, a, sign_bit(node.width));
  default: return graph.truth(false);
  }
}

Value in_range(Graph &graph, Value value, Bits low, Bits high) {
  const Bits mask = all_ones(graph.width(value));
  const Bits span = (high - low) & mask;
  if (const auto known = graph.constant_value(value))
    return graph.truth(((*known - low) & mask) <= span);
  if (span == mask)
    return graph.truth(true);
  if (span == 0)
    return equals(graph, value, low);
  const Value offset = (low & mask) == 0 ? value : graph.with_constant(Op::sub, value, low);
  return graph.with_constant(Op::ule, offset, span);
}

} // namespace superopt::ir
