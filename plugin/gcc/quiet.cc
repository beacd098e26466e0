#include "plugin/gcc/quiet.h"

#include "plugin/gcc/loops.h"
#include "plugin/gcc/statements.h"
#include "plugin/pass.h"

namespace superopt {
namespace {

/// By DECL_UID.
std::unordered_set<unsigned> with_silent_vectors;

unsigned silence_vector_accesses(function *fn) {
  basic_block block = nullptr;
  FOR_EACH_BB_FN(block, fn) {
    for (gimple *statement : statements_of(block))
      if (gimple_assign_single_p(statement) && gimple_vuse(statement) &&
          VECTOR_TYPE_P(TREE_TYPE(gimple_assign_lhs(statement))))
        silence(statement);
  }
  return 0;
}

void silence_if_unset(tree name, const Flow &flow, std::unordered_set<tree> &seen) {
  if (!seen.insert(name).second)
    return;
  gimple *definition = SSA_NAME_DEF_STMT(name);
  if (is_filled_in(name))
    suppress_warning(definition, OPT_Wuninitialized);
  if ((is_filled_in(name) || flow.maybe_undefined(name)) && SSA_NAME_VAR(name))
    suppress_warning(SSA_NAME_VAR(name), OPT_Wuninitialized);
  if (is_a<gphi *>(definition) || gimple_assign_ssa_name_copy_p(definition))
    for (tree earlier : names_used_by(definition))
      silence_if_unset(earlier, flow, seen);
}

/// A variable that the loop sets may be unset on a way round it, which the versions' tests hide
/// from GCC's reasoning.
void find_merges_with(tree name, std::unordered_set<gimple *> &merges) {
  all_users(name, [&](gimple *user) {
    if (is_a<gphi *>(user) && merges.insert(user).second)
      find_merges_with(gimple_phi_result(user), merges);
    return true;
  });
}

/// Whether GCC sees that an element is unset depends on how it forms the address, and it chooses
/// the addresses of a whole nest together.
void silence_unset_arrays(class loop *loop) {
  for (basic_block block : blocks_in(superloop_at_depth(loop, 1)))
    for (gimple *statement : statements_of(block))
      if (tree base = gimple_assign_load_p(statement)
                          ? get_base_address(gimple_assign_rhs1(statement))
                          : nullptr;
          base && auto_var_p(base))
        suppress_warning(base, OPT_Wuninitialized);
}

} // namespace

void register_quiet() {
  add_pass({.name = "*superopt_silence_vectors",
            .position = {PASS_POS_INSERT_BEFORE, "strlen"},
            .gate = [](function *fn) { return with_silent_vectors.contains(DECL_UID(fn->decl)); },
            .execute = silence_vector_accesses});
}

void silence_vectors() {
  if (cfun)
    with_silent_vectors.insert(DECL_UID(cfun->decl));
}

void silence(gimple *statement) {
  const auto mark = [](tree *operand, int * /*descend*/, void * /*user*/) -> tree {
    if (REFERENCE_CLASS_P(*operand) || TREE_CODE(*operand) == ADDR_EXPR)
      suppress_warning(*operand);
    return nullptr;
  };
  if (is_a<gphi *>(statement))
    return;
  silence_vectors();
  suppress_warning(statement);
  for (unsigned i = 0; i < gimple_num_ops(statement); ++i)
    walk_tree(gimple_op_ptr(statement, i), mark, nullptr, nullptr);
}

void silence_unset_variables(class loop *loop, const Flow &flow) {
  std::unordered_set<gimple *> readers;
  for (basic_block block : blocks_in(loop))
    for (gimple *statement : statements_of(block)) {
      readers.insert(statement);
      if (tree result = name_defined_by(statement); result)
        find_merges_with(result, readers);
    }
  // A use after the loop is blamed on the variable, now that other tests lead to it.
  std::unordered_set<tree> seen;
  for (gimple *reader : readers)
    for (tree name : names_used_by(reader))
      silence_if_unset(name, flow, seen);
  silence_unset_arrays(loop);
}

void silence_warnings(class loop *loop, const Flow &flow) {
  loop->warned_aggressive_loop_optimizations = true;
  for (basic_block block : blocks_in(loop))
    for (gimple *statement : statements_of(block))
      silence(statement);
  silence_unset_variables(loop, flow);
}

} // namespace superopt
