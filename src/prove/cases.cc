#include "prove/cases.h"

namespace superopt::prove {

std::optional<ir::Value> condition_under_product(const ir::Graph &graph) {
  for (ir::Value value = 0; value < graph.size(); ++value) {
    const ir::Node &node = graph[value];
    if ((!is_multiplication(node.op) && !is_division(node.op)) ||
        graph.constant_value(node.operand[1]))
      continue;
    for (const ir::Value operand : node.operands())
      if (graph[operand].op == ir::Op::select)
        return graph[operand].operand[0];
  }
  return std::nullopt;
}

ir::Problem in_case(const ir::Problem &claim, ir::Value condition, bool holds) {
  ir::Problem part;
  ir::Copier copier(claim.graph, part.graph);
  for (ir::Value value = 0; value < claim.graph.size(); ++value) {
    const ir::Node &node = claim.graph[value];
    const bool is_resolved = node.op == ir::Op::select && node.operand[0] == condition;
    copier.map(value, copier.copy(is_resolved ? node.operand[holds ? 1 : 2] : value));
  }
  part.source = copier.copy(claim.source);
  for (const ir::Value assumption : claim.assumptions)
    part.assumptions.push_back(copier.copy(assumption));
  const ir::Value copied = copier.copy(condition);
  part.assumptions.push_back(holds ? copied : part.graph.negation(copied));
  return part;
}

} // namespace superopt::prove
