#include "plugin/passes/clones/survey.h"

#include "plugin/gcc/trial.h"
#include "plugin/passes/clones/compare.h"
#include "plugin/passes/clones/targets.h"

namespace superopt::clones {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(SurveyedVariant, symbol, target, cost, includes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Surveyed, name, resolver_group, all_same, variants)

namespace {

/// In the child, the DECL_UIDs of the functions asked about. Each becomes its own default variant.
std::set<unsigned> asked;

/// How many of their variants are still to be printed, once that is known.
std::optional<std::size_t> remaining;

unsigned uid_of(const Family &family) { return DECL_UID(unit().variants[family.members[0]].decl); }

bool is_asked_about(tree decl) {
  const Variant *variant = unit().variant_of(decl);
  return variant && asked.contains(uid_of(unit().families[variant->family]));
}

std::optional<Surveyed> summary(const Family &family) {
  Surveyed surveyed{.name = family.name, .all_same = true};
  cgraph_node *resolver = family.resolver ? cgraph_node::get(family.resolver) : nullptr;
  if (resolver && resolver->get_comdat_group())
    surveyed.resolver_group = IDENTIFIER_POINTER(resolver->get_comdat_group());
  for (const VariantId id : family.members) {
    const Variant &variant = unit().variants[id];
    const Variant &body = unit().variants[variant.body];
    if (!body.code)
      return std::nullopt;
    surveyed.all_same &= same_code(family.members[0], id);
    SurveyedVariant entry{variant.symbol, variant.target, body.measures.cost};
    for (const VariantId other : family.members)
      if (other != id && has_features_of(variant.decl, unit().variants[other].decl))
        entry.includes.push_back(unit().variants[other].target);
    surveyed.variants.push_back(std::move(entry));
  }
  return surveyed;
}

} // namespace

Survey start_survey(const std::vector<cgraph_node *> &functions) {
  const TrialFork fork = fork_trial(Pass::clones, nullptr);
  if (fork.answer)
    return {.functions = fork.answer->get<std::map<unsigned, Surveyed>>()};
  if (!fork.is_child)
    return {};
  for (const cgraph_node *node : functions)
    asked.insert(DECL_UID(node->decl));
  // Under -flto the compile would otherwise stop short of machine code.
  flag_fat_lto_objects = true;
  return {.is_child = true};
}

bool is_surveying() { return !asked.empty(); }

bool survey_skips_function() {
  if (!remaining) {
    remaining = 0;
    cgraph_node *node = nullptr;
    FOR_EACH_DEFINED_FUNCTION(node) {
      if (!is_asked_about(node->decl))
        node->process = false;
      else if (unit().variant_of(node->decl)->pending)
        ++*remaining;
    }
  }
  return !is_asked_about(current_function_decl);
}

void continue_survey(bool at_end) {
  if (!is_surveying() || (!at_end && --*remaining > 0))
    return;
  std::map<unsigned, Surveyed> functions;
  for (const Family &family : unit().families)
    if (asked.contains(uid_of(family)))
      if (std::optional<Surveyed> surveyed = summary(family))
        functions[uid_of(family)] = *std::move(surveyed);
  answer_trial(functions);
}

} // namespace superopt::clones
