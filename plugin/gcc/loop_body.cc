#include "plugin/gcc/loop_body.h"

namespace superopt {

LoopBody::LoopBody(class loop *loop, Flow &flow) : loop_(loop), flow_(flow) {
  std::unordered_set<basic_block> seen{loop->header};
  const auto visit = [&](const auto &self, basic_block block) -> void {
    for (edge e : block->succs)
      if (contains(e->dest) && seen.insert(e->dest).second)
        self(self, e->dest);
    blocks_.push_back(block);
  };
  visit(visit, loop->header);
  std::ranges::reverse(blocks_);

  for (basic_block block : blocks_)
    for (gimple *statement : statements_of(block)) {
      statements_.push_back(statement);
      if (gphi *phi = as_state(statement))
        state_.push_back(phi);
      else if (is_gimple_assign(statement) && !gimple_vuse(statement) &&
               !gimple_has_side_effects(statement) &&
               std::ranges::all_of(names_used_by(statement),
                                   [&](tree name) { return is_invariant(name); }))
        invariants_.insert(gimple_assign_lhs(statement));
    }
}

gimple *LoopBody::definition(tree operand) const {
  if (TREE_CODE(operand) != SSA_NAME || !contains(gimple_bb(SSA_NAME_DEF_STMT(operand))))
    return nullptr;
  return SSA_NAME_DEF_STMT(operand);
}

gphi *LoopBody::as_state(gimple *statement) const {
  return statement && gimple_bb(statement) == loop_->header ? dyn_cast<gphi *>(statement) : nullptr;
}

bool LoopBody::is_cell(gimple *statement) const {
  return gimple_assign_load_p(statement) && gimple_vuse(statement) &&
         TREE_CODE(gimple_assign_lhs(statement)) == SSA_NAME &&
         !gimple_has_volatile_ops(statement) &&
         std::ranges::all_of(names_used_by(statement),
                             [&](tree name) { return is_invariant(name); });
}

std::vector<gimple *> LoopBody::slice(std::vector<tree> operands, bool with_branches) const {
  std::vector<gimple *> found;
  std::unordered_set<gimple *> seen;
  const auto add = [&](gimple *statement) {
    if (!statement || !seen.insert(statement).second)
      return false;
    found.push_back(statement);
    if (as_state(statement) || gimple_vuse(statement))
      return false;
    std::ranges::copy(names_used_by(statement), std::back_inserter(operands));
    return true;
  };
  const auto add_branch = [&](basic_block block) {
    if (!single_succ_p(block))
      add(last_real_statement(block));
  };
  while (!operands.empty()) {
    gimple *statement = definition(operands.back());
    operands.pop_back();
    if (!add(statement) || !with_branches || !is_a<gphi *>(statement))
      continue;
    const Approach *approach = flow_.approach_to(gimple_bb(statement));
    if (!approach || gimple_bb(statement)->loop_father != loop_)
      return {};
    add_branch(approach->head);
    std::ranges::for_each(approach->between, add_branch);
  }
  return found;
}

std::vector<gphi *> LoopBody::state_in(std::span<gimple *const> statements) const {
  std::vector<gphi *> phis;
  std::ranges::copy_if(state_, std::back_inserter(phis),
                       [&](gphi *phi) { return std::ranges::count(statements, phi) != 0; });
  return phis;
}

tree across_iterations(tree reference, const class loop *loop) {
  const auto innermost = [](tree part) {
    while (handled_component_p(part))
      part = TREE_OPERAND(part, 0);
    return part;
  };
  tree base = innermost(reference);
  // Clique 1 is the current function's own.
  if (TREE_CODE(base) != MEM_REF || MR_DEPENDENCE_CLIQUE(base) <= 1 ||
      (loop && MR_DEPENDENCE_CLIQUE(base) == loop->owned_clique))
    return reference;
  reference = unshare_expr(reference);
  base = innermost(reference);
  MR_DEPENDENCE_CLIQUE(base) = 0;
  MR_DEPENDENCE_BASE(base) = 0;
  return reference;
}

std::vector<gimple *> writers_of(const LoopBody &body, gimple *load) {
  ao_ref reference;
  ao_ref_init(&reference, across_iterations(gimple_assign_rhs1(load), body.loop()));
  std::vector<gimple *> writers;
  std::ranges::copy_if(body.statements(), std::back_inserter(writers), [&](gimple *statement) {
    return gimple_vdef(statement) && stmt_may_clobber_ref_p_1(statement, &reference);
  });
  return writers;
}

} // namespace superopt
