#include "plugin/passes/schedule/vector_unrolling.h"

#include "plugin/gcc/vector_trial.h"
#include "plugin/pass.h"

namespace superopt::schedule {
namespace {

/// Loop numbers, of the current function.
std::vector<int> to_unroll;

unsigned after_vectorizer(function *fn) {
  constexpr std::int64_t most_statements = 256;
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

void register_vector_unrolling() {
  add_pass({.name = "*superopt_schedule_vectors",
            .position = {PASS_POS_INSERT_AFTER, "vect"},
            .gate = [](function *) { return !to_unroll.empty(); },
            .execute = after_vectorizer});
}

void unroll_once_vectorized(class loop *outer) { to_unroll.push_back(outer->num); }

} // namespace superopt::schedule
