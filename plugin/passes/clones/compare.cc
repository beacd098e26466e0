#include "plugin/passes/clones/compare.h"

#include "clones/pairs.h"
#include "plugin/findings.h"
#include "plugin/gcc/trial.h"
#include "plugin/passes/clones/targets.h"

namespace superopt::clones {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Listing, text, callees)

namespace {

using Predictions = std::vector<std::pair<VariantId, Listing>>;

/// What the child of a look ahead was sent to do.
struct Errand {
  std::vector<VariantId> wanted;
  std::vector<VariantId> pending; ///< As it started.
  std::size_t still_to_print;     ///< At the least.
};

std::optional<Errand> errand;
bool look_ahead_failed;

const Variant &body_of(VariantId id) { return unit().variants[unit().variants[id].body]; }

const Listing *best_known_code(VariantId id) {
  const Variant &variant = unit().variants[id];
  for (const auto *known :
       {&variant.code, &variant.predicted, &body_of(id).code, &body_of(id).predicted})
    if (*known)
      return &**known;
  return nullptr;
}

Judgement judge_code(VariantId left, VariantId right) {
  if (body_of(left).id == body_of(right).id)
    return {.holds = true};
  return judge_by_text(best_known_code(left), best_known_code(right));
}

/// The pending variants that stand between the pair and a verdict. Empty if it differs anyway.
std::vector<VariantId> missing_code(VariantId left, VariantId right) {
  std::vector<VariantId> missing;
  const bool may_be_same = holds_throughout(left, right, [&](VariantId one, VariantId other) {
    const std::size_t known = missing.size();
    for (const VariantId id : {one, other})
      if (!best_known_code(id) && body_of(id).pending)
        missing.push_back(id);
    return missing.size() > known ? Judgement{.holds = true} : judge_code(one, other);
  });
  return may_be_same ? missing : std::vector<VariantId>();
}

Errand errand_for(std::vector<VariantId> wanted) {
  Errand planned{.wanted = std::move(wanted)};
  for (const Variant &variant : unit().variants)
    if (variant.pending) {
      planned.pending.push_back(variant.id);
      // Going twice as far as the last look keeps the total work linear.
      planned.still_to_print += variant.predicted ? 2 : 0;
    }
  return planned;
}

} // namespace

bool same_code(VariantId left, VariantId right) {
  return holds_throughout(left, right, judge_code);
}

bool look_ahead(VariantId left, VariantId right) {
  std::vector<VariantId> wanted = missing_code(left, right);
  if (wanted.empty() || look_ahead_failed)
    return false;
  const TrialFork fork = fork_trial(Pass::clones, current_function_decl);
  if (fork.is_child) {
    errand = errand_for(std::move(wanted));
    return true;
  }
  const Predictions predictions = fork.answer ? fork.answer->get<Predictions>() : Predictions();
  look_ahead_failed = predictions.empty();
  for (const auto &[id, code] : predictions)
    unit().variants[id].predicted = code;
  return false;
}

void continue_look_ahead(bool at_end) {
  if (!errand)
    return;
  // The parent may spend two changes here, on a merge and on a resolver. Once that could reach
  // limit=N, the other passes may no longer decide as they will in the parent.
  for (int change = 0; change < 2; ++change)
    if (!claim_change())
      answer_trial(Predictions());
  errand->still_to_print -= errand->still_to_print > 0 ? 1 : 0;
  if (!at_end && (errand->still_to_print > 0 || unit().reaches_pending(errand->wanted)))
    return;
  Predictions predictions;
  for (const VariantId id : errand->pending)
    if (const std::optional<Listing> &code = unit().variants[id].code)
      predictions.emplace_back(id, *code);
  answer_trial(predictions);
}

bool is_safe_stand_in(VariantId stand_in, VariantId wanted) {
  return holds_throughout(stand_in, wanted, [](VariantId run, VariantId meant) -> Judgement {
    const Variant &body = body_of(run);
    if (body.id == body_of(meant).id)
      return {.holds = true};
    // The same source, compiled for fewer features, is right however it turns out.
    const Variant &named = unit().variants[run];
    const Variant &replaced = unit().variants[meant];
    if (named.family == replaced.family && unit().families[named.family].one_source &&
        has_features_of(replaced.decl, named.decl))
      return {.holds = true};
    // Otherwise only code that is already in the assembly file counts.
    return judge_by_text(body.pending || !body.code ? nullptr : &*body.code,
                         best_known_code(meant));
  });
}

} // namespace superopt::clones
