#include "plugin/passes/locality/scope.h"

namespace superopt::locality {

Builder Scope::place_for(Loops varies_in) const {
  return lanes_ && !(varies_in & only(lanes_->counter))
             ? builder_.at(loop_preheader_edge(lanes_->loop)->src)
             : builder_;
}

tree Scope::value(tree operand) {
  tree name = nest_.source(operand);
  if (!nest_.values.contains(name))
    return unshare_expr(name);
  Names &known = nest_.role(name) == Role::invariant ? invariants_ : names_;
  if (!known.contains(name)) {
    gcc_assert(nest_.role(name) != Role::data);
    tree result = recompute(name);
    known[name] = result;
  }
  return known[name];
}

tree Scope::translate(tree expression) {
  const auto rename = [](tree *at, int *walk_further, void *scope) {
    if (TREE_CODE(*at) == SSA_NAME) {
      auto *self = static_cast<Scope *>(scope);
      // A constant could not stand in every operand that a name can.
      *at = self->value(*at);
      if (TREE_CODE(*at) != SSA_NAME)
        *at = self->place_for(0).name(*at);
    }
    *walk_further = EXPR_P(*at) || TREE_CODE(*at) == CONSTRUCTOR;
    return NULL_TREE;
  };
  expression = unshare_expr(expression);
  walk_tree(&expression, rename, this, nullptr);
  return expression;
}

tree Scope::number(const Polynomial &value) {
  return place_for(0).compute(translate(nest_.expression(value, counters_)));
}

tree Scope::pointer(const Polynomial &address) {
  const Symbol root = nest_.root_of(address).value();
  tree offset = number(address - Polynomial::of(root));
  return place_for(0).compute(offset_by(translate(nest_.meaning(root)), offset));
}

tree Scope::count(tree type, const Polynomial &formula) {
  const bool points = POINTER_TYPE_P(type);
  tree wrapping = points ? ptr_type_node : unsigned_type_for(type);
  tree result =
      place_for(0).compute(fold_convert(wrapping, points ? pointer(formula) : number(formula)));
  if (lanes_ && formula.stride(lanes_->counter) != 0) {
    // A variable of its own is as narrow as the source's, which matters to the vectorizer.
    tree step = number(formula.stride(lanes_->counter) * lanes_->direction);
    step = place_for(0).compute(points ? step : fold_convert(wrapping, step));
    gphi *phi = create_phi_node(make_ssa_name(wrapping), lanes_->loop->header);
    add_phi_arg(phi, result, loop_preheader_edge(lanes_->loop), UNKNOWN_LOCATION);
    result = gimple_phi_result(phi);
    tree next =
        builder_.compute(build2(points ? POINTER_PLUS_EXPR : PLUS_EXPR, wrapping, result, step));
    add_phi_arg(phi, next, loop_latch_edge(lanes_->loop), UNKNOWN_LOCATION);
  }
  return place_for(nest_.varies_in(formula)).compute(fold_convert(type, result));
}

tree Scope::recompute(tree name) {
  const Value &known = nest_.values.at(name);
  const Builder place = place_for(known.varies_in);
  if (known.role == Role::counter)
    return count(TREE_TYPE(name), known.formula);
  if (known.choice)
    return place.compute(translate(known.choice));
  gimple *definition = SSA_NAME_DEF_STMT(name);
  const Access *load = known.role == Role::derived ? nest_.access(definition, false) : nullptr;
  return gimple_get_lhs(copy(definition, place, load ? reference(*load, place) : nullptr));
}

tree Scope::reference(const Access &access, const Builder &place) {
  if (!access.is_affine)
    return translate(access.reference);
  tree address = pointer(access.where.address);
  if (lanes_) {
    tree step = number(access.where.address.stride(lanes_->counter) * lanes_->direction);
    address = place.compute(offset_by(address, arithmetic(MULT_EXPR, lanes_->index, step)));
  }
  if (TREE_CODE(address) != SSA_NAME)
    address = place.name(address);
  return reference_like(access.reference, TREE_TYPE(access.reference), address);
}

gimple *Scope::copy(gimple *statement, const Builder &place, tree load, tree store) {
  gimple *result = gimple_copy(statement);
  const bool has_result = !is_a<gcond *>(statement) && gimple_get_lhs(statement);
  for (unsigned i = has_result ? 1 : 0; i < gimple_num_ops(result); ++i)
    if (tree operand = gimple_op(statement, i))
      gimple_set_op(result, i, load ? load : translate(operand));
  if (has_result)
    gimple_set_lhs(result, store ? store : make_ssa_name(TREE_TYPE(gimple_get_lhs(statement))));
  if (gimple_vuse(statement))
    gimple_set_vuse(result, gimple_vop(cfun));
  if (gimple_vdef(statement))
    gimple_set_vdef(result, gimple_vop(cfun));
  place.append(result);
  return result;
}

} // namespace superopt::locality
