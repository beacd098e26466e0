// The scalar evaluator, the vector evaluator, the solver and GCC agree on every operation.
#include <catch2/catch.hpp>

#include "random_ir.h"
#include "sim/batch.h"
#include "smt/solver.h"

using namespace superopt;
using ir::Bits;
using ir::Op;

namespace {

/// The operation on inputs of `width` bits. A cast goes to a width that is not a power of two.
std::optional<ir::Value> apply_to(ir::Graph &graph, Op op, ir::Value a, ir::Value b) {
  const unsigned width = graph.width(a);
  if (arity(op) == 0 || (op == Op::bswap && width % 8 != 0) || (op == Op::trunc && width == 1) ||
      ((op == Op::zext || op == Op::sext) && width + 3 > ir::max_width))
    return std::nullopt;
  if (info(op).shape == ir::Shape::cast)
    return graph.cast(op, a, op == Op::trunc ? width - 1 : width + 3);
  if (op == Op::select)
    return graph.make(op, graph.make(Op::slt, a, b), a, b);
  return graph.make(op, a, arity(op) == 2 ? b : 0);
}

template <class Visitor> void for_each_operation(unsigned width, const Visitor &visit) {
  for (std::size_t op = 0; op < ir::op_count; ++op) {
    ir::Graph graph;
    const ir::Value a = graph.input(width);
    if (const auto result = apply_to(graph, Op(op), a, graph.input(width))) {
      INFO(ir::op_infos[op].name << " on " << width << " bits");
      visit(Op(op), graph, *result);
    }
  }
}

/// What the compiler of this test makes of an operation, where C++ or a builtin defines it.
template <class U, class S> std::optional<Bits> native(Op op, U a, U b) {
  constexpr unsigned width = sizeof(U) * 8;
  using Promoted = std::common_type_t<U, unsigned>;
  const S x = S(a);
  const S y = S(b);
  const bool cannot_divide = b == 0 || ((op == Op::sdiv || op == Op::srem) && y == -1);
  if ((is_division(op) && cannot_divide) || (info(op).shape == ir::Shape::shift && b >= width) ||
      ((op == Op::umulh || op == Op::smulh) && width > 64))
    return std::nullopt;
  U unsigned_result = 0;
  S signed_result = 0;
  switch (op) {
  case Op::bit_not: return U(~a);
  case Op::neg: return U(-Promoted(a));
  case Op::abs: return x < 0 ? U(-Promoted(a)) : a;
  case Op::popcount: return std::popcount(a);
  case Op::clz: return std::countl_zero(a);
  case Op::ctz: return std::countr_zero(a);
  case Op::bswap: {
    auto bytes = std::bit_cast<std::array<char, sizeof(U)>>(a);
    std::ranges::reverse(bytes);
    return std::bit_cast<U>(bytes);
  }
  case Op::zext: return a;
  case Op::sext: return Bits(x) & ir::all_ones(width + 3);
  case Op::trunc: return a & ir::all_ones(width - 1);
  case Op::add: return U(a + b);
  case Op::sub: return U(a - b);
  case Op::mul: return U(Promoted(a) * b);
  case Op::umulh: return U(Bits(a) * b >> width % 128);
  case Op::smulh: return U(ir::SignedBits(x) * y >> width % 128);
  case Op::udiv: return U(a / b);
  case Op::sdiv: return U(x / y);
  case Op::urem: return U(a % b);
  case Op::srem: return U(x % y);
  case Op::bit_and: return U(a & b);
  case Op::bit_or: return U(a | b);
  case Op::bit_xor: return U(a ^ b);
  case Op::umin: return std::min(a, b);
  case Op::umax: return std::max(a, b);
  case Op::select:
  case Op::smin: return U(std::min(x, y));
  case Op::smax: return U(std::max(x, y));
  case Op::shl: return U(Promoted(a) << b);
  case Op::lshr: return U(a >> b);
  case Op::ashr: return U(x >> b);
  case Op::rotl: return std::rotl(a, int(b));
  case Op::rotr: return std::rotr(a, int(b));
  case Op::eq: return a == b;
  case Op::ne: return a != b;
  case Op::ult: return a < b;
  case Op::ule: return a <= b;
  case Op::slt: return x < y;
  case Op::sle: return x <= y;
  case Op::uaddo: return __builtin_add_overflow(a, b, &unsigned_result);
  case Op::saddo: return __builtin_add_overflow(x, y, &signed_result);
  case Op::ssubo: return __builtin_sub_overflow(x, y, &signed_result);
  case Op::umulo: return __builtin_mul_overflow(a, b, &unsigned_result);
  case Op::smulo: return __builtin_mul_overflow(x, y, &signed_result);
  default: return std::nullopt;
  }
}

/// The number of operand pairs on which the vector evaluator differs from `expected`.
template <class Expected>
std::size_t mismatches(const ir::Graph &graph, ir::Value result, const std::vector<Bits> &operands,
                       const Expected &expected) {
  const std::size_t count = operands.size();
  sim::Batch batch(graph, count * count);
  for (std::size_t lane = 0; lane < count * count; ++lane) {
    batch.set(graph.inputs()[0], lane, operands[lane / count]);
    batch.set(graph.inputs()[1], lane, operands[lane % count]);
  }
  batch.evaluate();
  std::size_t wrong = 0;
  for (std::size_t lane = 0; lane < count * count; ++lane) {
    const std::optional<Bits> value = expected(operands[lane / count], operands[lane % count]);
    wrong += value && *value != batch.get(result, lane) ? 1 : 0;
  }
  return wrong;
}

template <class U, class S> void check_against_compiler() {
  const std::vector<Bits> operands = test::operands_of(sizeof(U) * 8, 8);
  for_each_operation(sizeof(U) * 8, [&](Op op, const ir::Graph &graph, ir::Value result) {
    CHECK(mismatches(graph, result, operands,
                     [&](Bits a, Bits b) { return native<U, S>(op, U(a), U(b)); }) == 0);
  });
}

} // namespace

