#include "synth/leaves.h"

namespace superopt::synth {
namespace {

constexpr std::size_t most_leaves = 10;
constexpr unsigned most_cover_steps = 100;

/// Bit i stands for input i. The last bit stands for all inputs from there on.
using InputSet = std::uint64_t;

std::vector<InputSet> supports_of(const ir::Graph &graph) {
  std::vector<InputSet> supports(graph.size());
  for (ir::Value value = 0; value < graph.size(); ++value) {
    if (graph[value].op == ir::Op::input)
      supports[value] = InputSet(1) << std::min<ir::Bits>(graph[value].bits, 63);
    for (const ir::Value operand : graph[value].operands())
      supports[value] |= supports[operand];
  }
  return supports;
}

/// The inputs that were seen to change the source on their own.
InputSet essential_inputs(const ir::Problem &problem, const Samples &samples, InputSet candidates) {
  const ir::Graph &graph = problem.graph;
  std::vector<unsigned> tried;
  for (candidates &= ~InputSet(0) >> 1; candidates != 0 && tried.size() < 16;
       candidates &= candidates - 1)
    tried.push_back(std::countr_zero(candidates));
  if (tried.size() < 2)
    return 0;

  // Each lane repeats a sample, with one input taken from the next sample.
  const sim::Batch &before = samples.batch();
  sim::Batch after(graph, Samples::lanes / 2);
  for (const ir::Value input : graph.inputs())
    for (std::size_t lane = 0; lane < after.lanes(); ++lane) {
      const bool is_changed = graph[input].bits == tried[lane % tried.size()];
      after.set(input, lane, before.get(input, is_changed ? lane + 1 : lane));
    }
  after.evaluate();
  InputSet essential = 0;
  for (std::size_t lane = 0; lane < after.lanes(); ++lane)
    if (((after.get(problem.source, lane) ^ before.get(problem.source, lane)) & problem.demanded) !=
            0 &&
        std::ranges::all_of(problem.assumptions,
                            [&](ir::Value holds) { return after.low(holds)[lane] != 0; }))
      essential |= InputSet(1) << tried[lane % tried.size()];
  return essential;
}

/// Whether `slots` more of `values`, each with an operation to join it, can depend on all the
/// `missing` inputs for less than `budget`. `values` is sorted by cost. Says yes when out of steps.
bool can_cover(std::span<const ir::Available> values, const std::vector<InputSet> &supports,
               InputSet missing, unsigned slots, unsigned budget, unsigned &steps_left) {
  if (missing == 0 || steps_left == 0)
    return true;
  --steps_left;
  for (const ir::Available &next : values) {
    if (slots == 0 || next.cost + instruction >= budget)
      break;
    if ((supports[next.value] & missing & -missing) != 0 &&
        can_cover(values, supports, missing & ~supports[next.value], slots - 1,
                  budget - next.cost - instruction, steps_left))
      return true;
  }
  return false;
}

/// The available values that can be trusted, and the parts of the source that can be computed again
/// from those, as when its guard is all that is wrong with an expression.
std::vector<ir::Available> values_at_hand(const ir::Problem &problem, const Samples &samples,
                                          const Costs &costs) {
  const ir::Graph &graph = problem.graph;
  std::vector<ir::Available> values;
  std::vector<std::optional<unsigned>> cost_of(graph.size());
  std::vector<bool> wanted = graph.reachable_from({&problem.source, 1});
  for (const ir::Available &available : problem.available) {
    wanted[available.value] = false;
    if (samples.can_use(available))
      cost_of[values.emplace_back(available).value] = available.cost;
  }
  for (ir::Value value = 0; value < problem.source; ++value) {
    if (!wanted[value] || !costs.allows(graph, value) ||
        !std::ranges::all_of(graph[value].operands(),
                             [&](ir::Value operand) { return cost_of[operand].has_value(); }) ||
        !samples.is_defined(value))
      continue;
    unsigned cost = costs.of(graph, value);
    for (const ir::Value operand : graph[value].operands())
      cost += *cost_of[operand];
    cost_of[value] = cost;
    if (graph.width(value) > 1 && !graph.constant_value(value))
      values.push_back({value, cost});
  }
  return values;
}

} // namespace

std::vector<ir::Available> choose_leaves(const ir::Problem &problem, const Samples &samples,
                                         const Costs &costs, unsigned operations, unsigned budget) {
  const std::vector<InputSet> supports = supports_of(problem.graph);
  std::vector<ir::Available> usable;
  for (const ir::Available &available : values_at_hand(problem, samples, costs))
    if ((supports[available.value] & ~supports[problem.source]) == 0 && available.cost < budget &&
        available.value != problem.source &&
        problem.graph.width(available.value) <= sim::lane_width)
      usable.push_back(available);
  std::ranges::stable_sort(usable, {}, &ir::Available::cost);

  const InputSet essential = essential_inputs(problem, samples, supports[problem.source]);
  std::vector<ir::Available> leaves;
  for (const ir::Available &leaf : usable) {
    unsigned steps_left = most_cover_steps;
    if (leaves.size() < most_leaves &&
        can_cover(usable, supports, essential & ~supports[leaf.value], operations,
                  budget - leaf.cost, steps_left))
      leaves.push_back(leaf);
  }
  return leaves;
}

} // namespace superopt::synth
