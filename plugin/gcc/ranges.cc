#include "plugin/gcc/ranges.h"

#include "plugin/gcc/statements.h"

namespace superopt {
namespace {

/// Functions, by DECL_UID.
std::unordered_set<unsigned> doubted;

bool is_constant(tree value) { return TREE_CODE(value) == INTEGER_CST; }

bool compares(gimple *statement) {
  return is_a<gcond *>(statement) ||
         (is_gimple_assign(statement) &&
          TREE_CODE_CLASS(gimple_assign_rhs_code(statement)) == tcc_comparison);
}

bool is_tested_for_constant(tree value) {
  return TREE_CODE(value) == SSA_NAME && has_user(value, [](gimple *user) {
           return is_a<gcond *>(user) && is_constant(gimple_cond_rhs(user)) &&
                  (gimple_cond_code(user) == EQ_EXPR || gimple_cond_code(user) == NE_EXPR);
         });
}

bool may_outgrow_range(gphi *phi) {
  tree result = gimple_phi_result(phi);
  if (!INTEGRAL_TYPE_P(TREE_TYPE(result)) || !SSA_NAME_RANGE_INFO(result) ||
      !has_single_use(result) || !has_user(result, compares))
    return false;
  const std::vector<tree> arguments = arguments_of(phi);
  return std::ranges::any_of(arguments, is_constant) &&
         std::ranges::any_of(arguments, is_tested_for_constant);
}

void before_pass(void *pass, void * /*user*/) {
  const char *name = static_cast<opt_pass *>(pass)->name;
  if (!cfun || !name || std::string_view(name) != "phiopt")
    return;
  basic_block block = nullptr;
  FOR_EACH_BB_FN(block, cfun) {
    if (std::ranges::any_of(phis_of(block), may_outgrow_range))
      doubted.insert(DECL_UID(cfun->decl));
  }
}

} // namespace

void register_ranges(const char *plugin_name) {
  if (BUILDING_GCC_VERSION < 12003)
    register_callback(plugin_name, PLUGIN_PASS_EXECUTION, before_pass, nullptr);
}

bool ranges_are_trusted() { return !cfun || !doubted.contains(DECL_UID(cfun->decl)); }

} // namespace superopt
