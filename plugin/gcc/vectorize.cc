// The one setting that GCC keeps for each loop is the mark of `#pragma omp simd`, which selects a
// second cost model. So requests set that mark, and that model is made the usual dynamic one while
// the vectorizer runs. The mark claims nothing about dependences: `safelen` does that.
#include "plugin/gcc/vectorize.h"

#include "plugin/gcc/alignment.h"
#include "plugin/gcc/loops.h"
#include "plugin/gcc/quiet.h"
#include "plugin/gcc/reals.h"
#include "plugin/gcc/statements.h"
#include "plugin/gcc/vector_bugs.h"
#include "plugin/pass.h"

namespace superopt {
namespace {

/// The DECL_UID of the function whose marked loops are all ours.
std::optional<unsigned> requester;
vect_cost_model saved_model;
int saved_warning;
/// Changed loops that GCC may take unasked, by the DECL_UID of the function and their number.
std::set<std::pair<unsigned, int>> changed_loops;

bool has_requests(function *fn) { return requester == DECL_UID(fn->decl); }

bool has_loops_to_check(function *fn) { return has_requests(fn) || !changed_loops.empty(); }

/// Only now are variables in registers and addresses in the form that the vectorizer sees.
unsigned avoid_vector_bugs(function *fn) {
  for (class loop *loop : loops_list(fn, LI_ONLY_INNERMOST)) {
    const bool is_ours = loop->force_vectorize
                             ? has_requests(fn)
                             : changed_loops.contains({DECL_UID(fn->decl), loop->num});
    if (is_ours && meets_vector_bug(loop)) {
      loop->force_vectorize = false;
      loop->dont_vectorize = true;
    }
  }
  changed_loops.clear();
  return 0;
}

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

/// The vectorizer may copy the loops around this one too, to test for overlap outside them.
bool is_amid_assembly(const class loop *loop) {
  return loop_depth(loop) >= 2 && holds((*loop->superloops)[1], is_assembly_with_text);
}

bool may_differ_as_vector(gimple *statement) {
  return may_round_as_vector(statement) || may_raise_as_vector(statement);
}

} // namespace

void register_vectorize_requests() {
  add_pass({.name = "*superopt_vector_bugs",
            .position = {PASS_POS_INSERT_BEFORE, "ifcvt"},
            .gate = has_loops_to_check,
            .execute = avoid_vector_bugs});
  add_pass({.name = "*superopt_vectorize",
            .position = {PASS_POS_INSERT_BEFORE, "ifcvt"},
            .gate = has_requests,
            .execute = borrow_simd_settings});
  add_pass({.name = "*superopt_vectorized",
            .position = {PASS_POS_INSERT_AFTER, "vect"},
            .gate = has_requests,
            .execute = return_simd_settings});
}

bool is_same_in_vectors(const class loop *loop) {
  return !holds(loop, may_differ_as_vector) && !shows_vector_bug(loop);
}

bool can_request_vectorization(const class loop *loop) {
  // Vectors would round where the scalar loop does not.
  return flag_tree_loop_vectorize && !has_excess_precision() && !loop->dont_vectorize &&
         !loop->inner && flag_vect_cost_model == VECT_COST_MODEL_VERY_CHEAP &&
         !OPTION_SET_P(flag_vect_cost_model) &&
         (!cfun->has_force_vectorize_loops || has_requests(cfun)) && !is_amid_assembly(loop) &&
         is_same_in_vectors(loop);
}

void forbid_differing_vectors(class loop *loop) {
  changed_loops.emplace(DECL_UID(cfun->decl), loop->num);
  if (!loop->inner && !loop->force_vectorize && !is_same_in_vectors(loop))
    loop->dont_vectorize = true;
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
