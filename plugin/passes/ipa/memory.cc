// The part of an evaluation that follows numbers through memory. GCC's alias oracle lists the
// statements that may have stored last, and all of them must have stored the same constant.
#include "plugin/gcc/functions.h"
#include "plugin/passes/ipa/evaluation.h"

namespace superopt::ipa {
namespace {

constexpr unsigned most_stores_passed = 48;
constexpr std::size_t most_inputs = 16;
constexpr unsigned most_copies_followed = 3;

/// A reference to `place` that a store of any type may change.
tree reference_to(Place place, tree type) {
  return build2(MEM_REF, type, DECL_P(place.base) ? build_fold_addr_expr(place.base) : place.base,
                build_int_cst(ptr_type_node, place.offset));
}

std::optional<Place> moved(std::optional<Place> place, tree offset) {
  constexpr std::int64_t farthest = 1LL << 40;
  if (!place || !offset || TREE_CODE(offset) != INTEGER_CST || !cst_and_fits_in_hwi(offset) ||
      absu_hwi(int_cst_value(offset)) > farthest || std::abs(place->offset) > farthest)
    return std::nullopt;
  return Place{place->base, place->offset + int_cst_value(offset)};
}

bool has_reversed_part(tree type) {
  if (!AGGREGATE_TYPE_P(type))
    return false;
  if (TYPE_REVERSE_STORAGE_ORDER(type))
    return true;
  if (TREE_CODE(type) == ARRAY_TYPE)
    return has_reversed_part(TREE_TYPE(type));
  for (tree field = TYPE_FIELDS(type); field; field = DECL_CHAIN(field))
    if (TREE_CODE(field) == FIELD_DECL && has_reversed_part(TREE_TYPE(field)))
      return true;
  return false;
}

} // namespace

tree reinterpret(tree value, tree type) {
  if (!value || !is_number(TREE_TYPE(value)) ||
      TREE_CODE(value) != (INTEGRAL_TYPE_P(type) ? INTEGER_CST : REAL_CST) ||
      TYPE_MODE(type) != TYPE_MODE(TREE_TYPE(value)) ||
      TYPE_PRECISION(type) != TYPE_PRECISION(TREE_TYPE(value)))
    return nullptr;
  return INTEGRAL_TYPE_P(type) ? wide_int_to_tree(type, wi::to_wide(value))
                               : build_real(type, TREE_REAL_CST(value));
}

std::optional<Place> Evaluation::target_of(tree pointer) const {
  pointer = value(pointer) ? value(pointer) : pointer;
  if (!POINTER_TYPE_P(TREE_TYPE(pointer)) ||
      !ADDR_SPACE_GENERIC_P(TYPE_ADDR_SPACE(TREE_TYPE(TREE_TYPE(pointer)))))
    return std::nullopt;
  if (TREE_CODE(pointer) == ADDR_EXPR)
    return place_of(TREE_OPERAND(pointer, 0));
  if (TREE_CODE(pointer) != SSA_NAME)
    return std::nullopt;
  if (SSA_NAME_IS_DEFAULT_DEF(pointer))
    return TREE_CODE(SSA_NAME_VAR(pointer)) == PARM_DECL ? std::optional(Place{pointer, 0})
                                                         : std::nullopt;
  gimple *definition = SSA_NAME_DEF_STMT(pointer);
  if (!is_gimple_assign(definition))
    return std::nullopt;
  const tree_code code = gimple_assign_rhs_code(definition);
  if (code == POINTER_PLUS_EXPR && value(gimple_assign_rhs2(definition)))
    return moved(target_of(gimple_assign_rhs1(definition)), value(gimple_assign_rhs2(definition)));
  if (code == SSA_NAME || code == ADDR_EXPR || CONVERT_EXPR_CODE_P(code))
    return target_of(gimple_assign_rhs1(definition));
  return std::nullopt;
}

std::optional<Place> Evaluation::place_of(tree reference) const {
  if (TREE_THIS_VOLATILE(reference) || reverse_storage_order_for_component_p(reference))
    return std::nullopt;
  switch (TREE_CODE(reference)) {
  case VAR_DECL:
  case PARM_DECL:
  case CONST_DECL: return Place{reference, 0};
  case MEM_REF:
    if (REF_REVERSE_STORAGE_ORDER(reference))
      return std::nullopt;
    return moved(target_of(TREE_OPERAND(reference, 0)), TREE_OPERAND(reference, 1));
  case COMPONENT_REF: {
    tree field = TREE_OPERAND(reference, 1);
    if (DECL_BIT_FIELD_TYPE(field) || TREE_OPERAND(reference, 2))
      return std::nullopt;
    return moved(place_of(TREE_OPERAND(reference, 0)), byte_position(field));
  }
  case ARRAY_REF: {
    tree index = value(TREE_OPERAND(reference, 1));
    tree low = array_ref_low_bound(reference);
    tree size = TYPE_SIZE_UNIT(TREE_TYPE(reference));
    if (!index || TREE_CODE(index) != INTEGER_CST || TREE_CODE(low) != INTEGER_CST || !size ||
        TREE_CODE(size) != INTEGER_CST || TREE_OPERAND(reference, 3))
      return std::nullopt;
    return moved(place_of(TREE_OPERAND(reference, 0)),
                 wide_int_to_tree(sizetype, (wi::to_offset(index) - wi::to_offset(low)) *
                                                wi::to_offset(size)));
  }
  default: return std::nullopt;
  }
}

class Evaluation::StoreSearch {
public:
  StoreSearch(const Evaluation &evaluation, Place place, tree type, unsigned copies)
      : evaluation_(evaluation), place_(place), type_(type), copies_(copies) {}

