#include "plugin/passes/peephole/context.h"

#include "plugin/passes/peephole/dying.h"

namespace superopt::peephole {
namespace {

constexpr std::size_t most_guard_statements = 6;
constexpr std::size_t most_guard_blocks = 3;

void for_each_tested_name(const Approach &approach, const std::function<void(tree)> &visit) {
  const auto in_block = [&](basic_block block) {
    gimple *last = last_real_statement(block);
    if (last && is_branch(last))
      for_each_operand(last, [&](tree name) {
        if (is_liftable_type(TREE_TYPE(name)))
          visit(name);
      });
  };
  in_block(approach.head);
  std::ranges::for_each(approach.between, in_block);
}

/// Whether some way from the approach's head misses `block`.
bool can_miss(const Approach &approach, basic_block block) {
  const Site region{Site::Kind::merge, approach.head, nullptr, approach.between};
  return std::ranges::any_of(region.exits(), [&](edge e) { return e->dest != block; });
}

} // namespace

Context::Context(function *fn)
    : flow_(fn), guards_of_(last_basic_block_for_fn(fn)), positions_(SSANAMES(fn)->length()) {
  std::vector<int> order(n_basic_blocks_for_fn(fn));
  order.resize(pre_and_rev_post_order_compute_fn(fn, nullptr, order.data(), false));
  for (const int index : order) {
    const basic_block block = BASIC_BLOCK_FOR_FN(fn, index);
    blocks_.push_back(block);
    add_guard(block);
    unsigned position = 0;
    for (auto at = gsi_start_nondebug_bb(block); !gsi_end_p(at); gsi_next_nondebug(&at))
      if (tree name = gimple_get_lhs(gsi_stmt(at)); name && TREE_CODE(name) == SSA_NAME)
        positions_[SSA_NAME_VERSION(name)] = ++position;
  }
}

void Context::add_guard(basic_block block) {
  const basic_block dominator = get_immediate_dominator(CDI_DOMINATORS, block);
  Guard guard{.block = block, .outer = guard_of(dominator)};
  guards_of_[block->index] = guard.outer;
  const auto mention = [&](tree name) { guard.mentioned.insert(name); };
  if (single_pred_p(block)) {
    for_each_tested_name({dominator, {}}, mention);
  } else if (const Approach *approach = flow_.approach_to(block);
             approach && approach->between.size() <= most_guard_blocks &&
             can_miss(*approach, block)) {
    for_each_tested_name(*approach, mention);
  }
  if (guard.mentioned.names().empty())
    return;
  for (std::size_t next = 0; next < guard.mentioned.names().size() &&
                             guard.expanded.names().size() < most_guard_statements;
       ++next) {
    tree name = guard.mentioned.names()[next];
    if (can_expand(name) && !is_a<gphi *>(SSA_NAME_DEF_STMT(name))) {
      guard.expanded.insert(name);
      for_each_input(name, mention);
    }
  }
  guards_of_[block->index] = &guards_.emplace_back(std::move(guard));
}

unsigned Context::position_of(tree name) const {
  return SSA_NAME_VERSION(name) < positions_.size() ? positions_[SSA_NAME_VERSION(name)] : 0;
}

bool Context::is_ready_at(tree name, const Site &site) const {
  // The live ranges of such a name must not overlap.
  if (SSA_NAME_OCCURS_IN_ABNORMAL_PHI(name))
    return false;
  if (SSA_NAME_IS_DEFAULT_DEF(name))
    return true;
  gimple *definition = SSA_NAME_DEF_STMT(name);
  const basic_block block = gimple_bb(definition);
  // A call that can throw defines its result only on the way on.
  if (stmt_ends_bb_p(definition)) {
    const edge on = find_fallthru_edge(block->succs);
    return on && single_pred_p(on->dest) && dominated_by_p(CDI_DOMINATORS, site.block, on->dest);
  }
  if (block != site.block)
    return dominated_by_p(CDI_DOMINATORS, site.block, block);
  if (definition == site.statement)
    return false;
  if (site.kind != Site::Kind::value || is_a<gphi *>(definition))
    return true;
  return position_of(name) != 0 && position_of(name) < position_of(site.result());
}

bool Context::can_expand(tree name) {
  if (SSA_NAME_IS_DEFAULT_DEF(name) || flow_.maybe_undefined(name))
    return false;
  gimple *definition = SSA_NAME_DEF_STMT(name);
  if (auto *phi = dyn_cast<gphi *>(definition))
    return is_liftable_type(TREE_TYPE(name)) && selection_of(phi, flow_);
  return is_liftable(definition);
}

void Context::for_each_input(tree name, const std::function<void(tree)> &visit) {
  gimple *definition = SSA_NAME_DEF_STMT(name);
  for_each_operand(definition, visit);
  if (auto *phi = dyn_cast<gphi *>(definition))
    for_each_tested_name(*selection_of(phi, flow_), visit);
}

} // namespace superopt::peephole
