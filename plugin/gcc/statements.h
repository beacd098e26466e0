// Walks over statements, operands and users. Debug statements never count.
#pragma once

#include "plugin/gcc/gcc.h"

namespace superopt {

/// Calls `visit` with each real SSA name that a statement or phi reads.
template <class Visitor> void for_each_operand(gimple *statement, const Visitor &visit) {
  ssa_op_iter operands;
  use_operand_p use = nullptr;
  FOR_EACH_PHI_OR_STMT_USE(use, statement, operands, SSA_OP_USE) {
    if (TREE_CODE(USE_FROM_PTR(use)) == SSA_NAME)
      visit(USE_FROM_PTR(use));
  }
}

/// Calls `visit` with each real statement that reads `name`, until it returns false. Returns
/// whether it never did.
template <class Visitor> bool all_users(tree name, const Visitor &visit) {
  imm_use_iterator uses;
  use_operand_p use = nullptr;
  FOR_EACH_IMM_USE_FAST(use, uses, name) {
    if (!is_gimple_debug(USE_STMT(use)) && !visit(USE_STMT(use)))
      return false;
  }
  return true;
}

/// The operation of an assignment or the comparison of a branch, or else ERROR_MARK.
tree_code code_of(gimple *statement);

inline bool is_branch(gimple *statement) {
  return is_a<gcond *>(statement) || is_a<gswitch *>(statement);
}

inline bool is_comparison(gimple *statement) {
  return TREE_CODE_CLASS(code_of(statement)) == tcc_comparison;
}

/// The front ends fold some `?:` into these.
inline bool is_branchless_choice(gimple *statement) {
  const tree_code code = code_of(statement);
  return code == MIN_EXPR || code == MAX_EXPR || code == COND_EXPR;
}

/// The SSA names that a statement or a phi reads, other than memory.
std::vector<tree> names_used_by(gimple *statement);

/// Whether a statement that `matches` reads `name`.
template <class Predicate> bool has_user(tree name, const Predicate &matches) {
  return !all_users(name, [&](gimple *user) { return !matches(user); });
}

/// The phis and then the statements of `block`, without labels and virtual phis.
std::vector<gimple *> statements_of(basic_block block);

/// The phis of `block`, other than that of memory.
std::vector<gphi *> phis_of(basic_block block);

/// In the order of the edges into the phi's block.
std::vector<tree> arguments_of(const gphi *phi);

/// The SSA name that a statement or a phi assigns, or null.
tree name_defined_by(const gimple *statement);

/// Whether `statement` assigns an SSA name that is read outside `loop`.
bool is_used_outside(const gimple *statement, const class loop *loop);

/// Whether `statement` reads a variable as a type that reaches past its end, as after a cast to a
/// larger structure. GCC thinks that this cannot trap, since the first byte is within it.
bool loads_past_variable(gimple *statement);

/// Whether it may be unsafe to run `statement` ahead of its guard.
inline bool may_fault(gimple *statement) {
  return gimple_could_trap_p(statement) || loads_past_variable(statement);
}

/// Its text may define a symbol, which a second copy would define again.
bool is_assembly_with_text(gimple *statement);

/// Whether -ftrivial-auto-var-init gave the name its value. GCC warns of it as if it had none.
bool is_filled_in(tree name);

/// Whether a statement of `fn` matches. Phis do not count.
template <class Predicate> bool any_statement(function *fn, const Predicate &matches) {
  basic_block block = nullptr;
  FOR_EACH_BB_FN(block, fn) {
    for (auto at = gsi_start_nondebug_bb(block); !gsi_end_p(at); gsi_next_nondebug(&at))
      if (matches(gsi_stmt(at)))
        return true;
  }
  return false;
}

/// The statements of `fn` that match, without its phis.
std::vector<gimple *> statements_that(function *fn, bool (*match)(gimple *));

} // namespace superopt
