// The page is fixed text and one block of JSON. Its script only ever shows that data as text.
#include "report/view/html.h"

#include <set>
#include <sstream>

#include <nlohmann/json.hpp>

#include "report/view/ranking.h"
#include "report/view/terminal.h"
#include "support/files.h"

namespace superopt::report {
namespace {

using Json = nlohmann::json;

constexpr std::string_view page =
#include "page.inc"
    ;

constexpr int context_lines = 6;
constexpr std::size_t longest_line = 400;

struct SourceFile {
  const Result *oldest = nullptr;
  std::set<std::int64_t> lines_with_findings;
};

/// The lines near findings by their numbers, and a "problem" if they cannot be trusted.
Json excerpt(const SourceFile &source) {
  const std::filesystem::path &path = source.oldest->path;
  Json lines = Json::object();
  std::string text;
  try {
    if (!std::filesystem::is_regular_file(path))
      return {{"lines", lines}, {"problem", "The source is not on this machine."}};
    text = read_file(path);
  } catch (const std::exception &failure) {
    return {{"lines", lines}, {"problem", failure.what()}};
  }

  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  std::istringstream stream(text.erase(0, text.starts_with(byte_order_mark) ? 3 : 0));
  std::int64_t number = 1;
  for (std::string line; std::getline(stream, line); ++number) {
    const auto next = source.lines_with_findings.lower_bound(number - context_lines);
    if (next == source.lines_with_findings.end())
      break;
    if (line.ends_with('\r'))
      line.pop_back();
    if (*next <= number + context_lines)
      lines[std::to_string(number)] = line.substr(0, longest_line);
  }
  const bool changed = std::filesystem::last_write_time(path) > source.oldest->compiled;
  return {{"lines", std::move(lines)},
          {"problem", changed ? "The source has changed since it was compiled." : ""}};
}

Json sources_json(const Build &build) {
  std::map<std::string, SourceFile> sources;
  for (const Result &result : build.results) {
    SourceFile &source = sources[result.file];
    if (!source.oldest || result.compiled < source.oldest->compiled)
      source.oldest = &result;
    source.lines_with_findings.insert(result.finding.location.line);
  }
  Json json = Json::array();
  for (const auto &[name, source] : sources)
    json.push_back({name, excerpt(source)});
  return json;
}

Json result_json(const Result &result) {
  const Finding &finding = result.finding;
  return {{"pass", finding.pass},
          {"tag", finding.tag},
          {"file", result.file},
          {"line", finding.location.line},
          {"function", result.function},
          {"message", finding.message},
          {"details", finding.details},
          {"before", fact<std::string>(finding, "before")},
          {"after", fact<std::string>(finding, "after")},
          {"instructions", fact<std::int64_t>(finding, "instructions_saved")},
          {"bytes", fact<std::int64_t>(finding, "bytes_saved")},
          {"executions", fact<std::int64_t>(finding, "executions")},
          {"candidates", fact<std::int64_t>(finding, "candidates")},
          {"progress", fact<std::vector<std::string>>(finding, "progress")},
          {"rewrite", rewrite_id(finding)}};
}

Json graph_json(const Result &graph) {
  const Finding &finding = graph.finding;
  return {{"file", graph.file},
          {"line", finding.location.line},
          {"function", graph.function},
          {"message", finding.message},
          {"bound", fact<std::string>(finding, "bound")},
          {"instructions", fact<std::vector<std::string>>(finding, "instructions")},
          {"dependences", fact<std::vector<std::string>>(finding, "dependences")}};
}

/// Without a '<', nothing in the data can end its script element or open a comment.
std::string script_text(const Json &data) {
  std::string text;
  for (const char character : data.dump(-1, ' ', false, Json::error_handler_t::replace))
    if (character == '<')
      text += "\\u003c";
    else
      text += character;
  return text;
}

} // namespace

std::string html_page(const Build &build) {
  Json findings = Json::array();
  for (const Result &result : build.results)
    findings.push_back(result_json(result));
  Json graphs = Json::array();
  for (const Result &graph : build.graphs)
    graphs.push_back(graph_json(graph));
  const Json data = {{"units", build.unit_count},
                     {"counters", build.counters},
                     {"notes", build.notes},
                     {"warning", link_warning(build)},
                     {"findings", std::move(findings)},
                     {"graphs", std::move(graphs)},
                     {"sources", sources_json(build)}};
  constexpr std::string_view slot = "REPORT_DATA";
  return std::string(page).replace(page.find(slot), slot.size(), script_text(data));
}

} // namespace superopt::report
