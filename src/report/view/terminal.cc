#include "report/view/terminal.h"

#include <algorithm>

#include <fmt/format.h>

#include "report/view/ranking.h"

namespace superopt::report {
namespace {

using Row = std::vector<std::string>;

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

/// Names go in the last column, where their length moves nothing else.
std::string table(std::string_view title, Row header, std::vector<Row> rows,
                  std::size_t most_rows) {
  if (rows.empty())
    return {};
  const std::size_t left_out = rows.size() - std::min(rows.size(), most_rows);
  rows.resize(rows.size() - left_out);
  rows.insert(rows.begin(), std::move(header));
  std::vector<std::size_t> widths(rows[0].size() - 1);
  for (const Row &row : rows)
    for (std::size_t column = 0; column < widths.size(); ++column)
      widths[column] = std::max(widths[column], row[column].size());

  std::string text = fmt::format("\n{}\n", title);
  for (const Row &row : rows) {
    for (std::size_t column = 0; column < widths.size(); ++column)
      text += fmt::format("  {:>{}}", row[column], widths[column]);
    text += fmt::format("  {}\n", printable(row.back()));
  }
  return left_out ? text + fmt::format("  and {} more\n", left_out) : text;
}

struct Tally {
  std::int64_t findings = 0;
  std::int64_t instructions = 0;
  std::int64_t bytes = 0;

  void add(const Finding &finding) {
    ++findings;
    instructions += fact<std::int64_t>(finding, "instructions_saved");
    bytes += fact<std::int64_t>(finding, "bytes_saved");
  }
  auto operator<=>(const Tally &) const = default;
};

std::string tally_table(const Build &build, const std::string &subject,
                        std::string (*name_of)(const Result &), std::size_t most_rows) {
  std::map<std::string, Tally> by_name;
  for (const Result &result : build.results)
    by_name[name_of(result)].add(result.finding);
  std::vector<std::pair<std::string, Tally>> sorted(by_name.begin(), by_name.end());
  std::ranges::stable_sort(sorted, std::greater(), &std::pair<std::string, Tally>::second);
  std::vector<Row> rows;
  for (const auto &[name, tally] : sorted)
    rows.push_back({std::to_string(tally.findings), std::to_string(tally.instructions),
                    std::to_string(tally.bytes), name});
  return table("By " + subject, {"findings", "instructions saved", "bytes saved", subject},
               std::move(rows), most_rows);
}

std::string ranking_table(const Build &build, Order order, std::size_t most_rows) {
  const bool by_runs = order == Order::executions;
  std::vector<Row> rows;
  for (const Rewrite &rewrite : rank_rewrites(build, order))
    if (const std::int64_t count = by_runs ? rewrite.executions : rewrite.occurrences; count > 0)
      rows.push_back(
          {std::to_string(count), rewrite.id,
           fmt::format("{}  ({})", rewrite.example->finding.message, place(*rewrite.example))});
  return table(by_runs ? "Rewrites that run most often" : "Rewrites that occur most often",
               {by_runs ? "runs" : "places", "id", "example"}, std::move(rows), most_rows);
}

std::string notes_table(const Build &build, std::size_t most_rows) {
  std::vector<std::pair<std::string, std::int64_t>> notes(build.notes.begin(), build.notes.end());
  std::ranges::stable_sort(notes, std::greater(), &std::pair<std::string, std::int64_t>::second);
  std::vector<Row> rows;
  for (const auto &[message, count] : notes)
    rows.push_back({std::to_string(count), message});
  return table("Notes", {"times", "note"}, std::move(rows), most_rows);
}

std::string totals(const Build &build) {
  Tally total;
  for (const Result &result : build.results)
    total.add(result.finding);
  auto counters = build.counters;
  return fmt::format("{} in {}\nSaved, by estimate: {} instructions, {} bytes\n"
                     "Solver: {} queries in {:.2f} s\n",
                     counted(build.results.size(), "finding"), counted(build.unit_count, "unit"),
                     total.instructions, total.bytes, counters["solver_queries"],
                     double(counters["solver_microseconds"]) / 1e6);
}

} // namespace

std::string link_warning(const Build &build) {
  constexpr std::size_t most_named = 5;
  const std::vector<std::string> &sources = build.never_linked;
  if (sources.empty())
    return {};
  const auto named_end = sources.begin() + std::ptrdiff_t(std::min(sources.size(), most_named));
  return printable(fmt::format(
      "No link has loaded the plugin for {} compiled with -flto ({}{}). The passes run at link "
      "time, so link through superopt-gcc or add -fplugin to the link command.",
      counted(sources.size(), "file"), fmt::join(sources.begin(), named_end, ", "),
      named_end == sources.end() ? "" : ", ..."));
}

std::string terminal_summary(const Build &build, std::size_t most_rows) {
  const auto pass = [](const Result &result) { return result.finding.pass; };
  const auto file = [](const Result &result) { return result.file; };
  const auto function = [](const Result &result) {
    return fmt::format("{} ({})", result.function, result.file);
  };
  std::string text = totals(build) + tally_table(build, "pass", pass, SIZE_MAX) +
                     tally_table(build, "file", file, most_rows) +
                     tally_table(build, "function", function, most_rows) +
                     ranking_table(build, Order::occurrences, most_rows) +
                     ranking_table(build, Order::executions, most_rows) +
                     notes_table(build, most_rows);
  if (const std::string warning = link_warning(build); !warning.empty())
    text += fmt::format("\nWarning: {}\n", warning);
  return text;
}

} // namespace superopt::report
