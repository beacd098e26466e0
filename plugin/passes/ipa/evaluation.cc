#include "plugin/passes/ipa/evaluation.h"

#include "plugin/gcc/functions.h"
#include "plugin/gcc/lift.h"

#include "sim/batch.h"

namespace superopt::ipa {
namespace {

bool is_constant(tree operand) {
  return TREE_CODE(operand) == INTEGER_CST || TREE_CODE(operand) == REAL_CST ||
         (TREE_CODE(operand) == ADDR_EXPR && is_gimple_min_invariant(operand));
}

/// The value that all of `values` are, or null.
tree common_value(std::span<const tree> values) {
  const auto agrees = [&](tree value) { return value && operand_equal_p(value, values[0]); };
  return !values.empty() && std::ranges::all_of(values, agrees) ? values[0] : nullptr;
}

/// Gives null unless every way to compile the operation has this result. The code that computes it
/// may still run, fused, reordered or with more precision, and must agree with a version.
tree fold_exactly(tree_code code, tree type, tree a, tree b) {
  if (b && FLOAT_TYPE_P(type) &&
      (flag_unsafe_math_optimizations || flag_associative_math || flag_reciprocal_math))
    return nullptr;
  // Under this flag GCC refuses to round.
  const auto was_rounding = std::exchange(flag_rounding_math, 1);
  tree result = b ? const_binop(code, type, a, b) : const_unop(code, type, a);
  flag_rounding_math = was_rounding;
  const bool is_nan =
      result && TREE_CODE(result) == REAL_CST && real_isnan(TREE_REAL_CST_PTR(result));
  return is_nan ? nullptr : result;
}

} // namespace

Evaluation::Evaluation(Flow &flow, Context context, const CallHandler &on_call)
    : flow_(flow), context_(std::move(context)), values_(num_ssa_names) {
  const std::vector<tree> parameters = parameters_of(current_function_decl);
  for (const Fact &fact : context_)
    if (!fact.input.offset)
      values_[SSA_NAME_VERSION(ssa_default_def(cfun, parameters[fact.input.parameter]))] =
          fact.value;
  run([&](gimple *statement) {
    if (auto *call = dyn_cast<gcall *>(statement))
      return on_call(call, *this);
    return gimple_assign_load_p(statement) ? load(statement) : nullptr;
  });
}

Evaluation::Evaluation(Flow &flow, const Assumptions &assumptions)
    : flow_(flow), values_(num_ssa_names) {
  run([&](gimple *statement) {
    const auto found = assumptions.find(statement);
    return found == assumptions.end() ? nullptr : found->second;
  });
}

tree Evaluation::value(tree operand) const {
  if (TREE_CODE(operand) != SSA_NAME)
    return is_constant(operand) ? operand : nullptr;
  return SSA_NAME_VERSION(operand) < values_.size() ? values_[SSA_NAME_VERSION(operand)] : nullptr;
}

tree Evaluation::result() const { return common_value(returned_); }

void Evaluation::run(const std::function<tree(gimple *)> &result_of) {
  states_.assign(last_basic_block_for_fn(cfun), unvisited);
  taken_.assign(states_.size(), nullptr);
  states_[ENTRY_BLOCK] = live;
  std::vector<int> order(n_basic_blocks_for_fn(cfun));
  order.resize(pre_and_rev_post_order_compute(nullptr, order.data(), false));
  for (const int index : order) {
    const basic_block block = BASIC_BLOCK_FOR_FN(cfun, index);
    const bool is_reached = std::any_of(begin(block->preds), end(block->preds), [&](edge e) {
      return states_[e->src->index] == live && may_take(e);
    });
    states_[index] = is_reached ? live : dead;
    if (!is_reached)
      continue;
    for (gimple *statement : statements_of(block)) {
      if (const auto *exit = dyn_cast<greturn *>(statement))
        returned_.push_back(gimple_return_retval(exit) ? value(gimple_return_retval(exit))
                                                       : nullptr);
      tree found = is_a<gphi *>(statement) ? merge(as_a<gphi *>(statement)) : result_of(statement);
      tree name = name_defined_by(statement);
      if (!name || SSA_NAME_OCCURS_IN_ABNORMAL_PHI(name))
        continue;
      found = found ? found : compute(statement);
      if (found && !TREE_OVERFLOW_P(found) &&
          useless_type_conversion_p(TREE_TYPE(name), TREE_TYPE(found)))
        values_[SSA_NAME_VERSION(name)] = found;
    }
    taken_[index] = decide(block);
    // Only a loop with two entries can lead back to a block that was thought dead.
    for (edge e : block->succs)
      if (may_take(e) && states_[e->dest->index] == dead)
        return give_up();
  }
}

void Evaluation::give_up() {
  std::ranges::fill(values_, nullptr);
  std::ranges::fill(states_, unvisited);
  std::ranges::fill(taken_, nullptr);
  returned_.clear();
}

bool Evaluation::may_take(edge e) const {
  return may_run(e->src) && (!taken(e->src) || taken(e->src) == e);
}

tree Evaluation::merge(gphi *phi) const {
  std::vector<tree> arriving;
  for (edge e : gimple_bb(phi)->preds)
    if (may_take(e))
      arriving.push_back(value(PHI_ARG_DEF_FROM_EDGE(phi, e)));
  return common_value(arriving);
}

tree Evaluation::compute(gimple *statement) const {
  if (is_a<gphi *>(statement) || gimple_vuse(statement) ||
      !std::ranges::all_of(names_used_by(statement), [&](tree used) { return value(used); }))
    return nullptr;
  if (gimple_assign_single_p(statement) && value(gimple_assign_rhs1(statement)))
    return value(gimple_assign_rhs1(statement));
  tree type = TREE_TYPE(gimple_get_lhs(statement));
  if (INTEGRAL_TYPE_P(type) && is_liftable(statement))
    return compute_integer(statement);
  // The IR has no floating point, so GCC folds that.
  if (!is_gimple_assign(statement) || !is_number(type) || gimple_num_ops(statement) > 3)
    return nullptr;
  const tree_code code = gimple_assign_rhs_code(statement);
  tree a = value(gimple_assign_rhs1(statement));
  tree b = gimple_num_ops(statement) == 3 ? value(gimple_assign_rhs2(statement)) : a;
  if (!a || !b || !CONSTANT_CLASS_P(a) || !CONSTANT_CLASS_P(b))
    return nullptr;
  tree result = fold_exactly(code, type, a, gimple_num_ops(statement) == 3 ? b : nullptr);
  return result && is_constant(result) ? result : nullptr;
}

tree Evaluation::compute_integer(gimple *statement) const {
  tree name = gimple_get_lhs(statement);
  ir::Graph graph;
  Lifter lifter(graph, flow_, [&](tree other) { return other == name; });
  for (tree operand : names_used_by(statement)) {
    if (TREE_CODE(value(operand)) != INTEGER_CST || !is_liftable_type(TREE_TYPE(operand)))
      return nullptr;
    lifter.bind(operand, lifter.lift(value(operand)));
  }
  const Lifted lifted = lifter.lift(name);
  const std::vector<ir::Bits> bits = sim::evaluate(graph, sim::Assignment(graph.inputs().size()));
  // Past a select that is decided, any input is an address or an arbitrary value.
  std::vector<ir::Value> pending{lifted.value};
  while (!pending.empty()) {
    const ir::Node &node = graph[pending.back()];
    pending.pop_back();
    if (node.op == ir::Op::input)
      return nullptr;
    if (node.op == ir::Op::select)
      pending.insert(pending.end(), {node.operand[0], node.operand[bits[node.operand[0]] ? 1 : 2]});
    else
      pending.insert(pending.end(), node.operands().begin(), node.operands().end());
  }
  const std::array<HOST_WIDE_INT, 2> words = {HOST_WIDE_INT(bits[lifted.value]),
                                              HOST_WIDE_INT(bits[lifted.value] >> 64)};
  return bits[lifted.poison] != 0
             ? nullptr
             : wide_int_to_tree(TREE_TYPE(name), wide_int::from_array(words.data(), 2, 128));
}

edge Evaluation::decide(basic_block block) const {
  gimple *last = last_real_statement(block);
  tree choice = nullptr;
  if (const auto *branch = safe_dyn_cast<gcond *>(last)) {
    tree a = value(gimple_cond_lhs(branch));
    tree b = value(gimple_cond_rhs(branch));
    if (a && b && CONSTANT_CLASS_P(a) && CONSTANT_CLASS_P(b))
      choice = const_binop(gimple_cond_code(branch), boolean_type_node, a, b);
  } else if (const auto *cases = safe_dyn_cast<gswitch *>(last)) {
    choice = value(gimple_switch_index(cases));
  }
  return choice && TREE_CODE(choice) == INTEGER_CST ? find_taken_edge(block, choice) : nullptr;
}

} // namespace superopt::ipa
