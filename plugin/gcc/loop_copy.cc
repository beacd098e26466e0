#include "plugin/gcc/loop_copy.h"

#include "plugin/gcc/ranges.h"
#include "plugin/gcc/reals.h"
#include "plugin/gcc/wrapping.h"

namespace superopt {
namespace {

/// Whether a call belongs to a construct that later passes expect to find just once.
bool is_bound_to_its_loop(gimple *statement) {
  const auto *call = dyn_cast<gcall *>(statement);
  return call && ((gimple_call_flags(call) & ECF_RETURNS_TWICE) ||
                  (gimple_call_internal_p(call) && gimple_call_internal_unique_p(call)));
}

template <class... Trees>
tree build_before(const Prelude &prelude, tree_code code, tree type, Trees... operands) {
  gimple_seq statements = nullptr;
  tree result = gimple_build(&statements, code, type, operands...);
  prelude.append(statements);
  return result;
}

} // namespace

void Prelude::append(gimple_seq statements) const {
  gimple_stmt_iterator end = gsi_last_bb(loop_preheader_edge(loop_)->src);
  gsi_insert_seq_after(&end, statements, GSI_CONTINUE_LINKING);
}

tree Prelude::name(tree a) const {
  tree result = make_ssa_name(TREE_TYPE(a));
  append(gimple_build_assign(result, a));
  return result;
}

tree Prelude::convert(tree type, tree a) const {
  gimple_seq statements = nullptr;
  tree result = gimple_convert(&statements, type, a);
  append(statements);
  return TREE_OVERFLOW_P(result) ? drop_tree_overflow(result) : result;
}

tree Prelude::unary(tree_code code, tree type, tree a) const {
  return build_before(*this, code, type, a);
}

tree Prelude::make(tree_code code, tree type, tree a, tree b) const {
  const bool shifts = code == LSHIFT_EXPR || code == RSHIFT_EXPR;
  a = convert(type, a);
  b = shifts ? b : convert(type, b);
  return build_before(*this, code, type, a, b);
}

tree Prelude::test(tree_code code, tree a, tree b) const {
  b = convert(TREE_TYPE(a), b);
  return build_before(*this, code, boolean_type_node, a, b);
}

tree Prelude::select(tree condition, tree a, tree b) const {
  b = convert(TREE_TYPE(a), b);
  return build_before(*this, COND_EXPR, TREE_TYPE(a), condition, a, b);
}

tree Prelude::evaluate(tree expression) const {
  gimple_seq statements = nullptr;
  tree result = force_gimple_operand(made_to_wrap(expression), &statements, true, nullptr);
  append(statements);
  return result;
}

bool can_copy(const LoopBody &body) {
  const auto is_unusual = [](basic_block block) {
    return (block->flags & BB_IRREDUCIBLE_LOOP) || bb_has_abnormal_pred(block) ||
           std::any_of(begin(block->succs), end(block->succs),
                       [](edge e) { return (e->flags & EDGE_ABNORMAL) != 0; });
  };
  // A copy of an `omp simd` loop loses its tie to the private variables, and cannot vectorize.
  const auto is_simd = [](basic_block block) { return block->loop_father->simduid != nullptr; };
  return std::ranges::none_of(body.blocks(), is_simd) &&
         std::ranges::none_of(body.blocks(), is_unusual) &&
         std::ranges::none_of(body.statements(), is_bound_to_its_loop) &&
         std::ranges::none_of(body.statements(), is_assembly_with_text) &&
         std::ranges::none_of(body.statements(), may_round_as_vector) &&
         std::ranges::none_of(body.statements(), may_signal_as_vector) &&
         can_duplicate_loop_p(body.loop());
}

LoopCopy::LoopCopy(class loop *original, profile_probability share,
                   std::optional<profile_probability> odds) {
  forget_promises(original);
  const std::vector<basic_block> blocks = blocks_in(original);
  basic_block fork = nullptr;
  initialize_original_copy_tables();
  copy_ = loop_version(original, boolean_false_node, &fork, odds.value_or(share).invert(),
                       odds.value_or(share), share.invert(), share, true);
  gcc_assert(copy_);
  for (basic_block block : blocks) {
    blocks_[block] = get_bb_copy(block);
    const std::vector<gimple *> originals = statements_of(block);
    const std::vector<gimple *> copies = statements_of(get_bb_copy(block));
    gcc_assert(originals.size() == copies.size());
    for (std::size_t i = 0; i < originals.size(); ++i)
      statements_[originals[i]] = copies[i];
  }
  free_original_copy_tables();
  update_ssa(TODO_update_ssa);
  first_test_ = as_a<gcond *>(last_real_statement(fork));
  fallback_ = loop_preheader_edge(original)->src;
  split_edge(loop_preheader_edge(original));
}

tree LoopCopy::of(tree operand) const {
  if (TREE_CODE(operand) != SSA_NAME)
    return operand;
  gimple *definition = SSA_NAME_DEF_STMT(operand);
  const auto found = statements_.find(definition);
  if (found == statements_.end())
    return operand;
  if (const auto *assembly = dyn_cast<gasm *>(definition))
    for (unsigned i = 0; i < gimple_asm_noutputs(assembly); ++i)
      if (TREE_VALUE(gimple_asm_output_op(assembly, i)) == operand)
        return TREE_VALUE(gimple_asm_output_op(as_a<gasm *>(found->second), i));
  return gimple_get_lhs(found->second);
}

void LoopCopy::require(tree condition, bool wanted) {
  const basic_block tester = loop_preheader_edge(copy_)->src;
  split_edge(loop_preheader_edge(copy_));
  // The fork that loop_version made will fold away, so the first test takes over its odds.
  profile_probability of_failing = profile_probability::very_unlikely();
  if (gcond *fork = std::exchange(first_test_, nullptr)) {
    edge to_original = nullptr;
    edge to_copy = nullptr;
    extract_true_false_edges_from_block(gimple_bb(fork), &to_original, &to_copy);
    of_failing = std::exchange(to_original->probability, profile_probability::never());
    to_copy->probability = profile_probability::always();
    tester->count = gimple_bb(fork)->count;
  }
  add_branch(single_succ_edge(tester), wanted ? NE_EXPR : EQ_EXPR, condition,
             build_zero_cst(TREE_TYPE(condition)), fallback_, of_failing);
}

edge add_branch(edge passed, tree_code code, tree a, tree b, basic_block otherwise,
                profile_probability of_failing) {
  gimple_stmt_iterator end = gsi_last_bb(passed->src);
  gsi_insert_after(&end, gimple_build_cond(code, a, b, nullptr, nullptr), GSI_NEW_STMT);
  passed->flags = (passed->flags & ~EDGE_FALLTHRU) | EDGE_TRUE_VALUE;
  passed->probability = of_failing.invert();
  edge failed = make_edge(passed->src, otherwise, EDGE_FALSE_VALUE);
  failed->probability = of_failing;
  return failed;
}

void replace_uses(tree name, tree value) {
  imm_use_iterator users;
  gimple *user = nullptr;
  FOR_EACH_IMM_USE_STMT(user, users, name) {
    use_operand_p use = nullptr;
    FOR_EACH_IMM_USE_ON_STMT(use, users) { SET_USE(use, value); }
    update_stmt(user);
  }
}

tree add_counter(class loop *loop, tree first, std::int64_t step) {
  tree type = TREE_TYPE(first);
  gphi *phi = create_phi_node(make_ssa_name(type), loop->header);
  tree next = make_ssa_name(type);
  gimple_stmt_iterator top = gsi_after_labels(loop->header);
  gsi_insert_before(
      &top, gimple_build_assign(next, PLUS_EXPR, gimple_phi_result(phi), build_int_cst(type, step)),
      GSI_SAME_STMT);
  add_phi_arg(phi, first, loop_preheader_edge(loop), UNKNOWN_LOCATION);
  add_phi_arg(phi, next, loop_latch_edge(loop), UNKNOWN_LOCATION);
  return gimple_phi_result(phi);
}

} // namespace superopt
