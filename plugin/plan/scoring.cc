#include "plugin/plan/scoring.h"

#include "plugin/plan/gcc_pipeline.h"
#include "plugin/plan/meter.h"
#include "plugin/solving.h"

#include "trial/cheap_forks.h"

namespace superopt::plan {
namespace {

/// Those that only warn or reorder, and our own dear ones where they found nothing. A score without
/// them is nearly always right, and a winner is traced with them before it is believed.
std::vector<std::size_t> needless_passes(const std::vector<std::string> &active) {
  static const std::set<std::string> idle = {"waccess2",       "waccess3",  "walloca2",
                                             "wrestrict",      "uninit1",   "bounds",
                                             "post_ipa_warn1", "rtl-sched2"};
  std::vector<std::size_t> places;
  for (std::size_t place = 0; place < pipeline().passes().size(); ++place)
    if (const std::string &pass = pipeline().passes()[place];
        idle.contains(pass) || (pass.starts_with("superopt_") && tune::may_skip(pass) &&
                                std::ranges::count(active, pass) == 0))
      places.push_back(place);
  return places;
}

} // namespace

Scorer::Scorer() : allowed_branches_{UNKNOWN_LOCATION} {
  basic_block block = nullptr;
  FOR_EACH_BB_FN(block, cfun) {
    if (const gimple_stmt_iterator last = gsi_last_nondebug_bb(block);
        !gsi_end_p(last) && !single_succ_p(block))
      allowed_branches_.insert(LOCATION_LOCUS(gimple_location(gsi_stmt(last))));
  }
}

const Track *Scorer::nearest_track() const {
  const auto shared_passes = [&](const Track &track) {
    std::size_t sum = 0;
    for (const auto &[number, edits] : course_.candidates)
      sum += difference(edits, track.edits).first;
    return sum;
  };
  return tracks_.empty() ? nullptr : &*std::ranges::max_element(tracks_, {}, shared_passes);
}

void Scorer::learn(Scored &scored) {
  tune::Verdict &verdict = scored.verdict;
  const std::vector<PlacedEdit> &edits = course_.candidates.at(scored.candidate);
  const bool is_traced = course_.request.detail != tune::Detail::score;
  if (!has_baseline_ && edits.empty()) {
    allowed_branches_.insert(scored.branches.begin(), scored.branches.end());
    has_baseline_ = true;
  }
  // Constant-time code stays so.
  if (options().keep_constant_time && !std::ranges::includes(allowed_branches_, scored.branches))
    verdict.failure = "it branches where neither the source nor stock GCC does";
  tune::Verdict brief{.failure = verdict.failure, .measures = verdict.measures, .seen = true};
  brief.measures.assembly.clear();
  brief.measures.blocks.clear();
  for (const std::uint64_t state : scored.states)
    if (is_traced)
      course_.seen.insert_or_assign(state, brief);
    else
      course_.seen.emplace(state, brief);
  if (is_traced && verdict.failure.empty()) {
    course_.needless = needless_passes(verdict.active);
    tracks_.push_front({edits, std::move(scored.codes), brief});
  }
}

std::optional<std::vector<tune::Verdict>> Scorer::score(const tune::Request &request) {
  std::vector<tune::Verdict> verdicts(request.recipes.size(),
                                      {.failure = "it crashes the compiler"});
  course_.request = request;
  course_.candidates.clear();
  for (std::size_t i = 0; i < request.recipes.size(); ++i) {
    try {
      course_.candidates.emplace(i, place_edits(tune::parse_recipe(request.recipes[i])));
    } catch (const tune::Mistake &mistake) {
      verdicts[i].failure = mistake.what();
    }
  }
  course_.track = request.detail == tune::Detail::score ? nearest_track() : nullptr;

  find_assembler();
  shared_cache().flush(); // Or else each child would write these answers too.
  trial::make_code_resident();
  if (!has_baseline_)
    trial::fill_heap_holes();
  Trial guide(Pass::plan, current_function_decl);
  if (guide.is_child()) {
    start_walk(course_);
    return std::nullopt;
  }
  // They are learnt from in a fixed order, whichever finished first.
  std::map<std::size_t, Scored> results;
  for (std::optional<nlohmann::json> scored; (scored = guide.receive()) && !scored->is_null();)
    results.emplace(scored->at("candidate"), *scored);
  for (auto &[number, scored] : results) {
    learn(scored);
    verdicts[number] = std::move(scored.verdict);
  }
  return verdicts;
}

} // namespace superopt::plan
