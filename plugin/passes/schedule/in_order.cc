// Fills the stalls of loops on cores that issue in order, such as Cortex-A53 and A55.
//
//   loop: x = load a[i]            x0 = load a[i]; x1 = load a[i + 1]
//         (stall)           =>     y0 = x0 * k;    y1 = x1 * k
//         y = x * k                ...
//
// GCC has the means, but leaves them off since they seldom pay elsewhere: its list scheduler before
// register allocation, alone or on an unrolled body, and its modulo scheduler. This pass tries each
// in a trial compile, times the finished loops on the target's pipeline description, and gives each
// loop the best. GCC's own dependence analysis makes them legal, but for an inlined `restrict`.
//
// It declines other processors, loops that are cold, short, long or not one block, those with
// calls, assembly or pragmas, and any choice for which the model shows no clear gain.
#include "plugin/findings.h"
#include "plugin/gcc/trial.h"
#include "plugin/pass.h"
#include "plugin/passes/schedule/machine_graph.h"
#include "plugin/passes/schedule/parts.h"

#include "schedule/graph_views.h"

namespace superopt::schedule {
namespace {

struct Treatment {
  const char *description;
  unsigned copies;
  bool is_modulo;
  /// How much faster than the best before it it must be, for the code that it adds.
  double least_gain;
};

constexpr std::array<Treatment, 5> treatments = {{
    {"left as it was", 1, false, 1},
    {"list-scheduled", 1, false, 1.08},
    {"software-pipelined", 1, true, 1.2},
    {"list-scheduled 2 iterations together", 2, false, 1.2},
    {"list-scheduled 4 iterations together", 4, false, 1.2},
}};
constexpr std::size_t untreated = 0;

constexpr std::size_t most_scheduled_instructions = 40;
constexpr std::size_t most_loops = 8;
/// Every trial compiles the whole function.
constexpr int most_function_blocks = 300;
constexpr HOST_WIDE_INT least_pipelined_iterations = 16;

struct Candidate {
  int loop;
  location_t location;
  std::set<int> uids; ///< Of its instructions. Enough of them last to the end to tell it by.
  bool may_be_pipelined = true;
  std::size_t treatment = untreated;
  unsigned copies = 1; ///< That the unroller has made.
};

/// Modelled cycles for an iteration of the source. Zero if the loop was not found again.
struct Timing {
  double cycles = 0;
  double least = 0; ///< What the units and the recurrences allow.
};
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Timing, cycles, least)

/// What is in force for the current function.
std::vector<Candidate> candidates;
bool is_timing;
std::vector<std::pair<int *, int>> saved_flags;
const char *(*target_objection_to_doloop)(const rtx_insn *);

bool tunes_for_in_order_core() {
#ifdef aarch64_cpu_string
  constexpr std::array<std::string_view, 8> cores = {"cortex-a34",  "cortex-a35",  "cortex-a53",
                                                     "cortex-a55",  "cortex-a320", "cortex-a510",
                                                     "cortex-a520", "cortex-r82"};
  const char *option = aarch64_tune_string ? aarch64_tune_string : aarch64_cpu_string;
  const std::string_view name = option ? option : "";
  return std::ranges::count(cores, name.substr(0, name.find('+'))) != 0;
#else
  return false;
#endif
}

/// Assembly may define a symbol, which a copy would define again.
bool must_stay(const rtx_insn *insn) {
  return CALL_P(insn) || volatile_refs_p(PATTERN(insn)) != 0 || asm_noperands(PATTERN(insn)) >= 0;
}

/// Whether `insn` stores under the `restrict` of a function that was inlined into `loop`. That
/// holds within one iteration, but the modulo scheduler would move the next one's loads above the
/// store.
bool stores_under_inner_restrict(const rtx_insn *insn, const class loop *loop) {
  subrtx_iterator::array_type parts;
  FOR_EACH_SUBRTX(part, parts, PATTERN(insn), NONCONST) {
    if (GET_CODE(*part) != SET || !MEM_P(SET_DEST(*part)) || !MEM_EXPR(SET_DEST(*part)))
      continue;
    tree base = MEM_EXPR(SET_DEST(*part));
    while (handled_component_p(base))
      base = TREE_OPERAND(base, 0);
    // Clique 1 is the current function's own.
    if ((TREE_CODE(base) == MEM_REF || TREE_CODE(base) == TARGET_MEM_REF) &&
        MR_DEPENDENCE_CLIQUE(base) > 1 && MR_DEPENDENCE_CLIQUE(base) != loop->owned_clique)
      return true;
  }
  return false;
}

void find_candidates(function *fn) {
  for (class loop *loop : loops_list(fn, LI_ONLY_INNERMOST)) {
    const std::vector<rtx_insn *> body = instructions_of(loop->header);
    const HOST_WIDE_INT most = get_likely_max_loop_iterations_int(loop);
    const HOST_WIDE_INT expected = get_estimated_loop_iterations_int(loop);
    if (!loop->latch || loop->num_nodes > 2 || loop->unroll != 0 ||
        (loop->latch != loop->header && !instructions_of(loop->latch).empty()) ||
        body.size() > most_scheduled_instructions || !optimize_loop_for_speed_p(loop) ||
        (most >= 0 && most < least_pipelined_iterations) ||
        (expected >= 0 && expected < least_pipelined_iterations) ||
        std::ranges::any_of(body, must_stay) || candidates.size() == most_loops)
      continue;
    Candidate &candidate = candidates.emplace_back(Candidate{loop->num, location_of(body)});
    for (const rtx_insn *insn : body) {
      candidate.uids.insert(INSN_UID(insn));
      if (stores_under_inner_restrict(insn, loop))
        candidate.may_be_pipelined = false;
    }
  }
}

/// The modulo scheduler takes only loops that count down, so this gives its loops a counter.
const char *objection_to_doloop(const rtx_insn *insn) {
  const int number = BLOCK_FOR_INSN(insn)->loop_father->num;
  const auto found = std::ranges::find(candidates, number, &Candidate::loop);
  return found != candidates.end() && treatments.at(found->treatment).is_modulo
             ? target_objection_to_doloop(insn)
             : "not chosen for modulo scheduling";
}

void turn_on(int &flag) { saved_flags.emplace_back(&flag, std::exchange(flag, 1)); }

void apply_treatments(function *fn) {
  for (const Candidate &candidate : candidates) {
    const Treatment &treatment = treatments.at(candidate.treatment);
    if (candidate.treatment != untreated) {
      turn_on(flag_schedule_insns);
      turn_on(flag_sched_pressure);
    }
    if (treatment.copies > 1) {
      get_loop(fn, candidate.loop)->unroll = treatment.copies;
      fn->has_unroll = true;
      turn_on(flag_web); // The copies need registers of their own.
      turn_on(flag_rename_registers);
    }
    if (treatment.is_modulo && !target_objection_to_doloop) {
      turn_on(flag_modulo_sched);
      turn_on(flag_modulo_sched_allow_regmoves);
      target_objection_to_doloop =
          std::exchange(targetm.invalid_within_doloop, objection_to_doloop);
    }
  }
}

unsigned note_unrolling(function *fn) {
  for (Candidate &candidate : candidates)
    if (const class loop *loop = get_loop(fn, candidate.loop);
        loop && treatments.at(candidate.treatment).copies > 1 &&
        loop->lpt_decision.decision != LPT_NONE)
      candidate.copies = loop->lpt_decision.times + 1;
  return 0;
}

/// Where the modulo scheduler leaves the notes of deleted instructions depends on -g, which fails
/// -fcompare-debug. They mean nothing.
unsigned drop_deleted_notes(function *fn) {
  basic_block block = nullptr;
  FOR_EACH_BB_FN(block, fn) {
    rtx_insn *insn = nullptr;
    rtx_insn *next = nullptr;
    FOR_BB_INSNS_SAFE(block, insn, next) {
      if (NOTE_P(insn) && NOTE_KIND(insn) == NOTE_INSN_DELETED)
        delete_insn(insn);
    }
  }
  return 0;
}

bool is_chosen_for_modulo(const rtx_insn *insn) {
  return std::ranges::any_of(candidates, [&](const Candidate &candidate) {
    return treatments.at(candidate.treatment).is_modulo && candidate.uids.contains(INSN_UID(insn));
  });
}

/// Fails a trial in which the modulo scheduler also took a loop that counts down by itself. That
/// may be one that was declined, such as for its volatile instructions.
unsigned refuse_stray_pipelines(function *fn) {
  basic_block block = nullptr;
  FOR_EACH_BB_FN(block, fn) {
    if ((block->flags & BB_DISABLE_SCHEDULE) != 0 && EDGE_COUNT(block->succs) > 1 &&
        std::ranges::none_of(instructions_of(block), is_chosen_for_modulo))
      answer_trial(std::vector<Timing>(candidates.size()));
  }
  return 0;
}

std::vector<Timing> time_candidates() {
  std::vector<Timing> timings(candidates.size());
  MachineModel model;
  for (const Trace &trace : loop_traces())
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      const auto is_its_own = [&](const rtx_insn *insn) {
        return candidates[i].uids.contains(INSN_UID(insn));
      };
      if (!trace.is_one_block || std::ranges::none_of(trace.instructions, is_its_own))
        continue;
      const DependenceGraph graph = model.graph_of(trace);
      const Pipeline pipeline = model.pipeline_for(trace);
      const Bounds bounds = bounds_of(graph, pipeline, true);
      timings[i] = {in_order_cycles(graph, pipeline) / candidates[i].copies,
                    std::max(bounds.throughput, bounds.recurrence.cycles) / candidates[i].copies};
    }
  return timings;
}

