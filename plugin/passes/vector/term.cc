#include "plugin/passes/vector/term.h"

namespace superopt::vector {
namespace {

constexpr unsigned deepest_formula = 6;
constexpr unsigned deepest_address = 8;

/// An address as a constant and multiples of names and objects, modulo 2^64.
class Address {
public:
  void add(tree value, std::uint64_t factor, unsigned depth = 0) {
    if (TREE_CODE(value) == INTEGER_CST)
      constant += factor * wi::to_widest(value).to_shwi();
    else if (TREE_CODE(value) == ADDR_EXPR)
      add_address_of(TREE_OPERAND(value, 0), factor, depth);
    else if (TREE_CODE(value) != SSA_NAME)
      is_known = false;
    else if (!add_definition(value, factor, depth))
      multiples[SSA_NAME_VERSION(value)] += factor;
  }

  void add_address_of(tree reference, std::uint64_t factor, unsigned depth) {
    for (; handled_component_p(reference); reference = TREE_OPERAND(reference, 0))
      add_component(reference, factor, depth);
    if (TREE_CODE(reference) == MEM_REF) {
      add(TREE_OPERAND(reference, 0), factor, depth);
      add(TREE_OPERAND(reference, 1), factor, depth);
    } else if (VAR_P(reference) || TREE_CODE(reference) == PARM_DECL) {
      multiples[-1 - std::int64_t(DECL_UID(reference))] += factor;
    } else {
      is_known = false;
    }
  }

  std::uint64_t constant = 0;
  std::map<std::int64_t, std::uint64_t> multiples;
  bool is_known = true;

private:
  void add_component(tree reference, std::uint64_t factor, unsigned depth) {
    if (TREE_CODE(reference) == COMPONENT_REF && !TREE_OPERAND(reference, 2) &&
        TREE_CODE(byte_position(TREE_OPERAND(reference, 1))) == INTEGER_CST) {
      add(byte_position(TREE_OPERAND(reference, 1)), factor);
    } else if (TREE_CODE(reference) == ARRAY_REF &&
               tree_fits_shwi_p(array_ref_element_size(reference))) {
      const std::uint64_t step = factor * tree_to_shwi(array_ref_element_size(reference));
      add(TREE_OPERAND(reference, 1), step, depth);
      add(array_ref_low_bound(reference), -step, depth);
    } else {
      is_known = false;
    }
  }

