#include "plugin/plan/scoring.h"

#include "plugin/plan/code_hash.h"
#include "plugin/plan/gcc_pipeline.h"
#include "plugin/plan/meter.h"

#include "support/hash.h"
#include "support/random.h"

namespace superopt::plan {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Scored, candidate, verdict, states, branches)

namespace {

using tune::Detail;

/// A hash of the edits whose spans are `chosen`.
template <class Predicate>
std::uint64_t hash_of_edits(const std::vector<PlacedEdit> &edits, const Predicate &chosen) {
  std::uint64_t hash = 0;
  for (const PlacedEdit &placed : edits)
    if (chosen(placed.span))
      hash = scramble(hash + placed.hash);
  return hash;
}

/// Where different orders of passes often meet again, with much of the work still to come.
bool is_milestone(std::size_t place) {
  static const std::set<std::size_t> places = {
      place_named("pre"),         place_named("simduid1"),  place_named("dom3"),
      place_named("rtl-expand"),  place_named("rtl-ce1"),   place_named("rtl-combine"),
      place_named("rtl-mode_sw"), place_named("rtl-gcse2"), place_named("rtl-split3")};
  return places.contains(place);
}

std::set<location_t> positions_of_jumps() {
  std::set<location_t> positions;
  for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
    if (JUMP_P(insn) && any_condjump_p(insn))
      positions.insert(LOCATION_LOCUS(INSN_LOCATION(insn)));
  return positions;
}

/// Those that only warn, and our own dear ones where they found nothing. A score without them is
/// nearly always right, and a winner is traced with them before it is believed.
std::vector<std::size_t> needless_passes(const std::vector<std::string> &active) {
  static const std::set<std::string> only_warn = {
      "waccess2", "waccess3", "walloca2", "wrestrict", "uninit1", "bounds", "post_ipa_warn1"};
  std::vector<std::size_t> places;
  for (std::size_t place = 0; place < pipeline().passes().size(); ++place)
    if (const std::string &pass = pipeline().passes()[place];
        only_warn.contains(pass) || (pass.starts_with("superopt_") && tune::may_skip(pass) &&
                                     std::ranges::count(active, pass) == 0))
      places.push_back(place);
  return places;
}

std::vector<Scored> results_in(const std::optional<nlohmann::json> &answer) {
  return answer ? answer->get<std::vector<Scored>>() : std::vector<Scored>();
}

std::string intermediate_code() {
  AssemblyCapture capture;
  if (current_ir_type() == IR_GIMPLE)
    dump_function_to_file(current_function_decl, asm_out_file, TDF_NOUID);
  else
    print_rtl_with_bb(asm_out_file, get_insns(), TDF_SLIM);
  return capture.finish();
}

} // namespace

/// One child's way through the pipeline, with the candidates that agree so far.
class Walk {
public:
  Walk(const Scorer &scorer, Scorer::Group group) : scorer_(scorer), group_(std::move(group)) {
    // A collection would touch, and so copy, every page of the parent.
    param_ggc_min_heapsize = INT_MAX / 1024;
    if (scorer_.request_.detail != Detail::score)
      trace_steps([this](std::size_t place) {
        if (pipeline().passes()[place] == scorer_.request_.list_before)
          progress_.verdict.intermediate = intermediate_code();
      });
    lead();
  }

private:
  [[nodiscard]] const std::vector<PlacedEdit> &edits() const {
    return scorer_.candidates_[group_[0]];
  }

  void lead() {
    std::vector<PlacedEdit> followed = edits();
    if (scorer_.request_.detail == Detail::score)
      for (const std::size_t place : scorer_.needless_)
        followed.push_back({{tune::Verb::skip}, {place, place}});
    follow(std::move(followed), {scorer_.request_.speed_percent});
    watch([this](std::size_t place) { before(place); });
  }

  void before(std::size_t place) {
    static const std::size_t last_with_blocks = place_named("*free_cfg");
    if (group_.size() > 1)
      part_ways(place);
    else if (place < last_with_blocks)
      look_at_code(place);
    if (place == last_with_blocks)
      progress_.branches = positions_of_jumps();
    if (std::optional<tune::Measures> measures = meter_.observe(place))
      finish(std::move(*measures));
    previous_ = place;
  }

  /// Gives each kind of edit at `place` a child. Those without one there go on in this process,
  /// where they are least likely to crash it and lose the results so far.
  void part_ways(std::size_t place) {
    const auto is_here = [&](const tune::Span &span) { return span.holds(place); };
    std::map<std::uint64_t, Scorer::Group> ways;
    for (const std::size_t candidate : group_)
      ways[hash_of_edits(scorer_.candidates_[candidate], is_here)].push_back(candidate);
    if (ways.size() == 1)
      return;
    const auto most =
        std::ranges::max_element(ways, {}, [](auto &way) { return way.second.size(); });
    group_ = most->second.size() > 1 ? std::move(ways.extract(most).mapped()) : Scorer::Group();
    for (auto &[hash, way] : ways) {
      const TrialFork fork = fork_trial(Pass::plan, nullptr);
      if (fork.is_child) {
        results_.clear();
        group_ = std::move(way);
        break;
      }
      std::ranges::move(results_in(fork.answer), std::back_inserter(results_));
    }
    if (group_.empty())
      answer_trial(results_);
    lead();
  }

