#include "synth/synthesizer.h"

#include "ir/text.h"
#include "support/bytes.h"
#include "synth/search.h"

namespace superopt::synth {
namespace {

constexpr unsigned steps_per_work = 40;

struct Limits {
  unsigned operations;
  std::uint64_t steps_per_instruction; ///< The more would die, the longer the search.
  unsigned counterexamples;
};

constexpr std::array<Limits, 3> limits_by_effort = {
    {{1, 1000, 4}, {3, 10000, 12}, {5, 150000, 60}}};

/// The source as a constant, or as the cheapest available value, if the samples allow it.
std::optional<ir::Value> ready_made(ir::Problem &problem, const Samples &samples, unsigned budget) {
  if (samples.source_is_constant())
    return problem.graph.constant(problem.graph.width(problem.source),
                                  samples.batch().get(problem.source, 0) & problem.demanded);
  std::optional<ir::Value> best;
  for (const ir::Available &available : problem.available)
    if (available.cost < budget && samples.source_equals(available.value) &&
        samples.can_use(available)) {
      best = available.value;
      budget = available.cost;
    }
  return best;
}

/// Adds the target of a problem in text form to `problem`, if the two have the same inputs.
std::optional<ir::Value> read_target(std::string_view text, ir::Problem &problem) {
  try {
    const ir::Problem stored = ir::parse(text).problem;
    const auto width_in = [](const ir::Graph &graph) {
      return [&](ir::Value value) { return graph.width(value); };
    };
    if (stored.target &&
        stored.graph.width(*stored.target) == problem.graph.width(problem.source) &&
        std::ranges::equal(stored.graph.inputs(), problem.graph.inputs(), {},
                           width_in(stored.graph), width_in(problem.graph)))
      return ir::transfer(stored.graph, *stored.target, problem.graph);
  } catch (const ir::SyntaxError &) {
    // As with any other damage, the search runs again.
  }
  return std::nullopt;
}

bool uses_allowed_operations(const ir::Problem &problem, const Costs &costs, ir::Value target) {
  return std::ranges::all_of(parts_of(problem, target).computed,
                             [&](ir::Value value) { return costs.allows(problem.graph, value); });
}

} // namespace

prove::Verdict Synthesizer::check(const ir::Problem &problem, const Costs &costs, unsigned budget,
                                  ir::Value target) {
  // The more a rewrite gains, the more its proof is worth.
  const unsigned margin = budget - replacement_cost(problem, costs, target);
  const unsigned fifths = margin <= instruction ? 2 : margin <= 3 * instruction ? 5 : 10;
  ir::Problem extended = problem;
  const ir::Value claim = refines(extended, target);
  return prover_.prove(extended.graph, extended.assumptions, claim,
                       prove::solver_limit(effort_) * fifths / 5);
}

Outcome Synthesizer::search(ir::Problem &problem, const Costs &costs, unsigned budget) {
  const Limits &limits = limits_by_effort[std::size_t(effort_)];
  const bool builds = budget > 1 && problem.graph.width(problem.source) <= sim::lane_width;
  // Candidates pile up in a copy, which the samples need not evaluate.
  ir::Problem scratch = problem;
  Samples samples(problem, builds);
  std::optional<Search> search;
  if (builds && samples.any()) {
    const unsigned dying = std::min(budget / instruction, 5U);
    search.emplace(scratch, samples, costs,
                   SearchLimits{limits.operations, limits.steps_per_instruction * (dying + 1)});
  }

  const auto cheapest_match = [&]() -> std::optional<ir::Value> {
    const std::optional<ir::Value> ready = ready_made(scratch, samples, budget);
    const unsigned to_beat =
        std::min(budget, ready ? replacement_cost(scratch, costs, *ready) : ~0U);
    if (search && to_beat > 0)
      if (const std::optional<ir::Value> built = search->run(to_beat))
        return built;
    return to_beat < budget ? ready : std::nullopt;
  };

  Outcome outcome;
  for (unsigned round = 0; samples.any() && round <= limits.counterexamples; ++round) {
    const std::optional<ir::Value> candidate = cheapest_match();
    if (!candidate)
      break;

    const prove::Verdict verdict = check(scratch, costs, budget, *candidate);
    outcome.work += verdict.work;
    if (verdict.status == prove::Status::refuted) {
      const std::size_t lane = samples.add(verdict.counterexample);
      if (search)
        search->attend_to(lane);
      continue;
    }
    if (verdict.status == prove::Status::proved) {
      outcome = {.target = ir::transfer(scratch.graph, *candidate, problem.graph),
                 .work = outcome.work};
      break;
    }
    // A dearer candidate of fewer operations may be easier to prove. That is tried once.
    if (outcome.unproved)
      break;
    outcome.unproved = ir::transfer(scratch.graph, *candidate, problem.graph);
    if (!search || !search->keep_below(*candidate))
      break;
  }
  outcome.work += samples.evaluations() / prove::evaluations_per_work +
                  (search ? search->steps() / steps_per_work : 0);
  return outcome;
}

/// An entry is the work spent, whether a proof was given up, and any rewrite in the text form. It
/// is only a suggestion: the rewrite must be one that the search could have made, and is proved
/// again, normally from the cache.
std::optional<Outcome> Synthesizer::recall(ir::Problem &problem, const Costs &costs,
                                           unsigned budget, std::string_view entry) {
  Outcome outcome;
  outcome.work = prove::Work(take_number(entry));
  const bool is_unproved = take_number(entry) != 0;
  if (entry.empty())
    return outcome;
  ir::Problem extended = problem;
  const std::optional<ir::Value> candidate = read_target(entry, extended);
  if (!candidate || !uses_allowed_operations(extended, costs, *candidate) ||
      replacement_cost(extended, costs, *candidate) >= budget ||
      (!is_unproved && check(extended, costs, budget, *candidate).status != prove::Status::proved))
    return std::nullopt;
  (is_unproved ? outcome.unproved : outcome.target) = candidate;
  problem = std::move(extended);
  return outcome;
}

Outcome Synthesizer::improve(ir::Problem &problem, const Costs &costs, unsigned budget) {
  std::string key = "s";
  append_number(key, unsigned(effort_));
  append_number(key, budget);
  key += key_of(problem);
  key += costs.key();

  const std::string *entry = cache_.find(key, [&](const std::string &hearsay) {
    ir::Problem copy = problem;
    return recall(copy, costs, budget, hearsay) ? cache::Trust::safe : cache::Trust::wrong;
  });
  std::optional<Outcome> outcome = entry ? recall(problem, costs, budget, *entry) : std::nullopt;
  if (!outcome) {
    const std::uint64_t faults = prover_.statistics().faults;
    outcome = search(problem, costs, budget);
    std::string answer;
    append_number(answer, outcome->work);
    append_number(answer, outcome->unproved ? 1 : 0);
    if (outcome->candidate()) {
      ir::Problem solved = problem;
      solved.target = outcome->candidate();
      answer += print(solved);
    }
    if (prover_.statistics().faults == faults)
      cache_.insert(key, std::move(answer));
  }
  if (const std::optional<ir::Value> candidate = outcome->candidate())
    outcome->cost = replacement_cost(problem, costs, *candidate);
  return *outcome;
}

} // namespace superopt::synth
