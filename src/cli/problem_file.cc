#include "cli/problem_file.h"

#include <fmt/format.h>

#include "support/files.h"
#include "synth/costs.h"

namespace superopt::cli {
namespace {

/// Everything but the inputs is taken to die with the source, so using it costs what it did.
void offer_parts_of_source(ir::Problem &problem) {
  const synth::Costs costs = synth::Costs::generic();
  const ir::Graph &graph = problem.graph;
  const std::vector<bool> in_source = graph.reachable_from({&problem.source, 1});
  for (ir::Value value = 0; value < graph.size(); ++value)
    if (graph[value].op == ir::Op::input || (in_source[value] && !graph.constant_value(value)))
      problem.available.push_back(
          {value, cost_down_to(costs, graph, value, [](ir::Value) { return false; })});
}

} // namespace

void ProblemRequest::add_options(CLI::App &command) {
  command.add_option("file", file, "A problem in the IR's text form, or - for standard input")
      ->required();
  command.add_option("--effort", effort_name, "How hard to try; the default is max")
      ->check(CLI::IsMember(std::vector<std::string>(effort_names.begin(), effort_names.end())));
}

Effort ProblemRequest::effort() const {
  return Effort(std::ranges::find(effort_names, effort_name) - effort_names.begin());
}

ir::ParsedProblem ProblemRequest::read() const {
  try {
    ir::ParsedProblem parsed = ir::parse(read_file(file == "-" ? "/dev/stdin" : file));
    if (parsed.problem.available.empty())
      offer_parts_of_source(parsed.problem);
    return parsed;
  } catch (const ir::SyntaxError &error) {
    throw std::runtime_error(
        fmt::format("{}:{}:{}: {}", file, error.line, error.column, error.what()));
  }
}

} // namespace superopt::cli
