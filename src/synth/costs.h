// What operations cost on the target, as plain data.
#pragma once

#include <algorithm>
#include <string>

#include "ir/graph.h"

namespace superopt::synth {

/// The cost of one simple instruction, as in GCC.
inline constexpr unsigned instruction = 4;

struct Costs {
  /// Widths are rounded up to 8, 16, 32 or 64.
  static constexpr std::size_t width_classes = 4;
  /// A constant belongs to the first class that holds it as a signed number of this many bits.
  static constexpr std::array<unsigned, 5> constant_classes = {8, 13, 17, 32, 64};

  /// On registers. A predicate only sets the flags, and a select only reads them.
  std::array<std::array<std::uint8_t, width_classes>, ir::op_count> on_registers{};
  /// What a constant operand adds.
  std::array<std::uint8_t, constant_classes.size()> constants{};
  std::uint8_t small_constant_load =
      instruction; ///< Into a register. Zero is never dearer than usual.
  std::uint8_t flag_to_register = instruction;
  std::uint8_t flag_extension = instruction;
  /// Whether the result only decides a branch. It then stays in the flags, and GCC joins tests by
  /// jumps or conditional compares.
  bool feeds_branch = false;
  /// Bit n of an entry is set if new code may use the operation in width class n.
  std::array<std::uint8_t, ir::op_count> usable{};

  static std::size_t class_of(unsigned width) {
    return width <= 8 ? 0 : width <= 16 ? 1 : width <= 32 ? 2 : 3;
  }

  /// `width` is that of the first operand, but for a select or an extension that of the result.
  [[nodiscard]] unsigned of(ir::Op op, unsigned width) const;
  /// With a constant as one operand, which makes multiplying and dividing another matter.
  [[nodiscard]] unsigned of(ir::Op op, unsigned width, ir::Bits constant) const;
  /// Putting a constant into a register.
  [[nodiscard]] unsigned of_load(ir::Bits constant, unsigned width) const;
  /// One node, with the moves that its operands need.
  [[nodiscard]] unsigned of(const ir::Graph &graph, ir::Value value) const;
  /// What it takes to have `value` in a register: nothing, unless it is still in the flags.
  [[nodiscard]] unsigned in_register(const ir::Graph &graph, ir::Value value) const;

  [[nodiscard]] bool allows(ir::Op op, unsigned width) const;
  /// Whether new code may compute a node from its operands. It never divides by a variable, which
  /// could trap where the source's result goes unused.
  [[nodiscard]] bool allows(const ir::Graph &graph, ir::Value value) const;
  void forbid(ir::Op op) { usable[std::size_t(op)] = 0; }

  /// Bytes that two tables share only if they are equal.
  [[nodiscard]] std::string key() const;

  /// A typical 64-bit processor, for questions that come without a target.
  static Costs generic();
};

/// Sums the costs of the nodes that `root` is computed from, down to those that `is_given`.
template <class Predicate>
unsigned cost_down_to(const Costs &costs, const ir::Graph &graph, ir::Value root,
                      const Predicate &is_given) {
  std::vector<ir::Value> found;
  found.reserve(16);
  found.push_back(root);
  unsigned total = 0;
  for (std::size_t next = 0; next < found.size(); ++next) {
    const ir::Value value = found[next];
    if (is_given(value))
      continue;
    total += costs.of(graph, value);
    for (const ir::Value operand : graph[value].operands())
      if (std::find(found.begin(), found.end(), operand) == found.end())
        found.push_back(operand);
  }
  return total;
}

} // namespace superopt::synth
