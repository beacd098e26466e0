#include "plugin/passes/regalloc/score.h"

#include "plugin/gcc/trial.h"

namespace superopt::regalloc {
namespace {

/// Smaller differences say little about the time.
constexpr double least_gain = 0.04;
constexpr double most_loss = 0.005;
/// In accesses for each iteration.
constexpr double least_spills = 0.5;

int spill_accesses(rtx_insn *insn) {
  int accesses = 0;
  subrtx_iterator::array_type stack;
  FOR_EACH_SUBRTX(part, stack, PATTERN(insn), NONCONST) {
    if (MEM_P(*part) && MEM_EXPR(*part) && MEM_EXPR(*part) == get_spill_slot_decl(false))
      ++accesses;
  }
  return accesses;
}

LoopScore score_of(basic_block block) {
  LoopScore score;
  rtx_insn *insn = nullptr;
  FOR_BB_INSNS(block, insn) {
    if (!is_instruction(insn) || noop_move_p(insn))
      continue;
    const int spills = spill_accesses(insn);
    score.cost += 1 + spills;
    score.spills += spills;
  }
  return score;
}

} // namespace

Score Score::measure(std::span<const HotLoop> loops) {
  Score score{.loops = std::vector<LoopScore>(loops.size())};
  // The prologue and the epilogue are still to come.
  for (unsigned number = 0; number < FIRST_PSEUDO_REGISTER; ++number)
    if (df_regs_ever_live_p(number) && !crtl->abi->clobbers_full_reg_p(number))
      score.cost += 2;
  basic_block block = nullptr;
  FOR_EACH_BB_FN(block, cfun) {
    const LoopScore own = score_of(block);
    const double frequency = frequency_of(block);
    score.cost += frequency * own.cost;
    for (std::size_t i = 0; i < loops.size(); ++i)
      if (loops[i].ids.contains(id_of(block))) {
        score.loops[i].cost += own.cost * frequency / loops[i].frequency;
        score.loops[i].spills += own.spills * frequency / loops[i].frequency;
      }
  }
  return score;
}

bool Score::spills() const {
  return std::ranges::any_of(loops, [](const LoopScore &loop) {
    return loop.spills >= least_spills && 2 * loop.spills >= least_gain * loop.cost;
  });
}

double gain(const LoopScore &before, const LoopScore &after) {
  const double saved = 1 - after.cost / before.cost;
  return saved >= least_gain && after.spills < before.spills ? saved : 0;
}

bool Score::beats(const Score &other) const {
  bool gains = false;
  for (std::size_t i = 0; i < loops.size(); ++i) {
    if (loops[i].cost > other.loops[i].cost * (1 + least_gain))
      return false;
    gains |= gain(other.loops[i], loops[i]) > 0;
  }
  return gains && cost <= other.cost * (1 + most_loss);
}

} // namespace superopt::regalloc
