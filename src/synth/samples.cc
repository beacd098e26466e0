#include "synth/samples.h"

#include <algorithm>

#include "ir/undefined.h"
#include "sim/explorer.h"

namespace superopt::synth {

Samples::Samples(const ir::Problem &problem, bool thorough)
    : problem_(problem), batch_(problem.graph, lanes) {
  explore(problem.graph, problem.assumptions, thorough ? lanes / 2 : lanes / 8);
  if (!any())
    return;

  // A test for equality is nearly always false, and the search must see both sides.
  const ir::Bits common = commonest_source();
  std::size_t others = 0;
  for (std::size_t lane = 0; lane < found_; ++lane)
    others += source(lane) != common ? 1 : 0;
  if (others < (thorough ? lanes / 8 : 1)) {
    ir::Graph graph = problem.graph;
    std::vector<ir::Value> conditions = problem.assumptions;
    const ir::Value demanded =
        graph.with_constant(ir::Op::bit_and, problem.source, problem.demanded);
    conditions.push_back(graph.with_constant(ir::Op::ne, demanded, common));
    explore(graph, conditions, thorough ? found_ + lanes / 4 : found_ + 1);
  }
  if (thorough && found_ < lanes * 3 / 4 && found_ > lanes / 8)
    explore(problem.graph, problem.assumptions, found_ + 1);
}

void Samples::explore(const ir::Graph &graph, std::span<const ir::Value> conditions,
                      std::size_t wanted) {
  constexpr unsigned most_batches = 3;
  constexpr unsigned rounds = 8;
  // Available values may have inputs of their own, which must vary too.
  std::vector<ir::Value> observed = graph.inputs();
  observed.push_back(problem_.source);
  sim::Explorer explorer(graph, conditions, observed, found_);
  wanted = std::min(wanted, lanes);
  for (unsigned batch = 0; batch < most_batches && found_ < wanted; ++batch) {
    const auto enough = unsigned(std::min(wanted - found_, sim::Explorer::lanes * 3 / 4));
    for (auto valid = explorer.explore(rounds, enough); valid != 0 && found_ < lanes;
         valid &= valid - 1, ++found_)
      for (const ir::Value input : graph.inputs())
        batch_.set(input, found_, explorer.batch().get(input, std::countr_zero(valid)));
    if (found_ + sim::Explorer::lanes / 4 >= wanted && found_ >= wanted * 3 / 4 && wanted > 32)
      break;
  }
  evaluations_ += explorer.work() + 2 * std::uint64_t(graph.size());
  if (!any())
    return;
  for (const ir::Value input : graph.inputs())
    for (std::size_t lane = found_; lane < lanes; ++lane)
      batch_.set(input, lane, batch_.get(input, lane - found_));
  batch_.evaluate();
}

std::size_t Samples::add(const sim::Assignment &inputs) {
  const std::size_t lane = lanes - 1 - added_++ % lanes;
  batch_.assign(lane, inputs);
  batch_.evaluate();
  evaluations_ += 2 * std::uint64_t(problem_.graph.size());
  return lane;
}

ir::Bits Samples::source(std::size_t lane) const {
  return batch_.get(problem_.source, lane) & problem_.demanded;
}

/// Exact if a value fills more than half the lanes, which is when it matters.
ir::Bits Samples::commonest_source() const {
  ir::Bits leader = 0;
  std::size_t lead = 0;
  for (std::size_t lane = 0; lane < found_; ++lane) {
    if (lead == 0)
      leader = source(lane);
    lead = source(lane) == leader ? lead + 1 : lead - 1;
  }
  return leader;
}

std::vector<std::size_t> Samples::varied_lanes() const {
  const ir::Bits common = commonest_source();
  std::array<std::vector<std::size_t>, 2> kinds;
  for (std::size_t lane = 0; lane < found_; ++lane)
    kinds[source(lane) == common ? 1 : 0].push_back(lane);
  std::vector<std::size_t> order;
  for (std::size_t index = 0; order.size() < found_; ++index)
    for (const std::vector<std::size_t> &kind : kinds)
      if (index < kind.size())
        order.push_back(kind[index]);
  return order;
}

bool Samples::source_equals(ir::Value value) const {
  if (problem_.graph.width(value) != problem_.graph.width(problem_.source))
    return false;
  for (std::size_t lane = 0; lane < lanes; ++lane)
    if ((batch_.get(value, lane) & problem_.demanded) != source(lane))
      return false;
  return true;
}

bool Samples::source_is_constant() const {
  for (std::size_t lane = 1; lane < lanes; ++lane)
    if (source(lane) != source(0))
      return false;
  return true;
}

bool Samples::is_defined(ir::Value value) const {
  // The operation alone, on inputs that stand for its operands.
  ir::Graph single;
  ir::Copier copier(problem_.graph, single);
  std::vector<ir::Value> operands;
  for (const ir::Value operand : problem_.graph[value].operands())
    if (!problem_.graph.constant_value(operand) && !copier.has_copied(operand))
      copier.map(operands.emplace_back(operand), single.input(problem_.graph.width(operand)));
  const ir::Value undefined = undefined_when(single, copier.copy(value));
  if (single.is(undefined, 0))
    return true;
  sim::Batch batch(single, lanes);
  for (std::size_t index = 0; index < operands.size(); ++index)
    for (std::size_t lane = 0; lane < lanes; ++lane)
      batch.set(single.inputs()[index], lane, batch_.get(operands[index], lane));
  batch.evaluate();
  return std::count(batch.low(undefined), batch.low(undefined) + lanes, 0) == lanes;
}

bool Samples::can_use(const ir::Available &available) const {
  if (!available.unless)
    return true;
  const sim::Lane *untrusted = batch_.low(*available.unless);
  return std::count(untrusted, untrusted + lanes, 0) == lanes;
}

} // namespace superopt::synth