unsigned finish(function * /*fn*/) {
  if (is_timing)
    answer_trial(time_candidates());
  for (; !saved_flags.empty(); saved_flags.pop_back())
    *saved_flags.back().first = saved_flags.back().second;
  if (target_objection_to_doloop)
    targetm.invalid_within_doloop = std::exchange(target_objection_to_doloop, nullptr);
  candidates.clear();
  return 0;
}

/// Compiles ahead with the candidates' treatments. Gives nothing in the child, which must return.
std::optional<std::vector<Timing>> try_treatments(function *fn) {
  const TrialFork fork = fork_trial(Pass::schedule, fn->decl);
  if (fork.is_child) {
    is_timing = true;
    apply_treatments(fn);
  }
  return fork.answer ? std::optional(fork.answer->get<std::vector<Timing>>()) : std::nullopt;
}

bool is_allowed(const Treatment &treatment) {
  if (treatment.is_modulo)
    return !OPTION_SET_P(flag_modulo_sched) && !flag_resched_modulo_sched;
  if (treatment.copies == 1)
    return flag_schedule_insns == 0;
  return !OPTION_SET_P(flag_unroll_loops) && (treatment.copies == 2 || optimize >= 3);
}

bool gains(const Timing &before, const Timing &after, double least_gain) {
  return after.cycles > 0 && after.cycles * least_gain <= before.cycles;
}

