// The dependences among the instructions of a block or of a loop's body, and what they imply.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

namespace superopt::schedule {

struct Dependence {
  enum class Kind : std::uint8_t { flow, anti, output };

  std::size_t from = 0;
  std::size_t to = 0; ///< Later than `from`, unless the dependence is carried.
  Kind kind = Kind::flow;
  unsigned latency = 0;
  bool is_carried = false; ///< Whether `to` is in the next iteration.
  bool through_memory = false;
  bool is_certain = true; ///< Otherwise the two addresses only may be the same.

  /// Whether `to` waits even where registers are renamed and loads may pass stores.
  [[nodiscard]] bool binds() const { return kind == Kind::flow && is_certain; }
};

struct Instruction {
  std::string text;
  unsigned latency = 0;
};

struct DependenceGraph {
  std::vector<Instruction> instructions; ///< In the order in which they run.
  std::vector<Dependence> dependences;   ///< In the order of `to`.
};

struct Path {
  double cycles = 0;
  std::vector<std::size_t> instructions;
};

/// The longest chain of binding dependences in one iteration, up to the last one's result.
Path critical_path(const DependenceGraph &graph);

/// The cycle of binding dependences that takes longest for each iteration that it spans.
Path longest_recurrence(const DependenceGraph &graph);

/// A processor's execution units.
struct Pipeline {
  unsigned width = 1;          ///< Instructions that can start in a cycle.
  std::function<void()> reset; ///< Frees all units.
  std::function<bool(std::size_t)>
      try_to_start;              ///< Reserves an instruction's units if they are free.
  std::function<void()> advance; ///< Goes on to the next cycle.
};

/// Cycles for an iteration if nothing depended on anything, and order did not matter.
double throughput_cycles(const DependenceGraph &graph, const Pipeline &pipeline);

/// Cycles for an iteration if each instruction holds up all that follow it.
double in_order_cycles(const DependenceGraph &graph, const Pipeline &pipeline);

} // namespace superopt::schedule
