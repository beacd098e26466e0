#include "plugin/passes/ipa/math_calls.h"

#include "plugin/gcc/functions.h"
#include "plugin/gcc/reals.h"
#include "plugin/gcc/statements.h"

namespace superopt::ipa {
namespace {

constexpr int most_followed_callees = 16;

bool leads_to_inexact(tree callee) {
  cgraph_node *start = cgraph_node::get(callee);
  int followed = 0;
  const auto near_callees = [&](cgraph_node *node) {
    return followed++ < most_followed_callees ? callees_of(node->ultimate_alias_target())
                                              : std::vector<cgraph_node *>{};
  };
  return start &&
         std::ranges::any_of(reached_from({start}, near_callees), is_inexact, &cgraph_node::decl);
}

/// GCC finds more constants than an evaluation: it rounds, unrolls loops and reads tables.
class Constancy {
public:
  explicit Constancy(std::function<bool(tree)> is_given) : is_given_(std::move(is_given)) {}

  bool is_possible(tree operand) {
    if (TREE_CODE(operand) != SSA_NAME || is_given_(operand))
      return true;
    if (const auto [found, is_new] = known_.emplace(operand, false); !is_new)
      return found->second;
    const bool result = is_possible_for(SSA_NAME_DEF_STMT(operand));
    return known_[operand] = result;
  }

private:
  bool is_possible_for(gimple *definition) {
    const auto possible = [&](tree operand) { return is_possible(operand); };
    if (const auto *phi = dyn_cast<gphi *>(definition))
      return std::ranges::any_of(arguments_of(phi), possible);
    if (gimple_assign_load_p(definition)) {
      tree base = get_base_address(gimple_assign_rhs1(definition));
      if (!base || !VAR_P(base) || !TREE_READONLY(base))
        return false;
    } else if (!is_gimple_assign(definition) && !gimple_call_builtin_p(definition)) {
      return false;
    }
    return std::ranges::all_of(names_used_by(definition), possible);
  }

  std::function<bool(tree)> is_given_;
  std::unordered_map<tree, bool> known_;
};

/// Whether a number that `callee` computes from its parameters may reach an inexact function.
bool hands_on_parameters(tree callee) {
  function *fn = DECL_STRUCT_FUNCTION(callee);
  if (!fn || !fn->cfg || !gimple_in_ssa_p(fn))
    return true;
  Constancy constancy([](tree name) { return SSA_NAME_IS_DEFAULT_DEF(name) != 0; });
  const auto may_be_constant = [&](tree name) {
    return !POINTER_TYPE_P(TREE_TYPE(name)) && constancy.is_possible(name);
  };
  return any_statement(fn, [&](gimple *statement) {
    tree next = is_gimple_call(statement) ? gimple_call_fndecl(statement) : nullptr;
    return next && std::ranges::any_of(names_used_by(statement), may_be_constant) &&
           leads_to_inexact(next);
  });
}

/// Whether a complex product or quotient of `callee` may be constant only once its parameters are.
bool multiplies_parameters(tree callee) {
  function *fn = DECL_STRUCT_FUNCTION(callee);
  if (!fn || !fn->cfg || !gimple_in_ssa_p(fn))
    return false;
  Constancy with([](tree name) { return SSA_NAME_IS_DEFAULT_DEF(name) != 0; });
  Constancy without([](tree) { return false; });
  return any_statement(fn, [&](gimple *statement) {
    tree result = is_complex_product(statement) ? gimple_assign_lhs(statement) : nullptr;
    return result && with.is_possible(result) && !without.is_possible(result);
  });
}

Constancy constancy_in(const Evaluation &evaluation) {
  return Constancy([&](tree name) { return evaluation.value(name) != nullptr; });
}

} // namespace

bool may_fold_otherwise(gimple *statement, const Evaluation &with, const Evaluation &without) {
  if (flag_unsafe_math_optimizations)
    return false;
  if (is_complex_product(statement))
    return constancy_in(with).is_possible(gimple_assign_lhs(statement)) &&
           !constancy_in(without).is_possible(gimple_assign_lhs(statement));
  auto *call = dyn_cast<gcall *>(statement);
  if (!call)
    return false;
  tree callee = gimple_call_fndecl(call);
  if (tree target =
          callee || gimple_call_internal_p(call) ? nullptr : with.value(gimple_call_fn(call)))
    callee = gimple_call_addr_fndecl(target);
  if (!callee)
    return false;
  Constancy constancy = constancy_in(with);
  const auto may_turn_constant = [&](tree argument) {
    return TREE_CODE(argument) == SSA_NAME && !without.value(argument) &&
           constancy.is_possible(argument);
  };
  std::vector<tree> reals;
  for (unsigned i = 0; i < gimple_call_num_args(call); ++i)
    if (FLOAT_TYPE_P(TREE_TYPE(gimple_call_arg(call, i))))
      reals.push_back(gimple_call_arg(call, i));
  if (!is_inexact(callee)) {
    if (std::ranges::any_of(reals, may_turn_constant))
      return leads_to_inexact(callee) || multiplies_parameters(callee);
    const auto is_new_integer = [&](tree name) {
      return INTEGRAL_TYPE_P(TREE_TYPE(name)) && may_turn_constant(name);
    };
    return std::ranges::any_of(names_used_by(call), is_new_integer) && leads_to_inexact(callee) &&
           hands_on_parameters(callee);
  }
  // A constant exponent is enough for GCC to multiply instead.
  if (name_of_builtin(callee).starts_with("pow") && gimple_call_num_args(call) == 2 &&
      may_turn_constant(gimple_call_arg(call, 1)))
    return true;
  return std::ranges::any_of(reals, may_turn_constant) &&
         std::ranges::all_of(reals, [&](tree real) { return constancy.is_possible(real); });
}

} // namespace superopt::ipa
