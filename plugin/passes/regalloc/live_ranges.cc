#include "plugin/passes/regalloc/live_ranges.h"

namespace superopt::regalloc {
namespace {

struct Border {
  std::vector<edge> entries;
  std::vector<edge> exits;
};

/// None if some edge cannot take a copy.
std::optional<Border> border_of(const HotLoop &loop) {
  Border border;
  const auto is_outside = [&](basic_block block) {
    return std::ranges::count(loop.blocks, block) == 0;
  };
  for (basic_block block : loop.blocks) {
    for (edge e : block->preds)
      if (is_outside(e->src))
        border.entries.push_back(e);
    for (edge e : block->succs)
      if (is_outside(e->dest))
        border.exits.push_back(e);
  }
  const auto is_unusual = [](edge e) {
    return (e->flags & (EDGE_COMPLEX | EDGE_CROSSING)) != 0 ||
           (JUMP_P(BB_END(e->src)) && !any_condjump_p(BB_END(e->src)) &&
            !simplejump_p(BB_END(e->src)));
  };
  if (std::ranges::any_of(border.entries, is_unusual) ||
      std::ranges::any_of(border.exits, is_unusual))
    return std::nullopt;
  return border;
}

/// Returns whether the loop writes the register.
bool rename(const HotLoop &loop, rtx outer, rtx inner) {
  bool is_written = false;
  for (basic_block block : loop.blocks) {
    rtx_insn *insn = nullptr;
    FOR_BB_INSNS(block, insn) {
      if (!INSN_P(insn))
        continue;
      is_written |= NONDEBUG_INSN_P(insn) && reg_set_p(outer, insn);
      PATTERN(insn) = replace_rtx(PATTERN(insn), outer, inner, true);
      for (rtx note = REG_NOTES(insn); note; note = XEXP(note, 1))
        if (GET_CODE(note) == EXPR_LIST)
          XEXP(note, 0) = replace_rtx(XEXP(note, 0), outer, inner, true);
      if (CALL_P(insn))
        replace_rtx(CALL_INSN_FUNCTION_USAGE(insn), outer, inner, true);
      df_insn_rescan(insn);
      df_notes_rescan(insn);
    }
  }
  return is_written;
}

void split_at_border(const HotLoop &loop, const Border &border) {
  for (const unsigned number : pseudos_used_in(loop)) {
    const auto is_live_on = [&](edge e) { return bitmap_bit_p(df_get_live_in(e->dest), number); };
    rtx outer = regno_reg_rtx[number];
    if (std::ranges::none_of(border.entries, is_live_on) ||
        GET_MODE_CLASS(GET_MODE(outer)) == MODE_CC || outer == pic_offset_table_rtx)
      continue;
    rtx inner = gen_reg_rtx_and_attrs(outer);
    const bool is_written = rename(loop, outer, inner);
    for (edge e : border.entries)
      insert_insn_on_edge(gen_move_insn(inner, outer), e);
    for (edge e : border.exits)
      if (is_written && is_live_on(e))
        insert_insn_on_edge(gen_move_insn(outer, inner), e);
  }
}

} // namespace

void split_live_ranges(std::span<const HotLoop> loops) {
  for (const HotLoop &loop : loops)
    if (const std::optional<Border> border = border_of(loop)) {
      split_at_border(loop, *border);
      // One loop's exit may be the next one's entry.
      commit_edge_insertions();
      df_analyze();
    }
}

} // namespace superopt::regalloc
