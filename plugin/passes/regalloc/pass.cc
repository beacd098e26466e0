// Keeps other code from making a hot loop spill.
//
//   if (rare) { a nest five deep }        the loop's blocks all have the least frequency, so the
//   else for (...) { hot; if (seldom) ... }   allocator spills `hot` as readily as the rest
//
// Where a hot inner loop has more live values than registers, a trial compile runs the allocator to
// see whether it spills. If so, more trials try other strategies, and the best is kept:
//
// - The allocator scales block counts to 1..1000 against the hottest block. A loop that this leaves
//   with no precision is shown as hot as that block, and its counts are restored afterwards.
// - The loop gets its own copies of the values that it shares with other code.
// - The allocator's other regions and its other algorithm, unless the user has chosen.
//
// Only the copies change instructions, and each holds the value of its original on every edge into
// and out of the loop. It declines functions that are too large for the budget of trials, and
// strategies that gain little or cost other code more.
#include "plugin/pass.h"
#include "plugin/findings.h"
#include "plugin/gcc/reals.h"
#include "plugin/gcc/trial.h"
#include "plugin/passes/passes.h"
#include "plugin/passes/regalloc/score.h"
#include "plugin/passes/regalloc/strategy.h"

namespace superopt {
namespace regalloc {
namespace {

/// A trial costs as much as allocating this many more instructions.
constexpr std::int64_t fork_cost = 300;

/// The instructions that trials may allocate for one function.
std::int64_t budget() {
  const Effort effort = options().effort;
  return effort == Effort::low ? 2000 : effort == Effort::normal ? 5000 : 500000;
}

/// What the pass before the allocator leaves for the pass after it.
struct Allocation {
  std::vector<HotLoop> loops;
  StrategyInForce strategy;
  bool is_trial;
};
std::optional<Allocation> allocation;

/// The most promising first.
std::vector<Strategy> alternatives_to(const Strategy &base) {
  std::vector<Strategy> strategies;
  const auto add = [&](bool splits, std::optional<ira_region> region,
                       std::optional<ira_algorithm> algorithm) {
    if (!(region && OPTION_SET_P(flag_ira_region)) &&
        !(algorithm && OPTION_SET_P(flag_ira_algorithm)))
      strategies.push_back({base.lifts_counts, splits, region, algorithm});
  };
  add(true, {}, {});
  add(false, {}, IRA_ALGORITHM_PRIORITY);
  if (options().effort == Effort::max) {
    add(true, IRA_REGION_ONE, {});
    add(false, IRA_REGION_ONE, {});
    add(false, IRA_REGION_ALL, {});
    add(true, {}, IRA_ALGORITHM_PRIORITY);
    add(true, IRA_REGION_ONE, IRA_ALGORITHM_PRIORITY);
  }
  return strategies;
}

void announce(std::span<const HotLoop> loops, const Strategy &strategy, const Score &before,
              const Score &after) {
  for (std::size_t i = 0; i < loops.size(); ++i)
    if (const double saved = gain(before.loops[i], after.loops[i]); saved > 0)
      record(Pass::regalloc, cfun->decl, loops[i].location,
             {.tag = "REGALLOC",
              .message = fmt::format(
                  "the loop's spills fall from {:.1f} to {:.1f} an iteration, with {}",
                  before.loops[i].spills, after.loops[i].spills, strategy.description()),
              .facts = {{"strategy", strategy.description()},
                        {"percent_saved", std::int64_t(std::lround(100 * saved))}}});
}

std::int64_t size_of(function *fn) {
  std::int64_t size = 0;
  basic_block block = nullptr;
  FOR_EACH_BB_FN(block, fn) {
    rtx_insn *insn = nullptr;
    FOR_BB_INSNS(block, insn) { size += NONDEBUG_INSN_P(insn) ? 1 : 0; }
  }
  return size;
}

/// The x87 keeps extra bits of a `float` or a `double` until it is spilled.
bool spills_may_round() {
  if (!has_excess_precision())
    return false;
  for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn)) {
    if (!NONDEBUG_INSN_P(insn))
      continue;
    subrtx_iterator::array_type stack;
    FOR_EACH_SUBRTX(part, stack, PATTERN(insn), NONCONST) {
      if (REG_P(*part) && (GET_MODE(*part) == SFmode || GET_MODE(*part) == DFmode))
        return true;
    }
  }
  return false;
}

/// A child returns from here with a strategy in force, and answers in finish_allocation.
unsigned choose_strategy(function *fn) {
  std::int64_t trials_left = budget() / (size_of(fn) + fork_cost);
  if (trials_left < 2 && !wants_details())
    return 0;
  const std::vector<HotLoop> loops = crowded_loops(fn);
  if (loops.empty())
    return 0;
  const auto refuse = [&](const char *reason) {
    decline(Pass::regalloc, loops.front().location, reason);
    return 0U;
  };
  if (trials_left < 2)
    return refuse("the function is too large for the budget of trials");
  if (spills_may_round())
    return refuse("x87 values could be rounded otherwise");

  const Strategy lifted{.lifts_counts = std::ranges::any_of(loops, &HotLoop::is_starved)};
  std::vector<Strategy> strategies{{}};
  if (lifted.lifts_counts)
    strategies.push_back(lifted);
  std::ranges::copy(alternatives_to(lifted), std::back_inserter(strategies));
  std::optional<Score> stock;
  Score best;
  const Strategy *winner = nullptr;
  for (const Strategy &strategy : strategies) {
    if (trials_left-- == 0 || (stock && !best.spills()))
      break;
    const TrialFork trial = fork_trial(Pass::regalloc, fn->decl);
    if (trial.is_child) {
      allocation.emplace(Allocation{loops, StrategyInForce(strategy, loops), true});
      return 0;
    }
    if (!trial.answer)
      return 0;
    const auto score = trial.answer->get<Score>();
    if (!stock) {
      stock = best = score;
    } else if (score.beats(best) && score.beats(*stock)) {
      best = score;
      winner = &strategy;
    }
  }
  if (!winner)
    return stock->spills() ? refuse("no other strategy spills clearly less") : 0;
  if (claim_change()) {
    announce(loops, *winner, *stock, best);
    allocation.emplace(Allocation{loops, StrategyInForce(*winner, loops), false});
  }
  return 0;
}

unsigned finish_allocation(function * /*fn*/) {
  allocation->strategy.restore();
  if (allocation->is_trial)
    answer_trial(Score::measure(allocation->loops));
  allocation.reset();
  return 0;
}

bool may_have_hot_loop(function *fn) {
  const profile_count calls = ENTRY_BLOCK_PTR_FOR_FN(fn)->count;
  return optimize >= 2 && optimize_function_for_speed_p(fn) && !fn->calls_setjmp &&
         calls.nonzero_p() && fn->cfg->count_max > calls;
}

} // namespace
} // namespace regalloc

void register_regalloc(const char * /*plugin_name*/) {
  add_pass({.owner = Pass::regalloc,
            .name = "superopt_regalloc",
            .type = RTL_PASS,
            .position = {PASS_POS_INSERT_BEFORE, "ira"},
            .gate = regalloc::may_have_hot_loop,
            .execute = regalloc::choose_strategy});
  add_pass({.name = "*superopt_allocated",
            .type = RTL_PASS,
            .position = {PASS_POS_INSERT_AFTER, "reload"},
            .gate = [](function *) { return regalloc::allocation.has_value(); },
            .execute = regalloc::finish_allocation});
}

} // namespace superopt
