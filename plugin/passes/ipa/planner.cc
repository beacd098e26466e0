#include "plugin/passes/ipa/planner.h"

#include "plugin/gcc/functions.h"
#include "plugin/gcc/reals.h"
#include "plugin/options.h"
#include "plugin/passes/ipa/budget.h"
#include "plugin/passes/ipa/exposure.h"
#include "plugin/passes/ipa/likely.h"
#include "plugin/passes/ipa/reciprocal.h"

namespace superopt::ipa {
namespace {

/// Work is counted in statements evaluated. Each function surveyed adds its own to the budget.
constexpr std::int64_t least_work = 30000;
constexpr std::int64_t most_statements = 1500;
constexpr std::size_t most_versions = 520;
constexpr unsigned most_nesting = 200;
/// A function of up to this many blocks is evaluated for the sake of its result.
constexpr int most_helper_blocks = 12;
/// One of up to this size is versioned only to hand constants on.
constexpr int most_forwarder_size = 100;
/// A recursion that goes on repeats its work, as a loop does.
constexpr double guessed_levels = 3;
/// A level of a recursion up to this size is offered to the inliner as if declared inline.
constexpr int most_inline_size = 60;

bool has_something_to_gain(cgraph_node *node) {
  function *fn = DECL_STRUCT_FUNCTION(node->decl);
  return number_of_loops(fn) > 1 || node->indirect_calls || any_statement(fn, divides_by_variable);
}

bool is_direct_call(gimple *statement) {
  return is_gimple_call(statement) && gimple_call_fndecl(statement);
}

/// Whether the function that holds `statement` can be neither copied nor evaluated for its result.
bool pins_function(gimple *statement, BuildChecks &checks) {
  // Its address may be kept from one call for the next, which must then run the same copy.
  if (const auto *label = dyn_cast<glabel *>(statement))
    return FORCED_LABEL(gimple_label_label(label));
  // It returns a value that no `return` statement shows.
  if (is_direct_call(statement) &&
      fndecl_built_in_p(gimple_call_fndecl(statement), BUILT_IN_RETURN))
    return true;
  // With a constant in place of its result, it would no longer be a tail call.
  if (const auto *call = dyn_cast<gcall *>(statement); call && gimple_call_must_tail_p(call))
    return true;
  // With a constant count the loop might vectorize.
  if (may_round_as_vector(statement) && bb_loop_depth(gimple_bb(statement)) > 0)
    return true;
  // Assembly may define a symbol, which a copy would define again.
  return is_a<gasm *>(statement) || checks.may_reject_constants(statement);
}

/// Whether `node` holds assembly, or a helper that only it leads to, which GCC may inline into a
/// copy.
bool owns_assembly(cgraph_node *node) {
  int steps_left = 64;
  const auto own_helpers = [&](cgraph_node *caller) {
    std::vector<cgraph_node *> helpers;
    if (steps_left-- <= 0)
      return helpers;
    for (cgraph_node *callee : callees_of(caller)) {
      cgraph_node *helper = callee->ultimate_alias_target();
      const function *fn = DECL_STRUCT_FUNCTION(helper->decl);
      if (fn && fn->cfg && !DECL_UNINLINABLE(helper->decl) && !callee->callers->next_caller)
        helpers.push_back(helper);
    }
    return helpers;
  };
  return std::ranges::any_of(reached_from({node}, own_helpers), [](cgraph_node *owned) {
    return any_statement(DECL_STRUCT_FUNCTION(owned->decl), is_assembly_with_text);
  });
}

/// The types of the functions that would fail the build if a call through a pointer became direct.
/// GCC must then inline an `always_inline` one, even for another target, and may inline any other.
std::vector<tree> find_fragile_callbacks() {
  std::vector<tree> types;
  cgraph_node *node = nullptr;
  FOR_EACH_FUNCTION(node) {
    function *fn = DECL_STRUCT_FUNCTION(node->decl);
    if (node->address_taken && std::ranges::count(types, TREE_TYPE(node->decl)) == 0 &&
        (has_attribute(node->decl, "always_inline") || leads_to_build_check(node->decl) ||
         (fn && fn->cfg && owns_assembly(node))))
      types.push_back(TREE_TYPE(node->decl));
  }
  return types;
}

tree value_of(const Input &input, gcall *call, const Evaluation &evaluation) {
  tree argument = gimple_call_arg(call, input.parameter);
  if (!input.offset) {
    tree value = evaluation.value(argument);
    const bool is_label_or_data = value && TREE_CODE(value) == ADDR_EXPR &&
                                  TREE_CODE(TREE_OPERAND(value, 0)) != FUNCTION_DECL;
    return is_label_or_data ? nullptr : value;
  }
  const std::optional<Place> start = POINTER_TYPE_P(TREE_TYPE(argument))
                                         ? evaluation.target_of(argument)
                                         : evaluation.place_of(argument);
  return start ? evaluation.read({start->base, start->offset + *input.offset}, input.type, call)
               : nullptr;
}

/// GCC follows a constant, a parameter, and `parameter OP constant`.
bool is_plain(tree argument) {
  if (TREE_CODE(argument) != SSA_NAME || SSA_NAME_IS_DEFAULT_DEF(argument))
    return true;
  const auto *assignment = dyn_cast<gassign *>(SSA_NAME_DEF_STMT(argument));
  return assignment && names_used_by(SSA_NAME_DEF_STMT(argument)).size() == 1 &&
         TREE_CODE(gimple_assign_rhs1(assignment)) == SSA_NAME &&
         SSA_NAME_IS_DEFAULT_DEF(gimple_assign_rhs1(assignment));
}

/// Calls are followed as they are met, with constants that the evaluation may take back.
void retract_calls(Version &version, const Evaluation &evaluation) {
  if (evaluation.has_given_up()) {
    version.calls.clear();
    version.bottoms_out = false;
  }
}

} // namespace

Planner::Planner(Aim aim) : aim_(aim), work_left_(least_work) {
  std::vector<cgraph_node *> pending = functions_with_bodies();
  std::erase_if(pending, [&](cgraph_node *node) {
    return !cycles_.is_recursive(node) && (aim == Aim::recursion || !has_something_to_gain(node));
  });
  while (!pending.empty()) {
    cgraph_node *node = pending.back();
    pending.pop_back();
    if (!promising_.contains(node) && can_version(node)) {
      promising_.insert(node);
      for (const cgraph_edge *call : calls_to(node))
        pending.push_back(call->caller);
    }
  }
}

std::vector<Call> Planner::calls_of(cgraph_node *node) {
  const cgraph_edge *arc = node->callees;
  while (arc && !promising_.contains(arc->callee->ultimate_alias_target()))
    arc = arc->next_callee;
  if (!arc)
    return {};
  Survey &survey = survey_of(node);
  std::vector<Call> calls = survey.versions.front().calls;
  // A link has summarized the caller already, so it cannot gain a branch.
  if (!in_lto_p)
    for (const Call &guessed : guessed_calls(node, survey)) {
      std::erase_if(calls, [&](const Call &call) { return call.statement == guessed.statement; });
      calls.push_back(guessed);
    }
  return calls;
}

std::vector<Call> Planner::guessed_calls(cgraph_node *node, Survey &survey) {
  const InFunction scope(node);
  Evaluation::Assumptions assumptions;
  for (gimple *load : statements_that(cfun, has_likely_value))
    if (const Likely likely = likely_values(load); likely.values.size() == 1)
      assumptions[load] = likely.values[0];
  if (assumptions.empty())
    return {};
  const Evaluation guessing(*survey.flow, assumptions);
  std::vector<Call> calls;
  for (gimple *statement : statements_that(cfun, is_direct_call)) {
    Call call{as_a<gcall *>(statement), nullptr, false};
    cgraph_node *callee = callee_of(node, call.statement);
    if (!promising_.contains(callee) || stmt_ends_bb_p(statement) || !is_hot(gimple_bb(statement)))
      continue;
    Context proved;
    Context context;
    for (const Input &input : survey_of(callee).inputs) {
      tree argument = gimple_call_arg(statement, input.parameter);
      if (tree value = value_of(input, call.statement, *survey.evaluation)) {
        proved.push_back({input, value});
        context.push_back({input, value});
      } else if (!input.offset && INTEGRAL_TYPE_P(input.type) && guessing.value(argument) &&
                 is_exposed(callee, input.parameter)) {
        context.push_back({input, guessing.value(argument)});
        call.guesses.emplace_back(argument, guessing.value(argument));
      }
    }
    call.callee = call.guesses.empty() ? nullptr : version_of(callee, context);
    const Version *sure = call.callee && !proved.empty() ? version_of(callee, proved) : nullptr;
    if (call.callee && call.callee->pays && !(sure && sure->pays))
      calls.push_back(call);
  }
  return calls;
}

bool Planner::may_call_fragile_callback(cgraph_node *node) {
  if (node->indirect_calls && !fragile_callbacks_)
    fragile_callbacks_ = find_fragile_callbacks();
  for (const cgraph_edge *call = node->indirect_calls; call; call = call->next_callee)
    for (tree type : *fragile_callbacks_)
      if (!call->call_stmt || useless_type_conversion_p(gimple_call_fntype(call->call_stmt), type))
        return true;
  return false;
}

Planner::Survey &Planner::survey_of(cgraph_node *node) {
  const auto [entry, is_new] = surveys_.try_emplace(node);
  Survey &survey = entry->second;
  if (!is_new)
    return survey;
  const InFunction scope(node);
  bool is_fragile = false;
  basic_block block = nullptr;
  FOR_EACH_BB_FN(block, cfun) {
    survey.blocks.push_back(block);
    for (auto at = gsi_start_nondebug_bb(block); !gsi_end_p(at); gsi_next_nondebug(&at)) {
      ++survey.statements;
      is_fragile = is_fragile || pins_function(gsi_stmt(at), build_checks_);
    }
  }
  work_left_ += survey.statements;
  survey.flow.emplace(cfun);
  Version &plain = survey.versions.emplace_back(Version{.node = node});
  // A call of the function from within its own survey finds no inputs, and so is not followed.
  survey.evaluation.emplace(*survey.flow, Context{}, follower(plain));
  retract_calls(plain, *survey.evaluation);
  if (is_fragile || survey.statements > most_statements || owns_assembly(node) ||
      may_call_fragile_callback(node))
    return survey;
  const bool is_recursive = cycles_.is_recursive(node);
  const std::vector<tree> parameters = parameters_of(node->decl);
  for (unsigned i = 0; i < parameters.size(); ++i)
    if (tree name = is_gimple_reg(parameters[i]) ? ssa_default_def(cfun, parameters[i]) : nullptr;
        name && !has_zero_uses(name) && !SSA_NAME_OCCURS_IN_ABNORMAL_PHI(name) &&
        !(is_recursive && is_passenger(name, i)))
      survey.inputs.push_back({i, std::nullopt, TREE_TYPE(name)});
  std::ranges::copy(survey.evaluation->asked(), std::back_inserter(survey.inputs));
  return survey;
}

Evaluation::CallHandler Planner::follower(Version &caller) {
  return [this, &caller](gcall *call, const Evaluation &evaluation) {
    ++nesting_;
    tree result = follow(caller, call, evaluation);
    --nesting_;
    return result;
  };
}

tree Planner::follow(Version &caller, gcall *call, const Evaluation &evaluation) {
  cgraph_node *callee = callee_of(caller.node, call);
  if (!callee)
    return nullptr;
  const bool is_helper =
      gimple_call_lhs(call) && INTEGRAL_TYPE_P(TREE_TYPE(gimple_call_lhs(call))) &&
      can_version(callee) &&
      n_basic_blocks_for_fn(DECL_STRUCT_FUNCTION(callee->decl)) <= most_helper_blocks;
  Context context;
  bool is_all_plain = true;
  if ((is_helper || promising_.contains(callee)) && nesting_ < most_nesting &&
      is_hot(gimple_bb(call)))
    for (const Input &input : survey_of(callee).inputs)
      if (tree value = value_of(input, call, evaluation)) {
        context.push_back({input, value});
        is_all_plain &= !input.offset && is_plain(gimple_call_arg(call, input.parameter));
      }
  const bool is_too_deep = std::uint64_t(std::ranges::count(open_, callee)) >=
                           std::max<std::uint64_t>(options().recursion_depth, 1);
  Version *version = context.empty() || (is_too_deep && context != caller.context)
                         ? nullptr
                         : version_of(callee, context);
  if (cycles_.share_one(callee, caller.node)) {
    caller.bottoms_out &= version && version->is_evaluated && version->bottoms_out && version->pays;
    caller.hit_depth_limit |= version ? version->hit_depth_limit : is_too_deep;
  }
  if (callee == caller.node) {
    std::erase_if(caller.unchanged,
                  [&](const Fact &fact) { return std::ranges::count(context, fact) == 0; });
  }
  if (!version)
    return nullptr;
  caller.calls.push_back({call, version, is_all_plain});
  return version->result;
}

Version *Planner::version_of(cgraph_node *node, const Context &context) {
  Survey &survey = survey_of(node);
  auto version = std::ranges::find(survey.versions, context, &Version::context);
  if (version == survey.versions.end()) {
    if (survey.versions.size() > most_versions || survey.statements > work_left_)
      return nullptr;
    work_left_ -= survey.statements;
    version = survey.versions.emplace(version);
    version->node = node;
    version->context = version->unchanged = context;
    const InFunction scope(node);
    open_.push_back(node);
    const Evaluation evaluation(*survey.flow, context, follower(*version));
    open_.pop_back();
    retract_calls(*version, evaluation);
    weigh(*version, survey, evaluation);
  }
  // Where the recursion goes on regardless, one version for what stays the same may do as well.
  if (version->is_evaluated && !version->bottoms_out && std::ranges::count(open_, node) == 0 &&
      !version->unchanged.empty() && version->unchanged != context)
    if (Version *general = version_of(node, version->unchanged); general && general->pays)
      return general;
  return &*version;
}

void Planner::weigh(Version &version, const Survey &survey, const Evaluation &evaluation) const {
  Gain &gain = version.gain = gain_of(survey.blocks, evaluation, *survey.evaluation);
  const bool is_recursive = cycles_.is_recursive(version.node);
  const bool unfolds = is_recursive && version.bottoms_out && options().recursion_depth > 0;
  if (aim_ == Aim::recursion && !unfolds) {
    gain.saved = 0;
    gain.reasons.clear();
  }
  if (unfolds) {
    gain.time += call_overhead;
    gain.saved += call_overhead + gain.folded;
    gain.reasons.insert("the recursion");
  }
  if (!version.bottoms_out) {
    gain.time *= guessed_levels;
    gain.saved *= guessed_levels;
  }
  version.is_inlined = unfolds && gain.size <= most_inline_size && !gain.has_loop &&
                       !DECL_UNINLINABLE(version.node->decl);
  bool forwards = false;
  for (const Call &call : version.calls) {
    const bool is_new = std::ranges::none_of(survey.versions.front().calls, [&](const Call &old) {
      return old.statement == call.statement && old.callee == call.callee;
    });
    if (!is_new || !call.callee->pays || (aim_ == Aim::recursion && is_recursive && !unfolds))
      continue;
    if (call.callee->is_inlined)
      gain.size -= size_of(call.statement) + 1;
    const double weight = weight_of(gimple_bb(call.statement));
    gain.time += weight * (call.callee->gain.time - time_of_call(call.statement));
    gain.saved += weight * call.callee->gain.saved;
    gain.reasons.insert(unfolds ? "the recursion" : "a call");
    forwards |= !is_recursive && gain.size <= most_forwarder_size;
  }
  version.pays =
      promising_.contains(version.node) && !gain.may_round_otherwise && (forwards || gain.pays());
  version.result = evaluation.result();
  version.is_evaluated = true;
  if (!version.pays)
    return;
  for (basic_block block : survey.blocks)
    for (gimple *statement : statements_of(block)) {
      tree name = gimple_get_lhs(statement);
      tree value = name && !is_a<gphi *>(statement) ? evaluation.value(name) : nullptr;
      if (value && CONSTANT_CLASS_P(value))
        version.constants.emplace_back(statement, value);
      else if (divides_by_variable(statement) && evaluation.value(gimple_assign_rhs2(statement)))
        version.divisions.push_back(statement);
    }
}

} // namespace superopt::ipa
