#include "plugin/plan/code_hash.h"

#include "support/hash.h"
#include "support/random.h"

namespace superopt::plan {
namespace {

class Hasher {
public:
  std::uint64_t of_function() {
    block_numbers_.resize(last_basic_block_for_fn(cfun));
    unsigned blocks = 0;
    basic_block block = nullptr;
    FOR_ALL_BB_FN(block, cfun) { block_numbers_[block->index] = ++blocks; }
    const bool is_gimple = current_ir_type() == IR_GIMPLE;
    name_numbers_.resize(is_gimple && gimple_in_ssa_p(cfun) ? num_ssa_names : 0);
    FOR_EACH_BB_FN(block, cfun) {
      if (is_gimple)
        add_statements(block);
      else
        add_instructions(block);
      for (edge out : block->succs)
        add(block_numbers_[out->dest->index] * 2 + ((out->flags & EDGE_TRUE_VALUE) != 0 ? 1 : 0));
    }
    return state_;
  }

private:
  void add(std::uint64_t word) { state_ = (std::rotl(state_, 23) ^ word) * 0x9e3779b97f4a7c15 + 1; }

  /// What follows a dot is a count of such symbols in the unit.
  void add_symbol(std::string_view name) { add(hash_bytes(name.substr(0, name.find('.')))); }

  void add_declaration(tree decl) {
    if (TREE_CODE(decl) == FIELD_DECL) {
      add_tree(DECL_FIELD_OFFSET(decl));
      add_tree(DECL_FIELD_BIT_OFFSET(decl));
    } else if (VAR_OR_FUNCTION_DECL_P(decl) && is_global_var(decl) && DECL_NAME(decl)) {
      add_symbol(IDENTIFIER_POINTER(DECL_NAME(decl)));
    } else {
      add(local_numbers_.emplace(decl, local_numbers_.size()).first->second);
    }
  }

  void add_name(tree name) {
    unsigned &number = name_numbers_[SSA_NAME_VERSION(name)];
    if (number == 0) {
      number = ++names_;
      if (SSA_NAME_IS_DEFAULT_DEF(name))
        add_declaration(SSA_NAME_VAR(name));
    }
    add(number);
  }

  void add_tree(tree node) {
    if (!node)
      return;
    const tree_code code = TREE_CODE(node);
    add(code);
    if (code != TREE_LIST && TREE_TYPE(node))
      add(TYPE_MODE_RAW(TREE_TYPE(node)) * 2 + TYPE_UNSIGNED(TREE_TYPE(node)));
    if (code == SSA_NAME) {
      add_name(node);
    } else if (code == INTEGER_CST) {
      for (int i = 0; i < TREE_INT_CST_NUNITS(node); ++i)
        add(TREE_INT_CST_ELT(node, i));
    } else if (code == REAL_CST) {
      add(real_hash(TREE_REAL_CST_PTR(node)));
    } else if (code == VECTOR_CST) {
      for (unsigned i = 0; i < vector_cst_encoded_nelts(node); ++i)
        add_tree(VECTOR_CST_ENCODED_ELT(node, i));
    } else if (code == CONSTRUCTOR) {
      for (unsigned i = 0; i < CONSTRUCTOR_NELTS(node); ++i)
        add_tree(CONSTRUCTOR_ELT(node, i)->value);
    } else if (code == TREE_LIST) {
      add_tree(TREE_VALUE(node));
    } else if (DECL_P(node)) {
      add_declaration(node);
    } else if (EXPR_P(node)) {
      // A case's last operand only chains it to others.
      for (int i = 0; i < (code == CASE_LABEL_EXPR ? 3 : TREE_OPERAND_LENGTH(node)); ++i)
        add_tree(TREE_OPERAND(node, i));
    }
  }

  void add_statements(basic_block block) {
    for (gphi_iterator at = gsi_start_nonvirtual_phis(block); !gsi_end_p(at);
         gsi_next_nonvirtual_phi(&at)) {
      add_tree(gimple_phi_result(at.phi()));
      for (unsigned i = 0; i < gimple_phi_num_args(at.phi()); ++i)
        add_tree(gimple_phi_arg_def(at.phi(), i));
    }
    for (auto at = gsi_start_nondebug_after_labels_bb(block); !gsi_end_p(at);
         gsi_next_nondebug(&at)) {
      gimple *statement = gsi_stmt(at);
      add(gimple_code(statement));
      if (is_gimple_assign(statement) || gimple_code(statement) == GIMPLE_COND)
        add(statement->subcode);
      else if (is_gimple_call(statement) && gimple_call_internal_p(statement))
        add(gimple_call_internal_fn(statement));
      for (unsigned i = 0; i < gimple_num_ops(statement); ++i)
        add_tree(gimple_op(statement, i));
    }
  }

  void add_pattern(const_rtx pattern) {
    subrtx_iterator::array_type stack;
    FOR_EACH_SUBRTX(at, stack, pattern, ALL) {
      const_rtx part = *at;
      if (!part)
        continue;
      add(GET_CODE(part) * 1024 + GET_MODE(part));
      if (REG_P(part))
        add(REGNO(part));
      else if (CONST_INT_P(part))
        add(INTVAL(part));
      else if (SUBREG_P(part))
        add(constant_lower_bound(SUBREG_BYTE(part)));
      else if (GET_CODE(part) == SYMBOL_REF)
        add(hash_bytes(XSTR(part, 0)));
      else if (GET_CODE(part) == UNSPEC || GET_CODE(part) == UNSPEC_VOLATILE)
        add(XINT(part, 1));
    }
  }

  void add_instructions(basic_block block) {
    rtx_insn *insn = nullptr;
    FOR_BB_INSNS(block, insn) {
      if (NONDEBUG_INSN_P(insn))
        add_pattern(PATTERN(insn));
    }
  }

  std::uint64_t state_ = 0;
  std::vector<unsigned> block_numbers_;
  std::vector<unsigned> name_numbers_;
  unsigned names_ = 0;
  std::unordered_map<tree, std::size_t> local_numbers_;
};

} // namespace

std::uint64_t hash_of_code() { return scramble(Hasher().of_function()); }

} // namespace superopt::plan
