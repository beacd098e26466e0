#include <catch2/catch.hpp>

#include "ir/text.h"
#include "random_ir.h"
#include "synth/fit.h"
#include "synth/synthesizer.h"

using namespace superopt;
using ir::Op;

namespace {

ir::Problem problem_of(const std::string &text) {
  return ir::parse("%x = input i32\n%y = input i32\navailable %x\navailable %y\n" + text).problem;
}

/// A store that answers its first question with one entry.
struct Liar : cache::Store {
  explicit Liar(std::string entry) : entry(std::move(entry)) {}
  std::optional<std::string> get(const std::string & /*key*/) override {
    return asked++ == 0 ? std::optional(entry) : std::nullopt;
  }
  void put(const std::string & /*key*/, const std::string & /*value*/) override {}
  void flush() override {}
  [[nodiscard]] std::string failure() const override { return {}; }
  std::string entry;
  unsigned asked = 0;
};

struct Fixture {
  explicit Fixture(cache::Cache store = cache::Cache()) : cache(std::move(store)) {}

  std::string improve(const std::string &text, unsigned budget = 40) {
    ir::Problem problem = problem_of(text);
    last = synthesizer.improve(problem, costs, budget);
    const auto name = [](ir::Value value) { return value == 0 ? "x" : value == 1 ? "y" : ""; };
    return last.target ? infix(problem.graph, *last.target, name) : "nothing";
  }

  cache::Cache cache;
  prove::Prover prover{cache};
  synth::Synthesizer synthesizer{cache, prover, Effort::normal};
  synth::Costs costs = synth::Costs::generic();
  synth::Outcome last;
};

const std::string round_up = "%l = and %x, 15\n%c = eq %l, 0\n%o = or %x, 15\n%u = add %o, 1\n"
                             "%r = select %c, %x, %u\nsource %r\n";

} // namespace

TEST_CASE("the synthesizer") {
  Fixture fixture;
  SECTION("works out constants that the source does not hold") {
    CHECK(fixture.improve(round_up) == "(x + 15) & -16");
    CHECK(fixture.improve("%q = udiv %x, 1000\n%r = eq %q, 77\nsource %r") ==
          "(x + 0xfffed338) <=u 999");
  }
  SECTION("uses assumptions and demanded bits") {
    const std::string sum = "%a = and %x, %y\n%o = or %x, %y\n%r = sub %o, %a\nsource %r\n";
    CHECK(fixture.improve(sum, 4) == "nothing");
    CHECK(fixture.improve(sum + "%z = eq %y, 0\nassume %z", 4) == "x");
    CHECK(fixture.improve("%s = shl %y, 8\n%r = add %x, %s\nsource %r\ndemanded 0xff", 4) == "x");
  }
  SECTION("keeps within the budget and the allowed operations") {
    CHECK(fixture.improve(round_up, 8) == "nothing");
    const std::string least = "%c = ult %x, %y\n%r = select %c, %x, %y\nsource %r";
    CHECK_THAT(fixture.improve(least, 9), Catch::StartsWith("umin("));
    fixture.costs.forbid(Op::umin);
    fixture.costs.forbid(Op::select);
    CHECK(fixture.improve(least, 9) == "nothing");
  }
  SECTION("gives the same answer and the same work from the cache, failures included") {
    for (const unsigned budget : {40, 8}) {
      const std::string first = fixture.improve(round_up, budget);
      const prove::Work work = fixture.last.work;
      const std::uint64_t misses = fixture.cache.misses();
      CHECK(fixture.improve(round_up, budget) == first);
      CHECK(fixture.last.work == work);
      CHECK(fixture.cache.misses() == misses);
    }
  }
}

TEST_CASE("a stored rewrite that is wrong, dear or forbidden never becomes the answer") {
  const std::string head =
      std::string("\x01\x00", 2) + "%x = input i32\n%y = input i32\nsource %x\n";
  for (const char *lie :
       {"target %x", "target", "%z = input i32\ntarget %z",
        "%a = add %x, 15\n%q = udiv %a, 16\n%r = mul %q, 16\n%s = urem %r, -1\ntarget %s",
        "%a = add %x, 15\n%r = and %a, -16\n%s = umin %r, %r\ntarget %s"}) {
    Fixture fixture{cache::Cache(nullptr, std::make_unique<Liar>(head + lie))};
    fixture.costs.forbid(Op::umin);
    CHECK(fixture.improve(round_up, 24) == "(x + 15) & -16");
  }
}

TEST_CASE("whatever the synthesizer finds for a random expression is equal on every input") {
  Fixture fixture;
  Random random(5);
  unsigned found = 0;
  for (unsigned round = 0; round < 120; ++round) {
    ir::Problem problem;
    problem.source = test::add_random_operations(problem.graph, 8, 4, random);
    problem.available = {{0}, {1}};
    const synth::Outcome outcome = fixture.synthesizer.improve(problem, fixture.costs, 20);
    if (!outcome.target)
      continue;
    ++found;
    sim::Batch batch(problem.graph, 1 << 16);
    for (std::size_t lane = 0; lane < batch.lanes(); ++lane)
      batch.assign(lane, {lane >> 8, lane & 255});
    batch.evaluate();
    const sim::Lane *source = batch.low(problem.source);
    CHECK(std::equal(source, source + batch.lanes(), batch.low(*outcome.target)));
  }
  CHECK(found > 40);
}

TEST_CASE("the roundest number of a range has the most trailing zeros") {
  CHECK(synth::roundest(100, 50, 32) == 128);
  CHECK(synth::roundest(129, 2, 32) == 130);
  CHECK(synth::roundest(77, 0, 32) == 77);
  CHECK(synth::roundest(250, 10, 8) == 0);
}
