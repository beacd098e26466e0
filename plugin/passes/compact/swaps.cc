// On x86 `xchg` with %eax is a byte shorter than `mov`, and does the same if the source is not read
// again. It is slower, so only -Oz has it. GCC 13 and later do this themselves.
#include "plugin/findings.h"
#include "plugin/passes/compact/compact.h"

namespace superopt::compact {

#ifndef TARGET_64BIT

unsigned swap_for_copies(function * /*fn*/) { return 0; }

#else
namespace {

bool is_free_general_register(const_rtx part) {
  return GENERAL_REG_P(part) && !fixed_regs[REGNO(part)] &&
         (REGNO(part) != HARD_FRAME_POINTER_REGNUM || !frame_pointer_needed) &&
         (GET_MODE(part) == SImode || GET_MODE(part) == word_mode);
}

bool could_be_swap(const rtx_insn *insn, const_bitmap live_after) {
  rtx copy = PATTERN(insn);
  if (!NONJUMP_INSN_P(insn) || RTX_FRAME_RELATED_P(insn) || GET_CODE(copy) != SET ||
      !is_free_general_register(SET_DEST(copy)) || !is_free_general_register(SET_SRC(copy)))
    return false;
  const unsigned source = REGNO(SET_SRC(copy));
  return (source == AX_REG) != (REGNO(SET_DEST(copy)) == AX_REG) &&
         !bitmap_bit_p(live_after, int(source));
}

/// Debug information may go on naming the source of a copy, as far as blocks have one way in.
void redirect_debug_uses(basic_block block, rtx_insn *first, rtx source, rtx destination) {
  for (rtx_insn *insn = first; insn != NEXT_INSN(BB_END(block)); insn = NEXT_INSN(insn)) {
    if (DEBUG_BIND_INSN_P(insn) && reg_overlap_mentioned_p(source, INSN_VAR_LOCATION_LOC(insn))) {
      rtx *location = &INSN_VAR_LOCATION_LOC(insn);
      rtx moved = destination ? simplify_replace_rtx(*location, source, destination) : nullptr;
      const bool is_whole = moved && !reg_overlap_mentioned_p(source, moved);
      validate_change(insn, location, is_whole ? moved : gen_rtx_UNKNOWN_VAR_LOC(), false);
    } else if (NONDEBUG_INSN_P(insn)) {
      if (reg_set_p(source, insn))
        return;
      destination = destination && !reg_set_p(destination, insn) ? destination : nullptr;
    }
  }
  for (edge out : block->succs)
    if (single_pred_p(out->dest) && out->dest != EXIT_BLOCK_PTR_FOR_FN(cfun))
      redirect_debug_uses(out->dest, BB_HEAD(out->dest), source, destination);
}

} // namespace

unsigned swap_for_copies(function *fn) {
  if (optimize_size < 2 || SUPEROPT_GCC_MAJOR >= 13 || fn->calls_setjmp)
    return 0;
  df_analyze();
  std::vector<rtx_insn *> copies;
  auto_bitmap live;
  basic_block block = nullptr;
  FOR_EACH_BB_FN(block, fn) {
    bitmap_copy(live, DF_LR_OUT(block));
    df_simulate_initialize_backwards(block, live);
    rtx_insn *insn = nullptr;
    FOR_BB_INSNS_REVERSE(block, insn) {
      if (NONDEBUG_INSN_P(insn) && could_be_swap(insn, live))
        copies.push_back(insn);
      df_simulate_one_insn_backwards(block, insn, live);
    }
  }
  if (copies.empty() || !claim_change())
    return 0;
  std::int64_t bytes = 0;
  for (rtx_insn *insn : copies) {
    rtx copy = PATTERN(insn);
    rtx back = gen_rtx_SET(SET_SRC(copy), SET_DEST(copy));
    rtx swap = gen_rtx_PARALLEL(VOIDmode, gen_rtvec(2, copy, back));
    if (!validate_change(insn, &PATTERN(insn), swap, false))
      continue;
    ++bytes;
    remove_reg_equal_equiv_notes(insn);
    if (MAY_HAVE_DEBUG_BIND_INSNS)
      redirect_debug_uses(BLOCK_FOR_INSN(insn), NEXT_INSN(insn), SET_SRC(copy), SET_DEST(copy));
  }
  record_saving(fn, bytes, "exchanges in place of copies save");
  return 0;
}

#endif

} // namespace superopt::compact
