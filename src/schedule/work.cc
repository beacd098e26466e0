// A rough model of an out-of-order core: enough to tell a long chain from a busy loop.
#include <algorithm>

#include "schedule/leap.h"

namespace superopt::schedule {

using ir::Op;
using ir::Value;

namespace {

Work work_of_node(const Recurrence &recurrence, const ir::Node &node, Latencies latencies) {
  const Terms &terms = recurrence.terms;
  if (arity(node.op) == 0 || info(node.op).shape == ir::Shape::cast)
    return {};
  if (is_division(node.op))
    return {6, 2, 2 * latencies.multiplication + 3};
  if (node.op != Op::mul)
    return {1, 0, latencies.addition};
  const auto constant = std::uint64_t(terms.constant_value(node.operand[1]).value_or(0));
  if (constant == ir::all_ones(node.width))
    return {};
  if (recurrence.is_real)
    return {1, 0.5, latencies.multiplication};
  if (std::has_single_bit(constant) || constant == 3 || constant == 5 || constant == 9)
    return {1, 0, 1};
  if (constant != 0 && (std::has_single_bit(constant + 1) || std::has_single_bit(constant - 1)))
    return {2, 0, 2};
  return {1, 1, latencies.multiplication};
}

} // namespace

Work work_of(Recurrence &recurrence, std::span<const Value> results, Latencies latencies) {
  Terms &terms = recurrence.terms;
  const std::vector<bool> is_needed = terms.reachable_from(results);
  std::vector<double> ready(terms.size());
  Work total;
  for (Value value = 0; value < terms.size(); ++value) {
    if (!is_needed[value] || terms.varies(value) == Varies::never)
      continue;
    const Work own = work_of_node(recurrence, terms[value], latencies);
    total.operations += own.operations;
    total.multiplications += own.multiplications;
    if (terms.varies(value) == Varies::with_state)
      for (const Value operand : terms[value].operands())
        ready[value] = std::max(ready[value], ready[operand] + own.latency);
    total.latency = std::max(total.latency, ready[value]);
  }
  return total;
}

Work work_of(Recurrence &recurrence, const Leap &leap, unsigned length, Latencies latencies) {
  std::vector<Value> once = leap.end;
  for (const Leap::Supplied &supplied : leap.supplied)
    once.insert(once.end(), supplied.values.begin(), supplied.values.end());
  std::vector<Value> each;
  for (const Leap::Collected &collected : leap.collected)
    each.push_back(collected.each);
  if (recurrence.is_observed() && leap.supplied.empty())
    each.insert(each.end(), recurrence.next.begin(), recurrence.next.end());
  Work total = work_of(recurrence, once, latencies);
  const Work repeated = work_of(recurrence, each, latencies);
  total.operations += repeated.operations * length;
  total.multiplications += repeated.multiplications * length;
  return total;
}

} // namespace superopt::schedule
