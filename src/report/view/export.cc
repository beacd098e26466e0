#include "report/view/export.h"

#include <fmt/format.h>

namespace superopt::report {

std::string export_rewrite(const Rewrite &rewrite) {
  const Result &example = *rewrite.example;
  ir::Problem problem;
  try {
    problem = ir::parse(example.finding.details).problem;
  } catch (const ir::SyntaxError &error) {
    throw std::runtime_error(fmt::format("the details of rewrite {}, line {}: {}", rewrite.id,
                                         error.line, error.what()));
  }
  if (!problem.target)
    throw std::runtime_error(fmt::format("the details of rewrite {} have no target", rewrite.id));
  problem = minimized(problem);

  return fmt::format(
      "// A missed optimization, which superopt made at {} in {}().\n"
      "//   {} (places: {})\n"
      "// before() and after() are proved equal. Compare their code: gcc -O2 -S -o - FILE\n"
      "\n{}\n{}\n{}\n#if 0\n{}#endif\n",
      printable(place(example)), printable(example.finding.function),
      printable(example.finding.message), rewrite.occurrences, c_prelude,
      c_function(problem, problem.source, "before"), c_function(problem, *problem.target, "after"),
      match_pd_rule(problem));
}

} // namespace superopt::report