/// Leaves each candidate with its best treatment. Returns whether all trials answered.
bool choose_treatments(function *fn, const std::vector<Timing> &stock) {
  std::vector<Timing> best = stock;
  std::vector<std::size_t> chosen(candidates.size(), untreated);
  for (std::size_t number = untreated + 1; number < treatments.size(); ++number) {
    const Treatment &treatment = treatments.at(number);
    bool may_gain = false;
    for (std::size_t i = 0; i < candidates.size(); ++i) {
      const bool has_stalls = stock[i].least * treatment.least_gain <= best[i].cycles;
      const bool is_legal = !treatment.is_modulo || candidates[i].may_be_pipelined;
      candidates[i].treatment = is_legal && has_stalls && stock[i].cycles > 0 ? number : untreated;
      may_gain |= candidates[i].treatment != untreated;
    }
    if (!may_gain || !is_allowed(treatment))
      continue;
    const std::optional<std::vector<Timing>> timings = try_treatments(fn);
    if (!timings)
      return false;
    for (std::size_t i = 0; i < candidates.size(); ++i)
      if (candidates[i].treatment == number &&
          gains(best[i], (*timings)[i], treatment.least_gain)) {
        best[i] = (*timings)[i];
        chosen[i] = number;
      }
  }
  for (std::size_t i = 0; i < candidates.size(); ++i)
    candidates[i].treatment = chosen[i];
  return true;
}

