#include "plugin/gcc/reals.h"

#include "plugin/gcc/functions.h"
#include "plugin/gcc/statements.h"

namespace superopt {
namespace {

#ifdef TARGET_SSE_MATH
constexpr bool has_quiet_vector_tests = false;
#else
constexpr bool has_quiet_vector_tests = true;
#endif

struct RealTest {
  tree_code code = ERROR_MARK;
  std::array<tree, 2> operands{};

  [[nodiscard]] bool signals() const {
    return code == LT_EXPR || code == LE_EXPR || code == GT_EXPR || code == GE_EXPR;
  }
};

/// The comparison in `statement`, if it may meet a NaN.
RealTest real_test_in(gimple *statement) {
  RealTest test;
  if (const auto *branch = dyn_cast<gcond *>(statement)) {
    test = {gimple_cond_code(branch), {gimple_cond_lhs(branch), gimple_cond_rhs(branch)}};
  } else if (is_gimple_assign(statement)) {
    const tree_code code = gimple_assign_rhs_code(statement);
    tree first = gimple_assign_rhs1(statement);
    if (TREE_CODE_CLASS(code) == tcc_comparison)
      test = {code, {first, gimple_assign_rhs2(statement)}};
    else if (code == COND_EXPR && COMPARISON_CLASS_P(first))
      test = {TREE_CODE(first), {TREE_OPERAND(first, 0), TREE_OPERAND(first, 1)}};
  }
  return test.code != ERROR_MARK && HONOR_NANS(test.operands[0]) ? test : RealTest{};
}

/// Whether an iteration of `loop` can run no statement that `matches`.
template <class Predicate> bool can_avoid(const class loop *loop, const Predicate &matches) {
  std::vector<basic_block> pending{loop->header};
  for (std::unordered_set<basic_block> seen; !pending.empty();) {
    const basic_block block = pending.back();
    pending.pop_back();
    if (!seen.insert(block).second || std::ranges::any_of(statements_of(block), matches))
      continue;
    for (edge e : block->succs) {
      if (e->dest == loop->header)
        return true;
      if (flow_bb_inside_loop_p(loop, e->dest))
        pending.push_back(e->dest);
    }
  }
  return false;
}

} // namespace

bool has_excess_precision() {
  const flt_eval_method method = targetm.c.excess_precision(EXCESS_PRECISION_TYPE_IMPLICIT);
  return method == FLT_EVAL_METHOD_PROMOTE_TO_LONG_DOUBLE ||
         method == FLT_EVAL_METHOD_UNPREDICTABLE;
}

bool is_denormal(tree value) {
  const REAL_VALUE_TYPE *number = TREE_REAL_CST_PTR(value);
  return number->cl == rvc_normal &&
         REAL_EXP(number) < REAL_MODE_FORMAT(TYPE_MODE(TREE_TYPE(value)))->emin;
}

bool is_inexact(tree decl) {
  // Plugins get no list of these.
  static constexpr std::string_view stems[] = {
      "acos", "asin",  "atan",   "cabs", "cacos", "carg", "casin",  "catan", "cbrt",
      "ccos", "cexp",  "clog",   "cos",  "cpow",  "csin", "csqrt",  "ctan",  "erf",
      "exp",  "gamma", "hypot",  "j0",   "j1",    "jn",   "lgamma", "log",   "pow",
      "sin",  "tan",   "tgamma", "y0",   "y1",    "yn"};
  const std::string_view name = name_of_builtin(decl);
  return !name.starts_with("expect") &&
         std::ranges::any_of(stems, [&](std::string_view stem) { return name.starts_with(stem); });
}

bool is_complex_product(gimple *statement) {
  return (code_of(statement) == MULT_EXPR || code_of(statement) == RDIV_EXPR) &&
         COMPLEX_FLOAT_TYPE_P(TREE_TYPE(gimple_assign_lhs(statement)));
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

bool may_signal_as_vector(gimple *statement) {
  const tree_code code = real_test_in(statement).code;
  if (has_quiet_vector_tests || !flag_trapping_math ||
      (code != UNLT_EXPR && code != UNLE_EXPR && code != UNGT_EXPR && code != UNGE_EXPR &&
       code != UNEQ_EXPR))
    return false;
  // GCC puts such a test before a call that may set errno, and no vector loop has that call.
  const auto leads_to_call = [](edge e) {
    return std::ranges::any_of(statements_of(e->dest), [](gimple *next) {
      return gimple_call_builtin_p(next, BUILT_IN_NORMAL) && gimple_vdef(next);
    });
  };
  const basic_block block = gimple_bb(statement);
  return !is_a<gcond *>(statement) ||
         std::none_of(begin(block->succs), end(block->succs), leads_to_call);
}

bool may_raise_as_vector(gimple *statement) {
  if (!flag_trapping_math)
    return false;
  const class loop *loop = gimple_bb(statement)->loop_father;
  if (is_gimple_assign(statement) && gimple_assign_rhs_code(statement) == FIX_TRUNC_EXPR)
    return can_avoid(loop, [&](gimple *other) { return other == statement; });
  // The second test of a clamp raises nothing that the first has not.
  const auto may_go_untested = [&](tree operand) {
    const basic_block home =
        TREE_CODE(operand) == SSA_NAME ? gimple_bb(SSA_NAME_DEF_STMT(operand)) : nullptr;
    return home && flow_bb_inside_loop_p(loop, home) && can_avoid(loop, [&](gimple *other) {
             const RealTest test = real_test_in(other);
             return test.signals() && std::ranges::count(test.operands, operand) != 0;
           });
  };
  const RealTest test = real_test_in(statement);
  return test.signals() ? std::ranges::any_of(test.operands, may_go_untested)
                        : may_signal_as_vector(statement);
}

} // namespace superopt
