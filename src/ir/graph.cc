#include "ir/graph.h"

#include <cassert>

#include "support/random.h"

namespace superopt::ir {
namespace {

std::uint64_t hash_without_operands(const Node &node, Bits bits) {
  const auto head = std::uint64_t(node.op) << 8 | node.width;
  return scramble(head ^ scramble(std::uint64_t(bits) + 3 * std::uint64_t(bits >> 64)));
}

} // namespace

Value Graph::input(unsigned width) { return add({.op = Op::input, .width = std::uint8_t(width)}); }

Value Graph::constant(unsigned width, Bits bits) {
  return add({.op = Op::constant, .width = std::uint8_t(width), .bits = bits & all_ones(width)});
}

Value Graph::make(Op op, Value a, Value b, Value c) {
  const Shape shape = info(op).shape;
  assert(shape != Shape::leaf && shape != Shape::cast);
  assert((shape != Shape::binary && shape != Shape::predicate) || width(a) == width(b));
  assert(shape != Shape::select || (width(a) == 1 && width(b) == width(c)));
  const unsigned result = shape == Shape::predicate ? 1 : width(shape == Shape::select ? b : a);
  return add({.op = op, .width = std::uint8_t(result), .operand = {a, b, c}});
}

Value Graph::cast(Op op, Value a, unsigned width) {
  assert(op == Op::trunc ? width < this->width(a) : width > this->width(a));
  return add({.op = op, .width = std::uint8_t(width), .operand = {a}});
}

Value Graph::resize(Value a, unsigned width, bool is_signed) {
  const unsigned from = this->width(a);
  if (from == width)
    return a;
  if (const auto bits = constant_value(a))
    return constant(width, is_signed ? Bits(as_signed(*bits, from)) : *bits);
  return cast(width < from ? Op::trunc : is_signed ? Op::sext : Op::zext, a, width);
}

Value &Graph::slot_of(const Node &node) {
  const std::uint64_t operands = node.operand[0] + (std::uint64_t(node.operand[1]) << 20) +
                                 (std::uint64_t(node.operand[2]) << 40);
  for (std::uint64_t at = hash_without_operands(node, node.bits + operands);; ++at) {
    Value &slot = slots_[at & (slots_.size() - 1)];
    if (slot == 0 || nodes_[slot - 1] == node)
      return slot;
  }
}

Value Graph::add(const Node &node) {
  if (2 * nodes_.size() >= slots_.size()) {
    slots_.assign(std::max<std::size_t>(128, 4 * slots_.size()), 0);
    nodes_.reserve(slots_.size() / 2);
    inputs_.reserve(16);
    for (Value value = 0; value < size(); ++value)
      slot_of(nodes_[value]) = value + 1;
  }
  Node added = node;
  if (node.op == Op::input) {
    added.bits = inputs_.size();
    inputs_.push_back(size());
  }
  Value &slot = slot_of(added);
  if (slot == 0) {
    nodes_.push_back(added);
    slot = size();
  }
  return slot - 1;
}

Value Graph::negation(Value a) {
  if (const auto bits = constant_value(a))
    return truth(*bits == 0);
  return nodes_[a].op == Op::bit_not ? nodes_[a].operand[0] : make(Op::bit_not, a);
}

Value Graph::both(Value a, Value b) {
  if (a == b || is(a, 0) || is(b, 1))
    return a;
  return is(a, 1) || is(b, 0) ? b : make(Op::bit_and, a, b);
}

Value Graph::either(Value a, Value b) {
  if (a == b || is(a, 1) || is(b, 0))
    return a;
  return is(a, 0) || is(b, 1) ? b : make(Op::bit_or, a, b);
}

Value Graph::choose(Value condition, Value a, Value b) {
  if (a == b || is(condition, 1))
    return a;
  if (is(condition, 0))
    return b;
  if (width(a) == 1 && constant_value(a))
    return is(a, 1) ? either(condition, b) : both(negation(condition), b);
  if (width(b) == 1 && constant_value(b))
    return is(b, 1) ? either(negation(condition), a) : both(condition, a);
  return make(Op::select, condition, a, b);
}

std::optional<Bits> Graph::constant_value(Value value) const {
  if (nodes_[value].op != Op::constant)
    return std::nullopt;
  return nodes_[value].bits;
}

std::vector<bool> Graph::reachable_from(std::span<const Value> roots) const {
  std::vector<bool> reachable(size());
  for (const Value root : roots)
    reachable[root] = true;
  for (Value value = size(); value-- > 0;)
    if (reachable[value])
      for (const Value operand : nodes_[value].operands())
        reachable[operand] = true;
  return reachable;
}

void Copier::order_operands() {
  shapes_.resize(from_.size());
  for (Value value = 0; value < from_.size(); ++value) {
    const Node &node = from_[value];
    std::uint64_t shape = hash_without_operands(node, node.op == Op::constant ? node.bits : 0);
    std::uint64_t weight = 1;
    for (const Value operand : node.operands()) {
      shape += weight * shapes_[operand];
      weight += info(node.op).commutes ? 0 : 2;
    }
    // Constants sort last, which is where readers expect them.
    shapes_[value] = node.op == Op::constant ? shape | 1ULL << 63 : scramble(shape) >> 1;
  }
}

Value Copier::copy(Value original) {
  if (has_copied(original))
    return copies_[original];
  Node node = from_[original];
  if (!shapes_.empty() && info(node.op).commutes &&
      shapes_[node.operand[0]] > shapes_[node.operand[1]])
    std::swap(node.operand[0], node.operand[1]);
  for (unsigned i = 0; i < arity(node.op); ++i)
    node.operand[i] = copy(node.operand[i]);
  return copies_[original] = to_.add(node);
}

Value transfer(const Graph &from, Value value, Graph &to) {
  Copier copier(from, to);
  for (std::size_t index = 0; index < from.inputs().size(); ++index)
    copier.map(from.inputs()[index], to.inputs()[index]);
  return copier.copy(value);
}

} // namespace superopt::ir
