#include "sim/explorer.h"

#include <algorithm>

namespace superopt::sim {

using ir::Bits;
using ir::Op;
using ir::Value;

Explorer::Explorer(const ir::Graph &graph, std::span<const Value> conditions,
                   std::span<const Value> observed, std::uint64_t seed)
    : graph_(graph), conditions_(conditions.begin(), conditions.end()), batch_(graph, lanes),
      random_(seed) {
  std::vector<Value> roots = conditions_;
  roots.insert(roots.end(), observed.begin(), observed.end());
  const std::vector<bool> used = graph.reachable_from(roots);
  for (Value value = 0; value < graph.size(); ++value) {
    const ir::Node &node = graph[value];
    if (!used[value])
      continue;
    if (node.op == Op::input)
      inputs_.push_back(value);
    else if (node.op != Op::constant)
      operations_.push_back(value);
    else if (node.width > 1)
      constants_.push_back(Bits(ir::as_signed(node.bits, node.width)));
    if (is_comparison(node.op) || is_min_or_max(node.op))
      decisions_.push_back(value);
  }
}

Bits Explorer::random_bits(unsigned width) {
  Bits bits = random_.next();
  if (width > lane_width)
    bits |= Bits(random_.next()) << lane_width;
  return bits & ir::all_ones(width);
}

Bits Explorer::interesting(unsigned width) {
  const std::uint64_t dice = random_.next();
  const Bits nudge = Bits(ir::SignedBits((dice >> 8) % 3) - 1);
  const unsigned position = (dice >> 16 & 0xffff) * width >> 16;
  Bits bits = 0;
  switch (dice & 15) {
  case 0: bits = nudge; break;
  case 1: bits = ir::sign_bit(width) + nudge; break;
  case 2: bits = (Bits(1) << position) + nudge; break;
  case 3: bits = -(Bits(1) << position) + nudge; break;
  case 4: bits = dice >> 32 & 15; break;
  case 5:
  case 6: bits = random_bits(width) >> position; break;
  case 7: bits = ~(random_bits(width) >> position); break;
  case 8: bits = random_bits(width) << position; break;
  case 9:
  case 10:
  case 11:
    if (!constants_.empty()) {
      bits = constants_[random_.below(constants_.size())];
      bits = ((dice >> 40 & 3) == 0 ? -bits : bits) + nudge;
      break;
    }
    [[fallthrough]];
  default: bits = random_bits(width);
  }
  return bits & ir::all_ones(width);
}

void Explorer::fill() {
  for (std::size_t index = 0; index < inputs_.size(); ++index) {
    const Value input = inputs_[index];
    const unsigned width = graph_.width(input);
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      Bits bits = 0;
      // Uniform lanes tell functions apart best. Close inputs find the edges of relations.
      if (lane % 4 == 0)
        bits = random_bits(width);
      else if (index > 0 && lane % 8 == 1)
        bits = batch_.get(inputs_[random_.below(index)], lane) + random_.below(3) - 1;
      else
        bits = interesting(width);
      batch_.set(input, lane, bits & ir::all_ones(width));
    }
  }
}

/// Moves one comparison's operands to within one of each other.
void Explorer::steer(std::size_t lane) {
  const ir::Node &node = graph_[decisions_[random_.below(decisions_.size())]];
  unsigned side = random_.below(2);
  if (graph_[node.operand[side]].op == Op::constant)
    side ^= 1;
  const unsigned dice = random_.below(4);
  const Bits wanted = batch_.get(node.operand[side ^ 1], lane) + (dice == 3 ? 1 : dice) - 1;
  const Bits all = ir::all_ones(graph_.width(node.operand[side]));
  repair(lane, {node.operand[side], {wanted & all, all}});
}

void Explorer::evaluate() {
  batch_.evaluate(operations_);
  work_ += operations_.size() + 16;
}

Explorer::LaneSet Explorer::satisfied() const {
  LaneSet holding = ~LaneSet(0);
  for (const Value condition : conditions_) {
    const Lane *bits = batch_.low(condition);
    LaneSet set = 0;
    for (std::size_t lane = 0; lane < lanes; ++lane)
      set |= bits[lane] << lane;
    holding &= set;
  }
  return holding;
}

Explorer::LaneSet Explorer::explore(unsigned rounds, unsigned enough) {
  fill();
  evaluate();
  if (!decisions_.empty()) {
    for (std::size_t lane = 0; lane < lanes; ++lane)
      if (lane % 4 >= 2)
        steer(lane);
    evaluate();
  }
  LaneSet done = satisfied();
  for (; rounds > 0 && unsigned(std::popcount(done)) < enough; --rounds) {
    for (LaneSet rest = ~done; rest != 0; rest &= rest - 1) {
      const unsigned lane = std::countr_zero(rest);
      std::size_t failing = random_.below(conditions_.size());
      while (batch_.low(conditions_[failing])[lane] != 0)
        failing = failing + 1 == conditions_.size() ? 0 : failing + 1;
      repair(lane, {conditions_[failing], {1, 1}});
    }
    evaluate();
    done = satisfied();
  }
  return done;
}

std::optional<Assignment> satisfy(const ir::Graph &graph, std::span<const Value> conditions,
                                  unsigned attempts, std::uint64_t &work) {
  constexpr unsigned rounds = 8;
  Explorer explorer(graph, conditions, {}, work);
  std::optional<Assignment> found;
  for (; attempts > 0 && !found; --attempts)
    if (const Explorer::LaneSet lanes = explorer.explore(rounds, 1))
      found = explorer.batch().assignment(std::countr_zero(lanes));
  work += explorer.work();
  return found;
}

} // namespace superopt::sim
