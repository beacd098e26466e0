#include "plugin/passes/clones/hazards.h"

#include "plugin/gcc/functions.h"
#include "plugin/gcc/quiet_functions.h"
#include "plugin/gcc/statements.h"

namespace superopt::clones {
namespace {

/// Whether a value of this type travels in other registers when wider vectors are enabled.
bool depends_on_vector_width(tree type) {
  constexpr unsigned narrowest_bits = 128;
  if (VECTOR_TYPE_P(type))
    return int_size_in_bytes(type) * BITS_PER_UNIT > narrowest_bits;
  if (TREE_CODE(type) == ARRAY_TYPE)
    return depends_on_vector_width(TREE_TYPE(type));
  if (RECORD_OR_UNION_TYPE_P(type))
    for (tree field = TYPE_FIELDS(type); field; field = DECL_CHAIN(field))
      if (TREE_CODE(field) == FIELD_DECL && depends_on_vector_width(TREE_TYPE(field)))
        return true;
  return false;
}

bool passes_wide_vector(gimple *statement) {
  const auto *call = dyn_cast<gcall *>(statement);
  if (!call || gimple_call_internal_p(call))
    return false;
  for (unsigned at = 0; at < gimple_call_num_args(call); ++at)
    if (depends_on_vector_width(TREE_TYPE(gimple_call_arg(call, at))))
      return true;
  return depends_on_vector_width(gimple_call_return_type(call));
}

/// GCC aligns a wide vector to its size, but `_Alignof` and `malloc` go by the default target's
/// registers. Only a clone has the instructions that fault on the difference.
bool points_to_wide_vector(gimple *statement) {
  if (!gimple_assign_single_p(statement))
    return false;
  for (tree part : {gimple_assign_lhs(statement), gimple_assign_rhs1(statement)})
    for (; REFERENCE_CLASS_P(part); part = TREE_OPERAND(part, 0))
      if (tree type = TREE_TYPE(part); !TYPE_USER_ALIGN(type) &&
                                       TYPE_ALIGN(type) > unsigned(BIGGEST_ALIGNMENT) &&
                                       TREE_CODE(get_base_address(part)) == MEM_REF)
        return true;
  return false;
}

bool takes_wide_vector(tree decl) {
  const auto is_wide = [](tree parameter) { return depends_on_vector_width(TREE_TYPE(parameter)); };
  return std::ranges::any_of(parameters_of(decl), is_wide) ||
         depends_on_vector_width(TREE_TYPE(TREE_TYPE(decl)));
}

/// An old-style definition takes a `float` as a `double`. GCC's wrapper would pass on the `float`.
bool takes_promoted_float(tree decl) {
  return std::ranges::any_of(parameters_of(decl), [](tree parameter) {
    return SCALAR_FLOAT_TYPE_P(TREE_TYPE(parameter)) && DECL_ARG_TYPE(parameter) &&
           TYPE_MODE(DECL_ARG_TYPE(parameter)) != TYPE_MODE(TREE_TYPE(parameter));
  });
}

/// `start` and all functions that call them, at any depth and under any name.
std::set<cgraph_node *> with_callers(std::vector<cgraph_node *> start) {
  const auto reached = reached_from(std::move(start), [](cgraph_node *node) {
    std::vector<cgraph_node *> next = callers_of(node);
    ipa_ref *alias = nullptr;
    FOR_EACH_ALIAS(node, alias) { next.push_back(dyn_cast<cgraph_node *>(alias->referring)); }
    return next;
  });
  return {reached.begin(), reached.end()};
}

/// At the link GCC may inline it, with any of the other hazards.
bool is_in_another_unit(const cgraph_node *node) {
  return flag_generate_lto && !node->definition && !fndecl_built_in_p(node->decl) &&
         !DECL_IN_SYSTEM_HEADER(node->decl);
}

/// Whether the function has an attribute, other than those known to mean the same on a clone.
bool has_unusual_attribute(tree decl) {
  static const std::set<std::string_view> harmless = {
      "visibility", "noinline",        "hot",        "nothrow",      "leaf",
      "pure",       "const",           "malloc",     "nonnull",      "unused",
      "noreturn",   "aligned",         "deprecated", "optimize",     "warn_unused_result",
      "nodiscard",  "maybe_unused",    "flatten",    "access",       "format",
      "alloc_size", "returns_nonnull", "fn spec",    quiet_attribute};
  // A dispatcher loses the type's attributes, and with them a calling convention such as ms_abi.
  for (tree list : {DECL_ATTRIBUTES(decl), TYPE_ATTRIBUTES(TREE_TYPE(decl))})
    for (tree attribute = list; attribute; attribute = TREE_CHAIN(attribute))
      if (!harmless.contains(IDENTIFIER_POINTER(get_attribute_name(attribute))))
        return true;
  return false;
}

/// GCC takes it that no call through a dispatcher throws, and drops the callers' handlers.
bool may_throw(const cgraph_node *node) {
  return !TREE_NOTHROW(node->decl) &&
         any_statement(DECL_STRUCT_FUNCTION(node->decl), [&](gimple *statement) {
           return stmt_can_throw_external(DECL_STRUCT_FUNCTION(node->decl), statement);
         });
}

} // namespace

Hazards find_hazards() {
  std::vector<cgraph_node *> passing;
  std::vector<cgraph_node *> pointing;
  std::vector<cgraph_node *> holding;
  std::vector<cgraph_node *> ifuncs;
  cgraph_node *node = nullptr;
  FOR_EACH_DEFINED_FUNCTION(node) {
    if (node->ifunc_resolver)
      ifuncs.push_back(node);
    if (!node->has_gimple_body_p())
      continue;
    if (takes_wide_vector(node->decl) ||
        any_statement(DECL_STRUCT_FUNCTION(node->decl), passes_wide_vector))
      passing.push_back(node);
    if (any_statement(DECL_STRUCT_FUNCTION(node->decl), points_to_wide_vector))
      pointing.push_back(node);
    if (any_statement(DECL_STRUCT_FUNCTION(node->decl), is_assembly_with_text))
      holding.push_back(node);
  }
  std::vector<cgraph_node *> unseen;
  FOR_EACH_FUNCTION(node) {
    if (is_in_another_unit(node))
      unseen.push_back(node);
  }
  const std::vector<cgraph_node *> early = with_callees(ifuncs);
  return {with_callers(passing),
          with_callers(pointing),
          with_callers(holding),
          with_callers(unseen),
          {early.begin(), early.end()}};
}

bool address_may_be_compared(const cgraph_node *node) {
  return TREE_PUBLIC(node->decl) || node->address_taken;
}

const char *reason_not_to_clone(cgraph_node *node, const Hazards &hazards) {
  tree decl = node->decl;
  if (DECL_COMDAT(decl) || DECL_WEAK(decl) || DECL_EXTERNAL(decl))
    return "another file may define it too";
  if (DECL_DECLARED_INLINE_P(decl))
    return "it is declared inline";
  if (stdarg_p(TREE_TYPE(decl)) && address_may_be_compared(node))
    return "its variable arguments cannot be passed on";
  if (takes_promoted_float(decl) && address_may_be_compared(node))
    return "its promoted arguments cannot be passed on";
  if (DECL_VIRTUAL_P(decl) || DECL_STATIC_CHAIN(decl) || DECL_STATIC_CONSTRUCTOR(decl) ||
      DECL_STATIC_DESTRUCTOR(decl) || node->has_aliases_p() ||
      (DECL_NAME(decl) && MAIN_NAME_P(DECL_NAME(decl))))
    return "it is not called by its name alone";
  if (has_unusual_attribute(decl) || DECL_FUNCTION_VERSIONED(decl) ||
      !tree_versionable_function_p(decl))
    return "it cannot be copied as it is";
  if (may_throw(node))
    return "it may throw an exception";
  if (hazards.pass_wide_vectors.contains(node))
    return "a clone would pass wide vectors in other registers";
  if (hazards.point_to_wide_vectors.contains(node))
    return "a clone would need wide vectors to be more aligned";
  if (hazards.hold_assembly.contains(node))
    return "a clone would repeat an asm statement";
  if (hazards.call_other_units.contains(node))
    return "the link may inline another file's code into a clone";
  if (hazards.run_in_resolvers.contains(node))
    return "an ifunc resolver calls it";
  return nullptr;
}

} // namespace superopt::clones
