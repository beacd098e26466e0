#include "plugin/passes/ipa/count.h"

#include "plugin/gcc/overlap.h"

namespace superopt::ipa {

std::optional<Count> count_of(class loop *loop) {
  const auto is_rare = [](edge exit) {
    return (exit->flags & EDGE_EH) || exit->probability <= profile_probability::very_unlikely() ||
           EDGE_COUNT(exit->dest->succs) == 0;
  };
  std::vector<edge> exits;
  for (edge exit : get_loop_exit_edges(loop))
    exits.push_back(exit);
  // The end of a very long loop is rare too.
  if (!std::ranges::all_of(exits, is_rare)) {
    std::erase_if(exits, is_rare);
    if (exits.size() > 1)
      return std::nullopt;
  }
  for (edge exit : exits) {
    tree_niter_desc iterations;
    if (!number_of_iterations_exit_assumptions(loop, exit, &iterations, nullptr))
      continue;
    tree repeats = iterations.niter;
    if (!integer_zerop(iterations.may_be_zero))
      repeats = fold_build3(COND_EXPR, TREE_TYPE(repeats), iterations.may_be_zero,
                            build_zero_cst(TREE_TYPE(repeats)), repeats);
    if (TYPE_PRECISION(TREE_TYPE(repeats)) <= 64 && !generic_expr_could_trap_p(repeats))
      return Count{repeats, integer_onep(iterations.assumptions)};
  }
  return std::nullopt;
}

tree require_repeats(LoopCopy &copy, const Count &count, std::int64_t least, bool for_overlap) {
  const Prelude prelude(copy.loop());
  tree repeats = prelude.convert(uint64_type_node, prelude.evaluate(count.repeats));
  copy.require(prelude.test(GE_EXPR, repeats, build_int_cst(uint64_type_node, least)));
  if (for_overlap)
    copy.require(
        prelude.test(LE_EXPR, repeats, build_int_cst(uint64_type_node, most_sweep_repeats)));
  return repeats;
}

void repair_loops() {
  rewrite_into_loop_closed_ssa(nullptr, TODO_update_ssa);
  free_numbers_of_iterations_estimates(cfun);
  scev_reset();
}

} // namespace superopt::ipa
