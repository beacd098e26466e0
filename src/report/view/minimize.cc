// A rewrite is recorded with all that was known at its place, and needs little of it.
#include <set>

#include "prove/prover.h"
#include "report/view/export.h"

namespace superopt::report {
namespace {

struct Omissions {
  std::set<ir::Value> assumptions;
  std::set<ir::Value> values; ///< These become inputs.
};

ir::Problem without(const ir::Problem &whole, const Omissions &omitted) {
  ir::Problem part{.demanded = whole.demanded};
  ir::Copier copier(whole.graph, part.graph);
  for (const ir::Value value : omitted.values)
    copier.map(value, part.graph.input(whole.graph.width(value)));
  part.source = copier.copy(whole.source);
  part.target = copier.copy(*whole.target);
  // The program computes these anyway, which may be why the target is cheaper.
  for (const ir::Available &available : whole.available)
    if (available.cost == 0 && copier.has_copied(available.value))
      part.available.push_back({copier.copy(available.value)});
  for (const ir::Value assumption : whole.assumptions)
    if (!omitted.assumptions.contains(assumption))
      part.assumptions.push_back(copier.copy(assumption));
  return canonical(part);
}

bool is_proved(prove::Prover &prover, ir::Problem problem) {
  const ir::Value claim = refines(problem, *problem.target);
  const prove::Work limit = prove::solver_limit(Effort::normal);
  return prover.prove(problem.graph, problem.assumptions, claim, limit).status ==
         prove::Status::proved;
}

} // namespace

ir::Problem minimized(const ir::Problem &problem) {
  cache::Cache cache;
  prove::Prover prover(cache);
  Omissions omitted;
  ir::Problem smallest = without(problem, omitted);
  const auto try_omitting = [&](std::set<ir::Value> &kind, ir::Value value) {
    kind.insert(value);
    ir::Problem smaller = without(problem, omitted);
    if (smaller != smallest && is_proved(prover, smaller))
      smallest = std::move(smaller);
    else
      kind.erase(value);
  };

  for (const ir::Value assumption : problem.assumptions)
    try_omitting(omitted.assumptions, assumption);
  // Users come before what they read, so one omission can spare many.
  for (ir::Value value = problem.graph.size(); value-- > 0;)
    if (!problem.graph[value].operands().empty())
      try_omitting(omitted.values, value);
  return smallest;
}

} // namespace superopt::report
