#include "plugin/passes/ipa/fork.h"

#include "plugin/gcc/loop_copy.h"

namespace superopt::ipa {

gimple *fork_statement(gimple *statement, const std::vector<Equality> &tests,
                       profile_probability odds) {
  free_dominance_info(CDI_DOMINATORS);
  gimple_seq code = nullptr;
  tree holds = boolean_true_node;
  for (const auto &[operand, value] : tests)
    holds = gimple_build(&code, BIT_AND_EXPR, boolean_type_node, holds,
                         gimple_build(&code, EQ_EXPR, boolean_type_node, operand, value));
  gimple_stmt_iterator before = gsi_for_stmt(statement);
  gsi_insert_seq_before(&before, code, GSI_SAME_STMT);
  gsi_prev(&before);
  const basic_block fork = gimple_bb(statement);
  edge to_original =
      gsi_end_p(before) ? split_block_after_labels(fork) : split_block(fork, gsi_stmt(before));
  edge from_original = split_block(to_original->dest, statement);
  const basic_block join = from_original->dest;
  const basic_block other =
      split_edge(add_branch(to_original, EQ_EXPR, holds, boolean_false_node, join, odds));
  to_original->dest->count = to_original->count();

  gimple *copy = gimple_copy(statement);
  if (tree result = name_defined_by(statement)) {
    gimple_set_lhs(copy, make_ssa_name(TREE_TYPE(result)));
    gimple_set_lhs(statement, make_ssa_name(TREE_TYPE(result)));
    update_stmt(statement);
    gphi *phi = create_phi_node(result, join);
    add_phi_arg(phi, gimple_get_lhs(statement), from_original, UNKNOWN_LOCATION);
    add_phi_arg(phi, gimple_get_lhs(copy), single_succ_edge(other), UNKNOWN_LOCATION);
  }
  if (gimple_vdef(copy)) {
    gimple_set_vdef(copy, gimple_vop(cfun));
    mark_virtual_operands_for_renaming(cfun);
  }
  gimple_stmt_iterator at = gsi_start_bb(other);
  gsi_insert_after(&at, copy, GSI_NEW_STMT);
  // The call may be in a region that must not throw.
  maybe_duplicate_eh_stmt(copy, statement);
  update_ssa(TODO_update_ssa_only_virtuals);
  free_dominance_info(CDI_DOMINATORS);
  return copy;
}

} // namespace superopt::ipa
