#include "plugin/gcc/lift.h"

#include "ir/undefined.h"
#include "plugin/gcc/ranges.h"
#include "plugin/gcc/statements.h"
#include "plugin/gcc/stray_bits.h"

namespace superopt {

using ir::Op;

namespace {

/// A switch edge with more labels than this is an unknown.
constexpr std::size_t most_cases = 16;

/// Whether bits may be set beyond the precision of `name`.
bool may_have_stray_bits(tree name) {
  const auto keeps_bits = [](tree flag) {
    gimple *definition = SSA_NAME_DEF_STMT(flag);
    return has_spare_bits(TREE_TYPE(flag)) &&
           (is_a<gphi *>(definition) ||
            (is_gimple_assign(definition) && !gimple_vuse(definition) &&
             TREE_CODE_CLASS(gimple_assign_rhs_code(definition)) != tcc_comparison));
  };
  return has_spare_bits(TREE_TYPE(name)) && comes_from_raw_flag(name, keeps_bits);
}

/// One bit that is set where `value` agrees with GCC's range and known bits for `name`.
ir::Value meets_facts(ir::Graph &graph, ir::Value value, tree name) {
  ir::Value holds = graph.truth(true);
  if (POINTER_TYPE_P(TREE_TYPE(name)) || !SSA_NAME_RANGE_INFO(name) || !range_is_trusted(name))
    return holds;
  const unsigned width = graph.width(value);
  ir::Bits implied_bits = ir::all_ones(width);
  int_range<3> range;
  if (get_global_range_query()->range_of_expr(range, name) && !range.undefined_p() &&
      !range.varying_p()) {
    holds = graph.truth(false);
    for (unsigned pair = 0; pair < range.num_pairs(); ++pair)
      holds = graph.either(holds, ir::in_range(graph, value, to_bits(range.lower_bound(pair)),
                                               to_bits(range.upper_bound(pair))));
    if (!wi::neg_p(range.lower_bound(), TYPE_SIGN(TREE_TYPE(name))))
      implied_bits = ir::all_ones(width - wi::clz(range.upper_bound()));
  }
  const ir::Bits zeros = ~to_bits(get_nonzero_bits(name)) & implied_bits;
  if (zeros == 0)
    return holds;
  return graph.both(holds,
                    graph.with_constant(Op::eq, graph.with_constant(Op::bit_and, value, zeros), 0));
}

} // namespace

const Approach *selection_of(gphi *phi, Flow &flow) {
  const basic_block block = gimple_bb(phi);
  const Approach *approach = flow.approach_to(block);
  // A back edge's argument belongs to another iteration than the phi.
  if (!approach || std::any_of(begin(block->preds), end(block->preds), is_back_edge))
    return nullptr;
  return approach;
}

Lifter::Lifter(ir::Graph &graph, Flow &flow, std::function<bool(tree)> expands, Liberties liberties)
    : graph_(graph), flow_(flow), expands_(std::move(expands)), liberties_(std::move(liberties)),
      never_(graph.truth(false)) {
  names_.reserve(32);
}

const Lifted *Lifter::find(tree name) const {
  const auto found = std::ranges::find(names_, name, &std::pair<tree, Lifted>::first);
  return found == names_.end() ? nullptr : &found->second;
}

void Lifter::bind(tree name, Lifted value) { names_.emplace_back(name, value); }

Lifted Lifter::lift(tree operand) {
  const unsigned precision = TYPE_PRECISION(TREE_TYPE(operand));
  if (TREE_CODE(operand) == INTEGER_CST)
    return constant(precision, to_bits(operand));
  if (TREE_CODE(operand) != SSA_NAME) {
    for (const auto &[invariant, lifted] : invariants_)
      if (width(lifted) == precision && operand_equal_p(invariant, operand))
        return lifted;
    return invariants_.emplace_back(operand, sound(graph_.input(precision))).second;
  }
  if (const Lifted *known = find(operand))
    return *known;
  // Two reads of an uninitialised value need not agree.
  if (flow_.maybe_undefined(operand) ||
      (liberties_.tests_stray_bits && may_have_stray_bits(operand)))
    return sound(graph_.input(precision));
  const Lifted lifted = lift_name(operand);
  bind(operand, lifted);
  return lifted;
}

Lifted Lifter::lift_name(tree name) {
  if (SSA_NAME_IS_DEFAULT_DEF(name) || !expands_(name))
    return unknown(name);
  gimple *definition = SSA_NAME_DEF_STMT(name);
  if (auto *phi = dyn_cast<gphi *>(definition)) {
    const Approach *approach = selection_of(phi, flow_);
    return approach ? lift_phi(phi, *approach) : unknown(name);
  }
  if (!is_liftable(definition) ||
      (liberties_.tests_stray_bits &&
       std::ranges::any_of(names_used_by(definition), may_have_stray_bits)))
    return unknown(name);
  if (auto *call = dyn_cast<gcall *>(definition))
    return lift_call(call);
  return lift_assignment(as_a<gassign *>(definition));
}

Lifted Lifter::unknown(tree name) {
  const ir::Value value = graph_.input(TYPE_PRECISION(TREE_TYPE(name)));
  const Lifted lifted{value, graph_.negation(meets_facts(graph_, value, name))};
  // A flag copied from uninitialised memory may have bits set beyond its precision.
  gimple *definition = SSA_NAME_DEF_STMT(name);
  const bool is_computed = is_gimple_assign(definition) && !gimple_vuse(definition);
  if (!type_has_mode_precision_p(TREE_TYPE(name)) && (!is_computed || may_have_stray_bits(name)))
    return with_poison(lifted, graph_.input(1));
  return lifted;
}

Lifted Lifter::lift_phi(gphi *phi, const Approach &approach) {
  const auto argument = [&](edge e) -> std::optional<Lifted> {
    if (e->dest != gimple_bb(phi))
      return std::nullopt;
    return lift(PHI_ARG_DEF_FROM_EDGE(phi, e));
  };
  const std::optional<Lifted> selected = follow(approach.head, approach.between, argument);
  return selected ? *selected : unknown(gimple_phi_result(phi));
}

Lifted Lifter::takes(edge e) {
  if (single_succ_p(e->src))
    return constant(1, 1);
  gimple *last = last_real_statement(e->src);
  if (auto *branch = safe_dyn_cast<gcond *>(last)) {
    if (e->flags & EDGE_FALSE_VALUE)
      return negation(takes(EDGE_SUCC(e->src, EDGE_SUCC(e->src, 0) == e ? 1 : 0)));
    if (gimple_cond_true_p(branch) || gimple_cond_false_p(branch))
      return constant(1, gimple_cond_true_p(branch) ? 1 : 0);
    if (is_liftable_type(TREE_TYPE(gimple_cond_lhs(branch))))
      return compare(gimple_cond_code(branch), gimple_cond_lhs(branch), gimple_cond_rhs(branch));
  } else if (auto *choice = safe_dyn_cast<gswitch *>(last)) {
    const std::size_t cases = e == gimple_switch_default_edge(cfun, choice)
                                  ? gimple_switch_num_labels(choice) - 1
                                  : flow_.cases_of(e).size();
    if (cases <= most_cases && is_liftable_type(TREE_TYPE(gimple_switch_index(choice))))
      return takes_case(choice, e);
  }
  for (const auto &[known, lifted] : unknown_edges_)
    if (known == e)
      return lifted;
  return unknown_edges_.emplace_back(e, sound(graph_.input(1))).second;
}

Lifted Lifter::takes_case(gswitch *choice, edge e) {
  const Lifted index = lift(gimple_switch_index(choice));
  const bool is_default = e == gimple_switch_default_edge(cfun, choice);
  ir::Value matches = never_;
  const auto add_cases = [&](edge out) {
    for (const auto [low, high] : flow_.cases_of(out))
      matches = graph_.either(matches, ir::in_range(graph_, index.value, low, high));
  };
  if (!is_default)
    add_cases(e);
  else
    for (edge other : e->src->succs)
      if (other != e)
        add_cases(other);
  return {is_default ? graph_.negation(matches) : matches, index.poison};
}

std::optional<Lifted> Lifter::arrives_at(basic_block block) {
  if (single_pred_p(block) && !(single_pred_edge(block)->flags & EDGE_ABNORMAL))
    return takes(single_pred_edge(block));
  const Approach *approach = flow_.approach_to(block);
  if (!approach)
    return std::nullopt;
  return follow(approach->head, approach->between,
                [&](edge e) { return constant(1, e->dest == block ? 1 : 0); });
}

std::optional<Lifted> Lifter::follow(basic_block head, std::span<const basic_block> inner,
                                     const std::function<std::optional<Lifted>(edge)> &outcome) {
  std::vector<std::pair<bool, std::optional<Lifted>>> visited(inner.size());
  const auto from_block = [&](const auto &self, basic_block block) -> std::optional<Lifted> {
    const auto along = [&](edge e) {
      const auto position = std::ranges::find(inner, e->dest);
      if (position == inner.end())
        return outcome(e);
      auto &[done, result] = visited[position - inner.begin()];
      if (!std::exchange(done, true))
        result = self(self, e->dest);
      return result;
    };
    // The edge that is taken when no test succeeds needs no test of its own.
    edge otherwise = nullptr;
    if (auto *choice = safe_dyn_cast<gswitch *>(last_real_statement(block)))
      otherwise = gimple_switch_default_edge(cfun, choice);
    for (edge e : block->succs)
      if (e->flags & EDGE_FALSE_VALUE)
        otherwise = e;
    std::optional<Lifted> selected = otherwise ? along(otherwise) : std::nullopt;
    for (edge e : block->succs) {
      const std::optional<Lifted> result = e == otherwise ? std::nullopt : along(e);
      if (!result ||
          (selected && result->value == selected->value && result->poison == selected->poison))
        continue;
      selected = selected ? select(takes(e), *result, *selected) : result;
    }
    return selected;
  };
  return from_block(from_block, head);
}

Lifted Lifter::apply(Op op, Lifted a) { return {graph_.make(op, a.value), a.poison}; }

/// One bit, set where `other` cannot have been the guard of the operand beside it. GCC turns
/// `a || b` into `(a | b) != 0`, `a < c && b < c` into a maximum, and `a ? a << b : 0` into a
/// shift.
ir::Value Lifter::shows_through(Op op, Lifted other) {
  const auto equals = [&](ir::Bits bits) {
    if (width(other) == 1)
      return bits != 0 ? other.value : graph_.negation(other.value);
    return ir::in_range(graph_, other.value, bits, bits);
  };
  if (graph_.constant_value(other.value))
    return graph_.truth(true);
  if (is_min_or_max(op))
    return other.poison;
  const ir::Value is_harmless = op == Op::bit_or    ? equals(0)
                                : op == Op::bit_and ? equals(ir::all_ones(width(other)))
                                                    : graph_.negation(equals(0));
  return graph_.either(other.poison, is_harmless);
}

Lifted Lifter::apply(Op op, Lifted a, Lifted b) {
  const ir::Value value = graph_.make(op, a.value, b.value);
  const bool either_masks =
      op == Op::bit_and || op == Op::bit_or || op == Op::mul || is_min_or_max(op);
  const bool first_masks = either_masks || info(op).shape == ir::Shape::shift;
  if (a.poison == b.poison)
    return {value, graph_.either(a.poison, b.poison)};
  const auto visible = [&](Lifted operand, Lifted other, bool may_be_masked) {
    return may_be_masked && operand.poison != never_
               ? graph_.both(operand.poison, shows_through(op, other))
               : operand.poison;
  };
  const ir::Value from_a = visible(a, b, either_masks);
  return {value, graph_.either(from_a, visible(b, a, first_masks))};
}

Lifted Lifter::select(Lifted condition, Lifted a, Lifted b) {
  const ir::Value value = graph_.choose(condition.value, a.value, b.value);
  return {value,
          graph_.either(condition.poison, graph_.choose(condition.value, a.poison, b.poison))};
}

Lifted Lifter::resize(Lifted a, unsigned width, bool is_signed) {
  return {graph_.resize(a.value, width, is_signed), a.poison};
}

/// `op` is `<` or `<=`, of either sign.
Lifted Lifter::lift_order(Op op, Lifted a, Lifted b) {
  const Lifted result = apply(op, a, b);
  if (!liberties_.orders_hide_poison || a.poison == b.poison)
    return result;
  const ir::Bits ones = ir::all_ones(width(a));
  const ir::Bits most = op == Op::slt || op == Op::sle ? ones >> 1 : ones;
  const ir::Bits least = ones ^ most;
  // With `other` at `end`, the result is the same whatever `operand` is.
  const auto visible = [&](Lifted operand, Lifted other, ir::Bits end) {
    if (operand.poison == never_ || graph_.constant_value(other.value))
      return operand.poison;
    const ir::Value is_inside = graph_.negation(ir::in_range(graph_, other.value, end, end));
    return graph_.both(operand.poison, graph_.either(other.poison, is_inside));
  };
  const bool is_strict = op == Op::slt || op == Op::ult;
  const ir::Value from_a = visible(a, b, is_strict ? least : most);
  return {result.value, graph_.either(from_a, visible(b, a, is_strict ? most : least))};
}

Lifted Lifter::compare(tree_code code, tree left, tree right) {
  const Lifted a = lift(left);
  const Lifted b = lift(right);
  const bool is_signed = !TYPE_UNSIGNED(TREE_TYPE(left)) && !POINTER_TYPE_P(TREE_TYPE(left));
  const Op less = is_signed ? Op::slt : Op::ult;
  const Op at_most = is_signed ? Op::sle : Op::ule;
  if (width(a) == 1 && graph_.is(b.value, 0) && (code == EQ_EXPR || code == NE_EXPR))
    return code == NE_EXPR ? a : negation(a);
  switch (code) {
  case EQ_EXPR: return apply(Op::eq, a, b);
  case NE_EXPR: return apply(Op::ne, a, b);
  case LT_EXPR: return lift_order(less, a, b);
  case LE_EXPR: return lift_order(at_most, a, b);
  case GT_EXPR: return lift_order(less, b, a);
  case GE_EXPR: return lift_order(at_most, b, a);
  default: gcc_unreachable();
  }
}

} // namespace superopt
