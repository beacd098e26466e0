#include <catch2/catch.hpp>
#include <fmt/format.h>

#include "ir/text.h"
#include "ir/undefined.h"
#include "prove/prover.h"
#include "prove/strategy.h"
#include "random_ir.h"

using namespace superopt;
using prove::Status;

namespace {

prove::Verdict verdict_on(prove::Prover &prover, const std::string &text) {
  ir::Problem problem = ir::parse("%x = input i32\n%y = input i32\n" + text).problem;
  const ir::Value claim = refines(problem, *problem.target);
  return prover.prove(problem.graph, problem.assumptions, claim,
                      prove::solver_limit(Effort::normal));
}

} // namespace

TEST_CASE("the prover") {
  cache::Cache cache;
  prove::Prover prover(cache);

  SECTION("refutes a rare failure without the solver") {
    const prove::Verdict verdict =
        verdict_on(prover, "%s = add %x, 3\n%m = mul %s, 77\n%c = eq %m, %y\nassume %c\n"
                           "%r = eq %y, 123456789\nsource %r\ntarget 0");
    REQUIRE(verdict.status == Status::refuted);
    CHECK(std::uint32_t((verdict.counterexample[0] + 3) * 77) == 123456789);
    CHECK(prover.statistics().queries == 0);
  }
  SECTION("proves division facts, which need the integer theory") {
    CHECK(verdict_on(prover, "%a = urem %x, 100\n%b = urem %a, 10\n%c = urem %x, 10\n"
                             "source %b\ntarget %c")
              .status == Status::proved);
  }
  SECTION("does not ask about a chain that the solver would write out") {
    const std::string op = GENERATE("mul", "add", "xor");
    std::string text = "%v0 = or %x, 1\n%v1 = or %y, 1\n";
    for (int step = 2; step <= 50; ++step)
      text += fmt::format("%v{} = {} %v{}, %v{}\n", step, op, step - 1, step - 2);
    const ir::Problem problem = ir::parse("%x = input i32\n%y = input i32\n" + text +
                                          "%c = eq %v50, %x\n%d = eq %v5, %x\nsource %c\ntarget %d")
                                    .problem;
    const prove::Work limit = prove::solver_limit(Effort::max);
    CHECK(prove::plan_attempts(problem.graph, {&problem.source, 1}, limit).empty());
    CHECK_FALSE(prove::plan_attempts(problem.graph, {&*problem.target, 1}, limit).empty());
  }
  SECTION("knows a remainder from its quotient at once") {
    for (const std::string parts :
         {"%r = urem 0x4000, %y\n%q = udiv 0x4000, %y\n",
          "%r = srem 0x4000, %y\n%q = sdiv 0x4000, %y\n", "%r = srem %x, %y\n%q = sdiv %x, %y\n"}) {
      const std::string dividend = parts.find("%x") == std::string::npos ? "0x4000" : "%x";
      const prove::Verdict verdict =
          verdict_on(prover, parts + "%p = mul %y, %q\n%t = sub " + dividend +
                                 ", %p\navailable %q\navailable %x\navailable %y\n"
                                 "source %r\ntarget %t");
      CHECK(verdict.status == Status::proved);
      CHECK(verdict.work < prove::solver_limit(Effort::low));
    }
  }
  SECTION("refuses an equal target that is undefined, unless the program has computed it") {
    const std::string text = "%s = shl %x, %y\n%z = and %s, 0\nsource 0:i32\ntarget %z\n";
    CHECK(verdict_on(prover, text).status == Status::refuted);
    CHECK(verdict_on(prover, text + "available %s").status == Status::proved);
    CHECK(verdict_on(prover, text + "%big = ult 31, %y\navailable %s unless %big").status ==
          Status::refuted);
  }
  SECTION("compares only the demanded bits") {
    const std::string text = "%r = or %x, 256\nsource %r\ntarget %x\n";
    CHECK(verdict_on(prover, text + "demanded 0xff").status == Status::proved);
    CHECK(verdict_on(prover, text + "demanded 0x1ff").status == Status::refuted);
  }
  SECTION("asks once for claims that differ only in what they do not need") {
    const std::string rest = "%o = or %v, %y\n%r = ule %v, %o\nsource %r\ntarget 1";
    const prove::Verdict first = verdict_on(prover, "%v = mul %x, %x\n" + rest);
    CHECK(verdict_on(prover, "%v = ctz %x\n%c = ne %x, 0\nassume %c\n" + rest).status ==
          Status::proved);
    CHECK(verdict_on(prover, "%v = mul %x, %x\n" + rest).work == first.work);
    CHECK(prover.statistics().queries <= 2);
  }
}

TEST_CASE("the prover's verdicts agree with trying every input") {
  cache::Cache cache;
  prove::Prover prover(cache);
  Random random(4);
  std::array<unsigned, 3> seen{};
  for (unsigned round = 0; round < 150; ++round) {
    ir::Graph graph;
    const ir::Value root = test::add_random_operations(graph, 8, 5, random);
    const ir::Value claim = graph.with_constant(ir::Op::ne, root, random.next());
    const ir::Value assumption = graph.make(ir::Op::ule, graph.inputs()[0], graph.inputs()[1]);
    sim::Batch batch(graph, 1 << 16);
    for (std::size_t lane = 0; lane < batch.lanes(); ++lane)
      batch.assign(lane, {lane >> 8, lane & 255});
    batch.evaluate();
    bool holds = true;
    for (std::size_t lane = 0; lane < batch.lanes(); ++lane)
      holds &= batch.low(assumption)[lane] == 0 || batch.low(claim)[lane] == 1;
    const Status status = prover.prove(graph, {&assumption, 1}, claim, 250'000).status;
    CHECK(status != (holds ? Status::refuted : Status::proved));
    ++seen[std::size_t(status)];
  }
  CHECK(seen[std::size_t(Status::proved)] > 20);
  CHECK(seen[std::size_t(Status::refuted)] > 20);
}

TEST_CASE("a product with a constant overflows exactly where the general check says") {
  for (unsigned factor = 0; factor < 256; ++factor) {
    ir::Graph graph;
    const ir::Value x = graph.input(8);
    const ir::Value quick =
        signed_overflow_when(graph, graph.with_constant(ir::Op::mul, x, factor));
    const ir::Value general = graph.with_constant(ir::Op::smulo, x, factor);
    unsigned wrong = 0;
    for (unsigned value = 0; value < 256; ++value) {
      const std::vector<ir::Bits> values = sim::evaluate(graph, {value});
      wrong += values[quick] != values[general] ? 1 : 0;
    }
    CHECK(wrong == 0);
  }
}
