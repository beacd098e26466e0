#include "plugin/passes/select/flatten.h"

#include "plugin/gcc/reals.h"
#include "plugin/passes/select/builder.h"
#include "plugin/passes/select/firm.h"
#include "plugin/passes/select/scratch.h"

namespace superopt::select {
namespace {

struct Condition {
  tree name = boolean_true_node;
  bool is_negated = false;
};

/// A store that waits, in case one on other paths can share its instruction.
struct PendingStore {
  tree reference;
  tree value;
  Access access;
  Condition when;
  Paths paths;
  location_t location;
  tree address = NULL_TREE; ///< Where it differs between the paths.
};

/// `base` plus or minus `amount`.
struct Step {
  tree_code code;
  tree base;
  tree amount;
};

/// The address of constant zeros, which arms that are not taken load. Zero is a valid value of
/// every type, and unlike the scratch memory it never waits for a store.
tree zeros_address() {
  const std::array<char, reach_before + reach_after> zeros{};
  return build_string_literal(zeros.size(), zeros.data());
}

/// A reference like `model`, at `pointer` plus `offset`. It claims no alignment.
tree reference_at(tree pointer, std::int64_t offset, tree model, tree alias_type) {
  tree type = TREE_TYPE(model);
  // build_aligned_type leaves a packed type as it is, even one that is also declared aligned.
  if (TYPE_PACKED(type)) {
    type = build_variant_type_copy(type);
    TYPE_PACKED(type) = false;
  }
  return build2(MEM_REF, build_aligned_type(type, BITS_PER_UNIT), pointer,
                build_int_cst(alias_type, offset));
}

/// The same place, for an access that the source may not make. The memory may then hold another
/// type, or belong to another restricted pointer, so this one may alias anything there.
tree without_alias_claims(tree reference) {
  tree result = unshare_expr(reference);
  tree *base = &result;
  while (handled_component_p(*base))
    base = &TREE_OPERAND(*base, 0);
  const bool is_indirect = TREE_CODE(*base) == MEM_REF;
  *base = build2(
      MEM_REF, TREE_TYPE(*base), is_indirect ? TREE_OPERAND(*base, 0) : build_fold_addr_expr(*base),
      fold_convert(ptr_type_node, is_indirect ? TREE_OPERAND(*base, 1) : size_zero_node));
  return result;
}

/// Whether adding zero to `value` keeps its bits. GCC copies a union as its floating-point member,
/// and another member's bits may look like a signalling NaN or a denormal.
bool is_plain_number(tree value, const class loop *loop) {
  std::vector<tree> pending{value};
  for (std::unordered_set<tree> seen; !pending.empty();) {
    tree part = pending.back();
    pending.pop_back();
    if (TREE_CODE(part) == REAL_CST) {
      if (real_isnan(TREE_REAL_CST_PTR(part)) || is_denormal(part))
        return false;
      continue;
    }
    if (TREE_CODE(part) != SSA_NAME)
      return false;
    if (!seen.insert(part).second)
      continue;
    gimple *definition = SSA_NAME_DEF_STMT(part);
    const tree_code code =
        is_gimple_assign(definition) ? gimple_assign_rhs_code(definition) : ERROR_MARK;
    if (SSA_NAME_IS_DEFAULT_DEF(part)) {
      if (DECL_ARTIFICIAL(SSA_NAME_VAR(part)))
        return false;
    } else if (auto *phi = dyn_cast<gphi *>(definition)) {
      std::ranges::copy(arguments_of(phi), std::back_inserter(pending));
    } else if (is_load(definition)) {
      // The start of a sum may come from memory that holds this very type.
      const alias_set_type kind = get_alias_set(gimple_assign_rhs1(definition));
      if (!gimple_bb(definition) || flow_bb_inside_loop_p(loop, gimple_bb(definition)) ||
          kind == 0 || kind != get_alias_set(TREE_TYPE(part)))
        return false;
    } else if (code == COND_EXPR) {
      pending.push_back(gimple_assign_rhs2(definition));
      pending.push_back(gimple_assign_rhs3(definition));
    } else if (code == SSA_NAME || code == REAL_CST || code == PAREN_EXPR) {
      pending.push_back(gimple_assign_rhs1(definition));
    } else if (code != PLUS_EXPR && code != MINUS_EXPR && code != MULT_EXPR && code != RDIV_EXPR &&
               code != FLOAT_EXPR && !is_gimple_call(definition)) {
      return false;
    }
  }
  return true;
}

class Flattener {
public:
  explicit Flattener(const Region &region) : region_(region) {}
  std::vector<tree> run();

private:
  tree boolean(Condition condition) {
    return condition.is_negated ? code_.make(BIT_NOT_EXPR, boolean_type_node, condition.name)
                                : condition.name;
  }
  Condition combine(tree_code code, Condition a, Condition b) {
    tree left = boolean(a);
    return {code_.make(code, boolean_type_node, left, boolean(b))};
  }
  tree choose(Condition when, tree a, tree b);
  tree choose_by_edge(basic_block block, const std::vector<tree> &values);
  tree quiet(tree operand, bool is_divisor = false);
  tree redirect(tree reference, Access access, Condition when, bool is_store);

