#include <catch2/catch.hpp>

#include "ir/text.h"
#include "random_ir.h"

using namespace superopt;

namespace {

std::string error_in(std::string_view text) {
  try {
    ir::parse(text);
  } catch (const ir::SyntaxError &error) {
    return std::to_string(error.line) + ":" + std::to_string(error.column) + ": " + error.what();
  }
  return "none";
}

ir::Problem random_problem(Random &random) {
  ir::Problem problem;
  const unsigned width = 8U << random.below(5);
  problem.source = test::add_random_operations(problem.graph, width, 12, random);
  const ir::Value first = problem.graph.inputs()[0];
  problem.assumptions = {problem.graph.make(ir::Op::ule, first, problem.source)};
  problem.available = {{first}, {problem.source, 7, problem.graph.truth(false)}};
  problem.demanded = random.one_in(2) ? ~ir::Bits(0) : random.next();
  problem.target = random.one_in(2) ? first : problem.graph.constant(width, -ir::Bits(5));
  return problem;
}

} // namespace

TEST_CASE("printing and parsing a problem gives the same problem and the same text") {
  Random random(2);
  for (unsigned round = 0; round < 300; ++round) {
    const ir::Problem problem = random_problem(random);
    const std::string text = print(problem);
    const ir::ParsedProblem parsed = ir::parse(text);
    CHECK(key_of(canonical(parsed.problem)) == key_of(canonical(problem)));
    CHECK(print(parsed.problem, parsed.names) == text);
  }
}

TEST_CASE("damaged text is parsed or refused, and nothing worse") {
  Random random(3);
  unsigned refused = 0;
  for (unsigned round = 0; round < 2000; ++round) {
    std::string text = print(random_problem(random));
    text[random.below(text.size())] = "%,:-0i9 \nx"[random.below(10)];
    refused += error_in(text) != "none" ? 1 : 0;
  }
  CHECK(refused > 1000);
}

TEST_CASE("a file as people save it reads as a clean one") {
  const ir::Problem clean = ir::parse("%x = input i8\n%y = add %x, 1\nsource %y\n").problem;
  CHECK(ir::parse("\xef\xbb\xbf# note\r\n\r\n\t%x=input i8 \r\n%y = add %x,0X01 # one\r\nsource %y")
            .problem == clean);
}

TEST_CASE("a mistake is reported with its line, column and cause") {
  const std::string head = "%x = input i8\r\n%w = input i16\r\n";
  CHECK(error_in(head + "%y = add %x, %z") == "3:14: %z is not defined above");
  CHECK(error_in(head + "%y = add %x, %w") == "3:14: %w is i16, where i8 is needed");
  CHECK(error_in(head + "%y = add %x, 256") == "3:14: 256 does not fit in i8");
  CHECK(error_in(head + "%y = add %x") == "3:12: expected ',' before the end of the line");
  CHECK(error_in(head + "%y = zext %w to i8") == "3:6: cannot zext i16 to i8");
  CHECK(error_in(head + "%x = input i8") == "3:1: %x is already defined");
  CHECK(error_in(head + "target %x") == "3:1: 'target' must come after 'source'");
  CHECK(error_in(head) == "2:1: there is no 'source' line");
  CHECK_THAT(error_in(head + "%y = plus %x, 1"),
             Catch::StartsWith("3:6: expected an operation (input, not,"));
  CHECK(error_in("%x = input i129") == "1:12: expected a type from i1 to i128, found 'i129'");
}

TEST_CASE("the canonical form does not depend on names or on the order of operands") {
  const auto key = [](std::string_view text) { return key_of(canonical(ir::parse(text).problem)); };
  const std::string one =
      key("%a = input i8\n%b = input i8\n%n = not %a\n%s = add %n, %b\nsource %s");
  CHECK(
      one ==
      key("%q = input i8\n%z = input i9\n%p = input i8\n%m = not %p\n%t = add %q, %m\nsource %t"));
  CHECK(one != key("%a = input i8\n%b = input i8\n%n = not %a\n%s = sub %n, %b\nsource %s"));
}
