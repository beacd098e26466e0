#include "plugin/passes/regalloc/hot_loops.h"

#include "plugin/gcc/loops.h"

namespace superopt::regalloc {
namespace {

constexpr int least_iterations = 4;
/// The allocator's frequencies are whole numbers up to 1000. Below this, rounding hides the
/// difference between a loop's usual and its rare blocks.
constexpr int least_frequency = 50;
/// A loop that uses few of the live values leaves the allocator an easy choice.
constexpr int unused_allowed = 6;

/// Whether the loop calls a function in more than one iteration of eight.
bool calls_often(const HotLoop &loop) {
  for (basic_block block : loop.blocks) {
    rtx_insn *insn = nullptr;
    FOR_BB_INSNS(block, insn) {
      if (CALL_P(insn) && frequency_of(block) * 8 > loop.frequency)
        return true;
    }
  }
  return false;
}

bool is_crowded(const HotLoop &loop) {
  const std::set<unsigned> used = pseudos_used_in(loop);
  // Both targets have about as many vector registers as general ones. Values that live only within
  // a block are not counted, and take at least one.
  const int available = ira_class_hard_regs_num[GENERAL_REGS] - 1;
  for (basic_block block : loop.blocks) {
    std::array<int, 2> live{};
    std::array<int, 2> live_and_used{};
    unsigned number = 0;
    bitmap_iterator at;
    EXECUTE_IF_SET_IN_BITMAP(df_get_live_in(block), FIRST_PSEUDO_REGISTER, number, at) {
      const std::size_t kind = SCALAR_INT_MODE_P(PSEUDO_REGNO_MODE(number)) ? 0 : 1;
      ++live[kind];
      live_and_used[kind] += used.contains(number) ? 1 : 0;
    }
    for (const std::size_t kind : {0, 1})
      if (live[kind] > available - (loop.is_starved ? 1 : 0) &&
          live_and_used[kind] + unused_allowed >= available)
        return true;
  }
  return false;
}

bool is_hot(class loop *loop) {
  profile_count entries = profile_count::zero();
  for (edge e : loop->header->preds)
    if (!flow_bb_inside_loop_p(loop, e->src))
      entries += e->count();
  return optimize_loop_for_speed_p(loop) && frequency_of(loop->header) >= 1 &&
         loop->header->count >= entries.apply_scale(least_iterations, 1);
}

HotLoop describe(class loop *loop) {
  HotLoop found{.blocks = blocks_in(loop),
                .frequency = frequency_of(loop->header),
                .location = UNKNOWN_LOCATION,
                .is_starved = REG_FREQ_FROM_BB(loop->header) < least_frequency};
  for (basic_block block : found.blocks) {
    found.ids.insert(id_of(block));
    if (JUMP_P(BB_END(block)) && INSN_HAS_LOCATION(BB_END(block)) &&
        (found.location == UNKNOWN_LOCATION || loop_exits_from_bb_p(loop, block)))
      found.location = INSN_LOCATION(BB_END(block));
  }
  return found;
}

} // namespace

std::set<unsigned> pseudos_used_in(const HotLoop &loop) {
  std::set<unsigned> used;
  for (basic_block block : loop.blocks) {
    rtx_insn *insn = nullptr;
    FOR_BB_INSNS(block, insn) {
      if (!NONDEBUG_INSN_P(insn))
        continue;
      subrtx_iterator::array_type stack;
      FOR_EACH_SUBRTX(part, stack, PATTERN(insn), NONCONST) {
        if (REG_P(*part) && !HARD_REGISTER_P(*part))
          used.insert(REGNO(*part));
      }
    }
  }
  return used;
}

std::vector<HotLoop> crowded_loops(function *fn) {
  std::vector<HotLoop> loops;
  loop_optimizer_init(AVOID_CFG_MODIFICATIONS);
  for (class loop *loop : loops_list(fn, LI_ONLY_INNERMOST))
    if (is_hot(loop))
      loops.push_back(describe(loop));
  loop_optimizer_finalize();
  free_dominance_info(CDI_DOMINATORS);
  std::erase_if(loops, calls_often);
  if (!loops.empty())
    df_analyze();
  std::erase_if(loops, [](const HotLoop &loop) { return !is_crowded(loop); });
  return loops;
}

} // namespace superopt::regalloc
