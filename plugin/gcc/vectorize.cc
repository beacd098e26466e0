// The one setting that GCC keeps for each loop is the mark of `#pragma omp simd`, which selects a
// second cost model. So requests set that mark, and that model is made the usual dynamic one while
// the vectorizer runs. The mark claims nothing about dependences: `safelen` does that.
#include "plugin/gcc/vectorize.h"

#include "plugin/gcc/alignment.h"
#include "plugin/gcc/loops.h"
#include "plugin/gcc/quiet.h"
#include "plugin/gcc/reals.h"
#include "plugin/gcc/statements.h"
#include "plugin/pass.h"

namespace superopt {
namespace {

/// The DECL_UID of the function whose marked loops are all ours.
std::optional<unsigned> requester;
vect_cost_model saved_model;
int saved_warning;

bool has_requests(function *fn) { return requester == DECL_UID(fn->decl); }

unsigned borrow_simd_settings(function * /*fn*/) {
  saved_model = std::exchange(flag_simd_cost_model, VECT_COST_MODEL_DYNAMIC);
  saved_warning = std::exchange(warn_openmp_simd, 0);
  return 0;
}

unsigned return_simd_settings(function * /*fn*/) {
  flag_simd_cost_model = saved_model;
  warn_openmp_simd = saved_warning;
  requester.reset();
  return 0;
}

bool holds(const class loop *loop, bool (*is_wanted)(gimple *)) {
  return std::ranges::any_of(blocks_in(loop), [&](basic_block block) {
    return std::ranges::any_of(statements_of(block), is_wanted);
  });
}

/// The vectorizer may copy the loops around this one too, to test for overlap outside them.
bool is_amid_assembly(const class loop *loop) {
  return loop_depth(loop) >= 2 && holds((*loop->superloops)[1], is_assembly_with_text);
}

/// GCC 12 tests for overlap, and gathers, as if there were one address space.
bool uses_another_address_space(gimple *statement) {
  const auto is_elsewhere = [](gimple * /*statement*/, tree base, tree /*reference*/,
                               void * /*user*/) {
    return !ADDR_SPACE_GENERIC_P(TYPE_ADDR_SPACE(TREE_TYPE(base)));
  };
  return walk_stmt_load_store_ops(statement, nullptr, is_elsewhere, is_elsewhere);
}

bool may_differ_as_vector(gimple *statement) {
  return may_round_as_vector(statement) || may_raise_as_vector(statement) ||
         uses_another_address_space(statement);
}

} // namespace

void register_vectorize_requests() {
  add_pass({.name = "*superopt_vectorize",
            .position = {PASS_POS_INSERT_BEFORE, "ifcvt"},
            .gate = has_requests,
            .execute = borrow_simd_settings});
  add_pass({.name = "*superopt_vectorized",
            .position = {PASS_POS_INSERT_AFTER, "vect"},
            .gate = has_requests,
            .execute = return_simd_settings});
}

bool can_request_vectorization(const class loop *loop) {
  // Vectors would round where the scalar loop does not.
  return flag_tree_loop_vectorize && !has_excess_precision() && !loop->dont_vectorize &&
         !loop->inner && flag_vect_cost_model == VECT_COST_MODEL_VERY_CHEAP &&
         !OPTION_SET_P(flag_vect_cost_model) &&
         (!cfun->has_force_vectorize_loops || has_requests(cfun)) && !is_amid_assembly(loop) &&
         !holds(loop, may_differ_as_vector);
}

void request_vectorization(class loop *loop) {
  pad_loops(Padding::every_small_loop);
  silence_vectors();
  if (!can_request_vectorization(loop))
    return;
  requester = DECL_UID(cfun->decl);
  cfun->has_force_vectorize_loops = true;
  loop->force_vectorize = true;
}

} // namespace superopt
