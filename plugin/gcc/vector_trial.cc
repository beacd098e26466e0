#include "plugin/gcc/vector_trial.h"

#include "plugin/gcc/loops.h"
#include "plugin/gcc/statements.h"
#include "plugin/gcc/trial.h"
#include "plugin/pass.h"

namespace superopt {
namespace {

/// In the child, the numbers of the loops.
std::vector<int> asked_about;
/// That child's. Its own trials have other questions.
std::optional<unsigned> asking_depth;

unsigned answer_about_loops(function *fn) {
  std::vector<bool> vectorized;
  vectorized.reserve(asked_about.size());
  for (const int number : asked_about)
    vectorized.push_back(vector_statements(get_loop(fn, number)) != 0);
  answer_trial(vectorized);
}

} // namespace

void register_vector_trials() {
  // A function whose loops have all gone never comes to the vectorizer.
  for (const char *neighbour : {"vect", "no_loop"})
    add_pass({.name = "*superopt_vector_trial",
              .position = {PASS_POS_INSERT_AFTER, neighbour},
              .gate = [](function *) { return asking_depth == trial::depth(); },
              .execute = answer_about_loops});
}

VectorTrial try_vectorizing(Pass owner, const std::function<std::vector<class loop *>()> &change) {
  const TrialFork fork = fork_trial(owner, current_function_decl);
  if (!fork.is_child)
    return {.vectorized = fork.answer.value_or(nlohmann::json::array())};
  asking_depth = trial::depth();
  asked_about.clear();
  for (const class loop *loop : change())
    asked_about.push_back(loop->num);
  return {.is_child = true};
}

std::int64_t vector_statements(class loop *loop) {
  std::int64_t total = 0;
  if (loop && loop->header) {
    for (basic_block block : blocks_in(loop))
      total += std::ranges::count_if(statements_of(block), [](gimple *statement) {
        return gimple_get_lhs(statement) && VECTOR_TYPE_P(TREE_TYPE(gimple_get_lhs(statement)));
      });
  }
  return total;
}

} // namespace superopt
