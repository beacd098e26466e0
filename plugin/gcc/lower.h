// Turns the IR back into GIMPLE.
//
// All arithmetic is unsigned, so the new code has no undefined overflow. The caller must have shown
// that nothing of ir::undefined_when() applies.
#pragma once

#include "plugin/gcc/gcc.h"

#include "ir/graph.h"

namespace superopt {

/// Whether the current function's target does `op` at `width` without a call. Selects, minima and
/// maxima qualify only if they need no jump. Overflow checks may need one.
bool lowers_inline(ir::Op op, unsigned width);

class Lowerer {
public:
  /// The parts of a GIMPLE_COND.
  struct Condition {
    tree_code code;
    tree left;
    tree right;
  };

  /// New statements get `location`.
  Lowerer(const ir::Graph &graph, location_t location)
      : graph_(graph), location_(location), trees_(graph.size()) {}

  /// Says that `operand`, of any integer or pointer type of the same width, holds `value`. Every
  /// input that is needed must be bound, or lie below values that are.
  void bind(ir::Value value, tree operand) { trees_[value] = operand; }

  [[nodiscard]] tree bound_to(ir::Value value) const { return trees_[value]; }

  /// An operand of `type`, which has the value's width.
  tree lower(ir::Value value, tree type);
  /// `value` is one bit.
  Condition lower_condition(ir::Value value);

  /// The statements that compute all that has been lowered.
  gimple_seq take_statements() { return std::exchange(statements_, nullptr); }

private:
  tree lower(ir::Value value, bool is_signed);
  /// Appends `statement` as it is, and gives it a result.
  tree emit(gimple *statement, tree type);
  tree build(const ir::Node &node);
  tree build_cast(const ir::Node &node);
  tree build_call(const ir::Node &node);
  tree build_high_product(const ir::Node &node);
  Condition comparison(const ir::Node &node);

  const ir::Graph &graph_;
  location_t location_;
  std::vector<tree> trees_;
  gimple_seq statements_ = nullptr;
};

} // namespace superopt
