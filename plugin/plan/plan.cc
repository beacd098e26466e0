#include "plugin/plan/plan.h"

#include "plugin/findings.h"
#include "plugin/gcc/trial.h"
#include "plugin/pass.h"
#include "plugin/plan/code_hash.h"
#include "plugin/plan/dependency.h"
#include "plugin/plan/flags.h"
#include "plugin/plan/follow.h"
#include "plugin/plan/server.h"

#include "support/files.h"

namespace superopt::plan {
namespace {

struct Planned {
  const tune::FunctionEntry *entry;
  std::vector<PlacedEdit> edits;
  std::optional<tune::Goal> goal;
  bool is_expected; ///< Its unit is this one, and it has not been met yet.
};

tune::Plan the_plan;
const tune::UnitEntry *the_unit;
std::map<std::string, Planned> planned;
/// Until the unit starts there is no dump to write to.
std::vector<std::pair<tune::Word, std::string>> early_skips;

/// Not a warning, which -Werror would turn into a broken build.
void report_skip(const tune::Word &name, const std::string &reason) {
  if (is_tuning())
    return;
  const std::string message = fmt::format("{}:{}: the entry for '{}' is skipped: {}",
                                          options().plan, name.line, name.text, reason);
  inform(UNKNOWN_LOCATION, "superopt: %s", message.c_str());
  note(Pass::plan, current_function_decl, message);
}

void record_entry(tree function_decl, const tune::Recipe &recipe) {
  record(Pass::plan, function_decl, UNKNOWN_LOCATION, {.tag = "PLAN", .message = print(recipe)});
}

void add_functions(const tune::UnitEntry &unit) {
  for (const tune::FunctionEntry &entry : unit.functions)
    planned.insert_or_assign(
        entry.name.text, Planned{&entry, place_edits(entry.recipe), unit.goal,
                                 !unit.name.text.empty() && entry.name.text != tune::any_function});
}

void set_unit_flags(const tune::UnitEntry &unit) {
  Settings settings;
  for (const tune::Edit &edit : unit.recipe) {
    if (edit.verb != tune::Verb::set)
      continue;
    const bool precedes_profile = check_unit_flag(edit.subject).precedes_profile;
    check_flag(edit.subject);
    // The profile would no longer match, which GCC makes an error.
    if (precedes_profile && (flag_branch_probabilities || profile_arc_flag))
      early_skips.emplace_back(edit.subject, "it does not go with profile feedback");
    else
      settings.set(edit.subject.text);
  }
  settings.keep();
}

void load(const std::string &text) {
  the_plan = tune::parse_plan(text);
  if (!the_plan.units.empty() && the_plan.units[0].name.text.empty())
    add_functions(the_plan.units[0]);
  const tune::UnitEntry *unit =
      find_unit(the_plan, main_input_filename ? main_input_filename : "-");
  if (!unit)
    return;
  if (!unit->compiler.empty() && unit->compiler != SUPEROPT_HOST_GCC) {
    early_skips.emplace_back(
        unit->name, fmt::format("it is for {}, and this is {}", unit->compiler, SUPEROPT_HOST_GCC));
  } else if (flag_lto && !flag_fat_lto_objects) {
    early_skips.emplace_back(unit->name, "with -flto the code is made at the link");
  } else {
    the_unit = unit;
    add_functions(*unit);
    set_unit_flags(*unit);
  }
}

void decide_inlining(const tune::UnitEntry &unit) {
  std::map<std::string, cgraph_node *> callees;
  cgraph_node *node = nullptr;
  FOR_EACH_DEFINED_FUNCTION(node) {
    if (may_decide_inlining(node))
      callees.emplace(symbol_name(node->decl), node);
  }
  for (const tune::Edit &edit : unit.recipe) {
    const auto callee = callees.find(edit.subject.text);
    if (edit.verb == tune::Verb::set)
      continue;
    if (callee == callees.end())
      report_skip(edit.subject, "this unit has no such function whose inlining is open");
    else if (edit.verb == tune::Verb::never_inline)
      DECL_UNINLINABLE(callee->second->decl) = 1;
    else
      DECL_DISREGARD_INLINE_LIMITS(callee->second->decl) = 1;
  }
}

/// The last of the early passes: the profile has been read, and the inliner has yet to look.
void before_inlining(void * /*gate*/, void * /*user*/) {
  if (cfun || std::string_view(current_pass->name) != "increase_alignment")
    return;
  for (const auto &[name, reason] : early_skips)
    report_skip(name, reason);
  if (is_tuning() && !in_trial_child())
    greet_tuner();
  if (the_unit && !the_unit->recipe.empty()) {
    decide_inlining(*the_unit);
    record_entry(nullptr, the_unit->recipe);
  }
}

std::string obstacle_to_plans() {
  if (!optimize || optimize_debug)
    return "it is compiled with -O0 or -Og";
  if (!pass_allowed(Pass::plan, cfun->decl))
    return fmt::format("it has the attribute {}", opt_out_attribute);
  if (DECL_FUNCTION_VERSIONED(cfun->decl) || cgraph_node::get(cfun->decl)->function_version())
    return "it is one of several variants for different processors";
  if (flag_sanitize || flag_sanitize_coverage || flag_tm || flag_trapv)
    return "it is instrumented";
  if (cfun->calls_setjmp || cfun->has_nonlocal_label)
    return "it calls setjmp or has a non-local label";
  return {};
}

std::string fingerprint() {
  return fmt::format("{:012x}", (hash_of_code() >> 16) ^ (optimize * 4 + optimize_size));
}

void start_function(void * /*event*/, void * /*user*/) {
  if (seen_error())
    return;
  if (is_tuning()) {
    if (!in_trial_child())
      serve_function(fingerprint(), obstacle_to_plans());
    return;
  }
  auto found = planned.find(symbol_name(cfun->decl));
  const bool is_named = found != planned.end();
  found = is_named ? found : planned.find(tune::any_function);
  if (found == planned.end() || found->second.edits.empty())
    return;
  Planned &function = found->second;
  function.is_expected = false;
  const tune::FunctionEntry &entry = *function.entry;
  if (const std::string obstacle = obstacle_to_plans(); !obstacle.empty()) {
    if (is_named)
      report_skip(entry.name, obstacle);
  } else if (!entry.fingerprint.empty() && entry.fingerprint != fingerprint()) {
    report_skip(entry.name, "the function or its flags have changed since it was tuned");
  } else if (claim_change()) {
    record_entry(cfun->decl, entry.recipe);
    follow(function.edits,
           function.goal.value_or(tune::Goal{optimize_function_for_size_p(cfun) ? 0 : 100}));
  }
}

void finish_unit(void * /*event*/, void * /*user*/) {
  for (const auto &[name, function] : planned)
    if (function.is_expected && !function.edits.empty() && !seen_error() && !flag_syntax_only)
      report_skip(function.entry->name, "this unit makes no code for such a function");
}

} // namespace

void register_plan(const char *plugin_name) {
  if (options().plan.empty())
    return;
  try {
    const std::string text = read_file(options().plan);
    register_as_input(plugin_name, text);
    load(text);
  } catch (const tune::Mistake &mistake) {
    error("superopt: %s", mistake.in(options().plan).c_str());
  } catch (const std::exception &failure) {
    error("superopt: %s", failure.what());
  }
  register_following(plugin_name);
  register_callback(plugin_name, PLUGIN_OVERRIDE_GATE, before_inlining, nullptr);
  register_callback(plugin_name, PLUGIN_ALL_PASSES_START, start_function, nullptr);
  register_callback(plugin_name, PLUGIN_FINISH_UNIT, finish_unit, nullptr);
}

} // namespace superopt::plan
