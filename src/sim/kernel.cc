#include "sim/kernel.h"

#include <algorithm>
#include <cstring>
#include <utility>

// No vector is ever passed between functions: the kernel is flattened.
#pragma GCC diagnostic ignored "-Wpsabi"

#include "ir/machine.h"

#if defined(__x86_64__) && !defined(__clang__)
#define SUPEROPT_KERNEL [[gnu::flatten, gnu::target_clones("default", "avx2")]]
#else
#define SUPEROPT_KERNEL [[gnu::flatten]]
#endif

namespace superopt::sim {
namespace {

using Vector = Lane __attribute__((vector_size(vector_lanes * sizeof(Lane))));

template <ir::Op op>
void run(const Operation operation, std::size_t count, Lane *result,
         const std::array<const Lane *, 3> &operands) {
  using Machine = ir::Machine<Lane, Vector>;
  Machine machine;
  const auto load = [&](unsigned index, std::size_t lane) {
    Machine::Word word{{}, operation.operand_width[index]};
    if (index < arity(op))
      std::memcpy(&word.bits, operands[index] + lane, sizeof(Vector));
    return word;
  };
  for (std::size_t lane = 0; lane < count; lane += vector_lanes) {
    const Machine::Word word = ir::Semantics(machine).apply(op, operation.width, load(0, lane),
                                                            load(1, lane), load(2, lane));
    std::memcpy(result + lane, &word.bits, sizeof(Vector));
  }
}

/// Gives each operation a loop of its own, with the choice of operation outside it.
template <std::size_t... ops>
void dispatch(std::index_sequence<ops...> /*all*/, const Operation &operation, std::size_t count,
              Lane *result, const std::array<const Lane *, 3> &operands) {
  (void)((operation.op == ir::Op(ops) &&
          (run<ir::Op(ops)>(operation, count, result, operands), true)) ||
         ...);
}

template <class Raw> ir::Bits apply_as(const Operation &operation, Raw a, Raw b, Raw c) {
  ir::Machine<Raw> machine;
  const auto [a_width, b_width, c_width] = operation.operand_width;
  return ir::Semantics(machine)
      .apply(operation.op, operation.width, {a, a_width}, {b, b_width}, {c, c_width})
      .bits;
}

} // namespace

Operation operation_of(const ir::Graph &graph, ir::Value value) {
  const ir::Node &node = graph[value];
  Operation operation{node.op, node.width, {1, 1, 1}};
  for (unsigned i = 0; i < arity(node.op); ++i)
    operation.operand_width[i] = graph.width(node.operand[i]);
  return operation;
}

SUPEROPT_KERNEL void apply_lanes(const Operation &operation, std::size_t count, Lane *result,
                                 const Lane *a, const Lane *b, const Lane *c) {
  dispatch(std::make_index_sequence<ir::op_count>(), operation, count, result, {a, b, c});
}

ir::Bits apply(const Operation &operation, ir::Bits a, ir::Bits b, ir::Bits c) {
  if (std::max({operation.width, operation.operand_width[0], operation.operand_width[1]}) >
      lane_width)
    return apply_as(operation, a, b, c);
  return apply_as(operation, Lane(a), Lane(b), Lane(c));
}

} // namespace superopt::sim
