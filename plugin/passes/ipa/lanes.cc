#include "plugin/passes/ipa/lanes.h"

#include "plugin/gcc/loop_copy.h"
#include "plugin/gcc/loops.h"
#include "plugin/gcc/vectorize.h"
#include "plugin/passes/ipa/budget.h"
#include "plugin/passes/ipa/reciprocal.h"

namespace superopt::ipa {
namespace {

constexpr unsigned most_unrolled_lanes = 16;
constexpr unsigned most_unrolled_size = 120;

/// Each is the DECL_UID of a function and the number of a loop.
std::set<std::pair<unsigned, int>> wished_loops;
/// A place in the source outlasts inlining.
std::unordered_set<location_t> wished_places;

bool is_at_wished_place(gimple *statement) {
  return wished_places.contains(LOCATION_LOCUS(gimple_location(statement)));
}

/// SSE2 must piece together the signed product that GCC's own form of this division needs.
bool is_slow_in_lanes([[maybe_unused]] gimple *statement) {
#ifdef TARGET_SSE4_1
  if (TARGET_SSE4_1 || !is_division(statement) || !has_reciprocal(as_a<gassign *>(statement)))
    return false;
  tree divisor = gimple_assign_rhs2(statement);
  return TREE_CODE(divisor) == INTEGER_CST && !TYPE_UNSIGNED(TREE_TYPE(divisor)) &&
         TYPE_PRECISION(TREE_TYPE(divisor)) == 32 &&
         wi::popcount(wi::abs(wi::to_wide(divisor))) > 1;
#else
  return false;
#endif
}

} // namespace

bool may_vectorize(const LoopBody &body, std::span<gassign *const> divisions) {
  class loop *loop = body.loop();
  if (!flag_tree_loop_vectorize || loop->dont_vectorize || loop->inner || !single_exit(loop))
    return false;
  std::vector<tree> serial;
  for (gimple *statement : body.statements()) {
    if (!is_gimple_assign(statement) && gimple_vuse(statement))
      return false;
    // Neither an address nor the next dividend may wait for a division.
    for (tree name : names_used_by(statement))
      if (gimple_vuse(statement) &&
          !(gimple_store_p(statement) && name == gimple_assign_rhs1(statement)))
        serial.push_back(name);
  }
  for (gassign *division : divisions)
    for (gphi *phi : body.state_in(body.slice({gimple_assign_rhs1(division)})))
      serial.push_back(body.next(phi));
  return std::ranges::none_of(body.slice(serial), is_division);
}

void forbid_new_differing_vectors(class loop *loop) {
  // Under another cost model only a division has kept GCC from vectorizing the original.
  if (flag_vect_cost_model == VECT_COST_MODEL_VERY_CHEAP || holds(loop, is_division))
    forbid_differing_vectors(loop);
}

void wish_vectorized(class loop *loop) {
  wished_loops.emplace(DECL_UID(current_function_decl), loop->num);
  for (class loop *inner = loop->inner; inner; inner = inner->next)
    wish_vectorized(inner);
}

void wish_vectorized(gimple *division) {
  if (const location_t place = LOCATION_LOCUS(gimple_location(division)); LOCATION_COLUMN(place))
    wished_places.insert(place);
}

void unroll_short_loops(function *fn) {
  scev_initialize();
  for (class loop *loop : loops_list(fn, LI_ONLY_INNERMOST)) {
    if (loop->unroll != 0 || !wished_loops.contains({DECL_UID(fn->decl), loop_outer(loop)->num}))
      continue;
    tree repeats = number_of_latch_executions(loop);
    if (tree_fits_uhwi_p(repeats) && tree_to_uhwi(repeats) > 0 &&
        tree_to_uhwi(repeats) <= most_unrolled_lanes &&
        tree_to_uhwi(repeats) * tree_num_loop_insns(loop, &eni_size_weights) <= most_unrolled_size)
      loop->unroll = tree_to_uhwi(repeats) + 1;
  }
  free_numbers_of_iterations_estimates(fn);
  scev_finalize();
}

void grant_wishes(function *fn) {
  if (wished_loops.empty() && wished_places.empty())
    return;
  std::optional<Flow> flow;
  for (class loop *loop : loops_list(fn, LI_ONLY_INNERMOST)) {
    if (!flow)
      flow.emplace(fn);
    const LoopBody body(loop, *flow);
    const bool is_wished = wished_loops.contains({DECL_UID(fn->decl), loop->num}) ||
                           std::ranges::any_of(body.statements(), is_at_wished_place);
    if (is_wished)
      forbid_new_differing_vectors(loop);
    if (!is_wished || !is_hot(loop->header) ||
        std::ranges::any_of(body.statements(), divides_by_variable))
      continue;
    request_vectorization(loop);
    std::vector<gassign *> slow;
    for (gimple *statement : body.statements())
      if (is_slow_in_lanes(statement))
        slow.push_back(as_a<gassign *>(statement));
    if (slow.empty() || !may_vectorize(body, slow))
      continue;
    for (gassign *division : slow) {
      Reciprocal reciprocal(gimple_assign_rhs2(division), true);
      reciprocal.replace(division);
      Prelude(loop).append(reciprocal.take_preparation());
    }
    scev_reset();
  }
}

} // namespace superopt::ipa