  void look_at_code(std::size_t place) {
    const tune::Request &request = scorer_.request_;
    const auto just_ended = [&](const tune::Span &span) {
      return span.holds(previous_) && span.last < place;
    };
    if (request.detail == Detail::score && !is_milestone(place) &&
        hash_of_edits(edits(), just_ended) == 0)
      return;
    const std::uint64_t code = hash_of_code();
    if (request.detail != Detail::score && code != std::exchange(code_, code) && place != 0)
      progress_.verdict.active.push_back(pipeline().passes()[previous_]);
    const auto is_to_come = [&](const tune::Span &span) { return span.last >= place; };
    reach(scramble(code + place) ^ hash_of_edits(edits(), is_to_come));
  }

  void reach(std::uint64_t state) {
    const auto earlier = scorer_.seen_.find(state);
    if (earlier != scorer_.seen_.end() && scorer_.request_.detail == Detail::score) {
      progress_.verdict = earlier->second;
      answer();
    }
    progress_.states.push_back(state);
  }

  [[noreturn]] void finish(tune::Measures measures) {
    const std::uint64_t state = hash_bytes(measures.assembly);
    reach(state);
    tune::Verdict &verdict = progress_.verdict;
    if (const auto earlier = scorer_.seen_.find(state); earlier != scorer_.seen_.end()) {
      measures.bytes = earlier->second.measures.bytes;
      measures.unwind_bytes = earlier->second.measures.unwind_bytes;
    } else {
      verdict.failure = assemble(measures).value_or("");
    }
    if (seen_error())
      verdict.failure = "it makes the compiler give an error";
    if (scorer_.request_.detail != Detail::listing) {
      measures.assembly.clear();
      measures.blocks.clear();
    }
    verdict.measures = std::move(measures);
    if (scorer_.request_.detail != Detail::score)
      verdict.finished = print(traced_recipe());
    answer();
  }

  [[noreturn]] void answer() {
    for (const std::size_t candidate : group_) {
      progress_.candidate = candidate;
      results_.push_back(progress_);
    }
    answer_trial(results_);
  }

  const Scorer &scorer_;
  Scorer::Group group_;
  Meter meter_;
  Scored progress_;
  std::vector<Scored> results_;
  std::size_t previous_ = 0;
  std::uint64_t code_ = 0;
};

Scorer::Scorer() : allowed_branches_{UNKNOWN_LOCATION} {
  basic_block block = nullptr;
  FOR_EACH_BB_FN(block, cfun) {
    if (const gimple_stmt_iterator last = gsi_last_nondebug_bb(block);
        !gsi_end_p(last) && !single_succ_p(block))
      allowed_branches_.insert(LOCATION_LOCUS(gimple_location(gsi_stmt(last))));
  }
}

void Scorer::learn(Scored &scored) {
  tune::Verdict &verdict = scored.verdict;
  if (!has_baseline_ && candidates_[scored.candidate].empty()) {
    allowed_branches_.insert(scored.branches.begin(), scored.branches.end());
    has_baseline_ = true;
  }
  if (request_.detail != Detail::score && verdict.failure.empty())
    needless_ = needless_passes(verdict.active);
  // Constant-time code stays so.
  if (options().keep_constant_time && !std::ranges::includes(allowed_branches_, scored.branches))
    verdict.failure = "it branches where neither the source nor stock GCC does";
  tune::Verdict brief{.failure = verdict.failure, .measures = verdict.measures, .seen = true};
  brief.measures.assembly.clear();
  brief.measures.blocks.clear();
  for (const std::uint64_t state : scored.states)
    if (request_.detail == Detail::score)
      seen_.emplace(state, brief);
    else
      seen_.insert_or_assign(state, brief);
}

bool Scorer::score_groups(const std::vector<Group> &groups, std::vector<Scored> &results) {
  const TrialForks forks = fork_trials(Pass::plan, current_function_decl, groups.size());
  if (forks.child) {
    new Walk(*this, groups[*forks.child]); // It lives until the child ends.
    return false;
  }
  for (const std::optional<nlohmann::json> &answer : forks.answers)
    for (Scored &scored : results_in(answer))
      results[scored.candidate] = std::move(scored);
  return true;
}

std::optional<std::vector<tune::Verdict>> Scorer::score(const tune::Request &request) {
  static constexpr const char *crashed = "it crashes the compiler";
  find_assembler();
  request_ = request;
  candidates_.clear();
  std::vector<Scored> results;
  Group valid;
  for (const std::string &recipe : request.recipes) {
    results.push_back({.candidate = results.size(), .verdict = {.failure = crashed}});
    try {
      candidates_.emplace_back();
      candidates_.back() = place_edits(tune::parse_recipe(recipe));
      valid.push_back(candidates_.size() - 1);
    } catch (const tune::Mistake &mistake) {
      results.back().verdict.failure = mistake.what();
    }
  }

  // Only a candidate that walks alone is traced.
  const std::size_t jobs = request.detail == Detail::score ? request.jobs : valid.size();
  std::vector<Group> groups(std::min(jobs, valid.size()));
  for (std::size_t i = 0; i < valid.size(); ++i)
    groups[i % groups.size()].push_back(valid[i]);
  if (!score_groups(groups, results))
    return std::nullopt;
  // A crash takes along the results that its process had gathered.
  for (const std::size_t candidate : valid)
    if (valid.size() > groups.size() && results[candidate].verdict.failure == crashed &&
        !score_groups({{candidate}}, results))
      return std::nullopt;

  std::vector<tune::Verdict> verdicts;
  for (Scored &scored : results) {
    if (scored.verdict.failure != crashed)
      learn(scored);
    verdicts.push_back(std::move(scored.verdict));
  }
  return verdicts;
}

} // namespace superopt::plan