  /// Narrow arithmetic that may wrap is no sum of its operands.
  bool add_definition(tree name, std::uint64_t factor, unsigned depth) {
    const auto *definition = dyn_cast<gassign *>(SSA_NAME_DEF_STMT(name));
    if (!definition || ++depth > deepest_address)
      return false;
    tree type = TREE_TYPE(name);
    tree left = gimple_assign_rhs1(definition);
    tree right = gimple_assign_rhs2(definition);
    const tree_code code = gimple_assign_rhs_code(definition);
    const bool is_wide = TYPE_PRECISION(type) == 64;
    if (CONVERT_EXPR_CODE_P(code) && is_wide && INTEGRAL_TYPE_P(TREE_TYPE(left)) &&
        TYPE_PRECISION(TREE_TYPE(left)) <= 64) {
      add(left, factor, depth);
    } else if (!is_wide && !TYPE_OVERFLOW_UNDEFINED(type)) {
      return false;
    } else if (code == PLUS_EXPR || code == POINTER_PLUS_EXPR || code == MINUS_EXPR) {
      add(left, factor, depth);
      add(right, code == MINUS_EXPR ? -factor : factor, depth);
    } else if (code == NEGATE_EXPR || code == BIT_NOT_EXPR) {
      add(left, -factor, depth);
      constant -= code == BIT_NOT_EXPR ? factor : 0;
    } else if (code == MULT_EXPR && TREE_CODE(right) == INTEGER_CST) {
      add(left, factor * wi::to_widest(right).to_shwi(), depth);
    } else {
      return false;
    }
    return true;
  }
};

std::optional<Address> address_of(tree reference) {
  Address address;
  address.add_address_of(reference, 1, 0);
  std::erase_if(address.multiples, [](const auto &entry) { return entry.second == 0; });
  return address.is_known ? std::optional(address) : std::nullopt;
}

bool is_plain_integer(tree type) {
  return TREE_CODE(type) == INTEGER_TYPE && type_has_mode_precision_p(type) &&
         TYPE_PRECISION(type) <= 64;
}

/// A constant that depends on the length of SVE's vectors has no place in a term's shape.
bool is_plain_operand(tree value) {
  return is_plain_integer(TREE_TYPE(value)) &&
         (TREE_CODE(value) == SSA_NAME || TREE_CODE(value) == INTEGER_CST);
}

bool is_plain_load(gassign *statement) {
  tree reference = gimple_assign_rhs1(statement);
  return !gimple_has_volatile_ops(statement) && !may_be_nonaddressable_p(reference) &&
         !contains_bitfld_component_ref_p(reference) &&
         !reverse_storage_order_for_component_p(reference) &&
         ADDR_SPACE_GENERIC_P(TYPE_ADDR_SPACE(TREE_TYPE(get_base_address(reference)))) &&
         address_of(reference);
}

std::string name_of_type(tree type) {
  return fmt::format("{}{}", TYPE_UNSIGNED(type) ? 'u' : 's', unsigned(TYPE_PRECISION(type)));
}

} // namespace

TermReader::TermReader(gimple *position) : block_(gimple_bb(position)) {
  for (auto at = gsi_for_stmt(position); !gsi_end_p(at); gsi_prev(&at))
    if (tree seen = gimple_vuse(gsi_stmt(at))) {
      memory_ = gimple_vdef(gsi_stmt(at)) ? nullptr : seen;
      return;
    }
}

gassign *TermReader::definition_of(tree value, unsigned depth) const {
  auto *definition =
      TREE_CODE(value) == SSA_NAME ? dyn_cast<gassign *>(SSA_NAME_DEF_STMT(value)) : nullptr;
  if (!definition || gimple_bb(definition) != block_ || depth > deepest_formula ||
      !is_plain_integer(TREE_TYPE(value)) || stmt_references_abnormal_ssa_name(definition))
    return nullptr;
  if (gimple_vuse(definition))
    return gimple_vuse(definition) == memory_ && is_plain_load(definition) ? definition : nullptr;
  const gimple_rhs_class kind = gimple_assign_rhs_class(definition);
  return (kind == GIMPLE_UNARY_RHS || kind == GIMPLE_BINARY_RHS) &&
                 is_plain_operand(gimple_assign_rhs1(definition)) &&
                 (kind == GIMPLE_UNARY_RHS || is_plain_operand(gimple_assign_rhs2(definition)))
             ? definition
             : nullptr;
}

void TermReader::describe(tree value, unsigned depth, Term &term) const {
  const auto say = [&](const std::string &word) { term.shape.append(word).append(" "); };
  gassign *definition = definition_of(value, depth);
  say(name_of_type(TREE_TYPE(value)));
  if (TREE_CODE(value) == INTEGER_CST)
    return say(std::to_string(TREE_INT_CST_LOW(value)));
  if (!definition)
    return say(fmt::format("_{}", SSA_NAME_VERSION(value)));
  ++term.operations;
  if (!gimple_vuse(definition)) {
    say(get_tree_code_name(gimple_assign_rhs_code(definition)));
    for (unsigned i = 1; i < gimple_num_ops(definition); ++i)
      describe(gimple_op(definition, i), depth + 1, term);
    return;
  }
  tree reference = gimple_assign_rhs1(definition);
  const Address address = *address_of(reference);
  say(fmt::format("load {} {}", get_alias_set(reference), address.multiples.size()));
  for (const auto &[name, factor] : address.multiples)
    say(fmt::format("{}*{}", name, factor));
  term.loads.push_back(
      {reference, std::int64_t(address.constant), int_size_in_bytes(TREE_TYPE(reference))});
}

Term TermReader::read(tree value) const {
  Term term{value};
  describe(value, 0, term);
  return term;
}

tree TermReader::compute(const Term &term, const std::function<tree(std::size_t)> &load,
                         gimple_seq *code) const {
  std::size_t loads = 0;
  const auto copy = [&](const auto &self, tree value, unsigned depth) -> tree {
    gassign *definition = definition_of(value, depth);
    if (!definition)
      return value;
    if (gimple_vuse(definition))
      return load(loads++);
    tree left = self(self, gimple_assign_rhs1(definition), depth + 1);
    tree right = gimple_assign_rhs2(definition);
    right = right ? self(self, right, depth + 1) : nullptr;
    tree result = make_ssa_name(TREE_TYPE(value));
    gimple_seq_add_stmt(
        code, gimple_build_assign(result, gimple_assign_rhs_code(definition), left, right));
    return result;
  };
  return copy(copy, term.value, 0);
}

} // namespace superopt::vector
