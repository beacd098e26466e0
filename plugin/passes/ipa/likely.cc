#include "plugin/passes/ipa/likely.h"

#include "plugin/gcc/functions.h"
#include "plugin/gcc/reals.h"
#include "plugin/passes/ipa/budget.h"
#include "plugin/passes/ipa/call_graph.h"
#include "plugin/passes/ipa/evaluation.h"

namespace superopt::ipa {
namespace {

/// No source can spell it. Its arguments pair each offset with each value.
constexpr const char *attribute = "superopt values";
constexpr std::size_t most_values = 3;
constexpr unsigned most_steps = 24;

/// A field in any object, or an offset into a global variable.
struct Key {
  tree decl;
  std::int64_t offset;
  bool operator==(const Key &) const = default;
};

/// The most specific comes first.
std::vector<Key> keys_of(tree reference) {
  std::vector<Key> keys;
  if (!is_number(TREE_TYPE(reference)) || TREE_THIS_VOLATILE(reference))
    return keys;
  poly_int64 any_offset;
  HOST_WIDE_INT offset = 0;
  if (tree base = get_addr_base_and_unit_offset(reference, &any_offset);
      base && VAR_P(base) && is_global_var(base) && !TREE_READONLY(base) &&
      !DECL_HARD_REGISTER(base) && any_offset.is_constant(&offset))
    keys.push_back({base, offset});
  if (TREE_CODE(reference) == COMPONENT_REF)
    keys.push_back({TREE_OPERAND(reference, 1), 0});
  return keys;
}

bool is_literal(tree value) {
  return TREE_CODE(value) == INTEGER_CST || TREE_CODE(value) == REAL_CST;
}

/// `value` in `type`, if a test for equality would show that a load has its very bits.
tree testable(tree value, tree type) {
  if (TREE_CODE(value) == REAL_CST &&
      (real_zerop(value) || !real_isfinite(TREE_REAL_CST_PTR(value)) || HONOR_SNANS(type) ||
       DECIMAL_FLOAT_TYPE_P(type) || is_denormal(value)))
    return nullptr;
  return reinterpret(value, type);
}

/// Some constants, or none if a value may be anything.
using Values = std::optional<std::vector<tree>>;

void include(Values &values, const Values &more) {
  if (values && more)
    for (tree value : *more)
      if (std::ranges::none_of(*values, [&](tree old) { return operand_equal_p(old, value); }))
        values->push_back(value);
  if (!more || (values && values->size() > most_values))
    values.reset();
}

/// Traces a value back to constants, through the arguments of the calls that the unit has.
class Tracer {
public:
  Values trace(cgraph_node *node, tree operand) {
    if (is_literal(operand))
      return std::vector{operand};
    if (++steps_ > most_steps)
      return std::nullopt;
    // Fortran passes a literal by reference.
    if (TREE_CODE(operand) == ADDR_EXPR && TREE_CODE(TREE_OPERAND(operand, 0)) == CONST_DECL)
      return trace(node, DECL_INITIAL(TREE_OPERAND(operand, 0)));
    if (TREE_CODE(operand) == MEM_REF && integer_zerop(TREE_OPERAND(operand, 1)))
      return trace(node, TREE_OPERAND(operand, 0));
    if (TREE_CODE(operand) != SSA_NAME)
      return std::nullopt;
    if (SSA_NAME_IS_DEFAULT_DEF(operand))
      return trace_parameter(node, SSA_NAME_VAR(operand));
    gimple *definition = SSA_NAME_DEF_STMT(operand);
    Values values{std::in_place};
    if (auto *phi = dyn_cast<gphi *>(definition))
      for (unsigned i = 0; values && i < gimple_phi_num_args(phi); ++i)
        include(values, trace(node, gimple_phi_arg_def(phi, i)));
    else
      values = is_gimple_assign(definition) ? trace_assignment(node, definition) : std::nullopt;
    return values;
  }

private:
  Values trace_parameter(cgraph_node *node, tree parameter) {
    const std::vector<tree> parameters = parameters_of(node->decl);
    const unsigned index = std::ranges::find(parameters, parameter) - parameters.begin();
    Values values{std::in_place};
    for (const cgraph_edge *call : calls_to(node))
      include(values, call->call_stmt && index < gimple_call_num_args(call->call_stmt)
                          ? trace(call->caller, gimple_call_arg(call->call_stmt, index))
                          : std::nullopt);
    // A function that was inlined everywhere has left its stores with its callers.
    return values;
  }

  /// A trace through a pointer or an unprototyped call can end at a constant of another type.
  Values trace_number(cgraph_node *node, tree operand) {
    Values values = trace(node, operand);
    const auto fits = [&](tree value) {
      return types_compatible_p(TREE_TYPE(value), TREE_TYPE(operand));
    };
    return values && std::ranges::all_of(*values, fits) ? values : std::nullopt;
  }

