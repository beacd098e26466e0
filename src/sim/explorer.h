// Finds inputs that satisfy conditions, without a solver.
//
// Random inputs almost never pass a test such as x + 3 == y. So each lane starts from values that
// the graph's constants suggest, and is then repaired: walk down from a condition that fails,
// choose at each node an operand value that would give the wanted result, and set the input at
// the bottom. All lanes are then evaluated again at once.
#pragma once

#include "sim/batch.h"
#include "support/random.h"

namespace superopt::sim {

class Explorer {
public:
  static constexpr std::size_t lanes = 64;
  /// Bit i stands for lane i.
  using LaneSet = std::uint64_t;

  /// `conditions` are one bit each. `observed` values are computed too, and the comparisons
  /// within them are steered to their boundaries.
  Explorer(const ir::Graph &graph, std::span<const ir::Value> conditions,
           std::span<const ir::Value> observed, std::uint64_t seed);

  /// Fills the batch anew and repairs it up to `rounds` times, stopping early once `enough` lanes
  /// meet all conditions. Returns those lanes.
  LaneSet explore(unsigned rounds, unsigned enough = lanes);

  [[nodiscard]] const Batch &batch() const { return batch_; }
  /// Nodes evaluated so far, each on a whole batch.
  [[nodiscard]] std::uint64_t work() const { return work_; }

private:
  /// The bits of `bits` under `care` are wanted.
  struct Wish {
    ir::Bits bits;
    ir::Bits care;
  };
  struct Step {
    ir::Value value;
    Wish wish;
  };

  ir::Bits random_bits(unsigned width);
  ir::Bits interesting(unsigned width);
  void fill();
  void steer(std::size_t lane);
  void evaluate();
  [[nodiscard]] LaneSet satisfied() const;
  void repair(std::size_t lane, Step step);
  Step step_down(std::size_t lane, const Step &step);
  Step through_logic(std::size_t lane, const ir::Node &node, const Wish &wish);
  Wish for_predicate(ir::Op op, unsigned width, unsigned side, bool holds, ir::Bits other);
  Wish for_operand(const ir::Node &node, unsigned side, const Wish &wish, ir::Bits other);

  const ir::Graph &graph_;
  std::vector<ir::Value> conditions_;
  std::vector<ir::Value> inputs_;
  std::vector<ir::Value> operations_;
  std::vector<ir::Value> decisions_; ///< Comparisons, and what else changes course at a point.
  std::vector<ir::Bits> constants_;
  Batch batch_;
  Random random_;
  std::uint64_t work_ = 0;
};

/// An input on which all `conditions` hold, if `attempts` batches find one. Adds to `work`.
std::optional<Assignment> satisfy(const ir::Graph &graph, std::span<const ir::Value> conditions,
                                  unsigned attempts, std::uint64_t &work);

} // namespace superopt::sim
