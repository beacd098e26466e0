#include "sim/batch.h"

#include <algorithm>

namespace superopt::sim {

Batch::Batch(const ir::Graph &graph, std::size_t lanes)
    : graph_(graph), lanes_((lanes + vector_lanes - 1) / vector_lanes * vector_lanes) {
  make_room();
}

void Batch::make_room() {
  low_.resize(graph_.size() * lanes_);
  for (; sized_ < graph_.size(); ++sized_) {
    if (is_wide(sized_))
      high_.resize((sized_ + 1) * lanes_);
    if (const auto bits = graph_.constant_value(sized_))
      for (std::size_t lane = 0; lane < lanes_; ++lane)
        set(sized_, lane, *bits);
  }
}

void Batch::evaluate_from(ir::Value first) {
  make_room();
  for (ir::Value value = first; value < graph_.size(); ++value)
    compute(value);
  evaluated_ = graph_.size();
}

void Batch::evaluate(std::span<const ir::Value> values) {
  make_room();
  for (const ir::Value value : values)
    compute(value);
}

void Batch::compute(ir::Value value) {
  const ir::Node &node = graph_[value];
  if (arity(node.op) == 0)
    return;
  const Operation operation = operation_of(graph_, value);
  const auto [a, b, c] = node.operand;
  if (!is_wide(value) && operation.operand_width[0] <= lane_width &&
      operation.operand_width[1] <= lane_width) {
    apply_lanes(operation, lanes_, &low_[value * lanes_], low(a), low(b), low(c));
    return;
  }
  for (std::size_t lane = 0; lane < lanes_; ++lane)
    set(value, lane, apply(operation, get(a, lane), get(b, lane), get(c, lane)));
}

Assignment Batch::assignment(std::size_t lane) const {
  Assignment inputs;
  inputs.reserve(graph_.inputs().size());
  for (const ir::Value input : graph_.inputs())
    inputs.push_back(get(input, lane));
  return inputs;
}

void Batch::assign(std::size_t lane, const Assignment &inputs) {
  for (std::size_t i = 0; i < inputs.size(); ++i)
    set(graph_.inputs()[i], lane, inputs[i]);
}

std::vector<ir::Bits> evaluate(const ir::Graph &graph, const Assignment &inputs) {
  std::vector<ir::Bits> values(graph.size());
  for (ir::Value value = 0; value < graph.size(); ++value) {
    const ir::Node &node = graph[value];
    const auto [a, b, c] = node.operand;
    values[value] = node.op == ir::Op::input ? inputs[std::size_t(node.bits)]
                    : node.op == ir::Op::constant
                        ? node.bits
                        : apply(operation_of(graph, value), values[a], values[b], values[c]);
  }
  return values;
}

} // namespace superopt::sim
