#include "prove/prover.h"

#include <algorithm>

#include "prove/cases.h"
#include "prove/generalize.h"
#include "prove/strategy.h"
#include "sim/explorer.h"
#include "support/bytes.h"

namespace superopt::prove {
namespace {

constexpr unsigned refutation_attempts = 12;
constexpr Work least_limit_for_cases = 100'000;

bool is_counterexample(const ir::Problem &claim, const sim::Assignment &inputs) {
  const auto fits = [&](ir::Bits bits, ir::Value input) {
    return bits <= ir::all_ones(claim.graph.width(input));
  };
  if (!std::ranges::equal(inputs, claim.graph.inputs(), fits))
    return false;
  const std::vector<ir::Bits> values = sim::evaluate(claim.graph, inputs);
  return values[claim.source] == 0 &&
         std::ranges::all_of(claim.assumptions, [&](ir::Value v) { return values[v] != 0; });
}

/// Whether the claim only repeats its assumptions, or says that a value equals itself.
bool is_assumed(ir::Problem claim) {
  const ir::Node node = claim.graph[claim.source];
  const std::size_t assumptions = claim.assumptions.size();
  claim.assume(claim.source);
  return claim.assumptions.size() == assumptions ||
         (node.op == ir::Op::eq && node.operand[0] == node.operand[1]);
}

std::string encode(const Verdict &verdict) {
  std::string bytes;
  append_number(bytes, unsigned(verdict.status));
  append_number(bytes, verdict.work);
  for (const ir::Bits input : verdict.counterexample)
    append_number(bytes, input);
  return bytes;
}

Verdict decode(std::string_view bytes, const ir::Graph &graph) {
  Verdict verdict;
  verdict.status = Status(take_number(bytes));
  verdict.work = Work(take_number(bytes));
  if (verdict.status == Status::refuted)
    for (const ir::Value input : graph.inputs())
      verdict.counterexample.push_back(take_number(bytes) & ir::all_ones(graph.width(input)));
  return verdict;
}

/// Another machine's word never stands for a proof.
cache::Trust trust_in(const std::string &answer, const ir::Problem &claim) {
  const Verdict told = decode(answer, claim.graph);
  if (encode(told) != answer || told.status > Status::unknown ||
      (told.status == Status::refuted && !is_counterexample(claim, told.counterexample)))
    return cache::Trust::wrong;
  return told.status == Status::proved ? cache::Trust::unchecked : cache::Trust::safe;
}

} // namespace

Work solver_limit(Effort effort) {
  constexpr std::array<Work, 3> limits = {30'000, 250'000, 4'000'000};
  return limits[std::size_t(effort)];
}

Verdict Prover::prove(const ir::Graph &graph, std::span<const ir::Value> assumptions,
                      ir::Value claim, Work limit) {
  // Each part of a conjunction needs only some of the assumptions and sub-expressions.
  const ir::Node &node = graph[claim];
  if (node.op != ir::Op::bit_and)
    return prove_part(graph, assumptions, claim, limit);
  Verdict first = prove(graph, assumptions, node.operand[0], limit);
  if (first.status != Status::proved)
    return first;
  Verdict second = prove(graph, assumptions, node.operand[1], limit);
  second.work += first.work;
  return second;
}

Verdict Prover::prove_part(const ir::Graph &graph, std::span<const ir::Value> assumptions,
                           ir::Value claim, Work limit) {
  ir::Problem whole;
  ir::Copier copier(graph, whole.graph);
  copier.order_operands();
  whole.source = copier.copy(claim);
  for (const ir::Value assumption : assumptions)
    whole.assume(copier.copy(assumption));

  if (is_assumed(whole))
    return {Status::proved};

  std::uint64_t evaluations = 0;
  Verdict verdict;
  ir::Problem negated = whole;
  const std::vector<ir::Value> conditions = failure_conditions(negated);
  if (auto inputs = sim::satisfy(negated.graph, conditions, 1, evaluations))
    verdict = {Status::refuted, std::move(*inputs), evaluations / evaluations_per_work};
  else
    verdict = ask_cache(whole, limit);

  if (verdict.status == Status::refuted) {
    sim::Assignment in_callers_order;
    for (const ir::Value input : graph.inputs())
      in_callers_order.push_back(
          copier.has_copied(input)
              ? verdict.counterexample[std::size_t(whole.graph[copier.copy(input)].bits)]
              : 0);
    verdict.counterexample = std::move(in_callers_order);
  }
  return verdict;
}

/// Remembers what `compute` says of a claim, unless the solver failed on the way.
template <class Compute>
Verdict Prover::remembered(char kind, const ir::Problem &claim, Work limit,
                           const Compute &compute) {
  std::string key(1, kind);
  append_number(key, limit);
  key += key_of(claim);
  const auto vet = [&](const std::string &answer) { return trust_in(answer, claim); };
  if (const std::string *known = cache_.find(key, vet))
    return decode(*known, claim.graph);
  const std::uint64_t faults = statistics_.faults;
  Verdict verdict = compute();
  if (statistics_.faults == faults)
    cache_.insert(key, encode(verdict));
  return verdict;
}

Verdict Prover::ask_cache(const ir::Problem &claim, Work limit) {
  return remembered('c', claim, limit, [&] {
    std::uint64_t evaluations = 0;
    ir::Problem negated = claim;
    const std::vector<ir::Value> conditions = failure_conditions(negated);
    if (auto inputs = sim::satisfy(negated.graph, conditions, refutation_attempts, evaluations))
      return Verdict{Status::refuted, std::move(*inputs), evaluations / evaluations_per_work};

    const ir::Problem general = generalize(claim, evaluations);
    Verdict verdict = remembered('g', general, limit, [&] { return ask_by_cases(general, limit); });
    // The general claim may have lost something that the real one needs.
    if (verdict.status == Status::refuted) {
      const Work spent = verdict.work;
      if (!is_counterexample(claim, verdict.counterexample)) {
        verdict = ask_solver(claim, limit);
        verdict.work += spent;
      }
    }
    verdict.work += evaluations / evaluations_per_work;
    return verdict;
  });
}

/// The solver cannot see that a product of selects is a select of products.
Verdict Prover::ask_by_cases(const ir::Problem &claim, Work limit) {
  const std::optional<ir::Value> condition = condition_under_product(claim.graph);
  if (!condition || limit < least_limit_for_cases)
    return ask_solver(claim, limit);
  Verdict verdict{Status::proved};
  for (const bool holds : {true, false}) {
    const ir::Problem part = in_case(claim, *condition, holds);
    const Work spent = verdict.work;
    if (verdict.status == Status::proved) {
      verdict = ask_by_cases(part, limit / 2);
      verdict.work += spent;
    }
  }
  return verdict;
}

Verdict Prover::ask_solver(const ir::Problem &claim, Work limit) {
  ir::Problem negated = claim;
  const std::vector<ir::Value> conditions = failure_conditions(negated);
  Verdict verdict;
  for (const Attempt &attempt : plan_attempts(negated.graph, conditions, limit)) {
    const auto start = std::chrono::steady_clock::now();
    if (observer_)
      observer_(true);
    smt::Result result =
        smt::check(negated.graph, conditions, attempt.theory, attempt.step_limit());
    if (observer_)
      observer_(false);
    statistics_.time += std::chrono::steady_clock::now() - start;
    ++statistics_.queries;
    if (!result.failure.empty()) {
      ++statistics_.faults;
      statistics_.last_fault = result.failure;
    }
    verdict.work += attempt.work_of(result.steps);

    if (result.answer == smt::Answer::impossible) {
      verdict.status = Status::proved;
      break;
    }
    if (result.answer == smt::Answer::possible && is_counterexample(claim, result.inputs)) {
      verdict.status = Status::refuted;
      verdict.counterexample = std::move(result.inputs);
      break;
    }
  }
  return verdict;
}

} // namespace superopt::prove
