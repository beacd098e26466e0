#include <map>

#include <catch2/catch.hpp>

#include "cache/redis_address.h"
#include "ir/text.h"
#include "prove/prover.h"
#include "support/bytes.h"
#include "support/random.h"
#include "synth/synthesizer.h"

using namespace superopt;
using namespace superopt::cache;

namespace {

using Entries = std::map<std::string, std::string>;

class MapStore : public Store {
public:
  explicit MapStore(Entries &entries) : entries_(entries) {}
  std::optional<std::string> get(const std::string &key) override {
    return entries_.contains(key) ? std::optional(entries_[key]) : std::nullopt;
  }
  void put(const std::string &key, const std::string &value) override { entries_[key] = value; }
  void flush() override {}
  [[nodiscard]] std::string failure() const override { return {}; }

private:
  Entries &entries_;
};

Cache machine(Entries &local, Entries &shared) {
  return Cache(std::make_unique<MapStore>(local), std::make_unique<MapStore>(shared));
}

prove::Status status_of(Cache cache, std::string_view claim) {
  const ir::Problem problem = ir::parse(claim).problem;
  return prove::Prover(cache)
      .prove(problem.graph, {}, problem.source, prove::solver_limit(Effort::normal))
      .status;
}

} // namespace

TEST_CASE("a shared answer is vetted every time, and never becomes this machine's own") {
  Entries first;
  Entries second;
  Entries shared;
  const auto accept = [](const std::string &) { return Trust::safe; };
  const auto refuse = [](const std::string &) { return Trust::wrong; };
  machine(first, shared).insert("key", "answer");

  CHECK(machine(second, shared).find("key") == nullptr);
  CHECK(*machine(second, shared).find("key", accept) == "answer");
  shared.clear();
  CHECK(*machine(second, shared).find("key", accept) == "answer");
  CHECK(machine(second, shared).find("key", refuse) == nullptr);
  CHECK(Cache(std::make_unique<MapStore>(second)).find("key", accept) == nullptr);
  CHECK(*machine(first, shared).find("key", refuse) == "answer");
}

TEST_CASE("a poisoned shared cache cannot make a false claim proved") {
  // False for one input, which only the solver finds.
  constexpr std::string_view claim = "%x = input i32\n%high = lshr %x, 13\n%mixed = xor %x, %high\n"
                                     "%square = mul %mixed, %x\n%sum = add %square, %high\n"
                                     "%other = ne %sum, 0x6b8b4567\nsource %other\n";
  Entries local;
  Entries shared;
  REQUIRE(status_of(machine(local, shared), claim) != prove::Status::proved);
  REQUIRE(!shared.empty());

  Random random(1);
  for (unsigned round = 0; round < 6; ++round) {
    for (auto &[key, answer] : shared) {
      answer.clear();
      append_number(answer, unsigned(prove::Status::proved) + (round % 2) * 256);
      for (unsigned left = round / 2; left > 0; --left)
        append_number(answer, random.next());
    }
    local.clear();
    CHECK(status_of(machine(local, shared), claim) != prove::Status::proved);
  }
}

TEST_CASE("a shared rewrite is used only if it is right, cheaper, and made of what is at hand") {
  const std::string question = "%x = input i32\n%y = input i32\n%square = mul %x, %x\n"
                               "%bit = and %square, 2\navailable %x\nsource %bit\n";
  Entries shared;
  std::uint64_t lies = 0;
  const auto improved = [&] {
    Entries local;
    Cache cache = machine(local, shared);
    prove::Prover prover(cache);
    ir::Problem problem = ir::parse(question).problem;
    const synth::Outcome outcome = synth::Synthesizer(cache, prover, Effort::normal)
                                       .improve(problem, synth::Costs::generic(), 16);
    lies = cache.lies();
    return outcome.target && problem.graph.is(*outcome.target, 0);
  };
  REQUIRE(improved());
  CHECK(improved());
  CHECK(lies == 0);

  const std::string poison = GENERATE("target 1\n", "target %x\n", "target", "target %bit\n",
                                      "%zero = xor %y, %y\ntarget %zero\n");
  for (auto &[key, answer] : shared)
    if (answer.find("source") != std::string::npos)
      answer = std::string(2, '\0').append(question).append(poison);
  CHECK(improved());
  CHECK(lies == 1);
}

TEST_CASE("Redis URLs") {
  CHECK(parse_redis_url("redis://farm") == RedisAddress{"farm"});
  CHECK(parse_redis_url("redis://[::1]:7000/3") == RedisAddress{"::1", 7000, 3});
  CHECK(parse_redis_url("redis://me@a.b/") == RedisAddress{"a.b", 6379, 0, "me"});
  CHECK(parse_redis_url("redis://me:p%20@:/w@a") == RedisAddress{"a", 6379, 0, "me", "p @:/w"});
  const std::string bad = GENERATE("redis://", "redis://a:0", "redis://a:99999", "redis://a/secret",
                                   "rediss://:secret@a", "redis://:secret%2@a", "redis://:secret");
  CHECK(is_url(bad));
  CHECK_THROWS_WITH(parse_redis_url(bad),
                    Catch::StartsWith("invalid URL") && !Catch::Contains("secret"));
}
