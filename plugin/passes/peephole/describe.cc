#include "plugin/passes/peephole/describe.h"

#include "ir/text.h"

namespace superopt::peephole {
namespace {

/// As GCC's dumps write it, but a parameter goes by its plain name.
std::string spelling(tree name) {
  std::string text = SSA_NAME_IDENTIFIER(name) ? IDENTIFIER_POINTER(SSA_NAME_IDENTIFIER(name)) : "";
  // Temporaries are named after a counter that depends on -g, and the text form has separators.
  text.erase(std::min(text.find_first_of(" \t,=:#"), text.size()));
  if (SSA_NAME_IS_DEFAULT_DEF(name) && !text.empty() && SSA_NAME_VAR(name) &&
      !DECL_ARTIFICIAL(SSA_NAME_VAR(name)))
    return text;
  return fmt::format("{}_{}", text, SSA_NAME_VERSION(name));
}

/// The two sides of a rewrite. What dies is written out, and the rest is called by `name_of`.
std::pair<std::string, std::string> sides(const Question &question, ir::Value target,
                                          const std::function<std::string(tree)> &name_of) {
  const ir::Problem &problem = question.problem;
  const auto surviving = [&](ir::Value value) -> std::string {
    for (const Question::Named &named : question.names)
      if (named.value == value && !named.dies &&
          (value != problem.source || problem.graph[value].op == ir::Op::input))
        return name_of(named.name);
    return {};
  };
  const auto reused = [&](ir::Value value) -> std::string {
    std::string name = surviving(value);
    for (std::size_t index = 0; index < problem.available.size(); ++index)
      if (value == problem.source && problem.available[index].value == value)
        name = name_of(question.available[index].first);
    return name;
  };
  std::string before = infix(problem.graph, problem.source, surviving);
  return {std::move(before), infix(problem.graph, target, reused)};
}

/// The rewrite with its names numbered in order, which is the same wherever it occurs.
std::string shape(const Question &question, ir::Value target) {
  std::vector<tree> seen;
  const auto [before, after] = sides(question, target, [&](tree name) {
    if (std::ranges::count(seen, name) == 0)
      seen.push_back(name);
    return fmt::format("v{}", std::ranges::find(seen, name) - seen.begin());
  });
  return fmt::format("i{}: {} => {}", question.problem.graph.width(target), before, after);
}

} // namespace

std::string summary(const Question &question, ir::Value target) {
  const auto [before, after] = sides(question, target, spelling);
  return before + " => " + after;
}

std::string problem_text(const Question &question, const synth::Outcome &outcome) {
  ir::Problem problem = question.problem;
  problem.target = outcome.candidate();
  ir::Names names(problem.graph.size());
  for (const Question::Named &named : question.names)
    if (std::string text = spelling(named.name);
        names[named.value].empty() && std::ranges::count(names, text) == 0)
      names[named.value] = std::move(text);
  return fmt::format("# {} cost {} => {}\n{}", question.for_speed ? "time" : "size",
                     question.dying_cost, outcome.cost, print(problem, names));
}

report::Finding describe(const Site &site, const Question &question, const synth::Outcome &outcome,
                         Saving saving) {
  const auto [before, after] = sides(question, *outcome.target, spelling);
  report::Finding finding{.tag = "REWRITE",
                          .message = before + " => " + after,
                          .details = problem_text(question, outcome),
                          .facts = {{"before", before},
                                    {"after", after},
                                    {"shape", shape(question, *outcome.target)},
                                    {"instructions_saved", saving.instructions},
                                    {"bytes_saved", saving.bytes}}};
  if (const profile_count runs = site.block->count.ipa();
      runs.initialized_p() && profile_status_for_fn(cfun) == PROFILE_READ)
    finding.facts["executions"] = std::int64_t(runs.to_gcov_type());
  return finding;
}

} // namespace superopt::peephole
