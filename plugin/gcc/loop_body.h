// One loop's blocks and statements, and what its values are computed from.
#pragma once

#include "plugin/gcc/flow.h"
#include "plugin/gcc/loops.h"
#include "plugin/gcc/statements.h"

namespace superopt {

/// Lasts until the loop changes. The loop must have a preheader and a simple latch.
class LoopBody {
public:
  LoopBody(class loop *loop, Flow &flow);

  [[nodiscard]] class loop *loop() const { return loop_; }
  [[nodiscard]] Flow &flow() const { return flow_; }
  /// Each block comes before its successors, back edges aside.
  [[nodiscard]] const std::vector<basic_block> &blocks() const { return blocks_; }
  /// In the order of the blocks. Debug statements, labels and virtual phis are left out.
  [[nodiscard]] const std::vector<gimple *> &statements() const { return statements_; }
  /// The header's phis: the state that one iteration hands to the next.
  [[nodiscard]] const std::vector<gphi *> &state() const { return state_; }

  [[nodiscard]] bool contains(basic_block block) const {
    return block && flow_bb_inside_loop_p(loop_, block);
  }
  [[nodiscard]] bool runs_every_iteration(basic_block block) const {
    return dominated_by_p(CDI_DOMINATORS, loop_->latch, block);
  }
  /// The statement in the loop that defines `operand`, or null.
  [[nodiscard]] gimple *definition(tree operand) const;
  /// `statement` if it is one of the state's phis, or null.
  [[nodiscard]] gphi *as_state(gimple *statement) const;
  [[nodiscard]] tree first(gphi *phi) const {
    return PHI_ARG_DEF_FROM_EDGE(phi, loop_preheader_edge(loop_));
  }
  [[nodiscard]] tree next(gphi *phi) const {
    return PHI_ARG_DEF_FROM_EDGE(phi, loop_latch_edge(loop_));
  }

  /// Whether `operand` comes from outside the loop, or is computed from such values alone.
  [[nodiscard]] bool is_invariant(tree operand) const {
    return !definition(operand) || invariants_.contains(operand);
  }
  /// Whether `statement` loads a scalar from the same address in every iteration.
  [[nodiscard]] bool is_cell(gimple *statement) const;

  /// The statements that compute `operands` within one iteration. The walk includes, and stops at,
  /// the state's phis and whatever reads memory. `with_branches` adds the branches that decide a
  /// phi; the result is then empty where those cannot be listed.
  [[nodiscard]] std::vector<gimple *> slice(std::vector<tree> operands,
                                            bool with_branches = false) const;
  /// The state's phis among `statements`.
  [[nodiscard]] std::vector<gphi *> state_in(std::span<gimple *const> statements) const;

private:
  class loop *loop_;
  Flow &flow_;
  std::vector<basic_block> blocks_;
  std::vector<gimple *> statements_;
  std::vector<gphi *> state_;
  std::unordered_set<tree> invariants_;
};

/// `reference`, for alias queries that reach into other iterations. The `restrict` of an inlined
/// function holds within one call, so it is dropped unless `loop` came with that function.
tree across_iterations(tree reference, const class loop *loop = nullptr);

/// The statements of the loop that may store to what `load` reads, in order.
std::vector<gimple *> writers_of(const LoopBody &body, gimple *load);

} // namespace superopt
