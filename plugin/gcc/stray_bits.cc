#include "plugin/gcc/stray_bits.h"

#include "plugin/gcc/statements.h"

namespace superopt {

bool has_spare_bits(tree type) {
  return INTEGRAL_TYPE_P(type) &&
         (!type_has_mode_precision_p(type) || TREE_CODE(type) == BOOLEAN_TYPE ||
          (TREE_CODE(type) == ENUMERAL_TYPE && TYPE_MAX_VALUE(type) &&
           tree_int_cst_lt(TYPE_MAX_VALUE(type), upper_bound_in_type(type, type))));
}

bool is_raw_flag(tree name) {
  // An artificial parameter may be a member of a structure that the source passes whole.
  if (SSA_NAME_IS_DEFAULT_DEF(name))
    return has_spare_bits(TREE_TYPE(name)) && DECL_ARTIFICIAL(SSA_NAME_VAR(name));
  gimple *definition = SSA_NAME_DEF_STMT(name);
  if (!gimple_assign_single_p(definition))
    return false;
  tree source = gimple_assign_rhs1(definition);
  if (TREE_CODE(source) == VIEW_CONVERT_EXPR)
    return has_spare_bits(TREE_TYPE(name)) ||
           (gimple_vuse(definition) && has_spare_bits(TREE_TYPE(TREE_OPERAND(source, 0))));
  return gimple_vuse(definition) && has_spare_bits(TREE_TYPE(name)) &&
         !contains_bitfld_component_ref_p(source);
}

bool comes_from_raw_flag(tree name, bool (*carries)(tree)) {
  constexpr std::size_t most_names = 32;
  std::vector<tree> names{name};
  for (std::size_t next = 0; next < names.size(); ++next) {
    if (is_raw_flag(names[next]) || names.size() > most_names)
      return true;
    if (carries(names[next]))
      for (tree operand : names_used_by(SSA_NAME_DEF_STMT(names[next])))
        if (std::ranges::count(names, operand) == 0)
          names.push_back(operand);
  }
  return false;
}

} // namespace superopt
