#include "compact/block_order.h"

#include "plugin/findings.h"
#include "plugin/gcc/trial.h"
#include "plugin/passes/compact/compact.h"

namespace superopt::compact {
namespace {

#ifdef TARGET_64BIT
constexpr JumpSizes jump_sizes = {.near = 2, .far_branch = 6, .far_jump = 5, .reach = 126};
#else
constexpr JumpSizes jump_sizes = {.near = 4, .far_branch = 8, .far_jump = 4, .reach = 1 << 20};
#endif

/// Whether the block ends with a jump that a new order may drop, add to or turn round.
bool ends_with_plain_jump(basic_block block) {
  const rtx_insn *last = BB_END(block);
  return JUMP_P(last) && onlyjump_p(last) && (simplejump_p(last) || any_condjump_p(last)) &&
         std::ranges::none_of(*block->succs,
                              [](edge out) { return out->dest == EXIT_BLOCK_PTR_FOR_FN(cfun); });
}

/// Its jump may have a short reach, as `jrcxz` and `tbz` do, and GCC cannot lengthen it.
bool ends_with_assembly_jump(basic_block block) {
  const rtx_insn *last = BB_END(block);
  return JUMP_P(last) && extract_asm_operands(PATTERN(last));
}

class Blocks {
public:
  explicit Blocks(function *fn) : numbers_(last_basic_block_for_fn(fn), nowhere) {
    basic_block block = nullptr;
    FOR_EACH_BB_FN(block, fn) {
      numbers_[block->index] = int(listed.size());
      listed.push_back(block);
    }
    for (basic_block each : listed)
      model.push_back(describe(each));
  }

  std::vector<basic_block> listed;
  std::vector<Block> model;

private:
  [[nodiscard]] Block describe(basic_block block) const {
    const bool jumps = ends_with_plain_jump(block);
    Block described{.bytes = least_bytes(block) - (jumps ? get_attr_min_length(BB_END(block)) : 0)};
    edge fall = find_fallthru_edge(block->succs);
    if (fall)
      described.next = numbers_[fall->dest->index];
    if (jumps && !fall)
      described.next = numbers_[single_succ(block)->index];
    else if (jumps && EDGE_COUNT(block->succs) == 2)
      described.branch = numbers_[BRANCH_EDGE(block)->dest->index];
    return described;
  }

  std::vector<int> numbers_;
};

/// GCC's layout mode drops the jumps, and afterwards adds those that the new order needs.
void impose(function *fn, const Blocks &blocks, const Order &order) {
  std::unordered_map<basic_block, std::size_t> ranks;
  for (const int number : order)
    ranks.emplace(blocks.listed[number], ranks.size());
  cfg_layout_initialize(0);
  // That has deleted the blocks that held only a jump.
  std::vector<basic_block> left;
  basic_block block = nullptr;
  FOR_EACH_BB_FN(block, fn) { left.push_back(block); }
  std::stable_sort(left.begin() + 1, left.end(),
                   [&](basic_block a, basic_block b) { return ranks[a] < ranks[b]; });
  for (std::size_t i = 0; i < left.size(); ++i)
    left[i]->aux = i + 1 < left.size() ? left[i + 1] : nullptr;
  cfg_layout_finalize();
  FOR_EACH_BB_FN(block, fn) { df_recompute_luids(block); }
}

} // namespace

unsigned order_blocks(function *fn) {
  constexpr int fewest_blocks = NUM_FIXED_BLOCKS + 4;
  if (!flag_reorder_blocks || crtl->has_bb_partition || n_basic_blocks_for_fn(fn) < fewest_blocks ||
      find_fallthru_edge(EXIT_BLOCK_PTR_FOR_FN(fn)->preds))
    return 0;
  const Blocks blocks(fn);
  if (std::ranges::any_of(blocks.listed, ends_with_assembly_jump))
    return 0;
  Order given(blocks.model.size());
  std::iota(given.begin(), given.end(), 0);
  const Order order = best_order(blocks.model, jump_sizes);
  const std::int64_t saved =
      jump_bytes(blocks.model, given, jump_sizes) - jump_bytes(blocks.model, order, jump_sizes);
  if (saved <= 0 || !claim_change())
    return 0;
  impose(fn, blocks, order);
  record_saving(fn, saved, "another order of blocks saves");
  return 0;
}

} // namespace superopt::compact
