#include "plugin/passes/schedule/emitter.h"

namespace superopt::schedule {

using ir::Op;

Emitter::Emitter(const Chain &chain, const LoopBody &body, gimple_stmt_iterator position,
                 location_t location)
    : chain_(chain), position_(position), location_(location),
      lowerer_(chain.recurrence.terms, location) {
  for (const auto &[name, value] : chain.inputs)
    if (!body.definition(name))
      bind(value, name);
}

tree Emitter::type_of(ir::Value value) const {
  return chain_.recurrence.is_real
             ? chain_.type()
             : build_nonstandard_integer_type(chain_.recurrence.terms.width(value), 1);
}

tree Emitter::build_real(ir::Value value, gimple_seq *statements) {
  if (tree known = lowerer_.bound_to(value))
    return known;
  const ir::Node &node = chain_.recurrence.terms[value];
  if (node.op == Op::constant)
    return build_real_from_int_cst(chain_.type(),
                                   build_int_cst(intDI_type_node, HOST_WIDE_INT(node.bits)));
  tree a = build_real(node.operand[0], statements);
  tree b = build_real(node.operand[1], statements);
  bind(value, gimple_build(statements, location_, node.op == Op::add ? PLUS_EXPR : MULT_EXPR,
                           chain_.type(), a, b));
  return lowerer_.bound_to(value);
}

tree Emitter::emit(ir::Value value, tree type) {
  gimple_seq statements = nullptr;
  tree result =
      chain_.recurrence.is_real ? build_real(value, &statements) : lowerer_.lower(value, type);
  gimple_seq_add_seq(&statements, lowerer_.take_statements());
  gsi_insert_seq_before(&position_, statements, GSI_SAME_STMT);
  return result;
}

void Emitter::seal(ir::Value value) {
  if (arity(chain_.recurrence.terms[value].op) != 0 || chain_.recurrence.is_real)
    bind(value, assign(PAREN_EXPR, emit(value)));
}

tree Emitter::insert(gassign *assignment) {
  gimple_set_location(assignment, location_);
  suppress_warning(assignment);
  gsi_insert_before(&position_, assignment, GSI_SAME_STMT);
  return gimple_assign_lhs(assignment);
}

tree Emitter::assign(tree_code code, tree a, tree b) {
  return insert(gimple_build_assign(make_ssa_name(TREE_TYPE(a)), code, a, b));
}

tree Emitter::load(tree reference) {
  return insert(gimple_build_assign(make_ssa_name(TREE_TYPE(reference)), reference));
}

} // namespace superopt::schedule