  tree run(gimple *statement, tree reference) {
    ao_ref access;
    ao_ref_init(&access, across_iterations(reference));
    bool reaches_entry = false;
    const auto visit = [](ao_ref *, tree state, void *search) {
      return static_cast<StoreSearch *>(search)->ends_at(SSA_NAME_DEF_STMT(state));
    };
    if (walk_aliased_vdefs(&access, gimple_vuse(statement), visit, this, nullptr, &reaches_entry,
                           most_stores_passed) < 0)
      return nullptr;
    if (reaches_entry)
      meet(evaluation_.at_entry(place_, type_));
    return has_failed_ ? nullptr : found_;
  }

private:
  bool meet(tree value) {
    has_failed_ = has_failed_ || !value || (found_ && !operand_equal_p(found_, value));
    found_ = value;
    return true;
  }

  /// Whether this path need not be followed past `store`.
  bool ends_at(gimple *store) {
    if (has_failed_ || !evaluation_.may_run(gimple_bb(store)))
      return has_failed_;
    if (!gimple_assign_single_p(store) || gimple_clobber_p(store))
      return meet(nullptr);
    const std::optional<Place> written = evaluation_.place_of(gimple_assign_lhs(store));
    const std::int64_t size = written_size(gimple_assign_lhs(store));
    if (!written || written->base != place_.base || size < 0)
      return meet(nullptr);
    const std::int64_t start = place_.offset - written->offset;
    const std::int64_t end = start + int_size_in_bytes(type_);
    if (end <= 0 || start >= size)
      return false;
    return meet(start >= 0 && end <= size ? stored_at(store, start) : nullptr);
  }

  /// Negative if unknown. A base class's tail padding may hold members of the derived one.
  static std::int64_t written_size(tree reference) {
    tree size = TYPE_SIZE_UNIT(TREE_TYPE(reference));
    if (TREE_CODE(reference) == COMPONENT_REF)
      size = DECL_SIZE_UNIT(TREE_OPERAND(reference, 1));
    return size && tree_fits_shwi_p(size) ? tree_to_shwi(size) : -1;
  }

  tree stored_at(gimple *store, std::int64_t start) const {
    tree source = gimple_assign_rhs1(store);
    if (!AGGREGATE_TYPE_P(TREE_TYPE(source)))
      return start == 0 ? reinterpret(evaluation_.value(source), type_) : nullptr;
    if (TREE_CODE(source) == CONSTRUCTOR)
      return CONSTRUCTOR_NELTS(source) == 0 ? build_zero_cst(type_) : nullptr;
    const std::optional<Place> from = moved(evaluation_.place_of(source), size_int(start));
    if (!from || copies_ == most_copies_followed)
      return nullptr;
    return evaluation_.search(*from, type_, store, reference_to(*from, type_), copies_ + 1);
  }

  const Evaluation &evaluation_;
  Place place_;
  tree type_;
  unsigned copies_;
  tree found_ = nullptr;
  bool has_failed_ = false;
};

tree Evaluation::load(gimple *statement) const {
  tree reference = gimple_assign_rhs1(statement);
  if (!is_number(TREE_TYPE(reference)) || gimple_has_volatile_ops(statement))
    return nullptr;
  const std::optional<Place> place = place_of(reference);
  return place ? search(*place, TREE_TYPE(reference), statement, reference, 0) : nullptr;
}

tree Evaluation::read(Place place, tree type, gimple *statement) const {
  return search(place, type, statement, reference_to(place, type), 0);
}

tree Evaluation::search(Place place, tree type, gimple *statement, tree reference,
                        unsigned copies) const {
  if (VAR_P(place.base) || TREE_CODE(place.base) == CONST_DECL) {
    // This refuses a constant that another module may replace.
    tree initial = ctor_for_folding(place.base);
    if (initial && initial != error_mark_node) {
      // GCC reads an initializer as if it were stored in the target's byte order.
      if (has_reversed_part(TREE_TYPE(place.base)) || place.offset < 0 ||
          place.offset + int_size_in_bytes(type) > int_size_in_bytes(TREE_TYPE(place.base)))
        return nullptr;
      return reinterpret(fold_ctor_reference(type, initial, place.offset * BITS_PER_UNIT,
                                             tree_to_uhwi(TYPE_SIZE(type)), place.base),
                         type);
    }
  }
  if (!gimple_vuse(statement))
    return nullptr;
  return StoreSearch(*this, place, type, copies).run(statement, reference);
}

tree Evaluation::at_entry(Place place, tree type) const {
  // The address of a pointer parameter is not where it points.
  if (DECL_P(place.base) && !AGGREGATE_TYPE_P(TREE_TYPE(place.base)))
    return nullptr;
  const std::vector<tree> parameters = parameters_of(current_function_decl);
  const auto parameter =
      std::ranges::find(parameters, DECL_P(place.base) ? place.base : SSA_NAME_VAR(place.base));
  if (parameter == parameters.end())
    return nullptr;
  const Input input{unsigned(parameter - parameters.begin()), place.offset,
                    TYPE_MAIN_VARIANT(type)};
  if (asked_.size() < most_inputs && std::ranges::count(asked_, input) == 0)
    asked_.push_back(input);
  const auto fact = std::ranges::find(context_, input, &Fact::input);
  return fact == context_.end() ? nullptr : fact->value;
}

} // namespace superopt::ipa
