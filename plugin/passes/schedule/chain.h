// Finds the affine recurrences of a loop, and how long the rest of it takes.
#pragma once

#include "plugin/gcc/loop_body.h"

#include "schedule/recurrence.h"

namespace superopt::schedule {

/// The statements that take some of the loop's state from one iteration to the next.
struct Chain {
  std::vector<gphi *> phis;
  Recurrence recurrence;
  std::vector<std::pair<tree, ir::Value>> links;  ///< The phis' results and what follows from them.
  std::vector<std::pair<tree, ir::Value>> inputs; ///< Whatever else the statements read.

  [[nodiscard]] tree type() const { return TREE_TYPE(gimple_phi_result(phis[0])); }
};

/// The constant that `phi` gains in each iteration, or null.
tree constant_step(gphi *phi, class loop *loop);

/// What each value of an innermost loop is computed from, within one iteration.
class Influences {
public:
  static constexpr std::size_t most_phis = 32;
  /// A bit for each phi of the state.
  using Phis = std::uint64_t;

  explicit Influences(const LoopBody &body);

  /// No two share a phi. Plain integer sums are left out, since they wait for nothing.
  /// Unless `apart`, a variable joins those that it reads, even if they do not read it.
  [[nodiscard]] std::list<Chain> affine_chains(bool apart) const;
  /// Cycles that one iteration waits for the last, by any way but those through `stepped`.
  [[nodiscard]] double latency_without(std::span<Chain *const> stepped) const;
  /// Instructions of one iteration, but for those of `stepped` and of the loop's counters.
  [[nodiscard]] double operations_without(std::span<Chain *const> stepped) const;

private:
  /// Stands for any load.
  static constexpr Phis memory = Phis(1) << most_phis;

  [[nodiscard]] Phis of(tree operand) const;
  [[nodiscard]] Phis component_of(std::size_t phi, bool is_strong) const;
  bool lift(Phis group, Chain &chain) const;

  const LoopBody &body_;
  std::unordered_map<tree, Phis> of_name_;
  std::vector<Phis> reaches_; ///< For each phi, those that it depends on in any earlier iteration.
  Phis counters_ = 0;
  Phis cyclic_ = 0; ///< Those that depend on themselves, counters aside.
};

} // namespace superopt::schedule
