#include <random>

#include <catch2/catch.hpp>

#include "clones/dispatch.h"
#include "clones/pairs.h"

using namespace superopt::clones;

namespace {

Listing list(std::string_view assembly, std::string_view symbol = "f") {
  return list_assembly(assembly, symbol, {}, [](std::string_view word) -> Meaning {
    if (word == "g.avx" || word == "g.default")
      return VariantId(word == "g.avx" ? 1 : 0);
    if (word == ".LC1" || word == ".LC2")
      return "0000803f";
    return {};
  });
}

} // namespace

TEST_CASE("a listing ignores names, comments and debug information") {
  const Listing plain = list("f:\n.L2:\n\tmovss\t.LC1(%rip), %xmm0\n\tjne\t.L2\n");
  CHECK(plain.text == "<L1>:\nmovss\t{0000803f}(%rip), %xmm0\njne\t<L1>\n");
  CHECK(list(".LC7:\n\t.string \"x\"\n\t.p2align 4\nh:\n.LFB3:\n\t.cfi_startproc\n.L9:\n.LVL1:\n"
             "\t.loc 1 2 3\n\tmovss\t.LC2(%rip), %xmm0\t# x\n\tjne\t.L9\n\t.size\th, .-h\n",
             "h") == plain);
}

TEST_CASE("a listing keeps all that can change what the code does") {
  using Pair = std::pair<const char *, const char *>;
  const auto [one, other] = GENERATE(
      Pair{"f:\n.L1:\nnop\n.L2:\njmp .L1\njmp .L2\n", "f:\n.L1:\nnop\n.L2:\njmp .L2\njmp .L1\n"},
      Pair{"f:\njmp .L1\n", "f:\njmp .L2\n"},
      Pair{".LC5:\nf:\nlea .LC5\n", ".LC6:\nf:\nlea .LC6\n"},
      Pair{"f:\nnop\n.p2align 4\nret\n", "f:\nnop\n.p2align 5\nret\n"},
      Pair{"f:\n.cfi_personality 0,a\n", "f:\n.cfi_personality 0,b\n"},
      Pair{"f:\n1:\nnop\njmp 1b\n", "f:\nnop\n1:\njmp 1b\n"},
      Pair{"f:\n#APP\n.ascii \"#1\"\n#NO_APP\n", "f:\n#APP\n.ascii \"#2\"\n#NO_APP\n"},
      Pair{"f:\n#APP\n.section a\n#NO_APP\n", "f:\n#APP\n.section b\n#NO_APP\n"},
      Pair{"f:\n#APP\nentry_a:\n#NO_APP\n", "f:\n#APP\nentry_b:\n#NO_APP\n"},
      Pair{"f:\ncall g.avx\n", "f:\ncall \x01\n"});
  CHECK(list(one).text != list(other).text);
}

TEST_CASE("a difference is quoted with its callees' names") {
  const Listing one = list("f:\ncall\tg.default\nmovl\t$g.avx, %eax\n");
  const Listing other = list("f:\ncall\tg.avx\n");
  const auto name = [](VariantId id) { return "variant" + std::to_string(id); };
  REQUIRE(first_different_line(one.text, other.text) == 1);
  CHECK(quote_line(one, 1, name) == "`movl $variant1, %eax`");
  CHECK(quote_line(other, 1, name) == "the end");
  CHECK(mnemonics(one) == std::set<std::string>{"call", "movl"});
}

TEST_CASE("functions match exactly when no depth of calls tells them apart") {
  constexpr std::size_t count = 7;
  std::mt19937 random(1);
  int matches = 0;
  for (int round = 0; round < 300; ++round) {
    std::vector<Listing> code(count);
    for (Listing &listing : code)
      listing = {random() % 5 == 0 ? "rare" : "common", {random() % count, random() % count}};
    const std::function<bool(VariantId, VariantId, std::size_t)> alike_to_depth =
        [&](VariantId a, VariantId b, std::size_t depth) {
          return code[a].text == code[b].text &&
                 (depth == 0 ||
                  (alike_to_depth(code[a].callees[0], code[b].callees[0], depth - 1) &&
                   alike_to_depth(code[a].callees[1], code[b].callees[1], depth - 1)));
        };
    const bool match = holds_throughout(
        0, 1, [&](VariantId a, VariantId b) { return judge_by_text(&code[a], &code[b]); });
    REQUIRE(match == alike_to_depth(0, 1, count));
    matches += match ? 1 : 0;
  }
  CHECK(matches > 30);
  CHECK(matches < 270);
}

TEST_CASE("the needed tests give every CPU the same code, and none of them can go") {
  constexpr unsigned cpus = 16; // Each set of four features.
  std::mt19937 random(2);
  for (int round = 0; round < 2000; ++round) {
    // Each test asks for its own feature and, at random, for that of each later test.
    std::vector<unsigned> asks(5);
    std::vector<std::size_t> code(asks.size());
    for (std::size_t test = asks.size() - 1; test-- > 0;) {
      asks[test] = 1U << test;
      for (std::size_t later = test + 1; later < asks.size(); ++later)
        asks[test] |= random() % 2 == 0 ? asks[later] : 0;
      code[test] = random() % 3;
    }
    const auto choices = [&](const std::vector<std::size_t> &tests) {
      std::vector<std::size_t> chosen;
      for (unsigned cpu = 0; cpu < cpus; ++cpu)
        chosen.push_back(code[*std::find_if(tests.begin(), tests.end(), [&](std::size_t test) {
          return (asks[test] & ~cpu) == 0;
        })]);
      return chosen;
    };
    const std::vector<std::size_t> needed = needed_tests(code, [&](std::size_t a, std::size_t b) {
      return (asks[b] & ~asks[a]) == 0 ? Then::passes : Then::unknown;
    });
    REQUIRE(choices(needed) == choices({0, 1, 2, 3, 4}));
    for (std::size_t at = 0; at + 1 < needed.size(); ++at) {
      std::vector<std::size_t> fewer = needed;
      fewer.erase(fewer.begin() + std::ptrdiff_t(at));
      REQUIRE(choices(fewer) != choices(needed));
    }
  }
}

TEST_CASE("a test for one CPU model does not hold up a test for another") {
  CHECK(needed_tests({0, 1, 0}, [](std::size_t, std::size_t) { return Then::fails; }) ==
        std::vector<std::size_t>{1, 2});
}