  void take_arm(basic_block arm);
  void take_branch(gcond *branch);
  void take_phis(basic_block block);
  tree sum_of_steps(basic_block block, const std::vector<tree> &values);
  void take_operation(gassign *operation);
  void take_access(gassign *access, Paths paths);
  void queue(PendingStore store);
  void flush();

  const Region &region_;
  Builder code_;
  Condition now_; ///< Of the block at hand.
  std::unordered_map<edge, Condition> taken_;
  std::unordered_map<tree, Step> steps_;
  std::map<unsigned, tree> group_addresses_;
  std::vector<PendingStore> pending_;
  std::vector<tree> outcomes_;
};

tree Flattener::choose(Condition when, tree a, tree b) {
  if (operand_equal_p(a, b))
    return a;
  tree type = TYPE_MAIN_VARIANT(TREE_TYPE(a));
  b = code_.convert(type, b);
  return code_.make(COND_EXPR, type, when.name, when.is_negated ? b : a, when.is_negated ? a : b);
}

/// Chooses among one value for each edge into `block`.
tree Flattener::choose_by_edge(basic_block block, const std::vector<tree> &values) {
  tree usual = *std::ranges::max_element(
      values, {}, [&](tree value) { return std::ranges::count(values, value); });
  tree result = usual;
  for (edge e : block->preds)
    if (values[e->dest_idx] != usual)
      result = choose(taken_.at(e), values[e->dest_idx], result);
  return result;
}

/// An operand that raises no floating-point exception when the arm is not taken.
tree Flattener::quiet(tree operand, bool is_divisor) {
  if (TREE_CODE(operand) != SSA_NAME)
    return operand;
  return choose(now_, operand, (is_divisor ? build_one_cst : build_zero_cst)(TREE_TYPE(operand)));
}

/// The place that an access is to use instead of `reference`: the same if `when` holds.
tree Flattener::redirect(tree reference, Access access, Condition when, bool is_store) {
  if (access.in_place)
    return without_alias_claims(reference);
  tree &address = group_addresses_[access.group];
  if (!address) {
    tree own = code_.address_of(reference);
    if (access.offset != 0)
      own = code_.make(POINTER_PLUS_EXPR, ptr_type_node, own, size_int(-access.offset));
    tree other = is_store ? scratch_address(reach_before + reach_after) : zeros_address();
    address = choose(when, own, code_.evaluate(fold_build_pointer_plus_hwi(other, reach_before)));
  }
  return reference_at(address, access.offset, reference, reference_alias_ptr_type(reference));
}

void Flattener::queue(PendingStore store) {
  tree type = TREE_TYPE(store.reference);
  // It may move up past the stores that never run together with it. The earliest match is best,
  // since it pairs the first stores of two arms, and leaves the second ones to each other.
  PendingStore *match = nullptr;
  for (auto at = pending_.rbegin(); at != pending_.rend() && !(at->paths & store.paths); ++at)
    if (is_selectable(type) && types_compatible_p(type, TREE_TYPE(at->reference)) &&
        (is_same_place(at->reference, store.reference) ||
         (!at->access.in_place && !store.access.in_place)))
      match = &*at;
  if (!match)
    return pending_.push_back(store);
  if (match->address || !is_same_place(match->reference, store.reference)) {
    tree address = code_.address_of(store.reference);
    match->address = choose(store.when, address,
                            match->address ? match->address : code_.address_of(match->reference));
  } else if (!match->access.in_place) {
    match->address = code_.address_of(match->reference);
  }
  match->value = choose(store.when, store.value, match->value);
  match->when = combine(BIT_IOR_EXPR, match->when, store.when);
  match->paths |= store.paths;
}

void Flattener::flush() {
  for (const PendingStore &store : std::exchange(pending_, {})) {
    const bool is_certain = store.paths == region_.paths.at(region_.head);
    tree value = store.value;
    tree place = NULL_TREE;
    if (store.address) {
      tree address = is_certain ? store.address
                                : choose(store.when, store.address,
                                         scratch_address(reach_before + reach_after));
      // It stands for stores whose types may alias differently.
      place = reference_at(code_.read(address), 0, store.reference, ptr_type_node);
    } else {
      place = redirect(store.reference, store.access, store.when, true);
      if (store.access.in_place && !is_certain)
        value = choose(store.when, value, code_.read(unshare_expr(place)));
    }
    gassign *statement = gimple_build_assign(place, value);
    gimple_set_location(statement, store.location);
    code_.add(statement);
  }
}

void Flattener::take_access(gassign *access, Paths paths) {
  tree target = gimple_assign_lhs(access);
  tree source = gimple_assign_rhs1(access);
  if (const auto load = region_.loads.find(access); load != region_.loads.end()) {
    const auto must_precede = [&](const PendingStore &store) {
      return (store.paths & paths) &&
             (store.address || refs_may_alias_p(store.reference, source, false));
    };
    if (std::ranges::any_of(pending_, must_precede))
      flush();
    source = redirect(source, load->second, now_, false);
  }
  const auto store = region_.stores.find(access);
  if (store != region_.stores.end()) {
    if (is_gimple_reg_type(TREE_TYPE(target)))
      return queue({target, source, store->second, now_, paths, gimple_location(access)});
    flush();
    target = redirect(target, store->second, now_, true);
  }
  gassign *statement = gimple_build_assign(target, source);
  gimple_set_location(statement, gimple_location(access));
  code_.add(statement);
}

void Flattener::take_operation(gassign *operation) {
  tree result = gimple_assign_lhs(operation);
  tree type = TREE_TYPE(result);
  const tree_code code = gimple_assign_rhs_code(operation);
  tree a = gimple_assign_rhs1(operation);
  tree b = gimple_assign_rhs2(operation);
  const bool adds = code == PLUS_EXPR || code == MINUS_EXPR || code == POINTER_PLUS_EXPR;
  if (adds)
    steps_[result] = {code, a, b};
  const bool may_overflow = (ANY_INTEGRAL_TYPE_P(type) || POINTER_TYPE_P(type)) &&
                            TYPE_OVERFLOW_UNDEFINED(type) &&
                            (adds || code == MULT_EXPR || code == NEGATE_EXPR || code == ABS_EXPR);
  if (may_trap(operation)) {
    a = quiet(a);
    operation = b ? gimple_build_assign(result, code, a, quiet(b, code == RDIV_EXPR))
                  : gimple_build_assign(result, code, a);
  } else if (may_overflow) {
    tree wrapping = unsigned_type_for(type);
    tree left = code == ABS_EXPR ? a : code_.convert(wrapping, a);
    tree value = code == ABS_EXPR ? code_.make(ABSU_EXPR, wrapping, left)
                 : b ? code_.make(code == POINTER_PLUS_EXPR ? PLUS_EXPR : code, wrapping, left,
                                  code_.convert(wrapping, b))
                     : code_.make(code, wrapping, left);
    operation = gimple_build_assign(result, code_.convert(type, value));
  } else {
    operation = as_a<gassign *>(gimple_copy(operation));
    gimple_assign_set_lhs(operation, result);
  }
  code_.add(operation);
}

/// `k + (c ? d : 0)` for `c ? k + d : k`, which keeps the select off the chain from one iteration
/// to the next. Null if `values` are not of that form.
tree Flattener::sum_of_steps(basic_block block, const std::vector<tree> &values) {
  const auto stepped = std::ranges::find_if(values, [&](tree v) { return steps_.contains(v); });
  if (stepped == values.end())
    return NULL_TREE;
  Step model = steps_.at(*stepped);
  if (model.code == PLUS_EXPR && std::ranges::count(values, model.amount) != 0)
    std::swap(model.base, model.amount);
  tree type = TREE_TYPE(*stepped);
  tree nothing = build_zero_cst(TREE_TYPE(model.amount));
  if (HONOR_SNANS(type) || HONOR_SIGN_DEPENDENT_ROUNDING(type) ||
      !is_plain_number(model.base, block->loop_father))
    return NULL_TREE;
  if (model.code == PLUS_EXPR)
    nothing = build_real(type, real_value_negate(&dconst0));
  std::vector<tree> amounts;
  for (tree value : values) {
    const auto step = steps_.find(value);
    const bool is_alike = step != steps_.end() && step->second.code == model.code;
    if (value == model.base)
      amounts.push_back(nothing);
    else if (is_alike && step->second.base == model.base)
      amounts.push_back(step->second.amount);
    else if (is_alike && model.code == PLUS_EXPR && step->second.amount == model.base)
      amounts.push_back(step->second.base);
    else
      return NULL_TREE;
  }
  return code_.make(model.code, type, model.base, choose_by_edge(block, amounts));
}

void Flattener::take_phis(basic_block block) {
  for (gphi_iterator at = gsi_start_phis(block); !gsi_end_p(at);) {
    gphi *phi = at.phi();
    tree result = gimple_phi_result(phi);
    if (virtual_operand_p(result)) {
      mark_virtual_phi_result_for_renaming(phi);
      remove_phi_node(&at, true);
      continue;
    }
    const std::vector<tree> values = arguments_of(phi);
    const bool is_slow_sum = block == region_.join && FLOAT_TYPE_P(TREE_TYPE(result));
    tree value = is_slow_sum ? sum_of_steps(block, values) : NULL_TREE;
    value = value ? value : choose_by_edge(block, values);
    remove_phi_node(&at, false);
    reset_flow_sensitive_info(result);
    code_.add(gimple_build_assign(result, value));
  }
}

void Flattener::take_branch(gcond *branch) {
  const bool is_first = branch == region_.branches.front();
  tree a = gimple_cond_lhs(branch);
  tree b = gimple_cond_rhs(branch);
  if (!is_first && may_trap(branch)) {
    a = quiet(a);
    b = quiet(b);
  }
  tree holds = code_.make(gimple_cond_code(branch), boolean_type_node, a, b);
  for (edge e : gimple_bb(branch)->succs) {
    const Condition own{holds, (e->flags & EDGE_FALSE_VALUE) != 0};
    taken_[e] = is_first ? own : combine(BIT_AND_EXPR, now_, own);
    if (!own.is_negated)
      outcomes_.push_back(taken_[e].name);
  }
}

void Flattener::take_arm(basic_block arm) {
  now_ = taken_.at(EDGE_PRED(arm, 0));
  for (unsigned i = 1; i < EDGE_COUNT(arm->preds); ++i)
    now_ = combine(BIT_IOR_EXPR, now_, taken_.at(EDGE_PRED(arm, i)));
  if (single_succ_p(arm))
    taken_[single_succ_edge(arm)] = now_;
  take_phis(arm);
  for (gimple_stmt_iterator at = gsi_after_labels(arm); !gsi_end_p(at);) {
    gimple *statement = gsi_stmt(at);
    if (tree result = name_defined_by(statement))
      reset_flow_sensitive_info(result);
    if (gimple_debug_bind_p(statement))
      code_.add(gimple_build_debug_bind(gimple_debug_bind_get_var(statement), nullptr, statement));
    else if (auto *branch = dyn_cast<gcond *>(statement))
      take_branch(branch);
    else if (is_gimple_assign(statement) && !gimple_vuse(statement))
      take_operation(as_a<gassign *>(statement));
    else if (is_gimple_assign(statement) && !gimple_clobber_p(statement))
      take_access(as_a<gassign *>(statement), region_.paths.at(arm));
    if (tree memory = gimple_vdef(statement); memory && TREE_CODE(memory) == SSA_NAME) {
      mark_virtual_operand_for_renaming(memory);
      release_ssa_name(memory);
    }
    gsi_remove(&at, true);
  }
}

std::vector<tree> Flattener::run() {
  take_branch(region_.branches.front());
  for (basic_block arm : region_.arms)
    take_arm(arm);
  flush();
  take_phis(region_.join);

  gimple_stmt_iterator branch = gsi_for_stmt(region_.branches.front());
  gsi_remove(&branch, true);
  code_.append_to(region_.head);
  for (basic_block arm : region_.arms)
    delete_basic_block(arm);
  while (EDGE_COUNT(region_.head->succs) != 0)
    remove_edge(EDGE_SUCC(region_.head, 0));
  make_single_succ_edge(region_.head, region_.join, EDGE_FALLTHRU);
  mark_virtual_operands_for_renaming(cfun);
  keep_selects_firm();
  return outcomes_;
}

} // namespace

std::vector<tree> flatten(const Region &region) { return Flattener(region).run(); }

} // namespace superopt::select
