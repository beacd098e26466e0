#include "plugin/passes/ipa/invariant.h"

#include "plugin/gcc/overlap.h"

namespace superopt::ipa {
namespace {

constexpr std::size_t most_hoisted_statements = 6;
constexpr std::size_t most_overlap_tests = 4;

/// Whether every iteration that starts also ends, and runs `statement` on its way.
bool is_sure_to_run(const LoopBody &body, gimple *statement) {
  const auto may_not_return = [](gimple *other) {
    return !is_gimple_assign(other) &&
           (gimple_has_side_effects(other) || stmt_could_throw_p(cfun, other));
  };
  return body.runs_every_iteration(gimple_bb(statement)) && !body.loop()->inner &&
         single_exit(body.loop()) && std::ranges::none_of(body.statements(), may_not_return);
}

} // namespace

tree copy_ahead(const Prelude &prelude, gimple *assignment,
                const std::function<tree(tree)> &operands) {
  gimple *copy = gimple_copy(assignment);
  tree result = make_ssa_name(TREE_TYPE(gimple_assign_lhs(assignment)));
  gimple_assign_set_lhs(copy, result);
  suppress_warning(copy);
  if (gimple_vuse(copy)) {
    gimple_assign_set_rhs1(copy, across_iterations(gimple_assign_rhs1(copy)));
    gimple_set_vuse(copy, gimple_vop(cfun));
    mark_virtual_operands_for_renaming(cfun);
  }
  prelude.append(copy);
  ssa_op_iter uses;
  use_operand_p use = nullptr;
  FOR_EACH_SSA_USE_OPERAND(use, copy, uses, SSA_OP_USE) {
    SET_USE(use, operands(USE_FROM_PTR(use)));
  }
  update_stmt(copy);
  return result;
}

std::optional<Invariant> Invariant::find(const LoopBody &body, tree value, bool repeats) {
  Invariant invariant;
  invariant.value_ = value;
  return invariant.add(body, value, repeats) ? std::optional(invariant) : std::nullopt;
}

bool Invariant::add(const LoopBody &body, tree name, bool repeats) {
  if (body.flow().maybe_undefined(name) || SSA_NAME_OCCURS_IN_ABNORMAL_PHI(name))
    return false;
  gimple *definition = body.definition(name);
  if (!definition || std::ranges::count(statements_, definition) != 0)
    return true;
  if (!is_gimple_assign(definition) || gimple_has_side_effects(definition) ||
      statements_.size() >= most_hoisted_statements)
    return false;
  const bool may_fail =
      may_fault(definition) ||
      (!gimple_vuse(definition) && !gimple_assign_cast_p(definition) &&
       (POINTER_TYPE_P(TREE_TYPE(name)) || TYPE_OVERFLOW_UNDEFINED(TREE_TYPE(name))));
  if (may_fail && !(repeats && is_sure_to_run(body, definition)))
    return false;
  if (gimple_vuse(definition)) {
    // The overlap test comes before any of these statements, so it cannot use their results.
    if (!body.is_cell(definition) ||
        std::ranges::any_of(names_used_by(definition), [&](tree n) { return body.definition(n); }))
      return false;
    for (gimple *store : writers_of(body, definition))
      if (!repeats || !add_overlap(body, definition, store))
        return false;
  }
  // Going in first bounds the depth of the search.
  statements_.push_back(definition);
  if (!std::ranges::all_of(names_used_by(definition),
                           [&](tree operand) { return add(body, operand, repeats); }))
    return false;
  std::erase(statements_, definition);
  statements_.push_back(definition);
  return true;
}

bool Invariant::add_overlap(const LoopBody &body, gimple *load, gimple *store) {
  if (!can_test_overlap() || overlaps_.size() >= most_overlap_tests || !is_gimple_assign(store) ||
      gimple_clobber_p(store) || gimple_bb(store)->loop_father != body.loop() ||
      !bytes_of(gimple_assign_rhs1(load)) || !bytes_of(gimple_assign_lhs(store)) ||
      operand_equal_p(gimple_assign_rhs1(load), gimple_assign_lhs(store)))
    return false;
  innermost_loop_behavior motion{};
  if (!dr_analyze_innermost(&motion, gimple_assign_lhs(store), body.loop(), store) ||
      !tree_fits_shwi_p(motion.step) || absu_hwi(tree_to_shwi(motion.step)) > most_sweep_step)
    return false;
  tree first = fold_convert(sizetype, motion.base_address);
  for (tree term : {motion.offset, motion.init})
    first = size_binop(PLUS_EXPR, first, fold_convert(sizetype, term));
  overlaps_.push_back({load, store, first, tree_to_shwi(motion.step)});
  return !generic_expr_could_trap_p(first);
}

void Invariant::require_apart(LoopCopy &copy, tree repeats) const {
  const Prelude prelude(copy.loop());
  for (const Overlap &overlap : overlaps_) {
    Bytes read = bytes_of(gimple_assign_rhs1(overlap.load)).value_or(Bytes{});
    Bytes written = bytes_of(gimple_assign_lhs(overlap.store)).value_or(Bytes{});
    read.address = prelude.evaluate(read.address);
    written.address = prelude.evaluate(overlap.first_address);
    copy.require(emit_apart(prelude, {read}, {written, overlap.step, repeats}));
  }
}

tree Invariant::emit(const Prelude &prelude) const {
  std::unordered_map<tree, tree> copies;
  const auto ahead = [&](tree name) { return copies.contains(name) ? copies[name] : name; };
  for (gimple *statement : statements_) {
    tree copy = copy_ahead(prelude, statement, ahead);
    copies[gimple_assign_lhs(statement)] = copy;
  }
  return ahead(value_);
}

} // namespace superopt::ipa
