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

/// Whether the loop may keep `state`, or give it one of several values of which one is a constant
/// or a counter. Some GCCs then take the extreme of the lanes for the last value set (PR114027).
bool is_chosen_among_constants(gphi *state) {
  if (BUILDING_GCC_VERSION >= 13004)
    return false;
  const class loop *loop = gimple_bb(state)->loop_father;
  bool is_kept = false;
  bool is_ordered = false;
  unsigned choices = 0;
  std::vector<tree> pending;
  for (edge e : loop->header->preds)
    if (flow_bb_inside_loop_p(loop, e->src))
      pending.push_back(PHI_ARG_DEF_FROM_EDGE(state, e));
  for (std::unordered_set<tree> seen; !pending.empty();) {
    tree value = pending.back();
    pending.pop_back();
    if (!seen.insert(value).second)
      continue;
    gimple *definition = TREE_CODE(value) == SSA_NAME ? SSA_NAME_DEF_STMT(value) : nullptr;
    const basic_block home = definition ? gimple_bb(definition) : nullptr;
    const bool is_inside = home && home->loop_father == loop;
    auto *merge = is_inside ? dyn_cast<gphi *>(definition) : nullptr;
    if (merge == state) {
      is_kept = true;
    } else if (merge && home != loop->header) {
      std::ranges::copy(arguments_of(merge), std::back_inserter(pending));
    } else if (is_inside && gimple_assign_cast_p(definition)) {
      pending.push_back(gimple_assign_rhs1(definition));
    } else if (is_inside && is_gimple_assign(definition) &&
               gimple_assign_rhs_code(definition) == COND_EXPR) {
      pending.push_back(gimple_assign_rhs2(definition));
      pending.push_back(gimple_assign_rhs3(definition));
    } else {
      ++choices;
      is_ordered |= !definition || merge;
    }
  }
  return is_kept && is_ordered && choices > 1;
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

bool is_same_in_vectors(const class loop *loop) {
  return !holds(loop, may_differ_as_vector) &&
         std::ranges::none_of(phis_of(loop->header), is_chosen_among_constants);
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
