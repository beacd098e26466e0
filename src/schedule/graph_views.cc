#include "schedule/graph_views.h"

#include <algorithm>
#include <array>

#include <fmt/format.h>

namespace superopt::schedule {
namespace {

std::string_view kind_of(const Dependence &edge) {
  constexpr std::array<std::string_view, 3> names = {"true", "anti", "output"};
  return names.at(std::size_t(edge.kind));
}

std::string_view medium_of(const Dependence &edge) {
  return !edge.through_memory ? "register" : edge.is_certain ? "memory" : "possible-memory";
}

bool is_deciding(const Dependence &edge, const Bounds &bounds) {
  const std::vector<std::size_t> &path = bounds.deciding_path().instructions;
  const std::size_t steps = bounds.is_loop || path.empty() ? path.size() : path.size() - 1;
  for (std::size_t i = 0; edge.binds() && i < steps; ++i)
    if (path[i] == edge.from && path[(i + 1) % path.size()] == edge.to)
      return true;
  return false;
}

std::string verdict_of(const Bounds &bounds) {
  const std::string recurrence =
      bounds.is_loop ? fmt::format("recurrence {:.3g}, ", bounds.recurrence.cycles) : "";
  return fmt::format("bound by {}; in cycles, {}throughput {:.3g}, critical path {:.3g}",
                     bounds.is_latency_bound() ? "latency" : "throughput", recurrence,
                     bounds.throughput, bounds.critical.cycles);
}

std::string quoted(std::string_view text) {
  std::string result = "\"";
  for (const char character : text) {
    if (character == '"' || character == '\\')
      result += '\\';
    result += character;
  }
  return result + '"';
}

} // namespace

Bounds bounds_of(const DependenceGraph &graph, const Pipeline &pipeline, bool is_loop) {
  return {is_loop, critical_path(graph), longest_recurrence(graph),
          throughput_cycles(graph, pipeline)};
}

report::Finding describe(const DependenceGraph &graph, const Bounds &bounds) {
  std::string details =
      fmt::format("critical path: {}\n", fmt::join(bounds.critical.instructions, " -> "));
  if (!bounds.recurrence.instructions.empty())
    details +=
        fmt::format("recurrence: {} -> {}\n", fmt::join(bounds.recurrence.instructions, " -> "),
                    bounds.recurrence.instructions[0]);
  std::vector<std::string> instructions;
  for (const Instruction &instruction : graph.instructions) {
    details += fmt::format("{}: {}\n", instructions.size(), instruction.text);
    instructions.push_back(instruction.text);
  }
  std::vector<std::string> dependences;
  for (const Dependence &edge : graph.dependences) {
    dependences.push_back(fmt::format("{} -> {} {} {} latency {}{}{}", edge.from, edge.to,
                                      kind_of(edge), medium_of(edge), edge.latency,
                                      edge.is_carried ? " carried" : "",
                                      is_deciding(edge, bounds) ? " deciding" : ""));
    details += dependences.back() + '\n';
  }
  return {.kind = report::Kind::note,
          .tag = bounds.is_loop ? "LOOP" : "BLOCK",
          .message = verdict_of(bounds),
          .details = details,
          .facts = {{"bound", bounds.is_latency_bound() ? "latency" : "throughput"},
                    {"instructions", instructions},
                    {"dependences", dependences}}};
}

std::string graphviz(const DependenceGraph &graph, const Bounds &bounds, const std::string &title) {
  std::string text = fmt::format("digraph dependences {{\n  label={};\n  labelloc=t;\n  node "
                                 "[shape=box, fontname=monospace];\n",
                                 quoted(title + ": " + verdict_of(bounds)));
  for (std::size_t i = 0; i < graph.instructions.size(); ++i)
    text += fmt::format("  n{} [label={}];\n", i,
                        quoted(fmt::format("{}: {}", i, graph.instructions[i].text)));
  for (const Dependence &edge : graph.dependences)
    text += fmt::format("  n{} -> n{} [label=\"{} {}{}{}\", style={}, color={}{}];\n", edge.from,
                        edge.to, kind_of(edge), edge.latency,
                        edge.through_memory ? fmt::format(", {}", medium_of(edge)) : "",
                        edge.is_carried ? ", carried" : "", edge.binds() ? "solid" : "dashed",
                        is_deciding(edge, bounds) ? "red"
                        : edge.binds()            ? "black"
                                                  : "gray",
                        edge.is_carried ? ", constraint=false" : "");
  return text + "}\n";
}

} // namespace superopt::schedule
