#include <catch2/catch.hpp>

#include "report/finding.h"

using namespace superopt::report;

TEST_CASE("a finding is one line, with its details indented") {
  Finding finding{.tag = "REWRITE",
                  .function = "bar",
                  .location = {"two\nlines.c", 7, 9},
                  .message = "x - x => 0",
                  .details = "first\nsecond\n"};
  CHECK(dump_text(finding, false) == "REWRITE: bar: two lines.c:7:9: x - x => 0\n");
  CHECK(dump_text(finding, true) ==
        "REWRITE: bar: two lines.c:7:9: x - x => 0\n    first\n    second\n");
  finding.bare = true;
  CHECK(headline(finding) == "REWRITE: x - x => 0");
}

TEST_CASE("a refusal is shown only with details") {
  const Finding refusal{.kind = Kind::refusal, .tag = "DECLINED", .message = "cold"};
  CHECK(dump_text(refusal, false).empty());
  CHECK(dump_text(refusal, true) == "DECLINED: cold\n");
}
