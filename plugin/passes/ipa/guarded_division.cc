// Where no version of a loop applies, a single division still gains from a likely divisor.
#include "plugin/findings.h"
#include "plugin/gcc/loop_copy.h"
#include "plugin/passes/ipa/budget.h"
#include "plugin/passes/ipa/guards.h"
#include "plugin/passes/ipa/likely.h"
#include "plugin/passes/ipa/reciprocal.h"
#include "plugin/passes/split/test.h"

namespace superopt::ipa {
namespace {

constexpr int guarded_division_size = 7;
constexpr std::size_t most_guarded_divisors = 2;

Likely likely_divisors(tree divisor) {
  gimple *definition = SSA_NAME_DEF_STMT(divisor);
  if (gimple_assign_cast_p(definition) && TREE_CODE(gimple_assign_rhs1(definition)) == SSA_NAME)
    definition = SSA_NAME_DEF_STMT(gimple_assign_rhs1(definition));
  Likely likely = likely_values(definition);
  std::erase_if(likely.values, integer_zerop);
  for (tree &value : likely.values)
    value = wide_int_to_tree(TREE_TYPE(divisor), wi::to_widest(value));
  return likely;
}

/// Leaves `division` in the branch where its divisor is not `value`.
void guard_division(gimple *division, tree value, profile_probability odds) {
  tree result = gimple_assign_lhs(division);
  gimple_stmt_iterator before = gsi_for_stmt(division);
  gsi_prev(&before);
  const basic_block fork = gimple_bb(division);
  edge to_slow =
      gsi_end_p(before) ? split_block_after_labels(fork) : split_block(fork, gsi_stmt(before));
  edge from_slow = split_block(to_slow->dest, division);
  edge shortcut =
      add_branch(to_slow, NE_EXPR, gimple_assign_rhs2(division), value, from_slow->dest, odds);
  to_slow->dest->count = to_slow->count();
  const basic_block fast = split_edge(shortcut);

  gimple *quick = gimple_copy(division);
  gimple_assign_set_rhs2(quick, value);
  gimple_assign_set_lhs(quick, make_ssa_name(TREE_TYPE(result)));
  gimple_stmt_iterator at = gsi_start_bb(fast);
  gsi_insert_after(&at, quick, GSI_NEW_STMT);
  gimple_assign_set_lhs(division, make_ssa_name(TREE_TYPE(result)));
  update_stmt(division);
  gphi *join = create_phi_node(result, from_slow->dest);
  add_phi_arg(join, gimple_assign_lhs(division), from_slow, UNKNOWN_LOCATION);
  add_phi_arg(join, gimple_assign_lhs(quick), single_succ_edge(fast), UNKNOWN_LOCATION);
}

} // namespace

unsigned guard_divisions(function *fn) {
  unsigned todo = 0;
  for (gimple *division : statements_that(fn, divides_by_variable)) {
    tree divisor = gimple_assign_rhs2(division);
    // A loop that is still dividing has probably just failed this very test.
    if (has_guarded_loop(fn) && loop_depth(gimple_bb(division)->loop_father) > 0)
      continue;
    const Likely likely = likely_divisors(divisor);
    if (likely.values.empty() || likely.values.size() > most_guarded_divisors ||
        TYPE_PRECISION(TREE_TYPE(divisor)) > BITS_PER_WORD || !is_hot(gimple_bb(division)) ||
        !claim_growth(guarded_division_size * std::int64_t(likely.values.size())))
      continue;
    free_dominance_info(CDI_DOMINATORS);
    for (std::size_t i = 0; i < likely.values.size(); ++i) {
      record(Pass::ipa, fn->decl, gimple_location(division),
             {.tag = "IPA",
              .message = fmt::format("a division has a version for {} == {}",
                                     split::describe(divisor), split::describe(likely.values[i]))});
      guard_division(division, likely.values[i], likely.odds(i));
    }
    todo = TODO_cleanup_cfg;
  }
  return todo;
}

} // namespace superopt::ipa
