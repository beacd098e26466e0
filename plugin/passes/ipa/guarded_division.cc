// Where no version of a loop applies, a single division still gains from a likely divisor.
#include "plugin/findings.h"
#include "plugin/gcc/quiet_functions.h"
#include "plugin/gcc/ranges.h"
#include "plugin/gcc/source.h"
#include "plugin/gcc/statements.h"
#include "plugin/passes/ipa/budget.h"
#include "plugin/passes/ipa/fork.h"
#include "plugin/passes/ipa/guards.h"
#include "plugin/passes/ipa/likely.h"
#include "plugin/passes/ipa/reciprocal.h"

namespace superopt::ipa {
namespace {

constexpr int guarded_division_size = 7;
constexpr std::size_t most_guarded_divisors = 2;

Likely likely_divisors(tree divisor) {
  gimple *definition = SSA_NAME_DEF_STMT(divisor);
  if (is_gimple_assign(definition) && CONVERT_EXPR_CODE_P(gimple_assign_rhs_code(definition)) &&
      TREE_CODE(gimple_assign_rhs1(definition)) == SSA_NAME)
    definition = SSA_NAME_DEF_STMT(gimple_assign_rhs1(definition));
  Likely likely = likely_values(definition);
  std::erase_if(likely.values, integer_zerop);
  for (tree &value : likely.values)
    value = wide_int_to_tree(TREE_TYPE(divisor), wi::to_widest(value));
  return likely;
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
    mend_ranges();
    for (std::size_t i = 0; i < likely.values.size(); ++i) {
      record(Pass::ipa, fn->decl, gimple_location(division),
             {.tag = "IPA",
              .message = fmt::format("a division has a version for {} == {}", source_text(divisor),
                                     source_text(likely.values[i]))});
      gimple *quick = fork_statement(division, {{divisor, likely.values[i]}}, likely.odds(i));
      gimple_assign_set_rhs2(quick, likely.values[i]);
      update_stmt(quick);
    }
    // GCC joins two tests of one value by copying the code between them, with the constant in it.
    if (todo != 0)
      inhibit_warnings_here();
    todo = TODO_cleanup_cfg;
  }
  return todo;
}

} // namespace superopt::ipa
