#include "plugin/passes/split/flags.h"

#include "plugin/gcc/loop_copy.h"

namespace superopt::split {
namespace {

/// Whether a statement outside `users` reads `name`.
bool has_other_user(tree name, std::span<gimple *const> users) {
  return has_user(name, [&](gimple *user) { return std::ranges::count(users, user) == 0; });
}

/// The one constant that the phis of `update` may put in the flag's place, or null if they do
/// anything else, or if anything else sees the flag on its way.
tree assigned_value(const LoopBody &body, gphi *flag, std::span<gimple *const> update) {
  tree assigned = nullptr;
  for (gimple *statement : update) {
    auto *phi = dyn_cast<gphi *>(statement);
    if (!phi || (phi != flag && bb_loop_header_p(gimple_bb(phi))) ||
        (gimple_phi_result(phi) != body.next(flag) &&
         has_other_user(gimple_phi_result(phi), update)))
      return nullptr;
    for (unsigned i = 0; phi != flag && i < gimple_phi_num_args(phi); ++i) {
      tree value = gimple_phi_arg_def(phi, i);
      if (body.definition(value))
        continue;
      if (TREE_CODE(value) != INTEGER_CST || (assigned && !tree_int_cst_equal(assigned, value)))
        return nullptr;
      assigned = value;
    }
  }
  return assigned;
}

void accumulate(const LoopBody &body, gphi *flag, tree first) {
  tree current = gimple_phi_result(flag);
  tree next = body.next(flag);
  const std::vector<gimple *> update = body.slice({next});
  if (next == current || std::ranges::count(update, flag) == 0)
    return;
  tree assigned = assigned_value(body, flag, update);
  if (!assigned)
    return;
  // The flag is always `first` or `assigned`, so the operation need be right for those alone.
  const wide_int common = wi::to_wide(first) & wi::to_wide(assigned);
  if (common != wi::to_wide(first) && common != wi::to_wide(assigned))
    return;
  tree merged = copy_ssa_name(next);
  replace_uses(next, merged);
  for (gimple *statement : update) {
    auto *phi = as_a<gphi *>(statement);
    for (unsigned i = 0; i < gimple_phi_num_args(phi); ++i)
      if (gimple_phi_arg_def(phi, i) == current)
        SET_PHI_ARG_DEF(phi, i, first);
    reset_flow_sensitive_info(gimple_phi_result(phi));
  }
  const tree_code code = common == wi::to_wide(first) ? BIT_IOR_EXPR : BIT_AND_EXPR;
  gimple_stmt_iterator top = gsi_after_labels(gimple_bb(SSA_NAME_DEF_STMT(next)));
  gsi_insert_before(&top, gimple_build_assign(merged, code, current, next), GSI_SAME_STMT);
}

} // namespace

void accumulate_flags(const LoopBody &body) {
  for (gphi *phi : body.state()) {
    // The dispatcher's phi has just the value from before the loop so far.
    tree first = gimple_phi_arg_def(as_a<gphi *>(SSA_NAME_DEF_STMT(body.first(phi))), 0);
    if (TREE_CODE(first) == INTEGER_CST && INTEGRAL_TYPE_P(TREE_TYPE(first)))
      accumulate(body, phi, first);
  }
}

} // namespace superopt::split
