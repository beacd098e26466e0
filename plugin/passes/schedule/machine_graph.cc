#include "plugin/passes/schedule/machine_graph.h"

#include "plugin/gcc/trial.h"

namespace superopt::schedule {
namespace {

using Kind = Dependence::Kind;

constexpr std::size_t most_graphed_blocks = 8;
constexpr std::size_t most_graphed_instructions = 300;

struct Effects {
  rtx_insn *insn = nullptr;
  HARD_REG_SET reads{};
  HARD_REG_SET writes{};
  std::vector<const_rtx> loads;
  std::vector<const_rtx> stores;
};

Effects effects_of(rtx_insn *insn) {
  Effects effects{insn};
  find_all_hard_reg_sets(insn, &effects.writes, true);
  note_uses(&PATTERN(insn), record_hard_reg_uses, &effects.reads);
  note_uses(
      &PATTERN(insn),
      [](rtx *use, void *loads) {
        subrtx_iterator::array_type parts;
        FOR_EACH_SUBRTX(part, parts, *use, NONCONST) {
          if (MEM_P(*part))
            static_cast<std::vector<const_rtx> *>(loads)->push_back(*part);
        }
      },
      &effects.loads);
  note_stores(
      insn,
      [](rtx place, const_rtx, void *stores) {
        if (MEM_P(place))
          static_cast<std::vector<const_rtx> *>(stores)->push_back(place);
      },
      &effects.stores);
  return effects;
}

bool is_described(rtx_insn *insn) { return recog_memoized(insn) >= 0; }

unsigned latency_of(rtx_insn *insn) { return is_described(insn) ? insn_default_latency(insn) : 1; }

/// What GCC's scheduler takes the time from a result to its use to be.
unsigned latency_between(rtx_insn *from, rtx_insn *to) {
  if (!is_described(from) || !is_described(to))
    return latency_of(from);
  int latency = bypass_p(from) != 0 ? insn_latency(from, to) : insn_default_latency(from);
  if (targetm.sched.adjust_cost)
    latency = targetm.sched.adjust_cost(to, REG_DEP_TRUE, from, latency, 0);
  return std::max(latency, 0);
}

/// Whether all of `registers` are addresses that `insn` steps as it goes, which takes one cycle.
bool are_stepped_addresses(HARD_REG_SET registers, rtx_insn *insn) {
  for (rtx note = REG_NOTES(insn); note; note = XEXP(note, 1))
    if (REG_NOTE_KIND(note) == REG_INC)
      CLEAR_HARD_REG_BIT(registers, REGNO(XEXP(note, 0)));
  return hard_reg_set_empty_p(registers);
}

enum class Overlap : std::uint8_t { none, possible, certain };

/// `changed` holds the registers that are written from the first access until the second.
Overlap overlap_of(std::span<const const_rtx> firsts, std::span<const const_rtx> seconds,
                   const HARD_REG_SET &changed) {
  Overlap found = Overlap::none;
  for (const_rtx first : firsts)
    for (const_rtx second : seconds) {
      HARD_REG_SET address{};
      find_all_hard_regs(first, &address);
      const bool is_steady = !hard_reg_set_intersect_p(address, changed);
      if (is_steady && rtx_equal_p(XEXP(first, 0), XEXP(second, 0)) != 0)
        return Overlap::certain;
      if ((is_steady ? true_dependence(first, VOIDmode, second) : may_alias_p(first, second)) != 0)
        found = Overlap::possible;
    }
  return found;
}

/// Walks back from one instruction, once round the loop at most.
void add_dependences(const std::vector<Effects> &all, std::size_t to, bool is_loop,
                     DependenceGraph &graph) {
  const Effects &later = all[to];
  HARD_REG_SET changed{};
  for (std::size_t back = 1; back <= (is_loop ? all.size() : to); ++back) {
    const std::size_t from = (to + all.size() - back) % all.size();
    const Effects &earlier = all[from];
    const auto add = [&](Kind kind, unsigned latency) -> Dependence & {
      return graph.dependences.emplace_back(Dependence{from, to, kind, latency, back > to});
    };
    if (const HARD_REG_SET passed = earlier.writes & later.reads & ~changed;
        !hard_reg_set_empty_p(passed))
      add(Kind::flow, are_stepped_addresses(passed, earlier.insn)
                          ? 1
                          : latency_between(earlier.insn, later.insn));
    else if (hard_reg_set_intersect_p(earlier.writes & ~changed, later.writes))
      add(Kind::output, 0);
    changed |= earlier.writes;
    if (hard_reg_set_intersect_p(earlier.reads & ~changed, later.writes))
      add(Kind::anti, 0);

    const auto add_for_memory = [&](Kind kind, const auto &firsts, const auto &seconds) {
      if (const Overlap overlap = overlap_of(firsts, seconds, changed); overlap != Overlap::none) {
        Dependence &edge =
            add(kind, kind == Kind::flow ? std::max(latency_of(earlier.insn), 1U) : 0);
        edge.through_memory = true;
        edge.is_certain = overlap == Overlap::certain;
      }
    };
    add_for_memory(Kind::flow, earlier.stores, later.loads);
    add_for_memory(Kind::anti, earlier.loads, later.stores);
    add_for_memory(Kind::output, earlier.stores, later.stores);
  }
}

basic_block likeliest_successor(basic_block block) {
  edge best = nullptr;
  for (edge e : block->succs)
    if (!best || e->dest == block || (best->dest != block && e->probability > best->probability))
      best = e;
  return best ? best->dest : nullptr;
}

} // namespace

std::vector<rtx_insn *> instructions_of(basic_block block) {
  std::vector<rtx_insn *> instructions;
  rtx_insn *insn = nullptr;
  FOR_BB_INSNS(block, insn) {
    if (is_instruction(insn))
      instructions.push_back(insn);
  }
  return instructions;
}

location_t location_of(const std::vector<rtx_insn *> &instructions) {
  location_t found = UNKNOWN_LOCATION;
  for (const rtx_insn *insn : instructions)
    found = INSN_HAS_LOCATION(insn) ? INSN_LOCATION(insn) : found;
  return found;
}

std::vector<Trace> loop_traces() {
  std::vector<Trace> traces;
  std::unordered_set<basic_block> taken;
  basic_block head = nullptr;
  FOR_EACH_BB_FN(head, cfun) {
    std::vector<basic_block> blocks;
    basic_block next = head;
    for (; next && blocks.size() < most_graphed_blocks && (blocks.empty() || next != head);
         next = likeliest_successor(next))
      blocks.push_back(next);
    if (next != head || taken.contains(head) || !optimize_bb_for_speed_p(head))
      continue;
    Trace trace{.is_loop = true, .is_one_block = blocks.size() == 1};
    for (basic_block block : blocks) {
      taken.insert(block);
      std::ranges::copy(instructions_of(block), std::back_inserter(trace.instructions));
    }
    if (!trace.instructions.empty() && trace.instructions.size() <= most_graphed_instructions)
      traces.push_back(std::move(trace));
  }
  return traces;
}

MachineModel::MachineModel() : state_(state_size()) {
  dfa_start();
  init_alias_analysis();
}

MachineModel::~MachineModel() {
  end_alias_analysis();
  dfa_finish();
}

DependenceGraph MachineModel::graph_of(const Trace &trace) const {
  DependenceGraph graph;
  std::vector<Effects> all;
  for (rtx_insn *insn : trace.instructions) {
    all.push_back(effects_of(insn));
    const_rtx effect = single_set(insn);
    graph.instructions.push_back(
        {str_pattern_slim(effect ? effect : PATTERN(insn)), latency_of(insn)});
  }
  for (std::size_t to = 0; to < all.size(); ++to)
    add_dependences(all, to, trace.is_loop, graph);
  return graph;
}

Pipeline MachineModel::pipeline_for(const Trace &trace) {
  return {.width = unsigned(std::max(targetm.sched.issue_rate ? targetm.sched.issue_rate() : 1, 1)),
          .reset = [this] { state_reset(state_.data()); },
          .try_to_start =
              [this, &trace](std::size_t index) {
                rtx_insn *insn = trace.instructions[index];
                // A failed transition may have reserved some of the units.
                std::vector<char> tried = state_;
                if (is_described(insn) && state_transition(tried.data(), insn) >= 0)
                  return false;
                state_.swap(tried);
                return true;
              },
          .advance = [this] { state_transition(state_.data(), nullptr); }};
}

} // namespace superopt::schedule