TEST_CASE("the evaluator agrees with GCC, on all bytes and on the edges of wider types") {
  check_against_compiler<std::uint8_t, std::int8_t>();
  check_against_compiler<std::uint16_t, std::int16_t>();
  check_against_compiler<std::uint32_t, std::int32_t>();
  check_against_compiler<std::uint64_t, std::int64_t>();
  check_against_compiler<Bits, ir::SignedBits>();
}

TEST_CASE("the vector and the scalar evaluator agree at every width") {
  for (unsigned width = 1; width <= ir::max_width; ++width) {
    const std::vector<Bits> operands = test::operands_of(width, 5);
    for_each_operation(width, [&](Op, const ir::Graph &graph, ir::Value result) {
      CHECK(mismatches(graph, result, operands, [&](Bits a, Bits b) {
              return sim::evaluate(graph, {a, b})[result];
            }) == 0);
    });
  }
}

TEST_CASE("the solver agrees with the evaluator, on all small values and on the edges of large") {
  for (const unsigned width : {1, 2, 3, 4, 8, 13, 32, 64, 65, 128}) {
    const std::vector<Bits> operands = test::operands_of(width, 4);
    for_each_operation(width, [&](Op op, const ir::Graph &graph, ir::Value result) {
      ir::Graph table;
      ir::Value differs = table.truth(false);
      for (const Bits a : operands)
        for (const Bits b : arity(op) == 1 ? std::vector<Bits>{0} : operands) {
          const ir::Value first = table.constant(width, a);
          const ir::Value applied = *apply_to(table, op, first, table.constant(width, b));
          const Bits expected = sim::evaluate(graph, {a, b})[result];
          differs = table.either(differs, table.with_constant(Op::ne, applied, expected));
        }
      CHECK(smt::check(table, {&differs, 1}, smt::Theory::bits, 10'000'000).answer ==
            smt::Answer::impossible);
    });
  }
}

TEST_CASE("both theories find the value that the evaluator gives a random expression") {
  Random random(1);
  for (unsigned round = 0; round < 20; ++round) {
    ir::Graph graph;
    const ir::Value root = test::add_random_operations(graph, 8, 4, random);
    const sim::Assignment inputs{random.below(256), random.below(256)};
    const std::vector<ir::Value> conditions{
        graph.with_constant(Op::eq, graph.inputs()[0], inputs[0]),
        graph.with_constant(Op::eq, graph.inputs()[1], inputs[1]),
        graph.with_constant(Op::ne, root, sim::evaluate(graph, inputs)[root])};
    for (const smt::Theory theory : {smt::Theory::bits, smt::Theory::integers})
      CHECK(smt::check(graph, conditions, theory, 1'000'000).answer == smt::Answer::impossible);
  }
}

TEST_CASE("the solver's steps do not depend on what it was asked before") {
  const auto steps_for = [](std::uint64_t seed, smt::Theory theory) {
    Random random(seed);
    ir::Graph graph;
    const ir::Value root = test::add_random_operations(graph, 8, 6, random);
    const ir::Value condition = graph.with_constant(Op::eq, root, 77);
    return smt::check(graph, {&condition, 1}, theory, 5000).steps;
  };
  for (const smt::Theory theory : {smt::Theory::bits, smt::Theory::integers}) {
    std::vector<std::uint64_t> forwards;
    for (std::uint64_t seed = 0; seed < 8; ++seed)
      forwards.push_back(steps_for(seed, theory));
    for (std::uint64_t seed = 8; seed-- > 0;)
      CHECK(steps_for(seed, theory) == forwards[seed]);
  }
}
