#include <catch2/catch.hpp>

#include "report/view/html.h"
#include "report/view/terminal.h"
#include "support/files.h"
#include "support/random.h"
#include "support/temporary_folder.h"

using namespace superopt;
using namespace superopt::report;
using Catch::Contains;

namespace {

std::string awkward_text(Random &random) {
  constexpr std::array pieces = {"a", " ", "\"", "\\", "\n", "</script>", "é", "{}", "%s", "\x1b"};
  std::string text;
  for (unsigned left = random.below(6); left > 0; --left)
    text += pieces[random.below(pieces.size())];
  return text;
}

Unit unit_with(const std::filesystem::path &folder, std::string source, Finding finding) {
  finding.location.file = source;
  return {.source = std::move(source), .directory = folder, .findings = {std::move(finding)}};
}

} // namespace

TEST_CASE("a report reads back as it was written") {
  const TemporaryFolder folder;
  Random random(1);
  const auto text = [&] { return awkward_text(random); };
  for (int round = 0; round < 100; ++round) {
    Unit unit{Stage(random.below(3)), text(), text(), text(), text(), "", {text()}};
    unit.counters[text()] = std::int64_t(random.next());
    for (unsigned left = random.below(4); left > 0; --left)
      unit.findings.push_back({Kind(random.below(3)),
                               text(),
                               text(),
                               text(),
                               {text(), int(random.below(99)), int(random.below(99))},
                               text(),
                               random.one_in(2),
                               text(),
                               {{"number", std::int64_t(random.next())},
                                {"text", text()},
                                {"list", std::vector<std::string>(random.below(3), text())}}});
    REQUIRE(read_unit(write_unit(unit, folder.path())) == unit);
  }
}

TEST_CASE("a build names files from its root, and functions as the source does") {
  const TemporaryFolder folder;
  write_unit(unit_with("/p/build", "../lib/a.cc", {.function = "_Z3addii.avx2"}), folder.path());
  write_unit(unit_with("/p", "b.c", {.function = "f.part.0"}), folder.path());
  const Build build = read_build(folder.path());
  REQUIRE(build.results.size() == 2);
  CHECK(build.results[0].file == "lib/a.cc");
  CHECK(build.results[0].function == "add(int, int)");
  CHECK(build.results[1].file == "b.c");
  CHECK(build.results[1].function == "f");
}

TEST_CASE("names cannot steer the terminal") {
  const TemporaryFolder folder;
  write_unit(unit_with("/p", "\x1b[2J\n.c", {}), folder.path());
  const std::string summary = terminal_summary(read_build(folder.path()), 10);
  CHECK_THAT(summary, Contains("?[2J?.c") && !Contains("\x1b"));
}

TEST_CASE("the page holds the source near findings, however the file was saved") {
  const TemporaryFolder folder;
  const auto page_for = [&](const std::string &source) {
    write_file(folder.path() / "a.c", source);
    write_unit(unit_with(folder.path(), "a.c", {.location = {.line = 2}}), folder.path());
    return html_page(read_build(folder.path()));
  };
  CHECK(page_for("\xef\xbb\xbfone\r\ntwo\r\n") == page_for("one\ntwo"));
  CHECK_THAT(page_for("caf\xe9\nnear" + std::string(20, '\n') + "far-away"),
             Contains("\"2\":\"near\"") && !Contains("far-away"));

  std::filesystem::last_write_time(
      folder.path() / "a.c", std::filesystem::file_time_type::clock::now() + std::chrono::hours(1));
  CHECK_THAT(html_page(read_build(folder.path())), Contains("has changed since"));
  std::filesystem::remove(folder.path() / "a.c");
  CHECK_THAT(html_page(read_build(folder.path())), Contains("not on this machine"));
}
