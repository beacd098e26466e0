// superopt prove: checks a rewrite.
#include <fmt/format.h>

#include "cli/problem_file.h"
#include "prove/prover.h"
#include "smt/solver.h"

namespace superopt::cli {
namespace {

constexpr int status_wrong = 2;
constexpr int status_unknown = 3;

struct ProveRequest : ProblemRequest {
  bool smtlib = false;
};

void print_counterexample(const ir::ParsedProblem &parsed, const sim::Assignment &inputs) {
  const ir::Problem &problem = parsed.problem;
  const std::vector<ir::Bits> values = sim::evaluate(problem.graph, inputs);
  const auto show = [&](const std::string &label, ir::Value value) {
    fmt::print("  {} = {}\n", label, ir::to_string(values[value], problem.graph.width(value)));
  };
  fmt::print("wrong, for example with\n");
  for (const ir::Value input : problem.graph.inputs())
    show("%" + parsed.names[input], input);
  show("source", problem.source);
  if (((values[problem.source] ^ values[*problem.target]) & problem.demanded) != 0)
    show("target", *problem.target);
  else
    fmt::print("  target is undefined\n");
}

void run_prove(const ProveRequest &request) {
  ir::ParsedProblem parsed = request.read();
  ir::Problem &problem = parsed.problem;
  if (!problem.target)
    throw std::runtime_error(request.file + ": there is no 'target' line to check");
  const ir::Value claim = refines(problem, *problem.target);
  if (request.smtlib) {
    problem.assumptions.push_back(problem.graph.negation(claim));
    fmt::print("{}", smt::to_smtlib(problem.graph, problem.assumptions));
    return;
  }
  cache::Cache cache;
  const prove::Verdict verdict = prove::Prover(cache).prove(
      problem.graph, problem.assumptions, claim, prove::solver_limit(request.effort()));
  switch (verdict.status) {
  case prove::Status::proved: fmt::print("proved\n"); return;
  case prove::Status::refuted:
    print_counterexample(parsed, verdict.counterexample);
    throw CLI::RuntimeError(status_wrong);
  case prove::Status::unknown:
    fmt::print("unknown: no proof and no counterexample at effort {}\n", request.effort_name);
    throw CLI::RuntimeError(status_unknown);
  }
}

} // namespace

void add_prove(CLI::App &app) {
  const auto request = std::make_shared<ProveRequest>();
  CLI::App *command = app.add_subcommand("prove", "Check that a target can replace its source");
  request->add_options(*command);
  command->add_flag("--smtlib", request->smtlib,
                    "Print the question as SMT-LIB instead, where unsat means proved");
  command->footer("Exit status: 0 proved, 1 bad input, 2 wrong, 3 unknown.");
  command->callback([request] { run_prove(*request); });
}

} // namespace superopt::cli
