// The library that holds CVC5.
#include <future>

#include "fingerprint.h"
#include "smt/cvc5/encoder.h"
#include "smt/solver.h"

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
             std::uint64_t step_limit) {
  cvc5::Solver solver;
  solver.setOption("incremental", "false");
  solver.setOption("produce-models", "true");
  solver.setOption("rlimit-per", std::to_string(step_limit));
  if (theory == Theory::integers)
    solver.setOption("solve-bv-as-int", "sum");
  solver.setLogic("QF_BV");
  const Encoder encoder(solver, graph, conditions);
  for (const ir::Value condition : conditions)
    solver.assertFormula(encoder.term(condition));

  const cvc5::Result verdict = solver.checkSat();
  Result result;
  result.steps = solver.getStatistics().get("resource::resourceUnitsUsed").getInt();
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

/// CVC5 keeps its terms and its rewriter's memory per thread, and both steer its search. In a new
/// thread, the answer and its steps cannot depend on earlier questions.
Result solve_afresh(const ir::Graph &graph, std::span<const ir::Value> conditions, Theory theory,
                    std::uint64_t step_limit) {
  return std::async(std::launch::async, solve, std::cref(graph), conditions, theory, step_limit)
      .get();
}

std::string script_of(const ir::Graph &graph, std::span<const ir::Value> conditions) {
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

} // namespace
} // namespace superopt::smt

extern "C" [[gnu::visibility("default")]] const superopt::smt::Library superopt_solver = {
    SUPEROPT_FINGERPRINT, superopt::smt::solve_afresh, superopt::smt::script_of};
