// The values of a graph on a fixed number of inputs, called lanes.
#pragma once

#include "sim/kernel.h"

namespace superopt::sim {

/// One value for each input of a graph, in order.
using Assignment = std::vector<ir::Bits>;

class Batch {
public:
  /// All inputs start at zero. The graph may grow afterwards.
  Batch(const ir::Graph &graph, std::size_t lanes);

  /// Computes every node from the inputs.
  void evaluate() { evaluate_from(0); }
  /// Computes the nodes that the graph has gained since the last evaluation.
  void catch_up() { evaluate_from(evaluated_); }
  /// Computes the given nodes, in the order given.
  void evaluate(std::span<const ir::Value> values);

  [[nodiscard]] ir::Bits get(ir::Value value, std::size_t lane) const {
    const ir::Bits bits = low(value)[lane];
    return is_wide(value) ? bits | ir::Bits(high_[value * lanes_ + lane]) << lane_width : bits;
  }
  void set(ir::Value value, std::size_t lane, ir::Bits bits) {
    low_[value * lanes_ + lane] = Lane(bits);
    if (is_wide(value))
      high_[value * lanes_ + lane] = Lane(bits >> lane_width);
  }
  /// The low lane_width bits of a value in every lane.
  [[nodiscard]] const Lane *low(ir::Value value) const { return &low_[value * lanes_]; }

  [[nodiscard]] Assignment assignment(std::size_t lane) const;
  void assign(std::size_t lane, const Assignment &inputs);

  [[nodiscard]] std::size_t lanes() const { return lanes_; }

private:
  [[nodiscard]] bool is_wide(ir::Value value) const { return graph_.width(value) > lane_width; }
  void make_room();
  void evaluate_from(ir::Value first);
  void compute(ir::Value value);

  const ir::Graph &graph_;
  std::size_t lanes_;
  ir::Value sized_ = 0;
  ir::Value evaluated_ = 0;
  std::vector<Lane> low_;
  std::vector<Lane> high_; ///< Reaches only as far as the last wide value.
};

/// Every node's value on one input.
std::vector<ir::Bits> evaluate(const ir::Graph &graph, const Assignment &inputs);

} // namespace superopt::sim
