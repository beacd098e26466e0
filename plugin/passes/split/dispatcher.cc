#include "plugin/passes/split/dispatcher.h"

namespace superopt::split {

Dispatcher::Dispatcher(class loop *original)
    : original_(original), header_(split_edge(loop_preheader_edge(original))) {
  for (gphi_iterator at = gsi_start_phis(original->header); !gsi_end_p(at); gsi_next(&at)) {
    use_operand_p first = PHI_ARG_DEF_PTR_FROM_EDGE(at.phi(), loop_preheader_edge(original));
    gphi *phi = create_phi_node(copy_ssa_name(gimple_phi_result(at.phi())), header_);
    add_phi_arg(phi, USE_FROM_PTR(first), single_pred_edge(header_), UNKNOWN_LOCATION);
    SET_USE(first, gimple_phi_result(phi));
    phis_.push_back(gimple_phi_result(phi));
  }
}

tree Dispatcher::add_variable(tree first) {
  gphi *phi = create_phi_node(make_ssa_name(TREE_TYPE(first)), header_);
  add_phi_arg(phi, first, single_pred_edge(header_), UNKNOWN_LOCATION);
  phis_.push_back(gimple_phi_result(phi));
  return gimple_phi_result(phi);
}

/// Makes the member count its stretch, and moves its own test out behind it.
edge Dispatcher::end_stretch(const Member &member, profile_probability share_of_entries) {
  edge stay = single_pred_edge(member.loop->latch);
  edge leave = EDGE_SUCC(stay->src, EDGE_SUCC(stay->src, 0) == stay ? 1 : 0);
  leave->probability = leave->probability / share_of_entries;
  if (leave->probability > profile_probability::even())
    leave->probability = profile_probability::even();
  stay->probability = leave->probability.invert();
  if (!member.repeats)
    return nullptr;

  gcond *exit = member.exit;
  const bool stays_if_true = stay->flags & EDGE_TRUE_VALUE;
  const tree_code code = gimple_cond_code(exit);
  edge back = add_branch(single_succ_edge(split_edge(leave)),
                         stays_if_true ? invert_tree_comparison(code, false) : code,
                         unshare_expr(gimple_cond_lhs(exit)), unshare_expr(gimple_cond_rhs(exit)),
                         latch_, profile_probability::even());
  gimple_set_location(last_real_statement(back->src), gimple_location(exit));
  suppress_warning(last_real_statement(back->src));

  tree left = add_counter(member.loop, member.repeats, -1);
  gimple_cond_set_condition(exit, stays_if_true ? NE_EXPR : EQ_EXPR, left,
                            build_zero_cst(TREE_TYPE(left)));
  update_stmt(exit);
  return back;
}

/// Carries the header's count down to the members.
void Dispatcher::recount() {
  std::vector<basic_block> order;
  const auto visit = [&](const auto &self, basic_block block) -> void {
    const auto is_header = [&](const Member &member) { return member.loop->header == block; };
    if (std::ranges::any_of(members_, is_header) || std::ranges::count(order, block) != 0)
      return;
    for (edge e : block->succs)
      self(self, e->dest);
    order.push_back(block);
  };
  visit(visit, header_);
  for (std::size_t i = order.size() - 1; i-- > 0;) {
    order[i]->count = profile_count::zero();
    for (edge e : order[i]->preds)
      order[i]->count += e->count();
  }
}

void Dispatcher::close() {
  free_dominance_info(CDI_DOMINATORS);
  latch_ = create_empty_bb(original_->latch);
  add_bb_to_loop(latch_, header_->loop_father);
  const profile_count entries = header_->count;

  // Half of all stretches are taken to be followed by another.
  profile_count returning = profile_count::zero();
  for (const Member &member : members_)
    if (member.repeats)
      returning += loop_preheader_edge(member.loop)->count().apply_scale(1, 2);
  const profile_probability share_of_entries = entries.nonzero_p()
                                                   ? returning.probability_in(entries).invert()
                                                   : profile_probability::even();

  std::vector<std::pair<edge, std::vector<tree>>> ways_back;
  for (const Member &member : members_) {
    std::vector<tree> values;
    for (gphi_iterator at = gsi_start_phis(member.loop->header);
         values.size() + member.variables.size() < phis_.size(); gsi_next(&at))
      values.push_back(PHI_ARG_DEF_FROM_EDGE(at.phi(), loop_latch_edge(member.loop)));
    std::ranges::copy(member.variables, std::back_inserter(values));
    edge back = nullptr;
    if (member.exit) {
      back = end_stretch(member, share_of_entries);
    } else if (member.loop == original_) {
      back = redirect_edge_and_branch(loop_latch_edge(original_), latch_);
      redirect_edge_var_map_clear(back);
    }
    if (back)
      ways_back.emplace_back(back, std::move(values));
  }

  edge round = make_single_succ_edge(latch_, header_, EDGE_FALLTHRU);
  for (std::size_t i = 0; i < phis_.size(); ++i) {
    tree name = phis_[i];
    gphi *merge = create_phi_node(copy_ssa_name(name), latch_);
    for (const auto &[back, values] : ways_back)
      add_phi_arg(merge, unshare_expr(values[i]), back, UNKNOWN_LOCATION);
    add_phi_arg(as_a<gphi *>(SSA_NAME_DEF_STMT(name)), gimple_phi_result(merge), round,
                UNKNOWN_LOCATION);
  }
  latch_->count = profile_count::zero();
  for (edge e : latch_->preds)
    latch_->count += e->count();
  header_->count = entries + latch_->count;
  recount();

  const bool is_counted = members_.back().exit != nullptr;
  if (!is_counted) {
    // The dispatcher is now the loop itself, and so keeps its bounds and pragmas.
    remove_bb_from_loops(header_);
    add_bb_to_loop(header_, original_);
    original_->header = header_;
    original_->latch = latch_;
  }
  loops_state_set(LOOPS_NEED_FIXUP);
  calculate_dominance_info(CDI_DOMINATORS);
  fix_loop_structure(nullptr);
  if (is_counted) {
    header_->loop_father->unroll = 1;
    header_->loop_father->finite_p = original_->finite_p;
    header_->loop_father->warned_aggressive_loop_optimizations = true;
  }
  cleanup_tree_cfg();
}

} // namespace superopt::split
