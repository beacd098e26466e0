// The clones pass: variants of a function that come out as the same machine code share one body.
//
//   __attribute__((target_clones("default", "popcnt", "avx", "avx2"))) void blend(...);
//
//   blend.default:  movaps ...            blend.default:  movaps ...
//   blend.popcnt:   movaps ...     =>     .set blend.popcnt, blend.default
//   blend.avx:      vmovaps ...           blend.avx:      vmovaps ...
//   blend.avx2:     vmovaps ...           .set blend.avx2, blend.avx
//
// The resolver keeps every test, so each CPU runs the instructions that it ran before. If one body
// is left, the resolver goes too. For a small function that is found out before the clones are
// made, so that it can be inlined (unclone.h).
//
// Each variant is compiled once, with every other pass's changes, and stopped just before it would
// be printed. It is dropped only if its instructions, inner alignment, constants, jump tables and
// exception tables equal those of a variant that is already in the assembly file, and the variants
// that they call are equal in turn and safe to exchange (compare.h).
//
// It declines a variant that the linker may replace, that asks for its own section, alignment or
// body, whose labels are used from outside, or for which a trial compile gave no answer.
#include "plugin/findings.h"
#include "plugin/gcc/trial.h"
#include "plugin/pass.h"
#include "plugin/passes/clones/autoclone.h"
#include "plugin/passes/clones/compare.h"
#include "plugin/passes/clones/gimple_listing.h"
#include "plugin/passes/clones/machine_code.h"
#include "plugin/passes/clones/merge.h"
#include "plugin/passes/clones/rounding.h"
#include "plugin/passes/clones/unclone.h"
#include "plugin/passes/clones/verdicts.h"
#include "plugin/passes/passes.h"

