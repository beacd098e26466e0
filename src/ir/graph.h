// Bit-vector expressions, as a graph in which equal expressions are one node.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "ir/bits.h"
#include "ir/op.h"

namespace superopt::ir {

/// A node of a graph. A node's operands always have smaller numbers than itself.
using Value = std::uint32_t;

struct Node {
  Op op = Op::input;
  std::uint8_t width = 0;
  std::array<Value, 3> operand{}; ///< Zero past the operation's arity.
  Bits bits = 0;                  ///< A constant's value, or an input's position among the inputs.

  [[nodiscard]] std::span<const Value> operands() const { return {operand.data(), arity(op)}; }
  bool operator==(const Node &) const = default;
};

class Graph {
public:
  /// A new unknown. Widths run from 1 to max_width.
  Value input(unsigned width);
  /// `bits` is cut to `width`.
  Value constant(unsigned width, Bits bits);
  Value truth(bool holds) { return constant(1, holds ? 1 : 0); }

  /// Any operation but a cast, exactly as given. The widths must fit its shape.
  Value make(Op op, Value a, Value b = 0, Value c = 0);
  /// `op` with a constant of `a`'s width as the second operand.
  Value with_constant(Op op, Value a, Bits bits) { return make(op, a, constant(width(a), bits)); }
  /// zext, sext or trunc, exactly as given.
  Value cast(Op op, Value a, unsigned width);
  /// `a` extended or truncated to `width`, or itself.
  Value resize(Value a, unsigned width, bool is_signed = false);
  /// A node whose operands are already in this graph.
  Value add(const Node &node);

  // Logic on one-bit values, and selects, which drop constant and repeated operands.
  Value negation(Value a);
  Value both(Value a, Value b);
  Value either(Value a, Value b);
  Value choose(Value condition, Value a, Value b);

  /// Invalid once the graph grows.
  const Node &operator[](Value value) const { return nodes_[value]; }
  [[nodiscard]] unsigned width(Value value) const { return nodes_[value].width; }
  [[nodiscard]] Value size() const { return Value(nodes_.size()); }
  [[nodiscard]] const std::vector<Value> &inputs() const { return inputs_; }
  [[nodiscard]] std::optional<Bits> constant_value(Value value) const;
  [[nodiscard]] bool is(Value value, Bits bits) const { return constant_value(value) == bits; }

  /// For each node, whether one of `roots` is computed from it.
  [[nodiscard]] std::vector<bool> reachable_from(std::span<const Value> roots) const;

  bool operator==(const Graph &other) const { return nodes_ == other.nodes_; }

private:
  Value &slot_of(const Node &node);

  std::vector<Node> nodes_;
  std::vector<Value> inputs_;
  std::vector<Value> slots_; ///< Open addressing; holds a value plus one, or zero when free.
};

/// Copies expressions from one graph to another. Inputs become new inputs unless mapped first.
class Copier {
public:
  Copier(const Graph &from, Graph &to) : from_(from), to_(to), copies_(from.size(), none) {}

  void map(Value original, Value copy) { copies_[original] = copy; }
  [[nodiscard]] bool has_copied(Value original) const { return copies_[original] != none; }
  Value copy(Value original);
  /// Copies commutative operands in an order that depends on their structure alone.
  void order_operands();

private:
  static constexpr Value none = ~Value(0);

  const Graph &from_;
  Graph &to_;
  std::vector<Value> copies_;
  std::vector<std::uint64_t> shapes_;
};

/// Copies an expression into a graph that has the same inputs, in the same order.
Value transfer(const Graph &from, Value value, Graph &to);

} // namespace superopt::ir
