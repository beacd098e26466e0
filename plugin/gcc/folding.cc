#include "plugin/gcc/folding.h"

#include <dlfcn.h>

namespace superopt {
namespace {

/// What a function's operators have shown so far. Each comes right after those of its operands.
struct Operators {
  bool ends_with_comparison = false;
  /// Whether only addresses have been computed since the last comparison.
  bool follows_comparison = false;
  bool has_mask = false;
  Folding folding = Folding::none;
};

/// By DECL_UID.
std::unordered_map<unsigned, Operators> functions;
Folding worst_in_unit = Folding::none;
decltype(targetm.invalid_unary_op) check_unary;
decltype(targetm.invalid_binary_op) check_binary;

bool is_arithmetic(tree_code code) {
  return TREE_CODE_CLASS(code) == tcc_binary || code == NEGATE_EXPR || code == BIT_NOT_EXPR;
}

/// True inside `sizeof`, among other places. Only the C and C++ compilers have the variable.
bool may_be_unevaluated() {
  static const auto *const depth =
      static_cast<const int *>(dlsym(RTLD_DEFAULT, "c_inhibit_evaluation_warnings"));
  return depth && *depth > 0;
}

void note(tree_code code, bool has_pointer) {
  // Unary plus changes nothing.
  if (!current_function_decl || code == CONVERT_EXPR)
    return;
  Operators &seen = functions[DECL_UID(current_function_decl)];
  if (seen.has_mask && code == BIT_AND_EXPR)
    seen.folding = Folding::any_choice;
  if (seen.ends_with_comparison && is_arithmetic(code) && !has_pointer) {
    seen.folding = std::max(seen.folding, Folding::between_constants);
    seen.has_mask |=
        code == NEGATE_EXPR || code == MINUS_EXPR || code == BIT_NOT_EXPR || code == MULT_EXPR;
  }
  const bool compares = TREE_CODE_CLASS(code) == tcc_comparison || code == TRUTH_NOT_EXPR;
  seen.follows_comparison =
      compares || (seen.follows_comparison && (has_pointer || code == ADDR_EXPR));
  // The other factor may be a constant with operators of its own: a `sizeof a[0]`, an address as in
  // a hand-written `offsetof`, or a difference of addresses.
  const bool may_be_offset = code == ADDR_EXPR || (code == MINUS_EXPR && has_pointer);
  seen.ends_with_comparison = compares || (seen.follows_comparison && may_be_offset) ||
                              (seen.ends_with_comparison && may_be_unevaluated());
  worst_in_unit = std::max(worst_in_unit, seen.folding);
}

} // namespace

void watch_operators() {
  check_unary = std::exchange(targetm.invalid_unary_op, [](int code, const_tree type) {
    note(tree_code(code), false);
    return check_unary(code, type);
  });
  check_binary = std::exchange(targetm.invalid_binary_op, [](int code, const_tree a, const_tree b) {
    note(tree_code(code), POINTER_TYPE_P(a) || POINTER_TYPE_P(b));
    return check_binary(code, a, b);
  });
}

Folding folding_in(tree function_decl) {
  if (const auto found = functions.find(DECL_UID(DECL_ORIGIN(function_decl)));
      found != functions.end())
    return found->second.folding;
  // OpenMP's bodies are cut out of some function here. A precompiled header was parsed elsewhere.
  return DECL_ARTIFICIAL(function_decl) || !(lang_GNU_C() || lang_GNU_CXX()) ? worst_in_unit
                                                                             : Folding::any_choice;
}

} // namespace superopt
