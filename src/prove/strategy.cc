#include "prove/strategy.h"

#include <algorithm>

#include "prove/expansion.h"

namespace superopt::prove {
namespace {

using ir::Op;

// CVC5 counts all steps alike. These are rough measurements of what they take.
constexpr Work work_per_query = 1000;
constexpr Work work_per_circuit_step = 2;
constexpr Work work_per_integer_step = 6;

/// A step of the search costs more in a larger circuit.
Work work_per_search_step(std::uint64_t circuit_steps) {
  constexpr std::uint64_t small_circuit = 16'000;
  return 16 + (std::max(circuit_steps, small_circuit) - small_circuit) / 200;
}

struct Profile {
  std::uint64_t circuit_steps = 0;
  bool has_sums = false;
  bool has_products = false;
  /// Bits that the integer translation would have to take apart one by one.
  unsigned loose_bits = 0;

  void add(Op op, unsigned width, std::optional<ir::Bits> constant) {
    const bool is_shift = constant && (*constant & (*constant - 1)) == 0;
    unsigned steps_per_bit = 0;
    if ((is_division(op) || is_multiplication(op)) && !is_shift) {
      has_products = true;
      steps_per_bit =
          width * (is_division(op) ? 50 : (op == Op::mul ? 8 : 24) / (constant ? 4 : 1));
    } else if ((info(op).shape == ir::Shape::shift && !constant) ||
               (op >= Op::popcount && op <= Op::ctz)) {
      loose_bits += 2 * width;
      steps_per_bit = 60;
    } else if (op == Op::add || op == Op::sub || op == Op::neg || op == Op::abs ||
               is_overflow_check(op) || is_division(op)) {
      has_sums = true;
      steps_per_bit = 12;
    } else if (op >= Op::bit_and && op <= Op::bit_xor && !constant && width > 1) {
      loose_bits += width;
      steps_per_bit = 3;
    } else if (is_comparison(op) || is_min_or_max(op) || op == Op::select) {
      steps_per_bit = 6;
    }
    circuit_steps += std::uint64_t(steps_per_bit) * width;
  }
};

Profile profile_of(const ir::Graph &graph, std::span<const ir::Value> conditions) {
  Profile profile;
  const std::vector<bool> used = graph.reachable_from(conditions);
  for (ir::Value value = 0; value < graph.size(); ++value) {
    const ir::Node &node = graph[value];
    if (used[value] && arity(node.op) != 0)
      profile.add(node.op, std::max<unsigned>(node.width, graph.width(node.operand[0])),
                  arity(node.op) == 2 ? graph.constant_value(node.operand[1]) : std::nullopt);
  }
  return profile;
}

} // namespace

std::uint64_t Attempt::step_limit() const {
  if (theory == smt::Theory::integers)
    return limit / work_per_integer_step;
  return circuit_steps +
         (limit - circuit_steps * work_per_circuit_step) / work_per_search_step(circuit_steps);
}

Work Attempt::work_of(std::uint64_t steps) const {
  const std::uint64_t building = std::min(steps, circuit_steps);
  return work_per_query + building * work_per_circuit_step +
         (steps - building) * (theory == smt::Theory::bits ? work_per_search_step(circuit_steps)
                                                           : work_per_integer_step);
}

std::vector<Attempt> plan_attempts(const ir::Graph &graph, std::span<const ir::Value> conditions,
                                   Work limit) {
  constexpr unsigned most_loose_bits = 32;
  constexpr Work quick_limit = 40'000;
  if (expands_too_far(graph, conditions))
    return {};
  const Profile profile = profile_of(graph, conditions);
  std::vector<Attempt> attempts;
  // Where it applies, the integer theory takes milliseconds for what the circuit takes seconds.
  const bool integers_first = profile.loose_bits == 0 && (profile.has_sums || profile.has_products);
  if (integers_first)
    limit -= attempts.emplace_back(Attempt{smt::Theory::integers, std::min(quick_limit, limit / 2)})
                 .limit;
  const bool has_room_for_circuit = profile.circuit_steps * work_per_circuit_step < limit / 2;
  Work for_integers = 0;
  if ((profile.has_products || integers_first) && profile.loose_bits <= most_loose_bits)
    for_integers = has_room_for_circuit ? limit / 3 : limit;
  if (integers_first && for_integers < 2 * quick_limit)
    for_integers = 0;
  if (has_room_for_circuit)
    attempts.push_back({smt::Theory::bits, limit - for_integers, profile.circuit_steps});
  if (for_integers != 0)
    attempts.push_back({smt::Theory::integers, for_integers});
  return attempts;
}

} // namespace superopt::prove
