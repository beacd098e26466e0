#include "plugin/gcc/flow.h"

#include "plugin/gcc/statements.h"

namespace superopt {
namespace {

/// Walks back from a block to its dominator.
struct BackwardWalk {
  Approach approach;
  unsigned most_blocks;
  std::vector<basic_block> open;

  bool follow(edge e) {
    const basic_block block = e->src;
    if (e->flags & EDGE_ABNORMAL)
      return false;
    if (block == approach.head || std::ranges::count(approach.between, block) != 0)
      return true;
    if (std::ranges::count(open, block) != 0 || approach.between.size() + open.size() > most_blocks)
      return false;
    open.push_back(block);
    for (edge before : block->preds)
      if (!follow(before))
        return false;
    open.pop_back();
    approach.between.push_back(block);
    return true;
  }
};

} // namespace

Flow::Flow(function *fn, unsigned most_blocks_between) : most_blocks_between_(most_blocks_between) {
  find_undefined(fn);
}

std::optional<Approach> Flow::find_approach(basic_block block) const {
  const basic_block head = get_immediate_dominator(CDI_DOMINATORS, block);
  if (!head || EDGE_COUNT(block->preds) > 2 * most_blocks_between_)
    return std::nullopt;
  BackwardWalk walk{{head, {}}, most_blocks_between_, {block}};
  for (edge e : block->preds)
    if (!is_back_edge(e) && !walk.follow(e))
      return std::nullopt;
  return std::move(walk.approach);
}

const Approach *Flow::approach_to(basic_block block) {
  const auto [entry, is_new] = approaches_.try_emplace(block);
  if (is_new)
    entry->second = find_approach(block);
  return entry->second ? &*entry->second : nullptr;
}

const std::vector<CaseRange> &Flow::cases_of(edge out) {
  if (!cases_.contains(out)) {
    const auto *choice = as_a<gswitch *>(last_real_statement(out->src));
    std::unordered_map<basic_block, std::vector<CaseRange> *> by_destination;
    for (edge e : out->src->succs)
      by_destination[e->dest] = &cases_[e];
    for (unsigned i = 1; i < gimple_switch_num_labels(choice); ++i) {
      tree label = gimple_switch_label(choice, i);
      tree high = CASE_HIGH(label) ? CASE_HIGH(label) : CASE_LOW(label);
      by_destination[label_to_block(cfun, CASE_LABEL(label))]->push_back(
          {to_bits(CASE_LOW(label)), to_bits(high)});
    }
  }
  return cases_[out];
}

void Flow::find_undefined(function *fn) {
  std::vector<tree> pending;
  const auto mark = [&](tree name) {
    if (!name || TREE_CODE(name) != SSA_NAME || maybe_undefined(name))
      return;
    undefined_.resize(SSANAMES(fn)->length());
    undefined_[SSA_NAME_VERSION(name)] = true;
    pending.push_back(name);
  };
  unsigned version = 0;
  tree name = nullptr;
  FOR_EACH_SSA_NAME(version, name, fn) {
    if (!virtual_operand_p(name) && (is_filled_in(name) || (SSA_NAME_IS_DEFAULT_DEF(name) &&
                                                            ssa_undefined_value_p(name, false))))
      mark(name);
  }
  while (!pending.empty()) {
    name = pending.back();
    pending.pop_back();
    imm_use_iterator uses;
    use_operand_p use = nullptr;
    FOR_EACH_IMM_USE_FAST(use, uses, name) {
      gimple *user = USE_STMT(use);
      if (!is_gimple_debug(user) && !gimple_vuse(user))
        mark(gimple_get_lhs(user));
    }
  }
}

} // namespace superopt
