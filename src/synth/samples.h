// Inputs that meet a problem's assumptions, with the problem's values on them.
#pragma once

#include "ir/problem.h"
#include "sim/batch.h"

namespace superopt::synth {

class Samples {
public:
  static constexpr std::size_t lanes = 128;

  /// With `thorough`, fills all lanes. Otherwise stops once the source is seen to vary.
  Samples(const ir::Problem &problem, bool thorough);

  /// False if no input that meets the assumptions was found.
  [[nodiscard]] bool any() const { return found_ != 0; }
  /// Lanes past those found repeat earlier ones.
  [[nodiscard]] const sim::Batch &batch() const { return batch_; }
  /// Puts a counterexample into a lane, and returns the lane.
  std::size_t add(const sim::Assignment &inputs);

  /// Distinct lanes, alternating between the source's most common value and the rest.
  [[nodiscard]] std::vector<std::size_t> varied_lanes() const;

  /// Whether the source's demanded bits are those of `value` on every sample.
  [[nodiscard]] bool source_equals(ir::Value value) const;
  [[nodiscard]] bool source_is_constant() const;
  /// Whether the program's copy of a value can be trusted on every sample.
  [[nodiscard]] bool can_use(const ir::Available &available) const;

  /// Whether the machine can compute a value from its operands on every sample.
  [[nodiscard]] bool is_defined(ir::Value value) const;

  [[nodiscard]] std::uint64_t evaluations() const { return evaluations_; }

private:
  void explore(const ir::Graph &graph, std::span<const ir::Value> conditions, std::size_t wanted);
  [[nodiscard]] ir::Bits source(std::size_t lane) const;
  [[nodiscard]] ir::Bits commonest_source() const;

  const ir::Problem &problem_;
  sim::Batch batch_;
  std::size_t found_ = 0;
  std::size_t added_ = 0;
  std::uint64_t evaluations_ = 0;
};

} // namespace superopt::synth