/// Returns whether the candidates' treatments are to be applied.
bool decide(function *fn) {
  const std::optional<std::vector<Timing>> stock = try_treatments(fn);
  if (!stock || !choose_treatments(fn, *stock))
    return false;
  const auto is_treated = [](const Candidate &candidate) {
    return candidate.treatment != untreated;
  };
  // Flags hold for the whole function, so the choices are checked together.
  const std::optional<std::vector<Timing>> timings =
      std::ranges::any_of(candidates, is_treated) ? try_treatments(fn) : stock;
  if (!timings)
    return false;
  for (std::size_t i = 0; i < candidates.size(); ++i) {
    constexpr double tolerance = 0.97;
    if (!is_treated(candidates[i]))
      decline(Pass::schedule, candidates[i].location, "the in-order model shows no gain");
    if ((*stock)[i].cycles > 0 &&
        !gains((*stock)[i], (*timings)[i], is_treated(candidates[i]) ? 1.05 : tolerance))
      return false;
  }
  if (std::ranges::none_of(candidates, is_treated) || !claim_change())
    return false;
  for (std::size_t i = 0; i < candidates.size(); ++i)
    if (is_treated(candidates[i]))
      record(Pass::schedule, fn->decl, candidates[i].location,
             {.tag = "SCHEDULE",
              .message = fmt::format(
                  "{} for an in-order core; modelled cycles an iteration: {:.3g}, now {:.3g}",
                  treatments.at(candidates[i].treatment).description, (*stock)[i].cycles,
                  (*timings)[i].cycles)});
  return true;
}

unsigned schedule_loops(function *fn) {
  find_candidates(fn);
  if (!candidates.empty() && decide(fn))
    apply_treatments(fn);
  else if (!is_timing)
    candidates.clear();
  return 0;
}

bool may_schedule(function *fn) {
  return tunes_for_in_order_core() && optimize >= 2 && optimize_function_for_speed_p(fn) &&
         flag_schedule_insns_after_reload &&
         (flag_schedule_insns || !OPTION_SET_P(flag_schedule_insns)) &&
         n_basic_blocks_for_fn(fn) <= most_function_blocks && !fn->calls_setjmp &&
         !fn->can_throw_non_call_exceptions && !flag_sanitize;
}

} // namespace

void register_in_order() {
  const auto is_at_work = [](function *) { return !candidates.empty(); };
  add_pass({.owner = Pass::schedule,
            .name = "superopt_in_order",
            .type = RTL_PASS,
            .position = {PASS_POS_INSERT_BEFORE, "loop2_unroll"},
            .gate = may_schedule,
            .execute = schedule_loops});
  add_pass({.name = "*superopt_unrolled",
            .type = RTL_PASS,
            .position = {PASS_POS_INSERT_AFTER, "loop2_unroll"},
            .gate = is_at_work,
            .execute = note_unrolling});
  add_pass({.name = "*superopt_pipelining",
            .type = RTL_PASS,
            .position = {PASS_POS_INSERT_BEFORE, "sms"},
            .gate = [](function *) { return target_objection_to_doloop != nullptr; },
            .execute = drop_deleted_notes});
  add_pass({.name = "*superopt_pipelined",
            .type = RTL_PASS,
            .position = {PASS_POS_INSERT_AFTER, "sms"},
            .gate = [](function *) { return is_timing && target_objection_to_doloop; },
            .execute = refuse_stray_pipelines});
  add_pass({.name = "*superopt_scheduled",
            .type = RTL_PASS,
            .position = {PASS_POS_INSERT_AFTER, "sched2"},
            .gate = is_at_work,
            .execute = finish});
}

} // namespace superopt::schedule
