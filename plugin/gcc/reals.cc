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

/// GCC forks before a call that may set errno, and no vector loop has that call.
bool forks_for_errno(basic_block block) {
  return std::any_of(begin(block->succs), end(block->succs), [](edge e) {
    return std::ranges::any_of(statements_of(e->dest), [](gimple *next) {
      return gimple_call_builtin_p(next, BUILT_IN_NORMAL) && gimple_vdef(next);
    });
  });
}

/// Whether `statement` is a math function that may raise an exception and stand in a vector loop.
bool is_raising_call(gimple *statement) {
  static constexpr internal_fn quiet[] = {IFN_CEIL,  IFN_COPYSIGN, IFN_FLOOR,
                                          IFN_FMAX,  IFN_FMIN,     IFN_NEARBYINT,
                                          IFN_ROUND, IFN_SIGNBIT,  IFN_TRUNC};
  if (!is_gimple_call(statement) || gimple_call_combined_fn(statement) == CFN_LAST ||
      gimple_vuse(statement) || gimple_call_num_args(statement) == 0 ||
      !FLOAT_TYPE_P(TREE_TYPE(gimple_call_arg(statement, 0))))
    return false;
  const basic_block block = gimple_bb(statement);
  const internal_fn code = gimple_call_internal_p(statement)
                               ? gimple_call_internal_fn(statement)
                               : associated_internal_fn(gimple_call_fndecl(statement));
  return std::ranges::count(quiet, code) == 0 &&
         std::none_of(begin(block->preds), end(block->preds),
                      [](edge e) { return forks_for_errno(e->src); });
}

/// Whether the branch that leads to `statement` orders an operand of `test` too.
bool continues_clamp(gimple *statement, const RealTest &test) {
  const basic_block block = gimple_bb(statement);
  gimple *branch = single_pred_p(block) ? last_real_statement(single_pred(block)) : nullptr;
  const RealTest first = branch ? real_test_in(branch) : RealTest{};
  return first.signals() &&
         std::ranges::find_first_of(first.operands, test.operands) != first.operands.end();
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
  return !is_a<gcond *>(statement) || !forks_for_errno(gimple_bb(statement));
}

bool may_raise_as_vector(gimple *statement) {
  if (!flag_trapping_math)
    return false;
  const class loop *loop = gimple_bb(statement)->loop_father;
  if ((is_gimple_assign(statement) && gimple_assign_rhs_code(statement) == FIX_TRUNC_EXPR) ||
      is_raising_call(statement))
    return can_avoid(loop, [&](gimple *other) { return other == statement; });
  const RealTest test = real_test_in(statement);
  // The second test of a clamp raises nothing that the first has not, unless its bound is a NaN.
  const auto may_go_untested = [&](tree operand) {
    if (TREE_CODE(operand) != SSA_NAME)
      return false;
    const basic_block home = gimple_bb(SSA_NAME_DEF_STMT(operand));
    if (!(home && flow_bb_inside_loop_p(loop, home)) && continues_clamp(statement, test))
      return false;
    return can_avoid(loop, [&](gimple *other) {
      const RealTest other_test = real_test_in(other);
      return other_test.signals() && std::ranges::count(other_test.operands, operand) != 0;
    });
  };
  return test.signals() ? std::ranges::any_of(test.operands, may_go_untested)
                        : may_signal_as_vector(statement);
}

} // namespace superopt
