#include "plugin/passes/peephole/rewrite.h"

#include "plugin/gcc/lower.h"
#include "plugin/gcc/quiet.h"
#include "plugin/gcc/ranges.h"
#include "plugin/gcc/selects.h"
#include "plugin/passes/peephole/dying.h"

namespace superopt::peephole {
namespace {

void insert_before(gimple *statement, gimple_seq statements) {
  gimple_stmt_iterator at = gsi_for_stmt(statement);
  gsi_insert_seq_before(&at, statements, GSI_SAME_STMT);
}

/// Makes the branch at the end of `e`'s source always take it.
void always_take(edge e) {
  auto *branch = as_a<gcond *>(last_real_statement(e->src));
  if (e->flags & EDGE_TRUE_VALUE)
    gimple_cond_make_true(branch);
  else
    gimple_cond_make_false(branch);
  update_stmt(branch);
  for (edge out : e->src->succs)
    out->probability = out == e ? profile_probability::always() : profile_probability::never();
}

/// The chance that control at the site's block leaves by its exit or an edge like it.
profile_probability chance_of_exit(const Site &site) {
  // Inner blocks come after all their predecessors.
  std::map<int, profile_probability> reached{{site.block->index, profile_probability::always()}};
  profile_probability chance = profile_probability::never();
  for (basic_block block : site.blocks())
    for (edge e : block->succs) {
      const profile_probability along = reached.at(block->index) * e->probability;
      if (std::ranges::count(site.inner, e->dest) != 0)
        reached.try_emplace(e->dest->index, profile_probability::never()).first->second += along;
      else if (same_outcome(e, site.exit))
        chance += along;
    }
  return chance;
}

/// Whether a use can take a constant or another name with no further thought. Addresses, calls
/// and asm statements keep theirs, since later stages warn about what they see there.
bool takes_any_operand(gimple *user, tree name) {
  if (auto *phi = dyn_cast<gphi *>(user))
    return !SSA_NAME_OCCURS_IN_ABNORMAL_PHI(gimple_phi_result(phi));
  if (gimple_store_p(user))
    return is_gimple_assign(user) && gimple_assign_rhs1(user) == name;
  return is_a<gcond *>(user) || is_a<greturn *>(user) || is_a<gswitch *>(user) ||
         (is_gimple_assign(user) && is_liftable(user));
}

void substitute(gimple *user, tree name, tree value) {
  if (gimple_store_p(user)) {
    gimple_assign_set_rhs1(user, value);
  } else {
    ssa_op_iter operands;
    use_operand_p use = nullptr;
    FOR_EACH_PHI_OR_STMT_USE(use, user, operands, SSA_OP_USE) {
      if (USE_FROM_PTR(use) == name)
        SET_USE(use, value);
    }
  }
  if (!is_a<gphi *>(user))
    update_stmt(user);
}

/// The constant or the operand that GCC folds an integer assignment to, or null.
tree simplified(gimple *statement) {
  if (!is_gimple_assign(statement) || !is_liftable(statement))
    return nullptr;
  tree result = gimple_assign_lhs(statement);
  const auto itself = [](tree name) { return name; };
  tree value = gimple_fold_stmt_to_constant_1(statement, itself, no_follow_ssa_edges);
  const bool is_plain = value && (TREE_CODE(value) == SSA_NAME ||
                                  (TREE_CODE(value) == INTEGER_CST && !TREE_OVERFLOW(value)));
  return is_plain && INTEGRAL_TYPE_P(TREE_TYPE(result)) && may_propagate_copy(result, value) &&
                 useless_type_conversion_p(TREE_TYPE(result), TREE_TYPE(value))
             ? value
             : nullptr;
}

/// Sends a switch's labels for an edge that is never taken to another edge, and removes it.
void drop_case(edge dead) {
  auto *choice = as_a<gswitch *>(last_real_statement(dead->src));
  if (single_succ_p(dead->src))
    return;
  edge other = gimple_switch_default_edge(cfun, choice);
  if (other == dead)
    other = EDGE_SUCC(dead->src, EDGE_SUCC(dead->src, 0) == dead ? 1 : 0);
  for (unsigned index = 0; index < gimple_switch_num_labels(choice); ++index)
    if (gimple_switch_label_bb(cfun, choice, index) == dead->dest)
      CASE_LABEL(gimple_switch_label(choice, index)) = gimple_block_label(other->dest);
  other->probability += dead->probability;
  free_dominance_info(CDI_DOMINATORS);
  if (current_loops)
    loops_state_set(LOOPS_NEED_FIXUP);
  remove_edge(dead);
}

bool is_removable(gimple *definition) {
  if (is_a<gphi *>(definition) || is_liftable(definition))
    return true;
  return is_gimple_assign(definition) && !gimple_has_side_effects(definition) &&
         !stmt_could_throw_p(cfun, definition);
}

} // namespace

bool Rewriter::accepts(const Site &site, const Question &question, ir::Value target) {
  return site.kind != Site::Kind::switch_case || question.problem.graph.is(target, 0);
}

void Rewriter::apply(const Site &site, const Question &question, ir::Value target) {
  const WarningsInhibited quiet; // Folding can warn.
  has_applied_ = true;
  const ir::Problem &problem = question.problem;
  Lowerer lowerer(problem.graph, site.location());
  for (std::size_t index = 0; index < problem.available.size(); ++index)
    lowerer.bind(problem.available[index].value, question.available[index].first);

  // Folding on the way can leave some of the new statements unused.
  const auto new_statements = [&] {
    gimple_seq statements = lowerer.take_statements();
    for (gimple *statement = statements; statement; statement = statement->next)
      suspects_.push_back(gimple_get_lhs(statement));
    return statements;
  };
  // A range may hold only under the guards of the old uses. An input's range has been proved.
  for (const ir::Available &reused : parts_of(problem, target).reused)
    if (tree name = lowerer.bound_to(reused.value);
        problem.graph[reused.value].op != ir::Op::input || !range_is_trusted(name))
      reset_flow_sensitive_info(name);
  if (site.kind == Site::Kind::switch_case) {
    dead_cases_.push_back(site.exit);
  } else if (site.kind == Site::Kind::branch) {
    const auto [code, left, right] = lowerer.lower_condition(target);
    auto *branch = as_a<gcond *>(last_real_statement(site.decider));
    lead_to_decider(site);
    suspect_operands_of(branch);
    insert_before(branch, new_statements());
    gimple_cond_set_condition(branch, code, left, right);
    gimple_stmt_iterator at = gsi_for_stmt(branch);
    fold_stmt(&at);
    update_stmt(gsi_stmt(at));
  } else {
    tree value = lowerer.lower(target, TREE_TYPE(site.result()));
    if (site.kind == Site::Kind::merge)
      replace_merge(site, value, new_statements());
    else
      replace_value(site, value, new_statements(),
                    problem.demanded == ir::all_ones(problem.graph.width(target)));
  }
  remove_dead_statements();
}

void Rewriter::replace_value(const Site &site, tree value, gimple_seq statements, bool is_exact) {
  tree name = site.result();
  const bool is_phi = is_a<gphi *>(site.statement);
  gimple_stmt_iterator old = gsi_for_stmt(site.statement);
  gimple_stmt_iterator at = is_phi ? gsi_after_labels(site.block) : old;
  gsi_insert_seq_before(&at, statements, GSI_SAME_STMT);
  // A value that differs in bits that nobody reads must not take over the name, whose range and
  // debug information describe the old one.
  if (is_exact) {
    suspect_operands_of(site.statement);
    gassign *copy = gimple_build_assign(name, value);
    gimple_set_location(copy, site.location());
    if (is_phi) {
      gsi_insert_before(&at, copy, GSI_SAME_STMT);
      remove_phi_node(&old, false);
    } else {
      gsi_replace(&old, copy, false);
    }
  }
  propagate(name, value, is_exact);
}

void Rewriter::replace_merge(const Site &site, tree value, gimple_seq statements) {
  insert_before(site.statement, statements);
  for (edge e : site.exits()) {
    suspects_.push_back(PHI_ARG_DEF_FROM_EDGE(site.phi, e));
    SET_PHI_ARG_DEF(site.phi, e->dest_idx, value);
  }
}

/// Sends control straight to the deciding block, whose branch takes on the odds of the whole.
void Rewriter::lead_to_decider(const Site &site) {
  if (site.inner.empty())
    return;
  const profile_probability chance = chance_of_exit(site);
  for (edge e : site.decider->succs) {
    e->probability = (e->flags & EDGE_TRUE_VALUE) != 0 ? chance : chance.invert();
    for (edge on = e; on != site.past_forwarders(e); on = single_succ_edge(on->dest))
      on->dest->count = site.block->count.apply_probability(e->probability);
  }
  // Branches off the way go too: what they keep alive would now run without its guard.
  for (basic_block block : site.blocks())
    if (block != site.decider && !single_succ_p(block)) {
      suspect_operands_of(last_real_statement(block));
      always_take(EDGE_SUCC(block, 0));
    }
  for (basic_block block = site.decider; block != site.block; block = EDGE_PRED(block, 0)->src) {
    block->count = site.block->count;
    if (const edge way_in = EDGE_PRED(block, 0); !single_succ_p(way_in->src))
      always_take(way_in);
  }
  // What these say of variables held only on some of the paths that now lead through them.
  for (basic_block block : site.inner)
    for (auto at = gsi_start_bb(block); !gsi_end_p(at); gsi_next(&at))
      if (gimple_debug_bind_p(gsi_stmt(at))) {
        gimple_debug_bind_reset_value(gsi_stmt(at));
        update_stmt(gsi_stmt(at));
      }
}

void Rewriter::propagate(tree name, tree value, bool is_exact) {
  std::vector<std::pair<tree, tree>> pending{{name, value}};
  while (!pending.empty()) {
    tree old = pending.back().first;
    tree replacement = pending.back().second;
    pending.pop_back();
    suspects_.push_back(old);
    std::vector<gimple *> users;
    all_users(old, [&](gimple *user) {
      if ((old == name && !is_exact) || takes_any_operand(user, old))
        users.push_back(user);
      return true;
    });
    for (gimple *user : users) {
      substitute(user, old, replacement);
      if (tree simple = simplified(user)) {
        suspect_operands_of(user);
        gimple_stmt_iterator at = gsi_for_stmt(user);
        gimple_assign_set_rhs_with_ops(&at, TREE_CODE(simple), simple);
        update_stmt(user);
        pending.emplace_back(gimple_assign_lhs(user), simple);
      }
    }
  }
}

void Rewriter::suspect_operands_of(gimple *statement) {
  for_each_operand(statement, [&](tree operand) { suspects_.push_back(operand); });
}

void Rewriter::remove_dead_statements() {
  while (!suspects_.empty()) {
    tree name = suspects_.back();
    suspects_.pop_back();
    if (TREE_CODE(name) != SSA_NAME || SSA_NAME_IN_FREE_LIST(name) ||
        SSA_NAME_IS_DEFAULT_DEF(name) || virtual_operand_p(name) || !has_zero_uses(name))
      continue;
    gimple *definition = SSA_NAME_DEF_STMT(name);
    // GCC leaves names behind whose statement has since been given another result.
    if (gimple_get_lhs(definition) != name || !is_removable(definition))
      continue;
    suspect_operands_of(definition);
    gimple_stmt_iterator at = gsi_for_stmt(definition);
    if (is_a<gphi *>(definition)) {
      remove_phi_node(&at, true);
    } else {
      gsi_remove(&at, true);
      release_defs(definition);
    }
  }
}

void Rewriter::finish() {
  const WarningsInhibited quiet; // Folding can warn.
  std::ranges::for_each(dead_cases_, drop_case);
  dead_cases_.clear();
  // Removing a branch frees its operands, and removing those can empty another block.
  for (bool changed = true; changed;) {
    // Around an empty endless loop the clean-up always reports a change.
    const int edges = n_edges_for_fn(cfun);
    changed = cleanup_tree_cfg(TODO_update_ssa) && n_edges_for_fn(cfun) < edges;
    if (need_ssa_update_p(cfun))
      update_ssa(TODO_update_ssa);
    unsigned version = 0;
    tree name = nullptr;
    FOR_EACH_SSA_NAME(version, name, cfun) {
      if (changed && gimple_bb(SSA_NAME_DEF_STMT(name)))
        suspects_.push_back(name);
    }
    remove_dead_statements();
  }
}

void Rewriter::separate_selects() const {
  if (!has_applied_)
    return;
  for (gimple *choice : statements_that(cfun, is_select))
    if (nests_in_select(choice))
      set_apart(choice);
}

} // namespace superopt::peephole
