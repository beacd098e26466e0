#include "plugin/passes/select/blend.h"

#include "plugin/gcc/vectorize.h"
#include "plugin/passes/select/builder.h"
#include "plugin/passes/select/flatten.h"

#include "plugin/passes/select/versions.h"

namespace superopt::select {
namespace {

bool compares_in_vectors(gcond *branch) {
  tree type = TYPE_MAIN_VARIANT(TREE_TYPE(gimple_cond_lhs(branch)));
  if (!is_selectable(type) || POINTER_TYPE_P(type))
    return false;
  if (!FLOAT_TYPE_P(type))
    type = build_nonstandard_integer_type(int_size_in_bytes(type) * BITS_PER_UNIT, false);
  const machine_mode mode = targetm.vectorize.preferred_simd_mode(SCALAR_TYPE_MODE(type));
  if (!VECTOR_MODE_P(mode))
    return false;
  tree vector = build_vector_type_for_mode(type, mode);
  return expand_vec_cmp_expr_p(vector, truth_type_for(vector), gimple_cond_code(branch));
}

/// Whether the vectorizer can be expected to take `statement`.
bool suits_vectors(const LoopBody &body, gimple *statement) {
  if (gphi *phi = body.as_state(statement)) {
    affine_iv motion;
    tree value = gimple_phi_result(phi);
    if (simple_iv(body.loop(), body.loop(), value, &motion, true))
      return true;
    // A sum that nothing else in the loop reads.
    use_operand_p use = nullptr;
    gimple *user = nullptr;
    return INTEGRAL_TYPE_P(TREE_TYPE(value)) && single_imm_use(value, &use, &user) &&
           user == body.definition(body.next(phi)) && is_gimple_assign(user) &&
           gimple_assign_rhs_code(user) == PLUS_EXPR;
  }
  if (is_gimple_call(statement))
    return false;
  if (!gimple_vuse(statement) || body.is_cell(statement))
    return true;
  tree place = place_of(statement);
  const std::optional<Stride> stride = stride_of(place, statement);
  return is_selectable(TREE_TYPE(place)) && stride && std::abs(stride->step) == size_of(place);
}

/// Whether an iteration may read or write what a nearby one stores.
bool has_close_dependence(const LoopBody &body, tree stored) {
  return std::ranges::any_of(body.statements(), [&](gimple *statement) {
    if (!gimple_vuse(statement))
      return false;
    tree place = place_of(statement);
    const std::int64_t apart = std::abs(distance(stored, place).value_or(0));
    return apart != 0 && apart < reach_after;
  });
}

} // namespace

/// Plans a test for an access that the loop does not make in every iteration.
bool Blend::keep_in_place(gimple *statement, tree reference, basic_block head) {
  const std::optional<FreshObject> object = private_object(reference, head);
  const std::optional<Stride> stride = stride_of(reference, statement);
  if (!object || !stride || stride->step != size_of(reference) ||
      has_spare_bits(TREE_TYPE(reference)) || contains_abnormal_ssa_name_p(object->root) ||
      contains_abnormal_ssa_name_p(object->size))
    return false;
  // The test must not outlive the object, nor come before it.
  if (may_be_popped(*object, head) ||
      (TREE_CODE(object->root) == SSA_NAME &&
       flow_bb_inside_loop_p(loop_, gimple_bb(SSA_NAME_DEF_STMT(object->root)))))
    return false;
  // GCC takes an index for proof that it is within its own array, which may be a mere member.
  for (tree part = reference; handled_component_p(part); part = TREE_OPERAND(part, 0))
    if (TREE_CODE(part) != ARRAY_REF || TREE_OPERAND(part, 0) != object->root)
      return false;
  unproved_.push_back({*object, *stride});
  return true;
}

std::optional<Blend> Blend::plan(const LoopBody &body, std::vector<Region> regions) {
  Blend blend;
  blend.loop_ = body.loop();
  if (!flag_tree_loop_vectorize || body.loop()->dont_vectorize || !single_exit(body.loop()))
    return std::nullopt;
  std::ptrdiff_t branches = 1;
  for (const Region &region : regions) {
    branches += std::ssize(region.branches);
    if (!std::ranges::all_of(region.branches, compares_in_vectors))
      return std::nullopt;
  }
  blend.trips_ = trip_count(body.loop());
  if (!blend.trips_ || std::ranges::count_if(body.statements(), is_ctrl_stmt) != branches ||
      !std::ranges::all_of(body.statements(), [&](gimple *s) { return suits_vectors(body, s); }))
    return std::nullopt;
  for (Region &region : regions)
    for (basic_block arm : region.arms)
      for (gimple *statement : statements_of(arm)) {
        if (!gimple_vuse(statement) || gimple_clobber_p(statement))
          continue;
        const bool is_store = gimple_store_p(statement);
        tree place = place_of(statement);
        bool &in_place = (is_store ? region.stores : region.loads).at(statement).in_place;
        in_place = in_place || blend.keep_in_place(statement, place, region.head);
        if (!in_place || (is_store && has_close_dependence(body, place)))
          return std::nullopt;
      }
  blend.regions_ = std::move(regions);
  return blend;
}

void Blend::require_within_object(LoopCopy &copy, const Span &span) const {
  const auto number = [](tree value) { return fold_convert(sizetype, value); };
  const auto require = [&](tree_code code, tree a, tree b) {
    Builder test;
    tree holds = test.evaluate(fold_build2(code, boolean_type_node, a, b));
    test.append_to(loop_preheader_edge(copy.loop())->src);
    copy.require(holds);
  };
  tree start = span.object.root;
  if (DECL_P(start)) {
    mark_addressable(start);
    start = build_fold_addr_expr(start);
  }
  tree first = number(span.stride.first);
  tree offset = fold_build2(MINUS_EXPR, sizetype, first, number(start));
  tree room = fold_build2(MINUS_EXPR, sizetype, number(span.object.size), offset);
  // An allocation may have failed, and the loop then have stored nothing.
  require(NE_EXPR, number(start), size_zero_node);
  // The vectorizer counts on aligned elements, which only a store would have proved.
  require(
      EQ_EXPR,
      fold_build2(TRUNC_MOD_EXPR, sizetype, number(span.stride.first), size_int(span.stride.step)),
      size_zero_node);
  // Then no index of type int wraps, even in the iterations that did not use it.
  require(LE_EXPR, number(span.object.size), size_int(INT32_MAX));
  require(LE_EXPR, offset, number(span.object.size));
  require(LT_EXPR, fold_build2(MINUS_EXPR, sizetype, number(trips_), size_one_node),
          fold_build2(TRUNC_DIV_EXPR, sizetype, room, size_int(span.stride.step)));
}

void Blend::apply() const {
  if (unproved_.empty()) {
    std::ranges::for_each(regions_, flatten);
    request_vectorization(loop_);
  } else {
    LoopCopy copy(loop_, profile_probability::always(), profile_probability::very_likely());
    for (const Span &span : unproved_)
      require_within_object(copy, span);
    for (const Region &region : regions_)
      flatten(region.in(copy));
    request_vectorization(copy.loop());
  }
  free_numbers_of_iterations_estimates(cfun);
  scev_reset();
  update_ssa(TODO_update_ssa);
}

} // namespace superopt::select
