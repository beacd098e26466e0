#include "plugin/passes/ipa/exposure.h"

#include "plugin/gcc/conditionals.h"
#include "plugin/gcc/functions.h"
#include "plugin/options.h"
#include "plugin/passes/ipa/call_graph.h"
#include "plugin/passes/ipa/reciprocal.h"

namespace superopt::ipa {
namespace {

constexpr std::size_t most_names_followed = 200;
constexpr std::size_t most_parameters_followed = 12;

/// Whether the result of `user` shows all of `name`. A mask or a shift may leave a secret behind.
bool carries(gimple *user, tree name) {
  if (!is_gimple_assign(user))
    return is_a<gphi *>(user);
  tree type = TREE_TYPE(gimple_assign_lhs(user));
  const tree_code code = gimple_assign_rhs_code(user);
  // clang-format off
  switch (code) {
  CASE_CONVERT:
    return element_precision(type) >= std::min(element_precision(TREE_TYPE(name)), 32U);
  case SSA_NAME: case PLUS_EXPR: case MINUS_EXPR: case NEGATE_EXPR: case BIT_NOT_EXPR:
  case MULT_EXPR: case POINTER_PLUS_EXPR: case ADDR_EXPR: case MIN_EXPR: case MAX_EXPR:
  case ABS_EXPR: case FLOAT_EXPR:
    return true;
  case LSHIFT_EXPR: return gimple_assign_rhs2(user) == name;
  case BIT_AND_EXPR: case BIT_IOR_EXPR: return TREE_CODE(type) == BOOLEAN_TYPE;
  default: return TREE_CODE_CLASS(code) == tcc_comparison;
  }
  // clang-format on
}

/// Whether the time that `user` takes depends on `name`, though it is no branch.
bool takes_time_by(gimple *user, tree name) {
  if (is_gimple_call(user))
    switch (gimple_call_combined_fn(user)) {
    case CFN_BUILT_IN_MEMCMP:
    case CFN_BUILT_IN_MEMCPY:
    case CFN_BUILT_IN_MEMMOVE:
    case CFN_BUILT_IN_MEMSET: return gimple_call_arg(user, 2) == name;
    case CFN_BUILT_IN_POW:
    case CFN_BUILT_IN_POWF: return gimple_call_arg(user, 1) == name;
    default: return false;
    }
  if (!is_gimple_assign(user))
    return false;
  if (gimple_vuse(user))
    return gimple_assign_rhs1(user) != name;
  return (is_division(user) || gimple_assign_rhs_code(user) == RDIV_EXPR) &&
         gimple_assign_rhs2(user) == name;
}

using CallHandler = std::function<void(gcall *, tree argument)>;

bool search(const LoopBody &body, std::vector<tree> names, const CallHandler &on_call) {
  // A branch on a product with data, such as a checksum, does not give away the factor.
  std::unordered_set<tree> products;
  for (std::size_t i = 0; i < std::min(names.size(), most_names_followed); ++i) {
    tree name = names[i];
    const bool is_product = products.contains(name);
    const auto exposes = [&](gimple *user) {
      if (tree result = carries(user, name) ? name_defined_by(user) : nullptr;
          result && std::ranges::count(names, result) == 0) {
        names.push_back(result);
        if (is_product || (is_gimple_assign(user) && gimple_assign_rhs_code(user) == MULT_EXPR &&
                           !CONSTANT_CLASS_P(gimple_assign_rhs2(user))))
          products.insert(result);
      }
      if (!body.contains(gimple_bb(user)))
        return false;
      if (is_branch(user))
        return !is_product && is_source_conditional(user);
      if (is_gimple_call(user) && !is_product)
        on_call(as_a<gcall *>(user), name);
      return takes_time_by(user, name);
    };
    if (has_user(name, exposes))
      return true;
  }
  return false;
}

} // namespace

bool is_exposed(const LoopBody &body, std::vector<tree> names) {
  return !options().keep_constant_time || search(body, std::move(names), [](gcall *, tree) {});
}

bool is_exposed(cgraph_node *node, unsigned parameter) {
  if (!options().keep_constant_time)
    return true;
  std::vector<std::pair<cgraph_node *, unsigned>> reached{{node, parameter}};
  for (std::size_t i = 0; i < std::min(reached.size(), most_parameters_followed); ++i) {
    cgraph_node *owner = reached[i].first;
    const InFunction scope(owner);
    tree variable = parameters_of(owner->decl)[reached[i].second];
    tree name = is_gimple_reg(variable) ? ssa_default_def(cfun, variable) : nullptr;
    const auto follow = [&](gcall *call, tree argument) {
      if (cgraph_node *callee = callee_of(owner, call); callee && can_version(callee))
        for (unsigned index = 0; index < gimple_call_num_args(call); ++index)
          if (gimple_call_arg(call, index) == argument &&
              std::ranges::count(reached, std::pair(callee, index)) == 0)
            reached.emplace_back(callee, index);
    };
    Flow flow(cfun);
    if (name && search(LoopBody(current_loops->tree_root, flow), {name}, follow))
      return true;
  }
  return false;
}

} // namespace superopt::ipa
