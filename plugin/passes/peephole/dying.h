// The statements that would die if a site's value came from elsewhere.
#pragma once

#include "plugin/passes/peephole/site.h"

namespace superopt::peephole {

class Dying {
public:
  /// Bit i stands for statements()[i].
  using Set = std::uint64_t;

  /// Counts at most `most` statements, which is at most 64.
  Dying(const Site &site, Flow &flow, std::size_t most);

  /// Those that a statement reads come after it.
  [[nodiscard]] const std::vector<gimple *> &statements() const { return statements_; }
  [[nodiscard]] bool contains(gimple *statement) const { return position(statement).has_value(); }
  /// The dying statements that live after all if `statement` does.
  [[nodiscard]] Set kept_by(gimple *statement) const;
  /// Whether nothing in the site's inner blocks survives, as a rewrite of the region requires.
  [[nodiscard]] bool empties(const Site &site) const;

private:
  [[nodiscard]] std::optional<std::size_t> position(gimple *statement) const;
  void add(gimple *statement);
  void release(tree operand);
  void add_branches_of(gphi *phi);

  Flow &flow_;
  std::size_t most_;
  std::vector<gimple *> statements_;
  std::vector<std::pair<tree, unsigned>> uses_left_;
  /// Each branch with a phi that needs it.
  std::vector<std::pair<gimple *, basic_block>> branches_;
};

/// The number of real uses of `name`, or `most` + 1 if there are more.
unsigned count_uses(tree name, unsigned most);

/// Calls `visit` with each real SSA name that a statement or phi reads.
template <class Visitor> void for_each_operand(gimple *statement, const Visitor &visit) {
  ssa_op_iter operands;
  use_operand_p use = nullptr;
  FOR_EACH_PHI_OR_STMT_USE(use, statement, operands, SSA_OP_USE) {
    if (TREE_CODE(USE_FROM_PTR(use)) == SSA_NAME)
      visit(USE_FROM_PTR(use));
  }
}

/// Calls `visit` with each real statement that reads `name`, until it returns false. Returns
/// whether it never did.
template <class Visitor> bool all_users(tree name, const Visitor &visit) {
  imm_use_iterator uses;
  use_operand_p use = nullptr;
  FOR_EACH_IMM_USE_FAST(use, uses, name) {
    if (!is_gimple_debug(USE_STMT(use)) && !visit(USE_STMT(use)))
      return false;
  }
  return true;
}

} // namespace superopt::peephole
