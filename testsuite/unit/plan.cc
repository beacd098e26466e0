#include <catch2/catch.hpp>

#include "process/process.h"
#include "support/random.h"
#include "tune/pipeline.h"

namespace superopt::tune {
namespace {

Sequence random_steps(Random &random, int depth) {
  Sequence steps(random.below(3));
  for (Step &step : steps) {
    step.construct = depth == 0 ? Construct::pass : Construct(random.below(construct_names.size()));
    const bool is_pass = step.construct == Construct::pass;
    step.name.text = is_pass ? "dce" : construct_names[std::size_t(step.construct)];
    const std::array<std::size_t, 6> parts = {0, 2 + random.below(2), 2, 1, 1 + random.below(3), 1};
    while (step.parts.size() < parts[std::size_t(step.construct)])
      step.parts.push_back(
          random_steps(random, step.construct == Construct::best_combination ? 0 : depth - 1));
  }
  return steps;
}

std::string random_name(Random &random) {
  constexpr std::string_view letters = "ab \"\\{}#\n.'$\xc3";
  std::string name = "n";
  for (unsigned length = random.below(6); length > 0; --length)
    name += letters[random.below(letters.size())];
  return name;
}

Plan random_plan(Random &random) {
  UnitEntry unit;
  unit.name.text = random_name(random);
  unit.comments = "# About the unit.\n";
  unit.goal = Goal{int(random.below(101))};
  unit.recipe = {{Verb::never_inline, {random_name(random)}}};
  FunctionEntry &function = unit.functions.emplace_back();
  function.name.text = random_name(random);
  function.tried = random.below(3);
  function.recipe = {{Verb::skip, {"dom2"}}, {Verb::before, {"tailc"}, random_steps(random, 3)}};
  return {.units = {unit}, .last_comments = "# The end.\n"};
}

} // namespace

TEST_CASE("a plan reads back as it was written") {
  Random random(1);
  for (int round = 0; round < 300; ++round) {
    const Plan plan = random_plan(random);
    const Plan read = parse_plan(print(plan));
    REQUIRE(print(read) == print(plan));
    REQUIRE(read.units.at(0).functions.at(0).name.text == plan.units[0].functions[0].name.text);
  }
}

TEST_CASE("a damaged plan is read or refused at a place within it") {
  Random random(2);
  int refusals = 0;
  for (int round = 0; round < 1000; ++round) {
    std::string text = print(random_plan(random));
    text.erase(random.below(text.size()), 1 + random.below(8));
    try {
      parse_plan(text);
    } catch (const Mistake &mistake) {
      ++refusals;
      REQUIRE((mistake.line >= 1 && mistake.line <= 1 + std::ranges::count(text, '\n')));
    }
  }
  CHECK(refusals > 300);
}

TEST_CASE("deep or endless constructs are refused") {
  std::string deep;
  for (int i = 0; i < 100000; ++i)
    deep += "do-while-changes { ";
  CHECK_THROWS_WITH(parse_sequence(deep), Catch::Contains("nest at most"));
  const Pipeline pipeline({"dce3", "simduid1", "tailc"});
  const auto edit = [](const char *steps) {
    return Edit{Verb::before, {"tailc"}, parse_sequence(steps)};
  };
  CHECK(pipeline.allows(edit("do-while-changes { do-while-changes dce }")));
  CHECK_FALSE(pipeline.allows(
      edit("do-while-changes { do-while-changes { do-while-changes { do-while-changes dce } } }")));
}

TEST_CASE("a source gets the unit whose path it shares most of") {
  const Plan plan = parse_plan("superopt-plan 1 unit util.c {} unit a/util.c {} unit b/util.c {}");
  CHECK(find_unit(plan, "/src/a/util.c")->name.text == "a/util.c");
  CHECK(find_unit(plan, "/src/c/util.c")->name.text == "util.c");
  CHECK(find_unit(plan, "/src/a/my_util.c") == nullptr);
}

TEST_CASE("a combination tries every order of every subset") {
  const auto orders = alternatives_of(parse_sequence("select-best-combination { a b c }")[0]);
  CHECK(orders.size() == 16);
  CHECK(orders[0].empty());
}

TEST_CASE("a later edit replaces one that it contradicts") {
  Recipe recipe = parse_recipe("set -fira-region=all set --param=a=1 skip pre set --param=b=1");
  for (const Edit &edit : parse_recipe("set -fira-region=one set --param=a=2 for-speed pre"))
    recipe = with_edit(recipe, edit);
  CHECK(print(recipe) == "set --param=b=1 set -fira-region=one set --param=a=2 for-speed pre");
}

TEST_CASE("a quoted word is split back whole") {
  Random random(3);
  for (int round = 0; round < 200; ++round) {
    const std::vector<std::string> words = {random_name(random), random_name(random)};
    REQUIRE(process::split_words(process::shell_word(words[0]) + "  " +
                                 process::shell_word(words[1])) == words);
  }
  CHECK(process::split_words(R"(-DA=\"x\" "a\n \"b" '')") ==
        std::vector<std::string>{"-DA=\"x\"", "a\\n \"b", ""});
}

} // namespace superopt::tune
