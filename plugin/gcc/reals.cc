#include "plugin/gcc/reals.h"

#include "plugin/gcc/functions.h"

namespace superopt {

bool has_excess_precision() {
  const flt_eval_method method = targetm.c.excess_precision(EXCESS_PRECISION_TYPE_IMPLICIT);
  return method == FLT_EVAL_METHOD_PROMOTE_TO_LONG_DOUBLE ||
         method == FLT_EVAL_METHOD_UNPREDICTABLE;
}

bool may_contract(const gimple *statement) {
  if (!is_gimple_assign(statement) || gimple_assign_rhs_code(statement) != MULT_EXPR)
    return false;
  tree type = TREE_TYPE(gimple_assign_lhs(statement));
  return FLOAT_TYPE_P(type) && flag_fp_contract_mode == FP_CONTRACT_FAST &&
         !flag_associative_math &&
         direct_internal_fn_supported_p(IFN_FMA, type, OPTIMIZE_FOR_SPEED);
}

bool may_round_as_vector(const gimple *statement) {
  tree callee = is_gimple_call(statement) ? gimple_call_fndecl(statement) : nullptr;
  return callee && DECL_EXTERNAL(callee) && has_attribute(callee, "omp declare simd") &&
         !flag_associative_math;
}

} // namespace superopt
