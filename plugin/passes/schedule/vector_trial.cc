#include "plugin/passes/schedule/vector_trial.h"

#include "plugin/gcc/trial.h"
#include "plugin/pass.h"
#include "plugin/passes/schedule/blocks.h"

namespace superopt::schedule {
namespace {

/// Loop numbers, of the current function.
std::optional<int> asked_about;
std::vector<int> to_unroll;

std::int64_t vector_statements(class loop *loop) {
  std::int64_t total = 0;
  if (loop) {
    for (basic_block block : blocks_in(loop))
      total += std::ranges::count_if(statements_of(block), [](gimple *statement) {
        return gimple_get_lhs(statement) && VECTOR_TYPE_P(TREE_TYPE(gimple_get_lhs(statement)));
      });
  }
  return total;
}

unsigned after_vectorizer(function *fn) {
  constexpr std::int64_t most_statements = 256;
  if (asked_about)
    answer_trial(vector_statements(get_loop(fn, *asked_about)) != 0);
  for (const int number : std::exchange(to_unroll, {})) {
    class loop *outer = get_loop(fn, number);
    for (class loop *loop = outer ? outer->inner : nullptr; loop; loop = loop->next) {
      const std::int64_t length = max_loop_iterations_int(loop) + 1;
      const std::int64_t size = length * vector_statements(loop);
      loop->unroll = size > 0 && size <= most_statements ? std::uint16_t(length) : 1;
    }
  }
  return 0;
}

} // namespace

void register_vector_trials() {
  add_pass({.name = "*superopt_schedule_vectors",
            .position = {PASS_POS_INSERT_AFTER, "vect"},
            .gate = [](function *) { return asked_about || !to_unroll.empty(); },
            .execute = after_vectorizer});
}

Vectorized would_vectorize(const std::function<class loop *()> &change) {
  const TrialFork fork = fork_trial(Pass::schedule, current_function_decl);
  if (fork.is_child) {
    asked_about = change()->num;
    return Vectorized::ask_on;
  }
  if (!fork.answer)
    return Vectorized::unknown;
  return fork.answer->get<bool>() ? Vectorized::yes : Vectorized::no;
}

void unroll_once_vectorized(class loop *outer) { to_unroll.push_back(outer->num); }

} // namespace superopt::schedule
