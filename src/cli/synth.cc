// superopt synth: finds the cheapest equivalent of an expression.
#include <fmt/format.h>

#include "cli/problem_file.h"
#include "synth/synthesizer.h"

namespace superopt::cli {
namespace {

/// What would die with the source: all above the available values that cost nothing.
unsigned cost_of_source(const ir::Problem &problem, const synth::Costs &costs) {
  const auto survives = [&](ir::Value value) {
    const auto found = std::ranges::find(problem.available, value, &ir::Available::value);
    return value != problem.source && found != problem.available.end() && found->cost == 0;
  };
  return cost_down_to(costs, problem.graph, problem.source, survives) +
         costs.in_register(problem.graph, problem.source);
}

void run_synth(const ProblemRequest &request) {
  ir::ParsedProblem parsed = request.read();
  ir::Problem &problem = parsed.problem;
  const synth::Costs costs = synth::Costs::generic();
  const unsigned budget = cost_of_source(problem, costs);
  cache::Cache cache;
  prove::Prover prover(cache);
  const synth::Outcome outcome = synth::Synthesizer(cache, prover, request.effort())
                                     .improve(problem, costs, std::max(budget, 1U));

  const auto text = [&](ir::Value value) {
    return infix(problem.graph, value, [&](ir::Value part) {
      return problem.graph[part].op == ir::Op::input ? parsed.names[part] : "";
    });
  };
  if (outcome.target)
    fmt::print("# {} => {}\n# cost {} => {}\n", text(problem.source), text(*outcome.target), budget,
               outcome.cost);
  else if (outcome.unproved)
    fmt::print("# nothing cheaper was proved; {} passed every test\n", text(*outcome.unproved));
  else
    fmt::print("# nothing cheaper was found\n");
  problem.target = outcome.target.value_or(problem.source);
  fmt::print("{}", print(problem, parsed.names));
}

} // namespace

void add_synth(CLI::App &app) {
  const auto request = std::make_shared<ProblemRequest>();
  CLI::App *command = app.add_subcommand("synth", "Find the cheapest equivalent of a source");
  request->add_options(*command);
  command->footer("The output is the problem with its target, which `superopt prove` reads.");
  command->callback([request] { run_synth(*request); });
}

} // namespace superopt::cli