  Values trace_assignment(cgraph_node *node, gimple *assignment) {
    const Values left = trace_number(node, gimple_assign_rhs1(assignment));
    if (!left || gimple_assign_single_p(assignment))
      return left;
    const bool is_binary = gimple_num_ops(assignment) == 3;
    const Values right = is_binary ? trace_number(node, gimple_assign_rhs2(assignment)) : left;
    if (!right || gimple_num_ops(assignment) > 3)
      return std::nullopt;
    const tree_code code = gimple_assign_rhs_code(assignment);
    tree type = TREE_TYPE(gimple_assign_lhs(assignment));
    Values values{std::in_place};
    for (tree a : *left)
      for (tree b : *right) {
        tree value = is_binary ? const_binop(code, type, a, b) : const_unop(code, type, a);
        include(values, value && is_literal(value) ? Values(std::vector{value}) : std::nullopt);
      }
    return values;
  }

  unsigned steps_ = 0;
};

class Census {
public:
  void add_store(cgraph_node *node, gimple *store) {
    const std::vector<Key> keys = keys_of(gimple_get_lhs(store));
    for (const Key &key : keys)
      if (Values &values = entry(key))
        include(values, is_gimple_assign(store) ? Tracer().trace(node, gimple_assign_rhs1(store))
                                                : std::nullopt);
  }

  /// A zero is left out: it usually means that the real value is still to come.
  void add_initializer(tree variable, tree value, std::int64_t offset, tree field) {
    if (is_literal(value) && !zerop(value)) {
      if (!TREE_READONLY(variable))
        include(entry({variable, offset}), std::vector{value});
      if (field)
        include(entry({field, 0}), std::vector{value});
    } else if (TREE_CODE(value) == CONSTRUCTOR && TREE_CODE(TREE_TYPE(value)) == RECORD_TYPE) {
      for (unsigned i = 0; i < CONSTRUCTOR_NELTS(value); ++i)
        if (const constructor_elt *element = CONSTRUCTOR_ELT(value, i); element->index)
          add_initializer(variable, element->value, offset + int_byte_position(element->index),
                          element->index);
    }
  }

  void publish() {
    std::map<unsigned, std::pair<tree, tree>> lists;
    for (const auto &[where, seen] : entries_) {
      const auto &[decl, values] = seen;
      DECL_ATTRIBUTES(decl) = remove_attribute(attribute, DECL_ATTRIBUTES(decl));
      if (!values || std::ranges::all_of(*values, zerop))
        continue;
      auto &[owner, list] = lists[where.first];
      owner = decl;
      for (tree value : *values)
        list = chainon(list, build_tree_list(size_int(where.second), value));
    }
    for (const auto &[uid, noted] : lists)
      DECL_ATTRIBUTES(noted.first) =
          tree_cons(get_identifier(attribute), noted.second, DECL_ATTRIBUTES(noted.first));
  }

private:
  Values &entry(const Key &key) {
    return entries_.try_emplace({DECL_UID(key.decl), key.offset}, key.decl, Values(std::in_place))
        .first->second.second;
  }

  std::map<std::pair<unsigned, std::int64_t>, std::pair<tree, Values>> entries_;
};

} // namespace

void note_likely_values() {
  Census census;
  const auto is_store = [](gimple *statement) {
    return gimple_store_p(statement) && !gimple_clobber_p(statement);
  };
  for (cgraph_node *node : functions_with_bodies())
    for (gimple *store : statements_that(DECL_STRUCT_FUNCTION(node->decl), is_store))
      census.add_store(node, store);
  varpool_node *variable = nullptr;
  FOR_EACH_DEFINED_VARIABLE(variable) {
    tree type = TREE_TYPE(variable->decl);
    if (variable->alias || (!is_number(type) && TREE_CODE(type) != RECORD_TYPE))
      continue;
    if (tree initial = variable->get_constructor())
      census.add_initializer(variable->decl, initial, 0, nullptr);
  }
  census.publish();
}

Likely likely_values(gimple *statement) {
  Likely likely;
  if (!gimple_assign_load_p(statement) || gimple_has_volatile_ops(statement) ||
      TREE_CODE(gimple_assign_lhs(statement)) != SSA_NAME)
    return likely;
  tree type = TREE_TYPE(gimple_assign_lhs(statement));
  for (const Key &key : keys_of(gimple_assign_rhs1(statement))) {
    tree noted = lookup_attribute(attribute, DECL_ATTRIBUTES(key.decl));
    for (tree pair = noted ? TREE_VALUE(noted) : nullptr; pair; pair = TREE_CHAIN(pair))
      if (tree value = testable(TREE_VALUE(pair), type);
          value && int_cst_value(TREE_PURPOSE(pair)) == key.offset)
        likely.values.push_back(value);
    likely.is_private = VAR_P(key.decl) && !TREE_PUBLIC(key.decl) && !TREE_ADDRESSABLE(key.decl) &&
                        !DECL_PRESERVE_P(key.decl);
    if (!likely.values.empty())
      break;
  }
  return likely;
}

} // namespace superopt::ipa
