#include <catch2/catch.hpp>
#include <fmt/format.h>

#include "ir/undefined.h"
#include "report/view/export.h"
#include "sim/batch.h"
#include "support/files.h"
#include "support/random.h"
#include "support/temporary_folder.h"

using namespace superopt;
using namespace superopt::ir;

namespace {

/// `op` on inputs of `width` bits, where it is defined. Nothing if there is no such operation.
std::optional<Problem> one_operation(Op op, unsigned width) {
  Problem problem;
  Graph &graph = problem.graph;
  const Value a = graph.input(width);
  const Value b = graph.input(width);
  const Value condition = graph.input(1);
  if ((op == Op::bswap && width % 8 != 0) || (op == Op::trunc && width == 1) ||
      ((op == Op::zext || op == Op::sext) && width == max_width) ||
      ((op == Op::umulh || op == Op::smulh) && width > 64))
    return std::nullopt;
  switch (info(op).shape) {
  case Shape::leaf: return std::nullopt;
  case Shape::unary: problem.source = graph.make(op, a); break;
  case Shape::cast:
    problem.source = graph.cast(op, a, op == Op::trunc ? width / 2 : std::min(128U, width * 2));
    break;
  case Shape::select: problem.source = graph.make(op, condition, a, b); break;
  default: problem.source = graph.make(op, a, b);
  }
  problem.assumptions = {graph.negation(undefined_when(graph, problem.source))};
  return problem;
}

Bits edge_or_random(Random &random, unsigned width) {
  const std::array<Bits, 6> choices = {
      Bits(random.below(width)), all_ones(width), sign_bit(width),
      sign_bit(width) - 1,       random.next(),   Bits(random.next()) << 64 | random.next()};
  return choices[random.below(choices.size())] & all_ones(width);
}

std::string c_number(Bits bits) {
  return fmt::format("N({:#x}, {:#x})", std::uint64_t(bits >> 64), std::uint64_t(bits));
}

} // namespace

TEST_CASE("exported C computes what the evaluator does, without undefined behaviour") {
  Random random(1);
  std::string functions;
  std::string checks;
  for (std::size_t op = 0; op < op_count; ++op)
    for (const unsigned width : {1, 8, 16, 24, 32, 64, 100, 128}) {
      const std::optional<Problem> problem = one_operation(Op(op), width);
      if (!problem)
        continue;
      const std::string name = fmt::format("{}_{}", info(Op(op)).name, width);
      functions += report::c_function(*problem, problem->source, name);
      std::string rows;
      for (int round = 0; round < 24; ++round) {
        const sim::Assignment inputs = {edge_or_random(random, width),
                                        edge_or_random(random, width), random.below(2)};
        const std::vector<Bits> values = sim::evaluate(problem->graph, inputs);
        if (values[problem->assumptions[0]] != 0)
          rows += fmt::format("{{{}, {}, {}, {}}},", c_number(inputs[0]), c_number(inputs[1]),
                              inputs[2], c_number(values[problem->source]));
      }
      checks += fmt::format("CHECK({}, {})\n", name, rows);
    }

  const TemporaryFolder folder;
  write_file(folder.path() / "all.c", std::string(report::c_prelude) + functions + R"(
#include <assert.h>
#define N(high, low) ((uint128_t)high << 64 | low)
#define CHECK(f, ...) { static const uint128_t rows[][4] = {__VA_ARGS__}; \
  for (unsigned i = 0; i < sizeof rows / sizeof *rows; i++) \
    assert(f(rows[i][0], rows[i][1], rows[i][2]) == rows[i][3]); }
int main(void) {
)" + checks + "}\n");
  const std::string command = fmt::format(
      "cd '{}' && gcc -w -fsanitize=undefined -fno-sanitize-recover=all all.c && ./a.out",
      folder.path().string());
  CHECK(std::system(command.c_str()) == 0);
}

TEST_CASE("a draft rule captures what it reuses, and states widths, signs and assumptions") {
  const ParsedProblem parsed =
      parse("%x = input i32\n%y = input i32\n"
            "%sum = add %x, %y\n%half = lshr %sum, 3\n%r = or %half, %sum\n"
            "%small = ult %x, 8\n%new = smin %x, 5\n"
            "assume %small\nsource %r\ntarget %new\n");
  using Catch::Contains;
  CHECK_THAT(report::match_pd_rule(parsed.problem),
             Contains("(bit_ior:c (rshift (plus:c@2 @0 @1) INTEGER_CST@3) @2)") &&
                 Contains("&& TYPE_UNSIGNED (TREE_TYPE (@2))") &&
                 Contains("&& wi::to_wide (@3) == 3") && Contains("Add a check that: @0 <u 8") &&
                 Contains("!TYPE_UNSIGNED (TREE_TYPE (@0))") &&
                 Contains("(min @0 { build_int_cst (type, 5); })"));
}

TEST_CASE("an exported rewrite keeps only what its proof needs") {
  const Problem whole = parse("%x = input i32\n%y = input i32\n%z = input i32\n%sum = add %x, %y\n"
                              "%low = and %sum, 255\n%small = ult %sum, 200\n%other = ult %z, %x\n"
                              "assume %other\nassume %small\nsource %low\ntarget %sum\n")
                            .problem;
  const Problem needed = parse("%v = input i32\n%low = and %v, 255\n%small = ult %v, 200\n"
                               "assume %small\nsource %low\ntarget %v\n")
                             .problem;
  CHECK(print(report::minimized(whole)) == print(canonical(needed)));
}
