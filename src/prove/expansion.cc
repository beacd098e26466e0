#include "prove/expansion.h"

#include <algorithm>

namespace superopt::prove {
namespace {

using ir::Op;

constexpr std::uint64_t most_terms = 4096;
constexpr std::uint64_t most_factors = 16;

/// A value as a sum of products, or as one run of a bitwise operation.
struct Expansion {
  Op kind = Op::input;
  std::uint64_t terms = 1;
  std::uint64_t factors = 1; ///< The most that any term has, other than constants.
};

Expansion expand(const ir::Node &node, const std::vector<Expansion> &earlier) {
  const auto operand = [&](unsigned index, Op kind) {
    const Expansion &found = earlier[node.operand[index]];
    return found.kind == kind || found.kind == Op::constant ? found : Expansion{};
  };
  switch (node.op) {
  case Op::constant: return {.kind = Op::constant, .factors = 0};
  case Op::neg:
  case Op::bit_not:
  case Op::zext:
  case Op::sext:
  case Op::trunc: return earlier[node.operand[0]];
  case Op::add:
  case Op::sub:
    return {Op::add, operand(0, Op::add).terms + operand(1, Op::add).terms,
            std::max(operand(0, Op::add).factors, operand(1, Op::add).factors)};
  case Op::mul:
    return {Op::add, operand(0, Op::add).terms * operand(1, Op::add).terms,
            operand(0, Op::add).factors + operand(1, Op::add).factors};
  case Op::bit_and:
  case Op::bit_or:
  case Op::bit_xor:
    // Truth values go to another rewriter, which shares them.
    return node.width == 1
               ? Expansion{}
               : Expansion{node.op, operand(0, node.op).terms + operand(1, node.op).terms};
  default: return {};
  }
}

} // namespace

bool expands_too_far(const ir::Graph &graph, std::span<const ir::Value> conditions) {
  const std::vector<bool> used = graph.reachable_from(conditions);
  std::vector<Expansion> expansions(graph.size());
  for (ir::Value value = 0; value < graph.size(); ++value) {
    if (!used[value])
      continue;
    expansions[value] = expand(graph[value], expansions);
    if (expansions[value].terms > most_terms || expansions[value].factors > most_factors)
      return true;
  }
  return false;
}

} // namespace superopt::prove
