#include "ir/problem.h"

#include <algorithm>

#include "ir/undefined.h"
#include "support/bytes.h"

namespace superopt::ir {
namespace {

void append_optional(std::string &key, std::optional<Value> value) {
  append_number(key, value ? *value + 1 : 0);
}

} // namespace

void Problem::assume(Value condition) {
  const Node node = graph[condition];
  if (node.op == Op::bit_and) {
    assume(node.operand[0]);
    assume(node.operand[1]);
  } else if (node.op == Op::bit_not && graph[node.operand[0]].op == Op::bit_or) {
    const Node alternatives = graph[node.operand[0]];
    assume(graph.negation(alternatives.operand[0]));
    assume(graph.negation(alternatives.operand[1]));
  } else if (!graph.is(condition, 1) && std::ranges::count(assumptions, condition) == 0) {
    assumptions.push_back(condition);
  }
}

Parts parts_of(const Problem &problem, Value target) {
  Parts parts;
  std::vector<bool> used(target + 1);
  used[target] = true;
  for (Value value = target + 1; value-- > 0;) {
    if (!used[value])
      continue;
    const auto ready = std::ranges::find(problem.available, value, &Available::value);
    if (ready != problem.available.end()) {
      parts.reused.push_back(*ready);
      continue;
    }
    parts.computed.push_back(value);
    for (const Value operand : problem.graph[value].operands())
      used[operand] = true;
  }
  return parts;
}

Value refines(Problem &problem, Value target) {
  Graph &graph = problem.graph;
  const auto demanded_bits = [&](Value value) {
    const Bits all = all_ones(graph.width(value));
    return (problem.demanded & all) == all
               ? value
               : graph.with_constant(Op::bit_and, value, problem.demanded);
  };
  const Value wanted = demanded_bits(problem.source);
  Value holds = graph.make(Op::eq, wanted, demanded_bits(target));

  const Parts parts = parts_of(problem, target);
  for (const Available &available : parts.reused)
    if (available.unless)
      holds = graph.both(holds, graph.negation(*available.unless));
  for (const Value value : parts.computed)
    holds = graph.both(holds, graph.negation(undefined_when(graph, value)));
  return holds;
}

void copy_canonically(const Problem &problem, Copier &copier, Problem &result) {
  copier.order_operands();
  result.source = copier.copy(problem.source);
  result.demanded = problem.demanded & all_ones(problem.graph.width(problem.source));
  for (const Value assumption : problem.assumptions)
    result.assumptions.push_back(copier.copy(assumption));
  result.available = problem.available;
  for (Available &available : result.available) {
    available.value = copier.copy(available.value);
    if (available.unless)
      available.unless = copier.copy(*available.unless);
  }
  if (problem.target)
    result.target = copier.copy(*problem.target);
}

Problem canonical(const Problem &problem) {
  Problem result;
  Copier copier(problem.graph, result.graph);
  copy_canonically(problem, copier, result);
  return result;
}

std::string key_of(const Problem &problem) {
  std::string key;
  key.reserve(256);
  append_number(key, problem.graph.size());
  for (Value value = 0; value < problem.graph.size(); ++value) {
    const Node &node = problem.graph[value];
    key.push_back(char(node.op));
    key.push_back(char(node.width));
    if (node.op == Op::constant)
      append_number(key, node.bits);
    for (const Value operand : node.operands())
      append_number(key, operand);
  }
  append_number(key, problem.source);
  append_number(key, ~problem.demanded & all_ones(problem.graph.width(problem.source)));
  append_optional(key, problem.target);
  append_number(key, problem.assumptions.size());
  for (const Value assumption : problem.assumptions)
    append_number(key, assumption);
  append_number(key, problem.available.size());
  for (const Available &available : problem.available) {
    append_number(key, available.value);
    append_number(key, available.cost);
    append_optional(key, available.unless);
  }
  return key;
}

} // namespace superopt::ir
