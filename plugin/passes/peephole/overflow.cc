#include "plugin/passes/peephole/overflow.h"

#include "plugin/gcc/statements.h"

namespace superopt::peephole {
namespace {

/// The one statement that reads `name`, or null.
gimple *only_user(tree name) {
  use_operand_p use = nullptr;
  gimple *user = nullptr;
  return single_imm_use(name, &use, &user) ? user : nullptr;
}

/// Whether all that `branch` does is choose between the two ways out of the site.
bool decides_last(gcond *branch, const Site &site) {
  const basic_block block = gimple_bb(branch);
  return site.kind == Site::Kind::branch && site.contains(block) &&
         std::all_of(begin(block->succs), end(block->succs), [&](edge e) {
           return std::ranges::count(site.inner, site.past_forwarders(e)->dest) == 0;
         });
}

/// Whether all that becomes of `name` is a test against a constant, which nothing then masks.
bool is_only_tested(tree name, const Site &site) {
  gimple *user = only_user(name);
  if (auto *branch = safe_dyn_cast<gcond *>(user))
    return TREE_CODE(gimple_cond_rhs(branch)) == INTEGER_CST && decides_last(branch, site);
  if (!user || !is_gimple_assign(user) ||
      TREE_CODE_CLASS(gimple_assign_rhs_code(user)) != tcc_comparison ||
      TREE_CODE(gimple_assign_rhs2(user)) != INTEGER_CST)
    return false;
  do {
    tree result = name_defined_by(user);
    user = result ? only_user(result) : nullptr;
  } while (user && gimple_assign_cast_p(user));
  return user && (is_a<gphi *>(user) || is_a<greturn *>(user));
}

} // namespace

bool may_wrap(gassign *assignment, const Site &site, const Dying &dying) {
  bool reads_computed_value = false;
  for_each_operand(assignment, [&](tree operand) {
    reads_computed_value |=
        !SSA_NAME_IS_DEFAULT_DEF(operand) && !gimple_vuse(SSA_NAME_DEF_STMT(operand));
  });
  return reads_computed_value || !dying.contains(assignment) ||
         !is_only_tested(gimple_assign_lhs(assignment), site);
}

} // namespace superopt::peephole
