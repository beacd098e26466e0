#include "plugin/passes/ipa/versions.h"

#include "plugin/findings.h"
#include "plugin/gcc/functions.h"
#include "plugin/gcc/quiet.h"
#include "plugin/gcc/quiet_functions.h"
#include "plugin/gcc/ranges.h"
#include "plugin/gcc/source.h"
#include "plugin/passes/ipa/budget.h"
#include "plugin/passes/ipa/lanes.h"
#include "plugin/passes/ipa/likely.h"

namespace superopt::ipa {
namespace {

constexpr const char *suffix = "superopt";
/// A link numbers its versions from zero again, and does not rename them where they clash.
constexpr const char *link_suffix = "superopt.link";
constexpr std::size_t most_versions_named = 4;

/// The calls that have failed a test of their arguments, and are not to be tested again.
std::unordered_set<location_t> guessed_places;

/// A call in a function that is no version, with the versions that it would take.
struct Root {
  cgraph_node *caller;
  Call call;
  double worth;
};

/// The versions that `root` reaches and that have no clone yet, callers first.
std::vector<Version *> closure_of(Version *root) {
  std::vector<Version *> found;
  const auto add = [&](Version *version) {
    if (version->pays && !version->clone && std::ranges::count(found, version) == 0)
      found.push_back(version);
  };
  add(root);
  for (std::size_t i = 0; i < found.size(); ++i)
    for (const Call &call : found[i]->calls)
      add(call.callee);
  return found;
}

std::int64_t growth_of(std::span<Version *const> versions) {
  std::int64_t size = 0;
  for (const Version *version : versions)
    size += std::max(version->gain.size, 1);
  return size;
}

/// At -O3 GCC unfolds a recursion on `n / 2` and the like by itself, where that fixes a loop's
/// count.
bool is_unfolded_by_gcc(const Call &call) {
  const Version &version = *call.callee;
  const auto is_plain_level = [&](const Call &next) {
    return next.is_plain && next.callee->node == version.node;
  };
  return opt_for_fn(version.node->decl, flag_ipa_cp_clone) && call.is_plain &&
         version.bottoms_out && version.gain.has_loop && version.divisions.empty() &&
         !version.calls.empty() && std::ranges::all_of(version.calls, is_plain_level);
}

/// Whether GCC will bring the same constants to every function that `call` leads to: each has no
/// other caller, and is either inlined there or gets plain arguments.
bool is_left_to_gcc(const Call &call) {
  cgraph_node *node = call.callee->node;
  if (!node->callers || node->callers->next_caller || !node->only_called_directly_p() ||
      node->has_aliases_p())
    return false;
  const bool is_inlined =
      !DECL_UNINLINABLE(node->decl) && opt_for_fn(node->decl, flag_inline_functions_called_once);
  return (is_inlined || (call.is_plain && opt_for_fn(node->decl, flag_ipa_cp))) &&
         std::ranges::all_of(call.callee->calls, [](const Call &next) {
           return !next.callee->pays || is_left_to_gcc(next);
         });
}

std::string describe(const Version &version) {
  const std::vector<tree> parameters = parameters_of(version.node->decl);
  std::vector<std::string> facts;
  for (const auto &[input, value] : version.context) {
    std::string name = source_text(parameters[input.parameter]);
    if (input.offset && *input.offset == 0 &&
        POINTER_TYPE_P(TREE_TYPE(parameters[input.parameter])))
      name = "*" + name;
    else if (input.offset)
      name = fmt::format("byte {} of {}", *input.offset, name);
    facts.push_back(name + " = " + source_text(value));
  }
  return fmt::format("{}({})", symbol_name(version.node->decl), fmt::join(facts, ", "));
}

void report(const Root &root, std::span<Version *const> made) {
  std::vector<std::string> names;
  std::string details;
  for (const Version *version : made) {
    names.push_back(describe(*version));
    details += fmt::format("{}: size {}, saves {:.0f}% by {}\n", names.back(), version->gain.size,
                           std::min(100 * version->gain.saved / version->gain.time, 100.0),
                           fmt::join(version->gain.reasons, ", "));
  }
  std::string message = "calls a version " + describe(*root.call.callee);
  if (!root.call.guesses.empty())
    message += " behind a test";
  const std::size_t named = std::min(names.size(), most_versions_named);
  for (std::size_t i = 1; i < named; ++i)
    message += (i == 1 ? ", which leads to " : ", ") + names[i];
  if (names.size() > named)
    message += fmt::format(" and {} more", names.size() - named);
  record(Pass::ipa, root.caller->decl, gimple_location(root.call.statement),
         {.tag = "IPA", .message = message, .details = details, .facts = {{"versions", names}}});
}

void redirect(cgraph_node *caller, gcall *call, cgraph_node *callee) {
  caller->get_edge(call)->redirect_callee(callee);
  gimple_call_set_fndecl(call, callee->decl);
  update_stmt(call);
  // GCC might have inlined the original, and seen that an unset argument is not read.
  for (tree argument : names_used_by(call))
    if (SSA_NAME_VAR(argument))
      suppress_warning(SSA_NAME_VAR(argument), OPT_Wuninitialized);
  // An alias may have lacked the function's `const` or `pure`.
  if (need_ssa_update_p(cfun))
    update_ssa(TODO_update_ssa_only_virtuals);
  free_dominance_info(CDI_DOMINATORS);
}

/// Numbers the statements, from 1. Their copies keep the numbers.
void number_statements(cgraph_node *node) {
  unsigned number = 0;
  basic_block block = nullptr;
  FOR_EACH_BB_FN(block, DECL_STRUCT_FUNCTION(node->decl)) {
    for (gimple *statement : statements_of(block))
      gimple_set_uid(statement, ++number);
  }
}

void make_clone(Version &version) {
  number_statements(version.node);
  vec<ipa_replace_map *, va_gc> *replacements = nullptr;
  for (const auto &[input, value] : version.context)
    if (!input.offset) {
      auto *replacement = ggc_cleared_alloc<ipa_replace_map>();
      replacement->parm_num = int(input.parameter);
      // An address carries its place in the caller.
      replacement->new_tree = unshare_expr_without_location(value);
      vec_safe_push(replacements, replacement);
    }
  version.clone = version.node->create_version_clone_with_body(
      vNULL, replacements, nullptr, nullptr, nullptr, in_lto_p ? link_suffix : suffix);
  tree decl = version.clone->decl;
  if (version.is_inlined)
    DECL_DECLARED_INLINE_P(decl) = 1;
  DECL_NO_INLINE_WARNING_P(decl) = 1;
  for (gimple *division : version.divisions)
    wish_vectorized(division);
}

/// Puts the constants in place, and removes what they make dead, so that GCC judges the version by
/// what is left.
void simplify(std::span<const std::pair<tree, tree>> constants) {
  auto_bitmap unused;
  for (const auto &[name, value] : constants) {
    // Folding an earlier one may have removed a handler for exceptions.
    if (SSA_NAME_IN_FREE_LIST(name))
      continue;
    replace_uses_by(name, value);
    // A call may throw, and then its handler would have to go too.
    if (is_gimple_assign(SSA_NAME_DEF_STMT(name)))
      bitmap_set_bit(unused, SSA_NAME_VERSION(name));
  }
  simple_dce_from_worklist(unused);
  cleanup_tree_cfg();
  update_ssa(TODO_update_ssa);
  cgraph_edge::rebuild_edges();
  free_dominance_info(CDI_DOMINATORS);
}

bool is_version(cgraph_node *node) {
  return symbol_name(node->decl).find(fmt::format(".{}.", suffix)) != std::string::npos;
}

bool calls_only_versions(cgraph_node *node) {
  for (cgraph_edge *call = node->callees; call; call = call->next_callee)
    if (!is_version(call->callee) && !is_inexpensive_builtin(call->callee->decl))
      return false;
  return !node->indirect_calls;
}

void fill_clone(const Version &version) {
  const InFunction scope(version.clone);
  std::unordered_map<unsigned, gimple *> copies;
  basic_block block = nullptr;
  FOR_EACH_BB_FN(block, cfun) {
    block->loop_father->warned_aggressive_loop_optimizations = true;
    for (gimple *statement : statements_of(block))
      if (!is_a<gphi *>(statement)) {
        copies[gimple_uid(statement)] = statement;
        silence(statement);
      }
  }
  for (const Call &call : version.calls)
    if (auto *copy = safe_dyn_cast<gcall *>(copies[gimple_uid(call.statement)]);
        copy && call.callee->clone)
      redirect(version.clone, copy, call.callee->clone);

  std::vector<std::pair<tree, tree>> constants;
  for (const auto &[statement, value] : version.constants) {
    gimple *copy = copies[gimple_uid(statement)];
    tree name = copy ? name_defined_by(copy) : nullptr;
    if (!name)
      continue;
    constants.emplace_back(name, value);
    if (is_gimple_assign(copy)) {
      gimple_stmt_iterator at = gsi_for_stmt(copy);
      gimple_assign_set_rhs_from_tree(&at, value);
      update_stmt(gsi_stmt(at));
    }
  }
  // A link has summarized the clone already, call by call.
  if (!in_lto_p)
    simplify(constants);
  for (class loop *loop : loops_list(cfun, LI_ONLY_INNERMOST))
    forbid_new_differing_vectors(loop);
  inhibit_warnings_in(version.clone->decl, !calls_only_versions(version.clone));
}

void make_versions_for(const Root &root) {
  const InFunction scope(root.caller);
  const auto refuse = [&](const std::string &reason) {
    if (wants_details())
      decline(Pass::ipa, gimple_location(root.call.statement),
              describe(*root.call.callee) + ": " + reason);
  };
  Version &first = *root.call.callee;
  if (first.gain.may_round_otherwise)
    return refuse("a math function may round otherwise");
  if (!first.pays)
    return refuse(first.hit_depth_limit ? "recursion-depth is too small to unfold it"
                                        : "too little is saved");
  if (root.call.guesses.empty() && (is_left_to_gcc(root.call) || is_unfolded_by_gcc(root.call)))
    return refuse("GCC propagates these constants itself");
  const std::vector<Version *> versions = closure_of(&first);
  if (!claim_growth(growth_of(versions)))
    return refuse(over_budget);
  if (wants_findings())
    report(root, versions);
  inhibit_attribute_suggestions();
  mend_ranges_in_unit();         // GCC may inline a version anywhere.
  const WarningsInhibited quiet; // Folding can warn.
  for (Version *version : versions)
    make_clone(*version);
  for (const Version *version : versions)
    fill_clone(*version);
  gimple *call = root.call.statement;
  if (!root.call.guesses.empty()) {
    guessed_places.insert(LOCATION_LOCUS(gimple_location(call)));
    call = fork_statement(call, root.call.guesses, profile_probability::likely());
    cgraph_edge::rebuild_edges();
  }
  redirect(root.caller, as_a<gcall *>(call), first.clone);
}

} // namespace

void adopt_linked_versions() {
  cgraph_node *node = nullptr;
  FOR_EACH_DEFINED_FUNCTION(node) {
    if (is_version(node))
      mend_ranges_in_unit();
  }
}

bool make_versions(Aim aim) {
  Planner planner(aim);
  // A guess is better made at the link, which sees the stores of all files.
  if ((in_lto_p || !flag_generate_lto) && (aim == Aim::anything || !planner.is_idle()))
    note_likely_values();
  std::vector<Root> roots;
  for (cgraph_node *node : functions_with_bodies()) {
    if (!may_specialize(DECL_STRUCT_FUNCTION(node->decl)) || DECL_EXTERNAL(node->decl) ||
        node->offloadable)
      continue;
    for (const Call &call : planner.calls_of(node)) {
      // A link must not take a recursion deeper than its files did.
      if ((aim == Aim::recursion && !call.callee->pays && !call.callee->hit_depth_limit) ||
          (!call.guesses.empty() &&
           guessed_places.contains(LOCATION_LOCUS(gimple_location(call.statement)))) ||
          (in_lto_p && !call.callee->bottoms_out && is_version(node)))
        continue;
      const InFunction scope(node);
      roots.push_back({node, call,
                       weight_of(gimple_bb(call.statement)) * call.callee->gain.saved /
                           double(1 + growth_of(closure_of(call.callee)))});
    }
  }
  std::ranges::stable_sort(roots, std::greater{}, &Root::worth);
  std::ranges::for_each(roots, make_versions_for);
  return std::ranges::any_of(roots, [](const Root &root) { return root.call.callee->clone; });
}

} // namespace superopt::ipa
