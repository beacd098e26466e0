#include "plugin/passes/locality/formulas.h"

#include "plugin/gcc/overlap.h"

namespace superopt::locality {
namespace {

constexpr unsigned most_depth = 24;
constexpr std::size_t most_terms = 24;
constexpr std::size_t most_degree = 5;
constexpr std::int64_t most_step = 1 << 20;

bool has_formula(tree type) {
  if (POINTER_TYPE_P(type))
    return ADDR_SPACE_GENERIC_P(TYPE_ADDR_SPACE(TREE_TYPE(type)));
  return TREE_CODE(type) == INTEGER_TYPE && TYPE_PRECISION(type) <= 64;
}

/// The values of `type`, or as many of them as can be subtracted without overflow.
Range range_of(const Polynomial &value, tree type) {
  const unsigned bits = std::min(TYPE_PRECISION(type) - (TYPE_UNSIGNED(type) ? 0U : 1U), 61U);
  const std::int64_t limit = std::int64_t(1) << bits;
  return {value, TYPE_UNSIGNED(type) ? 0 : -limit, limit - 1};
}

void add_ranges(std::vector<Range> &to, const std::vector<Range> &more) {
  for (const Range &range : more)
    if (std::ranges::find(to, range) == to.end())
      to.push_back(range);
}

Formula sum(Formula a, const Formula &b, const Polynomial &factor = 1) {
  a.polynomial = a.polynomial + b.polynomial * factor;
  a.is_exact &= b.is_exact;
  add_ranges(a.ranges, b.ranges);
  return a;
}

/// Whether `name` is the first stride of a Fortran array's descriptor, which is nearly always 1.
bool is_first_stride(tree name) {
  gimple *definition = TREE_CODE(name) == SSA_NAME ? SSA_NAME_DEF_STMT(name) : nullptr;
  if (auto *phi = safe_dyn_cast<gphi *>(definition); phi && gimple_phi_num_args(phi) == 2) {
    tree given = gimple_phi_arg_def(phi, integer_onep(gimple_phi_arg_def(phi, 0)) ? 1 : 0);
    definition = TREE_CODE(given) == SSA_NAME ? SSA_NAME_DEF_STMT(given) : nullptr;
  }
  if (!definition || !gimple_assign_load_p(definition) || !lang_GNU_Fortran())
    return false;
  tree field = gimple_assign_rhs1(definition);
  return TREE_CODE(field) == COMPONENT_REF && DECL_NAME(TREE_OPERAND(field, 1)) &&
         id_equal(DECL_NAME(TREE_OPERAND(field, 1)), "stride") &&
         TREE_CODE(TREE_OPERAND(field, 0)) == ARRAY_REF &&
         integer_zerop(TREE_OPERAND(TREE_OPERAND(field, 0), 1));
}

} // namespace

Polynomial Formulas::symbol_for(tree meaning) {
  const auto found = std::ranges::find_if(
      nest_.symbols, [&](tree known) { return operand_equal_p(known, meaning, 0); });
  const Symbol symbol = most_loops + (found - nest_.symbols.begin());
  if (found == nest_.symbols.end())
    nest_.symbols.push_back(meaning);
  return Polynomial::of(symbol);
}

std::optional<Formula> Formulas::made_exact(Formula formula, tree type) const {
  if (!std::exchange(formula.is_exact, true) && TYPE_PRECISION(type) < 64) {
    if (!nest_.is_bounded(formula.polynomial))
      return std::nullopt;
    add_ranges(formula.ranges, {range_of(formula.polynomial, type)});
  }
  return formula;
}

std::optional<Formula> Formulas::of_operation(tree_code code, tree type, tree a, tree b) {
  if (code == ADDR_EXPR)
    return address_of(TREE_OPERAND(a, 0));
  const bool converts = CONVERT_EXPR_CODE_P(code) || code == SSA_NAME || code == INTEGER_CST;
  const bool shifts = code == LSHIFT_EXPR && tree_fits_uhwi_p(b) && tree_to_uhwi(b) < 32;
  if (!converts && !shifts && code != PLUS_EXPR && code != POINTER_PLUS_EXPR &&
      code != MINUS_EXPR && code != MULT_EXPR && code != NEGATE_EXPR && code != BIT_NOT_EXPR)
    return std::nullopt;
  auto left = of(a);
  if (!left || POINTER_TYPE_P(type) != POINTER_TYPE_P(TREE_TYPE(a)))
    return std::nullopt;
  if (converts) {
    tree from = TREE_TYPE(a);
    if (TYPE_PRECISION(type) > TYPE_PRECISION(from))
      left = made_exact(*left, from);
    if (left && (TYPE_PRECISION(type) < TYPE_PRECISION(from) ||
                 (TYPE_UNSIGNED(type) != TYPE_UNSIGNED(from) &&
                  (TYPE_UNSIGNED(type) || TYPE_PRECISION(type) == TYPE_PRECISION(from)))))
      left->is_exact = false;
    return left;
  }
  left->is_exact &= TYPE_OVERFLOW_UNDEFINED(type) && !shifts;
  if (shifts)
    return sum({}, *left, std::int64_t(1) << tree_to_uhwi(b));
  if (code == NEGATE_EXPR || code == BIT_NOT_EXPR)
    return sum({code == NEGATE_EXPR ? 0 : -1}, *left, -1);
  auto right = of(b);
  if (!right)
    return std::nullopt;
  if (code == MULT_EXPR)
    return sum(sum({}, *left, right->polynomial), *right, 0);
  return sum(*left, *right, code == MINUS_EXPR ? -1 : 1);
}

std::optional<Formula> Formulas::of_name(tree name) {
  const Role role = nest_.role(name);
  if (role == Role::invariant && is_first_stride(name))
    return Formula{1, true, {{symbol_for(name), 1, 1}}};
  auto *definition = dyn_cast<gassign *>(SSA_NAME_DEF_STMT(name));
  if (definition && depth_ < most_depth && !gimple_vuse(definition) &&
      !stmt_references_abnormal_ssa_name(definition)) {
    ++depth_;
    auto formula = of_operation(gimple_assign_rhs_code(definition), TREE_TYPE(name),
                                gimple_assign_rhs1(definition), gimple_assign_rhs2(definition));
    --depth_;
    if (formula && formula->polynomial.terms().size() <= most_terms &&
        formula->polynomial.degree() <= most_degree)
      return formula;
  }
  if (role == Role::data || (nest_.varies_in(name) & only(0)))
    return std::nullopt;
  return Formula{symbol_for(name)};
}

std::optional<Formula> Formulas::of(tree expression) {
  expression = nest_.source(expression);
  tree type = TREE_TYPE(expression);
  if (!has_formula(type))
    return std::nullopt;
  if (TREE_CODE(expression) == INTEGER_CST) {
    if (POINTER_TYPE_P(type))
      return std::nullopt;
    // Adding 0xffffffff to an unsigned index is meant to subtract 1.
    const std::int64_t value = wi::to_wide(expression).to_shwi();
    return Formula{value, value >= 0 || !TYPE_UNSIGNED(type)};
  }
  if (TREE_CODE(expression) == SSA_NAME) {
    if (const auto found = known_.find(expression); found != known_.end())
      return found->second;
    return known_[expression] = of_name(expression);
  }
  if (TREE_CODE(expression) == ADDR_EXPR)
    return address_of(TREE_OPERAND(expression, 0));
  if (!UNARY_CLASS_P(expression) && !BINARY_CLASS_P(expression))
    return std::nullopt;
  return of_operation(TREE_CODE(expression), type, TREE_OPERAND(expression, 0),
                      BINARY_CLASS_P(expression) ? TREE_OPERAND(expression, 1) : nullptr);
}

std::optional<Formula> Formulas::address_of(tree reference) {
  const std::optional<ReferenceParts> parts = take_apart(reference);
  if (!parts || parts->position % BITS_PER_UNIT != 0 || parts->is_reversed)
    return std::nullopt;
  tree base = parts->base;
  std::optional<Formula> start;
  Polynomial bytes = parts->position / BITS_PER_UNIT;
  if (TREE_CODE(base) == MEM_REF) {
    start = of(TREE_OPERAND(base, 0));
    bytes = bytes + wi::to_wide(TREE_OPERAND(base, 1)).to_shwi();
  } else if (VAR_P(base) && !DECL_HARD_REGISTER(base) && !DECL_NONALIASED(base)) {
    start = Formula{symbol_for(build_fold_addr_expr(base))};
  }
  const auto rest = parts->offset ? of(parts->offset) : Formula{};
  if (!start || !rest)
    return std::nullopt;
  return sum(sum(*start, *rest), {bytes});
}

/// By how much `operand` exceeds `phi`, if it is reached from there by adding invariants.
std::optional<Formula> Formulas::gain(tree operand, gphi *phi) {
  operand = nest_.source(operand);
  if (operand == gimple_phi_result(phi))
    return Formula{};
  if (!nest_.values.contains(operand) || !has_formula(TREE_TYPE(operand)) ||
      TYPE_PRECISION(TREE_TYPE(operand)) < TYPE_PRECISION(TREE_TYPE(gimple_phi_result(phi))))
    return std::nullopt;
  gimple *definition = SSA_NAME_DEF_STMT(operand);
  if (const auto level = nest_.level_headed_by(definition))
    return gain_through(as_a<gphi *>(definition), *level, phi);
  if (!is_gimple_assign(definition))
    return std::nullopt;
  const tree_code code = gimple_assign_rhs_code(definition);
  tree varying = gimple_assign_rhs1(definition);
  tree amount = gimple_assign_rhs2(definition);
  if (CONVERT_EXPR_CODE_P(code) || code == SSA_NAME)
    amount = integer_zero_node;
  else if (code != PLUS_EXPR && code != POINTER_PLUS_EXPR && code != MINUS_EXPR)
    return std::nullopt;
  if (code == PLUS_EXPR && nest_.role(varying) == Role::invariant)
    std::swap(varying, amount);
  const auto step = nest_.role(amount) == Role::invariant ? of(amount) : std::nullopt;
  auto before = step ? gain(varying, phi) : std::nullopt;
  if (!before)
    return std::nullopt;
  before->is_exact &= TYPE_OVERFLOW_UNDEFINED(TREE_TYPE(operand)) && !CONVERT_EXPR_CODE_P(code);
  return sum(*before, *step, code == MINUS_EXPR ? -1 : 1);
}

/// The same for the last value of a phi of an inner loop, as when one pointer runs through a nest.
std::optional<Formula> Formulas::gain_through(gphi *inner, Symbol level, gphi *phi) {
  if (!flow_loop_nested_p(gimple_bb(phi)->loop_father, nest_.levels[level].loop))
    return std::nullopt;
  const auto step = gain(nest_.next(inner), inner);
  const auto before = step ? gain(nest_.first(inner), phi) : std::nullopt;
  if (!before)
    return std::nullopt;
  const auto [awaited, is_new] = awaited_repeats_.emplace(level, nest_.symbols.size());
  if (is_new)
    nest_.symbols.push_back(build0(PLACEHOLDER_EXPR, sizetype));
  return sum(*before, *step, Polynomial::of(most_loops + awaited->second));
}

std::optional<Formula> Formulas::of_counter(gphi *phi, Symbol level) {
  const auto step = gain(nest_.next(phi), phi);
  const auto start = step ? of(nest_.first(phi)) : std::nullopt;
  if (!start)
    return std::nullopt;
  return known_[gimple_phi_result(phi)] = sum(*start, *step, Polynomial::of(level));
}

Polynomial Formulas::rely_on(const Formula &formula, Symbol level) {
  add_ranges(nest_.ranges, formula.ranges);
  Polynomial value = formula.polynomial;
  for (const Symbol symbol : formula.polynomial.symbols())
    if (symbol < most_loops && std::ranges::count(nest_.levels[level].path, symbol) == 0)
      value = value.with(symbol, nest_.levels[symbol].repeats);
  return value;
}

std::optional<Formula> Formulas::difference(tree a, tree b) {
  Formula result;
  for (const auto &[operand, sign] : {std::pair(a, 1), std::pair(b, -1)}) {
    auto formula = of(operand);
    if (!formula)
      return std::nullopt;
    // In 64 bits even exact values may be too far apart to subtract.
    if (!formula->is_exact || TYPE_PRECISION(TREE_TYPE(operand)) == 64) {
      if (!nest_.is_bounded(formula->polynomial))
        return std::nullopt;
      add_ranges(formula->ranges, {range_of(formula->polynomial, TREE_TYPE(operand))});
    }
    result = sum(result, *formula, sign);
  }
  return result;
}

/// How many steps cover `distance`. The result is huge if that is negative.
Polynomial Formulas::quotient(const Polynomial &distance, std::int64_t step, bool must_divide) {
  if (const auto exact = distance.divided_by(step))
    return *exact;
  if (must_divide)
    nest_.assumptions.push_back(
        comparison(EQ_EXPR, arithmetic(TRUNC_MOD_EXPR, nest_.expression(distance), size_int(step)),
                   size_zero_node));
  tree steps = arithmetic(TRUNC_DIV_EXPR, nest_.expression(distance + (step - 1)), size_int(step));
  return tree_fits_shwi_p(steps) ? Polynomial(tree_to_shwi(steps)) : symbol_for(steps);
}

std::optional<Polynomial> Formulas::repeats_of(Symbol level) {
  const edge exit = nest_.levels[level].exit;
  auto *test = as_a<gcond *>(last_real_statement(exit->src));
  tree a = gimple_cond_lhs(test);
  tree b = gimple_cond_rhs(test);
  tree_code goes_on = gimple_cond_code(test);
  if (exit->flags & EDGE_TRUE_VALUE)
    goes_on = invert_tree_comparison(goes_on, false);
  if (goes_on == GT_EXPR || goes_on == GE_EXPR) {
    std::swap(a, b);
    goes_on = swap_tree_comparison(goes_on);
  }
  const auto left = of(a);
  const auto right = of(b);
  if (!left || !right || goes_on == EQ_EXPR)
    return std::nullopt;
  const auto formula = goes_on == NE_EXPR ? sum(*right, *left, -1) : difference(b, a);
  if (!formula)
    return std::nullopt;
  Polynomial gap = rely_on(*formula, level);
  if (!nest_.is_bounded(gap))
    return std::nullopt;
  std::int64_t step = (gap.stride(level) * -1).constant().value_or(0);
  if (step < -most_step || step > most_step)
    return std::nullopt;
  if (goes_on == NE_EXPR && step < 0) {
    gap = gap * -1;
    step = -step;
  }
  const Polynomial distance = gap.with(level, 0) + (goes_on == LE_EXPR ? 1 : 0);
  if (step <= 0 || distance != distance.origin())
    return std::nullopt;
  // A narrow counter would meet its end sooner, by wrapping.
  if (const unsigned bits = TYPE_PRECISION(TREE_TYPE(a)); goes_on == NE_EXPR && bits < 64)
    add_ranges(nest_.ranges, {{distance, 0, (std::int64_t(1) << std::min(bits, 61U)) - 1}});
  const auto is_awaited = [&](Symbol symbol) {
    return TREE_CODE(nest_.meaning(symbol)) == PLACEHOLDER_EXPR;
  };
  if (std::ranges::any_of(distance.symbols(), is_awaited))
    return std::nullopt;
  Polynomial repeats = quotient(distance, step, goes_on == NE_EXPR);
  // An address that the count becomes part of must keep just one pointer.
  if (nest_.root_of(repeats))
    repeats = symbol_for(nest_.expression(repeats));
  if (const auto awaited = awaited_repeats_.find(level); awaited != awaited_repeats_.end())
    nest_.symbols[awaited->second] = nest_.expression(repeats);
  return repeats;
}

} // namespace superopt::locality
