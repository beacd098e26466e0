// Turns a recurrence's terms into GIMPLE, at the end of one block.
#pragma once

#include "plugin/gcc/lower.h"
#include "plugin/passes/schedule/chain.h"

namespace superopt::schedule {

class Emitter {
public:
  /// New statements go before `position`. The chain's inputs from outside `body` are bound.
  Emitter(const Chain &chain, const LoopBody &body, gimple_stmt_iterator position,
          location_t location);

  void bind(ir::Value value, tree operand) { lowerer_.bind(value, operand); }
  /// The type in which `value` is computed: unsigned, or the chain's floating-point type.
  [[nodiscard]] tree type_of(ir::Value value) const;
  tree emit(ir::Value value) { return emit(value, type_of(value)); }
  tree emit(ir::Value value, tree type);
  /// Keeps GCC from regrouping the operations of `value` with those that use it.
  void seal(ir::Value value);
  tree assign(tree_code code, tree a, tree b = nullptr);
  tree load(tree reference);

private:
  tree build_real(ir::Value value, gimple_seq *statements);
  tree insert(gassign *assignment);

  const Chain &chain_;
  gimple_stmt_iterator position_;
  location_t location_;
  Lowerer lowerer_;
};

} // namespace superopt::schedule
