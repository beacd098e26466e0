#include "prove/strategy.h"

#include <algorithm>

namespace superopt::prove {
namespace {

using ir::Op;

// CVC5's units differ in what they cost: these are rough measurements.
constexpr Work work_per_query = 1000;
constexpr Work work_per_setup_unit = 2;
constexpr Work work_per_search_unit = 10;
constexpr Work work_per_integer_unit = 10;

struct Profile {
  std::uint64_t circuit_units = 0;
  bool has_hard_arithmetic = false;
  /// Bits that the integer translation would have to take apart one by one.
  unsigned loose_bits = 0;
};

Profile profile_of(const ir::Graph &graph, std::span<const ir::Value> conditions) {
  Profile profile;
  const std::vector<bool> used = graph.reachable_from(conditions);
  for (ir::Value value = 0; value < graph.size(); ++value) {
    const ir::Node &node = graph[value];
    if (!used[value] || arity(node.op) == 0)
      continue;
    const std::uint64_t width = std::max<unsigned>(node.width, graph.width(node.operand[0]));
    const std::optional<ir::Bits> constant =
        arity(node.op) == 2 ? graph.constant_value(node.operand[1]) : std::nullopt;
    const bool by_power_of_two = constant && (*constant & (*constant - 1)) == 0;
    std::uint64_t units_per_bit = 12;
    if (is_division(node.op) && !by_power_of_two) {
      units_per_bit = 50 * width;
      profile.has_hard_arithmetic = true;
    } else if (is_multiplication(node.op) && !by_power_of_two) {
      units_per_bit = (node.op == Op::mul ? 8 : 24) * width / (constant ? 4 : 1);
      profile.has_hard_arithmetic = true;
    } else if ((info(node.op).shape == ir::Shape::shift && !constant) ||
               (node.op >= Op::popcount && node.op <= Op::ctz)) {
      units_per_bit = 60;
      profile.loose_bits += 2 * width;
    } else if (node.op >= Op::bit_and && node.op <= Op::bit_xor && !constant && width > 1) {
      profile.loose_bits += width;
    }
    profile.circuit_units += units_per_bit * width;
  }
  return profile;
}

} // namespace

std::vector<Attempt> plan_attempts(const ir::Graph &graph, std::span<const ir::Value> conditions,
                                   Work limit) {
  constexpr unsigned most_loose_bits = 32;
  const Profile profile = profile_of(graph, conditions);
  std::vector<Attempt> attempts;
  if (profile.has_hard_arithmetic && profile.loose_bits <= most_loose_bits) {
    const Work share = limit / 3;
    attempts.push_back({smt::Theory::integers, share / work_per_integer_unit, 0});
    limit -= share;
  }
  const Work setup = profile.circuit_units * work_per_setup_unit;
  if (setup < limit)
    attempts.push_back({smt::Theory::bits,
                        profile.circuit_units + (limit - setup) / work_per_search_unit,
                        profile.circuit_units});
  return attempts;
}

Work work_of(const Attempt &attempt, std::uint64_t units) {
  if (attempt.theory == smt::Theory::integers)
    return work_per_query + units * work_per_integer_unit;
  const std::uint64_t setup = std::min(units, attempt.setup_units);
  return work_per_query + setup * work_per_setup_unit + (units - setup) * work_per_search_unit;
}

} // namespace superopt::prove
