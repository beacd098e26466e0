// The library that holds CVC5.
#include <future>

#include <pthread.h>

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
  using Task = std::packaged_task<Result()>;
  Task task([&] { return solve(graph, conditions, theory, step_limit); });
  const auto run = [](void *work) -> void * {
    (*static_cast<Task *>(work))();
    return nullptr;
  };
  // The default size follows `ulimit -s`, and so may be too small to use or too large to map.
  constexpr std::size_t stack_bytes = 64 << 20;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, stack_bytes);
  pthread_t thread{};
  const int error = pthread_create(&thread, &attributes, run, &task);
  pthread_attr_destroy(&attributes);
  if (error != 0)
    throw std::system_error(error, std::generic_category());
  pthread_join(thread, nullptr);
  return task.get_future().get();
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
