#include "smt/solver.h"

#include "smt/encoder.h"

namespace superopt::smt {
namespace {

ir::Bits bits_of(const cvc5::Term &value) {
  if (value.isBooleanValue())
    return value.getBooleanValue() ? 1 : 0;
  ir::Bits bits = 0;
  for (const char digit : value.getBitVectorValue(2))
    bits = bits << 1 | (digit == '1' ? 1 : 0);
  return bits;
}

Result solve(const ir::Graph &graph, std::span<const ir::Value> conditions, Theory theory,
             std::uint64_t work_limit) {
  cvc5::Solver solver;
  solver.setOption("incremental", "false");
  solver.setOption("produce-models", "true");
  solver.setOption("rlimit-per", std::to_string(work_limit));
  if (theory == Theory::integers)
    solver.setOption("solve-bv-as-int", "sum");
  solver.setLogic("QF_BV");
  const Encoder encoder(solver, graph, conditions);
  for (const ir::Value condition : conditions)
    solver.assertFormula(encoder.term(condition));

  const cvc5::Result verdict = solver.checkSat();
  Result result;
  result.work = solver.getStatistics().get("resource::resourceUnitsUsed").getInt();
  if (verdict.isUnsat()) {
    result.answer = Answer::impossible;
  } else if (verdict.isSat()) {
    result.answer = Answer::possible;
    for (const ir::Value input : graph.inputs()) {
      const cvc5::Term &term = encoder.term(input);
      result.inputs.push_back(term.isNull() ? 0 : bits_of(solver.getValue(term)));
    }
  }
  return result;
}

} // namespace

Result check(const ir::Graph &graph, std::span<const ir::Value> conditions, Theory theory,
             std::uint64_t work_limit) {
  try {
    return solve(graph, conditions, theory, work_limit);
  } catch (const std::exception &) {
    return {.work = work_limit, .failed = true};
  }
}

std::string to_smtlib(const ir::Graph &graph, std::span<const ir::Value> conditions) {
  cvc5::Solver solver;
  const Encoder encoder(solver, graph, conditions);
  std::string script = "(set-logic QF_BV)\n";
  for (const ir::Value input : graph.inputs())
    if (const cvc5::Term &term = encoder.term(input); !term.isNull())
      script += "(declare-const " + term.toString() + " " + term.getSort().toString() + ")\n";
  for (const ir::Value condition : conditions)
    script += "(assert " + encoder.term(condition).toString() + ")\n";
  return script + "(check-sat)\n";
}

std::string version() { return "cvc5 " + cvc5::Solver().getVersion(); }

} // namespace superopt::smt
