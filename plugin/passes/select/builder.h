// Collects new statements, folding as it goes.
#pragma once

#include "plugin/gcc/wrapping.h"

namespace superopt::select {

class Builder {
public:
  void add(gimple *statement) { gimple_seq_add_stmt_without_update(&statements_, statement); }
  template <class... Trees> tree make(tree_code code, tree type, Trees... operands) {
    return gimple_build(&statements_, code, type, operands...);
  }
  tree convert(tree type, tree value) { return gimple_convert(&statements_, type, value); }
  /// The value of a whole expression, as an SSA name or a constant.
  tree evaluate(tree expression) {
    gimple_seq steps = nullptr;
    tree value = force_gimple_operand(made_to_wrap(expression), &steps, true, NULL_TREE);
    gimple_seq_add_seq_without_update(&statements_, steps);
    return value;
  }
  tree address_of(tree reference) {
    mark_addressable(reference);
    return convert(ptr_type_node, evaluate(build_fold_addr_expr(reference)));
  }
  /// A new SSA name for a variable, a constant or what is in memory.
  tree read(tree source) {
    tree name = make_ssa_name(TYPE_MAIN_VARIANT(TREE_TYPE(source)));
    add(gimple_build_assign(name, source));
    return name;
  }

  /// These hand over the statements so far.
  void append_to(basic_block block) {
    gimple_stmt_iterator end = gsi_last_bb(block);
    gsi_insert_seq_after(&end, take(), GSI_CONTINUE_LINKING);
  }
  void insert_before(gimple *statement) {
    gimple_stmt_iterator at = gsi_for_stmt(statement);
    gsi_insert_seq_before(&at, take(), GSI_SAME_STMT);
  }

private:
  /// What is new here is not the source's doing, so no later pass may warn about it.
  gimple_seq take() {
    for (gimple *statement = statements_; statement; statement = statement->next) {
      gimple_set_modified(statement, true);
      if (!is_gimple_debug(statement))
        gimple_set_no_warning(statement, true);
    }
    return std::exchange(statements_, nullptr);
  }

  gimple_seq statements_ = nullptr;
};

} // namespace superopt::select
