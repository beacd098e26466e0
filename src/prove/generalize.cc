#include "prove/generalize.h"

#include "sim/explorer.h"

namespace superopt::prove {
namespace {

constexpr unsigned attempts = 4;
/// Each try evaluates the whole claim, so their number is bounded to keep the work linear.
constexpr unsigned most_tries = 48;

bool seems_true(ir::Problem claim, std::uint64_t &evaluations) {
  const std::vector<ir::Value> conditions = failure_conditions(claim);
  return !sim::satisfy(claim.graph, conditions, attempts, evaluations);
}

/// The claim with an input in place of each of `cuts`.
ir::Problem cut_at(const ir::Problem &claim, std::span<const ir::Value> cuts) {
  ir::Problem result;
  ir::Copier copier(claim.graph, result.graph);
  for (const ir::Value cut : cuts)
    copier.map(cut, result.graph.input(claim.graph.width(cut)));
  result.source = copier.copy(claim.source);
  for (const ir::Value assumption : claim.assumptions)
    result.assumptions.push_back(copier.copy(assumption));
  return result;
}

void drop_assumptions(ir::Problem &claim, std::uint64_t &evaluations) {
  ir::Problem weaker = claim;
  weaker.assumptions.clear();
  if (!claim.assumptions.empty() && seems_true(weaker, evaluations))
    claim.assumptions.clear();
  if (claim.assumptions.size() < 2)
    return;
  for (std::size_t index = std::min<std::size_t>(claim.assumptions.size(), most_tries);
       index-- > 0;) {
    weaker.assumptions = claim.assumptions;
    weaker.assumptions.erase(weaker.assumptions.begin() + std::ptrdiff_t(index));
    if (seems_true(weaker, evaluations))
      claim.assumptions = weaker.assumptions;
  }
}

} // namespace

std::vector<ir::Value> failure_conditions(ir::Problem &claim) {
  std::vector<ir::Value> conditions = claim.assumptions;
  conditions.push_back(claim.graph.negation(claim.source));
  return conditions;
}

ir::Problem generalize(ir::Problem claim, std::uint64_t &evaluations) {
  drop_assumptions(claim, evaluations);

  // From the top down. Only a value that is used twice can be cut: the claim must say that the
  // two uses agree, whatever the value is.
  std::vector<unsigned> uses(claim.graph.size());
  ++uses[claim.source];
  for (const ir::Value assumption : claim.assumptions)
    ++uses[assumption];
  std::vector<ir::Value> cuts;
  unsigned tries = 0;
  for (ir::Value value = claim.graph.size(); value-- > 0;) {
    const ir::Node &node = claim.graph[value];
    if (uses[value] == 0 || arity(node.op) == 0)
      continue;
    const bool is_dear = is_division(node.op) || is_multiplication(node.op);
    if ((uses[value] > 1 || is_dear) && tries++ < most_tries) {
      cuts.push_back(value);
      if (seems_true(cut_at(claim, cuts), evaluations))
        continue;
      cuts.pop_back();
    }
    for (const ir::Value operand : node.operands())
      ++uses[operand];
  }
  return canonical(cut_at(claim, cuts));
}

} // namespace superopt::prove