namespace superopt::clones {
namespace {

const char *plugin;

/// Holds the current variant's assembly while GCC prints it.
std::optional<AssemblyCapture> capture;

/// The families that are compiled, and wait for their callees before they get a verdict.
std::list<const Family *> unreported;

bool may_change() { return options().prune_clones && !in_trial_child(); }

Variant *current_variant() {
  return current_function_decl ? unit().variant_of(current_function_decl) : nullptr;
}

bool is_variant(function * /*fn*/) { return current_variant() != nullptr; }

const Variant *current_merged_variant() {
  const Variant *variant = current_variant();
  return variant && variant->body != variant->id ? variant : nullptr;
}

void record_about(const Family &family, report::Finding finding) {
  record(Pass::clones, unit().variants[family.members[0]].decl, UNKNOWN_LOCATION,
         std::move(finding));
}

void report_families(bool at_end) {
  std::erase_if(unreported, [&](const Family *family) {
    if (!at_end && unit().reaches_pending(family->members))
      return false;
    for (report::Finding &finding : verdicts(*family))
      record_about(*family, std::move(finding));
    return true;
  });
}

void finish_family(const Family &family) {
  if (finish_dispatchers(family))
    record_about(family, direct_calls(family.name, "its resolver is no longer used"));
}

void choose_clones() {
  std::vector<cgraph_node *> to_unclone;
  cgraph_node *node = nullptr;
  FOR_EACH_DEFINED_FUNCTION(node) {
    if (is_worth_uncloning(node))
      to_unclone.push_back(node);
  }
  const std::vector<cgraph_node *> to_clone = autoclone_candidates();
  std::vector<cgraph_node *> both = to_unclone;
  both.insert(both.end(), to_clone.begin(), to_clone.end());
  if (both.empty())
    return;

  const Survey survey = start_survey(both);
  for (cgraph_node *candidate : to_clone)
    if (survey.is_child)
      add_clones(candidate, options().autoclone);
    else if (const Surveyed *surveyed = survey.about(candidate))
      add_clones_that_pay(candidate, *surveyed);
  for (cgraph_node *candidate : to_unclone)
    if (const Surveyed *surveyed = survey.about(candidate))
      unclone_if_all_same(candidate, *surveyed);
}

unsigned drop_unneeded_function(function *fn) {
  if (is_surveying()) {
    if (!survey_skips_function())
      return 0;
    TREE_ASM_WRITTEN(fn->decl) = true;
    return TODO_discard_function;
  }
  const Family *family = unit().family_resolved_by(fn->decl);
  if (!family || !may_change() || !bypass_resolver(*family))
    return 0;
  record_about(*family, direct_calls(family->name, "no resolver is left"));
  return TODO_discard_function;
}

unsigned before_printing(function * /*fn*/) {
  Variant &variant = *current_variant();
  if (wants_findings())
    measure(variant.measures);
  if (!may_change() || !merge_into_earlier(variant))
    capture.emplace();
  return 0;
}

unsigned after_printing(function * /*fn*/) {
  Variant &variant = *current_variant();
  if (capture) {
    const std::string assembly = capture->finish();
    capture.reset();
    fwrite(assembly.data(), 1, assembly.size(), asm_out_file);
    variant.code = list_current_function(assembly);
  }
  variant.pending = false;
  variant.predicted.reset();
  continue_look_ahead(false);
  continue_survey(false);

  const Family &family = unit().families[variant.family];
  if (unit().has_pending_member(family))
    return 0;
  if (wants_findings()) {
    unreported.push_back(&family);
    report_families(false);
  }
  finish_family(family);
  return 0;
}

/// A merged variant goes through all of GCC's passes but the two that print it and describe it.
void skip_printing(void *gate, void * /*user*/) {
  if (current_pass->type != RTL_PASS || !current_merged_variant())
    return;
  const std::string_view name = current_pass->name;
  if (name == "dwarf2" || name == "final")
    *static_cast<bool *>(gate) = false;
  // That pass frees these tables, and the next function would find half of them.
  if (name == "final")
    free_reg_info();
}

void end_function(void * /*event*/, void * /*user*/) {
  if (const Variant *variant = current_merged_variant())
    share_call_facts(*variant);
}

void start_function(void * /*event*/, void * /*user*/) {
  static bool is_first = true;
  if (!std::exchange(is_first, false))
    return;
  unit().discover();
  if (unit().families.empty())
    return;
  register_callback(plugin, PLUGIN_OVERRIDE_GATE, skip_printing, nullptr);
  register_callback(plugin, PLUGIN_ALL_PASSES_END, end_function, nullptr);
}

void finish_unit(void * /*event*/, void * /*user*/) {
  continue_look_ahead(true);
  continue_survey(true);
  if (seen_error())
    return;
  report_families(true);
  for (const Family &family : unit().families)
    finish_family(family);
  finish_uncloned();
}

void add_function_passes() {
  add_pass(
      {.owner = Pass::clones,
       .name = "superopt_resolver",
       .position = {PASS_POS_INSERT_BEFORE, "ehdisp"},
       .gate = [](function *fn) { return is_surveying() || unit().family_resolved_by(fn->decl); },
       .execute = drop_unneeded_function});
  add_pass({.owner = Pass::clones,
            .name = "*superopt_unfuse",
            .position = {PASS_POS_INSERT_BEFORE, "optimized"},
            .gate = is_automatic_clone,
            .execute = undo_contraction});
  add_pass({.owner = Pass::clones,
            .name = "superopt_clones_gimple",
            .position = {PASS_POS_INSERT_AFTER, "optimized"},
            .gate = is_variant,
            .execute = [](function *fn) {
              if (wants_findings())
                current_variant()->gimple = list_gimple(fn);
              return 0U;
            }});
  add_pass({.owner = Pass::clones,
            .name = "*superopt_clones_cost",
            .type = RTL_PASS,
            .position = {PASS_POS_INSERT_BEFORE, "*free_cfg"},
            .gate = [](function *fn) { return is_surveying() && is_variant(fn); },
            .execute =
                [](function *) {
                  // GCC's own costs are not on one scale for different targets.
                  const auto one = [](rtx_insn *) { return COSTS_N_INSNS(1); };
                  current_variant()->measures.cost = weighted_cost(one) / COSTS_N_INSNS(1);
                  return 0U;
                }});
  add_pass({.owner = Pass::clones,
            .name = "superopt_clones",
            .type = RTL_PASS,
            .position = {PASS_POS_INSERT_BEFORE, "dwarf2"},
            .gate = is_variant,
            .execute = before_printing});
  add_pass({.owner = Pass::clones,
            .name = "superopt_verdicts",
            .type = RTL_PASS,
            .position = {PASS_POS_INSERT_AFTER, "final"},
            .gate = is_variant,
            .execute = after_printing});
}

} // namespace
} // namespace superopt::clones

void superopt::register_clones(const char *plugin_name) {
  using namespace clones;
  if (options().disabled.contains(Pass::clones))
    return;
  plugin = plugin_name;
  // It comes before "targetclone", whose name is ambiguous from GCC 16 on.
  add_unit_pass({.owner = Pass::clones,
                 .name = "superopt_choose_clones",
                 .position = {PASS_POS_INSERT_AFTER, "ipa_oacc"},
                 .gate = may_change,
                 .execute = [] { return choose_clones(), 0U; }});
  add_function_passes();
  register_callback(
      plugin, PLUGIN_ALL_IPA_PASSES_START, [](void *, void *) { note_sole_definitions(); },
      nullptr);
  register_callback(plugin, PLUGIN_ALL_PASSES_START, start_function, nullptr);
  register_callback(plugin, PLUGIN_ALL_PASSES_START, silence_automatic_clone, nullptr);
  register_callback(plugin, PLUGIN_ALL_PASSES_END, restore_warnings, nullptr);
  register_callback(plugin, PLUGIN_FINISH_UNIT, finish_unit, nullptr);
}
