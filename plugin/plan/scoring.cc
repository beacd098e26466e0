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

Scorer::Scorer() : source_branches_{UNKNOWN_LOCATION} {
  basic_block block = nullptr;
  FOR_EACH_BB_FN(block, cfun) {
    if (const gimple_stmt_iterator last = gsi_last_nondebug_bb(block);
        !gsi_end_p(last) && !single_succ_p(block))
      source_branches_.insert(LOCATION_LOCUS(gimple_location(gsi_stmt(last))));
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
  const std::vector<PlacedEdit> &edits = course_.candidates.at(scored.candidate);
  if (options().keep_constant_time && !course_.allowed_branches && edits.empty()) {
    course_.allowed_branches = source_branches_;
    course_.allowed_branches->merge(scored.branches);
  }
  const tune::Verdict brief = course_.remember(scored);
  if (course_.request.detail != tune::Detail::score && brief.failure.empty()) {
    course_.needless = needless_passes(scored.verdict.active);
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
  if (tracks_.empty())
    trial::fill_heap_holes();
  Trial guide(Pass::plan, current_function_decl);
  if (guide.is_child()) {
    start_walk(course_);
    return std::nullopt;
  }
  for (std::optional<nlohmann::json> told; (told = guide.receive()) && !told->is_null();) {
    auto scored = told->get<Scored>();
    learn(scored);
    verdicts[scored.candidate] = std::move(scored.verdict);
  }
  return verdicts;
}

} // namespace superopt::plan
