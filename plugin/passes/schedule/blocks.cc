#include "plugin/passes/schedule/blocks.h"

#include "plugin/passes/schedule/chain.h"

namespace superopt::schedule {
namespace {

std::vector<gphi *> state_of(class loop *loop) {
  std::vector<gphi *> phis;
  for (gimple *statement : statements_of(loop->header))
    if (auto *phi = dyn_cast<gphi *>(statement))
      phis.push_back(phi);
  return phis;
}

tree first_of(gphi *phi) {
  return PHI_ARG_DEF_FROM_EDGE(phi, loop_preheader_edge(gimple_bb(phi)->loop_father));
}

/// Removes one way out of a test, and the test.
void remove_arm(edge arm) {
  const basic_block tester = arm->src;
  gimple_stmt_iterator test = gsi_last_bb(tester);
  gsi_remove(&test, true);
  remove_edge(arm);
  edge other = single_succ_edge(tester);
  other->flags = (other->flags & ~(EDGE_TRUE_VALUE | EDGE_FALSE_VALUE)) | EDGE_FALLTHRU;
  other->probability = profile_probability::always();
}

tree append(basic_block block, tree_code code, tree a, tree b) {
  gassign *assignment = gimple_build_assign(make_ssa_name(TREE_TYPE(a)), code, a, b);
  gimple_stmt_iterator top = gsi_after_labels(block);
  gsi_insert_before(&top, assignment, GSI_SAME_STMT);
  return gimple_assign_lhs(assignment);
}

} // namespace

gphi *add_variable(class loop *loop, tree first) {
  gphi *phi = create_phi_node(make_ssa_name(TREE_TYPE(first)), loop->header);
  add_phi_arg(phi, first, loop_preheader_edge(loop), UNKNOWN_LOCATION);
  return phi;
}

void set_next(gphi *phi, tree next) {
  add_phi_arg(phi, next, loop_latch_edge(gimple_bb(phi)->loop_father), UNKNOWN_LOCATION);
}

void set_first(gphi *phi, tree first) {
  SET_USE(PHI_ARG_DEF_PTR_FROM_EDGE(phi, loop_preheader_edge(gimple_bb(phi)->loop_father)), first);
}

void repair_function() {
  calculate_dominance_info(CDI_DOMINATORS);
  free_numbers_of_iterations_estimates(cfun);
  scev_reset();
  mark_virtual_operands_for_renaming(cfun);
  rewrite_into_loop_closed_ssa(nullptr, TODO_update_ssa_only_virtuals);
}

Lead::Lead(class loop *rest, unsigned length)
    : rest_(rest), length_(length), copy_(rest, profile_probability::even()),
      counter_(add_counter(loop(), size_zero_node, 1)), bottom_(loop()->latch),
      after_(single_pred(loop_preheader_edge(rest)->src)) {
  free_dominance_info(CDI_DOMINATORS);
  remove_arm(single_pred_edge(after_));
  split_edge(loop_latch_edge(loop()));
  rescan_loop_exit(add_branch(single_succ_edge(bottom_), NE_EXPR, counter_, size_int(length - 1),
                              after_, profile_probability::guessed_always().apply_scale(1, length)),
                   true, false);
  for (gphi *phi : state_of(rest))
    set_first(phi, copy_.of(PHI_ARG_DEF_FROM_EDGE(phi, loop_latch_edge(rest))));
  loop()->any_estimate = false;
}

basic_block Lead::open_outer_loop() {
  const profile_count often = loop()->header->count;
  const basic_block header = split_edge(loop_preheader_edge(loop()));
  split_edge(loop_preheader_edge(loop()))->count = header->count = after_->count = often;
  for (basic_block block : blocks_in(loop()))
    block->count = block->count.apply_scale(length_, 1);
  return header;
}

class loop *Lead::close_outer_loop(edge back) {
  class loop *outer = alloc_loop();
  outer->header = back->dest;
  outer->latch = split_edge(back);
  outer->dont_vectorize = true;
  calculate_dominance_info(CDI_DOMINATORS);
  add_loop(outer, loop_outer(loop()));
  back_ = loop_latch_edge(outer);
  for (gphi *phi : state_of(rest_)) {
    gphi *inner = copy_.of(phi);
    tree type = TREE_TYPE(gimple_phi_result(phi));
    gphi *carried = carried_[phi] = create_phi_node(make_ssa_name(type), outer->header);
    add_phi_arg(carried, first_of(inner), loop_preheader_edge(outer), UNKNOWN_LOCATION);
    set_next(carried, first_of(phi));
    set_first(inner, start_of(phi));
    if (replays_)
      set_first(phi, start_of(phi));
    // A counter that left the inner loop would have to be taken out of a vector.
    if (tree step = constant_step(phi, rest_)) {
      step = int_const_binop(MULT_EXPR, step, build_int_cst(TREE_TYPE(step), length_), 0);
      if (!TREE_OVERFLOW(step) && int_fits_type_p(size_int(length_), TREE_TYPE(step)))
        set_end(phi, append(after_, POINTER_TYPE_P(type) ? POINTER_PLUS_EXPR : PLUS_EXPR,
                            start_of(phi), step));
    }
  }
  return outer;
}

class loop *Lead::repeat(tree times) {
  for (edge exit : get_loop_exit_edges(loop()))
    if (exit->src != bottom_)
      remove_arm(exit);
  const basic_block header = open_outer_loop();
  tree left = make_ssa_name(TREE_TYPE(times));
  tree one_less = append(after_, MINUS_EXPR, left, build_one_cst(TREE_TYPE(times)));
  class loop *outer = close_outer_loop(
      add_branch(single_succ_edge(after_), EQ_EXPR, one_less, build_zero_cst(TREE_TYPE(times)),
                 header, profile_probability::guessed_always().apply_scale(15, 16)));
  gphi *phi = create_phi_node(left, header);
  add_phi_arg(phi, times, loop_preheader_edge(outer), UNKNOWN_LOCATION);
  set_next(phi, one_less);
  return outer;
}

class loop *Lead::repeat_until_exit() {
  replays_ = true;
  const basic_block replay = single_succ(after_);
  for (edge exit : get_loop_exit_edges(loop()))
    if (exit->src != bottom_) {
      redirect_edge_var_map_clear(redirect_edge_and_branch(exit, replay));
      exit->probability = profile_probability::guessed_always().apply_scale(1, 16 * length_);
      EDGE_SUCC(exit->src, EDGE_SUCC(exit->src, 0) == exit ? 1 : 0)->probability =
          exit->probability.invert();
    }
  return close_outer_loop(redirect_edge_and_branch(single_succ_edge(after_), open_outer_loop()));
}

void Lead::set_end(gphi *phi, tree value) {
  SET_USE(PHI_ARG_DEF_PTR_FROM_EDGE(carried_.at(phi), back_), value);
  if (!replays_)
    set_first(phi, value);
}

} // namespace superopt::schedule
