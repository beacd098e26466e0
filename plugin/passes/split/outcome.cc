#include "plugin/passes/split/outcome.h"

namespace superopt::split {
namespace {

/// GCC's folder takes a plain function.
const Outcome *being_folded;

tree folded(gimple *statement, const Outcome &outcome) {
  being_folded = &outcome;
  // Following definitions would use what holds only where the statement executes.
  return gimple_fold_stmt_to_constant_1(
      statement, [](tree name) { return being_folded->resolve(name); }, no_follow_ssa_edges);
}

bool may_not_finish(gimple *statement) {
  return gimple_has_side_effects(statement) || is_a<gasm *>(statement) ||
         stmt_could_throw_p(cfun, statement);
}

} // namespace

Outcome::Outcome(const LoopBody &body, gcond *own_exit, const Premises &premises) : body_(body) {
  do
    propagate(own_exit, premises);
  while (!inner_loops_agree());

  for (gphi *phi : body.state())
    if (repeats() && (operand_equal_p(resolve(body.next(phi)), resolve(gimple_phi_result(phi))) ||
                      std::ranges::count(premises.unchanging, phi) != 0 ||
                      (premises.keeps && premises.keeps(phi))))
      frozen_.push_back(phi);
  find_sure_statements();
}

/// The state of an inner loop is taken to keep its first value, until that is seen to be wrong.
bool Outcome::inner_loops_agree() {
  const std::size_t known = changing_.size();
  for (gimple *statement : body_.statements()) {
    auto *phi = dyn_cast<gphi *>(statement);
    if (!phi || body_.as_state(phi) || !values_.contains(gimple_phi_result(phi)))
      continue;
    for (edge e : gimple_bb(phi)->preds)
      if (is_live(e) &&
          !operand_equal_p(resolve(PHI_ARG_DEF_FROM_EDGE(phi, e)),
                           resolve(gimple_phi_result(phi))) &&
          is_back_edge(e))
        changing_.insert(phi);
  }
  return changing_.size() == known;
}

void Outcome::propagate(gcond *own_exit, const Premises &premises) {
  values_.clear();
  live_edges_.clear();
  decided_.clear();
  decisions_.clear();
  for (const Test &test : premises.tests) {
    if (TREE_CODE(test.left) != SSA_NAME || TREE_CODE(test.right) != INTEGER_CST)
      continue;
    tree type = TREE_TYPE(test.left);
    if (test.true_code() == EQ_EXPR)
      values_[test.left] = fold_convert(type, test.right);
    else if (test.true_code() == NE_EXPR && TYPE_PRECISION(type) == 1)
      values_[test.left] = constant_boolean_node(integer_zerop(test.right), type);
  }

  live_blocks_ = {body_.loop()->header};
  for (basic_block block : body_.blocks()) {
    if (!is_live(block))
      continue;
    for (gimple *statement : statements_of(block))
      if (statement != own_exit && !body_.as_state(statement))
        visit(statement, premises);
    follow_edges(block);
  }
}

tree Outcome::resolve(tree operand) const {
  const auto found = values_.find(operand);
  return found == values_.end() ? operand : found->second;
}

void Outcome::visit(gimple *statement, const Premises &premises) {
  if (auto *phi = dyn_cast<gphi *>(statement))
    return visit_phi(phi);
  if (auto *choice = dyn_cast<gswitch *>(statement))
    return visit_switch(choice, premises);

  auto *assignment = dyn_cast<gassign *>(statement);
  if (const std::optional<Test> test = test_of(statement))
    if (const std::optional<bool> result = result_of(*test, premises)) {
      if (!assignment)
        return decide(statement, constant_boolean_node(*result, boolean_type_node));
      values_.emplace(gimple_assign_lhs(assignment), resolve(choice_of(assignment, *result)));
      return decide(statement, choice_of(assignment, *result));
    }

  if (!assignment || gimple_vuse(assignment) || gimple_has_side_effects(assignment))
    return;
  tree result = gimple_assign_lhs(assignment);
  if (!gimple_assign_single_p(assignment) &&
      std::ranges::none_of(names_used_by(assignment),
                           [&](tree name) { return values_.contains(name); }))
    return;
  tree value = folded(assignment, *this);
  if (value && (TREE_CODE(value) == SSA_NAME || CONSTANT_CLASS_P(value)) &&
      !TREE_OVERFLOW_P(value) && useless_type_conversion_p(TREE_TYPE(result), TREE_TYPE(value)))
    values_.emplace(result, resolve(value));
}

void Outcome::visit_phi(gphi *phi) {
  if (changing_.contains(phi))
    return;
  tree common = nullptr;
  for (edge e : gimple_bb(phi)->preds) {
    if (!is_live(e))
      continue;
    tree value = resolve(PHI_ARG_DEF_FROM_EDGE(phi, e));
    if (common && !operand_equal_p(common, value))
      return;
    common = value;
  }
  values_.emplace(gimple_phi_result(phi), common);
}

void Outcome::visit_switch(gswitch *choice, const Premises &premises) {
  tree index = gimple_switch_index(choice);
  if (TREE_CODE(resolve(index)) == INTEGER_CST)
    return decide(choice, resolve(index));
  if (gimple_switch_num_labels(choice) < 2)
    return;
  // Labels are sorted. An index beyond them all is as good as any other such.
  tree type = TREE_TYPE(index);
  tree last = gimple_switch_label(choice, gimple_switch_num_labels(choice) - 1);
  tree highest = fold_convert(type, CASE_HIGH(last) ? CASE_HIGH(last) : CASE_LOW(last));
  if (wi::to_wide(highest) != wi::max_value(type) &&
      result_of({GT_EXPR, index, highest}, premises) == true)
    decide(choice, wide_int_to_tree(type, wi::to_wide(highest) + 1));
}

std::optional<bool> Outcome::result_of(const Test &test, const Premises &premises) const {
  const Test resolved{test.code, resolve(test.left), resolve(test.right)};
  if (CONSTANT_CLASS_P(resolved.left) && CONSTANT_CLASS_P(resolved.right))
    if (tree result =
            fold_binary_to_constant(test.code, boolean_type_node, resolved.left, resolved.right);
        result && TREE_CODE(result) == INTEGER_CST)
      return !integer_zerop(result);
  for (const Test &known : premises.tests)
    for (const Test &asked : {test, resolved})
      if (const std::optional<bool> result = implied_by(known, asked))
        return result;
  return premises.decide ? premises.decide(test) : std::nullopt;
}

void Outcome::decide(gimple *statement, tree value) {
  decided_.insert(statement);
  decisions_.emplace_back(statement, value);
}

void Outcome::follow_edges(basic_block block) {
  gimple *last = last_real_statement(block);
  edge only = nullptr;
  if (last && is_decided(last) && !is_gimple_assign(last))
    only = find_taken_edge(block, decisions_.back().second);
  for (edge e : block->succs)
    if (!only || e == only) {
      live_edges_.insert(e);
      if (body_.contains(e->dest))
        live_blocks_.insert(e->dest);
    }
}

void Outcome::find_sure_statements() {
  // A block is on every path if all the edges that are under way lead to it.
  std::ptrdiff_t under_way = 0;
  for (basic_block block : body_.blocks()) {
    if (!is_live(block))
      continue;
    if (block->loop_father != body_.loop())
      return;
    if (block != body_.loop()->header)
      under_way -=
          std::count_if(begin(block->preds), end(block->preds), [&](edge e) { return is_live(e); });
    for (gimple *statement : statements_of(block)) {
      if (may_not_finish(statement))
        return;
      if (under_way == 0)
        sure_.insert(statement);
    }
    under_way +=
        std::count_if(begin(block->succs), end(block->succs), [&](edge e) { return is_live(e); });
  }
}

} // namespace superopt::split
