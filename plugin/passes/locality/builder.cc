#include "plugin/passes/locality/builder.h"

#include "plugin/gcc/loop_copy.h"
#include "plugin/gcc/quiet.h"

namespace superopt::locality {
namespace {

/// About what GCC guesses for a loop of which it knows nothing.
constexpr int usual_iterations = 8;

} // namespace

basic_block Builder::new_block(profile_count count) const {
  basic_block block = create_empty_bb(here_);
  block->count = count;
  add_bb_to_loop(block, here_->loop_father);
  return block;
}

void Builder::append(gimple *statement) const {
  if (!gimple_has_location(statement))
    gimple_set_location(statement, location_);
  // The source's nest stays, and draws whatever warnings it did.
  silence(statement);
  gimple_stmt_iterator end = gsi_last_bb(here_);
  gsi_insert_after(&end, statement, GSI_NEW_STMT);
}

tree Builder::compute(tree expression) const {
  gimple_seq statements = nullptr;
  tree result = force_gimple_operand(unshare_expr(expression), &statements, true, nullptr);
  for (gimple_stmt_iterator at = gsi_start(statements); !gsi_end_p(at);) {
    gimple *statement = gsi_stmt(at);
    gsi_remove(&at, false);
    append(statement);
  }
  return TREE_OVERFLOW_P(result) ? drop_tree_overflow(result) : result;
}

tree Builder::name(tree value) const {
  tree result = make_ssa_name(TYPE_MAIN_VARIANT(TREE_TYPE(value)));
  append(gimple_build_assign(result, value));
  return result;
}

void Builder::require(tree test, basic_block otherwise, profile_probability of_passing) {
  tree passes = compute(test);
  const basic_block next = new_block(here_->count.apply_probability(of_passing));
  add_branch(make_edge(here_, next, EDGE_FALLTHRU), NE_EXPR, passes,
             build_zero_cst(TREE_TYPE(passes)), otherwise, of_passing.invert());
  here_ = next;
}

void Builder::when(tree test, const std::function<void()> &body) {
  if (integer_zerop(test))
    return;
  const basic_block after = new_block(here_->count);
  require(test, after, profile_probability::likely());
  body();
  make_single_succ_edge(here_, after, EDGE_FALLTHRU);
  here_ = after;
}

class loop *Builder::repeat(tree first, tree end, int expected,
                            const std::function<tree(tree)> &body) {
  first = compute(first);
  end = compute(end);
  const profile_probability of_leaving =
      profile_probability::guessed_always().apply_scale(1, expected);
  const basic_block after = new_block(here_->count);
  class loop *loop = alloc_loop();
  place_new_loop(cfun, loop);
  flow_loop_tree_node_add(here_->loop_father, loop);
  loop->warned_aggressive_loop_optimizations = true;
  loop->header = create_empty_bb(here_);
  loop->header->count = here_->count.apply_scale(expected, 1).guessed();
  add_bb_to_loop(loop->header, loop);
  const edge entry = make_single_succ_edge(here_, loop->header, EDGE_FALLTHRU);
  here_ = loop->header;
  loop->latch = new_block(here_->count.apply_probability(of_leaving.invert()));
  const edge back = make_single_succ_edge(loop->latch, loop->header, EDGE_FALLTHRU);

  gphi *counter = create_phi_node(make_ssa_name(sizetype), loop->header);
  tree step = body(gimple_phi_result(counter));
  tree next = compute(build2(PLUS_EXPR, sizetype, gimple_phi_result(counter), step));
  add_phi_arg(counter, first, entry, UNKNOWN_LOCATION);
  add_phi_arg(counter, next, back, UNKNOWN_LOCATION);
  add_branch(make_edge(here_, loop->latch, EDGE_FALLTHRU), integer_onep(step) ? NE_EXPR : LT_EXPR,
             next, end, after, of_leaving);
  gimple_set_location(last_real_statement(here_), location_);
  here_ = after;
  return loop;
}

class loop *Builder::count_to(tree end, const std::function<void(tree)> &body) {
  return repeat(size_zero_node, end, usual_iterations, [&](tree counter) {
    body(counter);
    return size_one_node;
  });
}

tree reference_like(tree like, tree type, tree pointer) {
  if (const unsigned alignment = get_object_alignment(like); alignment < TYPE_ALIGN(type))
    type = build_aligned_type(type, alignment);
  tree reference = build2(MEM_REF, type, pointer, build_int_cst(reference_alias_ptr_type(like), 0));
  // Other cliques come from inlined calls, and say nothing of the iterations that are jammed.
  if (tree base = get_base_address(like);
      TREE_CODE(base) == MEM_REF && MR_DEPENDENCE_CLIQUE(base) == 1) {
    MR_DEPENDENCE_CLIQUE(reference) = MR_DEPENDENCE_CLIQUE(base);
    MR_DEPENDENCE_BASE(reference) = MR_DEPENDENCE_BASE(base);
  }
  return reference;
}

} // namespace superopt::locality
