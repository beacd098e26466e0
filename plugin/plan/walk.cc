#include "plugin/plan/walk.h"

#include "plugin/plan/code_hash.h"
#include "plugin/plan/gcc_pipeline.h"
#include "plugin/plan/meter.h"
#include "plugin/solving.h"

#include "support/hash.h"
#include "support/random.h"

namespace superopt::plan {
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

std::string intermediate_code() {
  AssemblyCapture capture;
  if (current_ir_type() == IR_GIMPLE)
    dump_function_to_file(current_function_decl, asm_out_file, TDF_NOUID);
  else
    print_rtl_with_bb(asm_out_file, get_insns(), TDF_SLIM);
  return capture.finish();
}

/// A scout tells the guide the number of each further candidate that it takes up, and then null as
/// it leaves the track. Its answer is the Scored of its last one.
class Walk {
public:
  explicit Walk(Course &course) : course_(course) {
    // A collection would touch, and so copy, every page of the parent.
    param_ggc_min_heapsize = INT_MAX / 1024;
    for (const auto &[number, edits] : course.candidates)
      waiting_.push_back({number, course.track ? difference(edits, course.track->edits)
                                               : tune::Span{0, SIZE_MAX}});
    waiting_.sort([](auto &a, auto &b) { return a.detour.first < b.detour.first; });
    lead(course.track ? course.track->edits : std::vector<PlacedEdit>());
  }

private:
  struct Waiting {
    std::size_t number;
    tune::Span detour;
  };

  enum class Role : std::uint8_t { guide, scout_on_track, scout_off_track, last_walker };

  [[nodiscard]] bool traces() const { return course_.request.detail != Detail::score; }
  [[nodiscard]] const std::vector<PlacedEdit> &edits() const {
    return course_.candidates.at(current_.number);
  }

  void lead(std::vector<PlacedEdit> followed) {
    if (!traces())
      for (const std::size_t place : course_.needless)
        followed.push_back({{tune::Verb::skip}, {place, place}});
    follow(std::move(followed), {course_.request.speed_percent});
    watch([this](std::size_t place) { before(place); });
  }

  void before(std::size_t place) {
    static const std::size_t last_with_blocks = place_named("*free_cfg");
    if (role_ == Role::guide)
      send_scouts(place);
    if (role_ != Role::guide && place < last_with_blocks)
      look_at_code(place);
    if (place == last_with_blocks) {
      leave_track();
      progress_.branches = positions_of_jumps();
    }
    if (std::optional<tune::Measures> measures = meter_.observe(place))
      finish(std::move(*measures));
    previous_ = place;
  }

  void send_scouts(std::size_t place) {
    while (!waiting_.empty() && waiting_.front().detour.first <= place) {
      current_ = waiting_.front();
      waiting_.pop_front();
      if (current_.detour.last < place) // GCC has left out those passes.
        tell_trial_parent(as_on_track(current_.number));
      else if (waiting_.empty() && scouts_.empty())
        return take_up(Role::last_walker);
      else if (scouts_.emplace_back(Pass::plan, nullptr).is_child())
        return take_up(Role::scout_on_track);
      else
        hear_newest_scout();
      await_scouts(course_.request.jobs - 1);
    }
    if (waiting_.empty()) {
      await_scouts(0);
      answer_trial(nullptr);
    }
  }

  void hear_newest_scout() {
    std::optional<nlohmann::json> message;
    while ((message = scouts_.back().receive()) && message->is_number()) {
      tell_trial_parent(as_on_track(std::exchange(current_.number, *message)));
      waiting_.remove_if([&](const Waiting &each) { return each.number == current_.number; });
    }
  }

  void await_scouts(std::size_t most_left) {
    for (; scouts_.size() > most_left; scouts_.pop_front())
      if (const std::optional<nlohmann::json> scored = scouts_.front().receive())
        tell_trial_parent(pass_on(*scored));
  }

  /// Lets later scouts stop where this one has been. One that ran beside an earlier scout is cut
  /// short here instead, so that the number of jobs makes no difference.
  Scored pass_on(Scored scored) {
    if (traces())
      return scored;
    const auto is_seen = [&](std::uint64_t state) { return course_.seen.contains(state); };
    if (const auto met = std::ranges::find_if(scored.states, is_seen); met != scored.states.end()) {
      scored.verdict = course_.seen.at(*met);
      scored.states.erase(met, scored.states.end());
    }
    course_.remember(scored);
    return scored;
  }

  [[nodiscard]] Scored as_on_track(std::size_t number) const {
    return {.candidate = number, .verdict = course_.track->verdict};
  }

  void take_up(Role role) {
    role_ = role;
    lead(edits());
    if (!course_.track)
      leave_track();
    if (traces())
      trace_steps([this](std::size_t place) {
        if (pipeline().passes()[place] == course_.request.list_before)
          progress_.verdict.intermediate = intermediate_code();
      });
  }

  void leave_track() {
    if (role_ != Role::scout_on_track)
      return;
    tell_trial_parent(nullptr);
    role_ = Role::scout_off_track;
  }

  /// Returns whether it goes on along the track, with this candidate or the next. It heeds no other
  /// scout's states meanwhile, as which of them it knows depends on the number of jobs.
  bool stays_on_track(std::size_t place, std::uint64_t code) {
    const auto expected = course_.track->codes.find(place);
    if (expected == course_.track->codes.end() || expected->second != code) {
      leave_track();
      return false;
    }
    if (place <= current_.detour.last)
      return true;
    const auto next = std::ranges::find_if(
        waiting_, [&](const Waiting &each) { return each.detour.first >= place; });
    if (next == waiting_.end())
      return false;
    current_ = *next;
    waiting_.erase(next);
    tell_trial_parent(current_.number);
    progress_ = {};
    take_up(Role::scout_on_track);
    return true;
  }

  void look_at_code(std::size_t place) {
    const auto just_ended = [&](const tune::Span &span) {
      return span.holds(previous_) && span.last < place;
    };
    const bool is_due = is_milestone(place) || hash_of_edits(edits(), just_ended) != 0 ||
                        just_ended(current_.detour);
    if (!traces() && (!is_due || place <= current_.detour.first))
      return;
    const std::uint64_t code = hash_of_code();
    if (role_ == Role::scout_on_track && stays_on_track(place, code))
      return;
    if (traces()) {
      if (!progress_.codes.empty() && progress_.codes[previous_] != code)
        progress_.verdict.active.push_back(pipeline().passes()[previous_]);
      progress_.codes[place] = code;
    }
    const auto is_to_come = [&](const tune::Span &span) { return span.last >= place; };
    reach(scramble(code + place) ^ hash_of_edits(edits(), is_to_come));
  }

  void reach(std::uint64_t state) {
    const auto earlier = course_.seen.find(state);
    if (earlier != course_.seen.end() && !traces()) {
      progress_.verdict = earlier->second;
      answer();
    }
    progress_.states.push_back(state);
  }

  [[noreturn]] void finish(tune::Measures measures) {
    const std::uint64_t state = hash_bytes(measures.assembly);
    reach(state);
    tune::Verdict &verdict = progress_.verdict;
    if (const auto earlier = course_.seen.find(state); earlier != course_.seen.end()) {
      measures.bytes = earlier->second.measures.bytes;
      measures.unwind_bytes = earlier->second.measures.unwind_bytes;
    } else {
      verdict.failure = assemble(measures).value_or("");
    }
    if (seen_error())
      verdict.failure = "it makes the compiler give an error";
    if (course_.request.detail != Detail::listing) {
      measures.assembly.clear();
      measures.blocks.clear();
    }
    verdict.measures = std::move(measures);
    // Constant-time code stays so.
    if (course_.allowed_branches &&
        !std::ranges::includes(*course_.allowed_branches, progress_.branches))
      verdict.failure = "it branches where neither the source nor stock GCC does";
    if (traces())
      verdict.finished = print(traced_recipe());
    answer();
  }

  [[noreturn]] void answer() {
    // Later candidates build on this one, and would search for the same rewrites again.
    shared_cache().flush();
    progress_.candidate = current_.number;
    leave_track();
    if (role_ != Role::last_walker)
      answer_trial(progress_);
    tell_trial_parent(progress_);
    answer_trial(nullptr);
  }

  Course &course_;
  Role role_ = Role::guide;
  std::list<Waiting> waiting_; ///< In the order in which they leave the track.
  std::list<Trial> scouts_;
  Waiting current_{};
  Meter meter_;
  Scored progress_;
  std::size_t previous_ = 0;
};

} // namespace

tune::Verdict Course::remember(const Scored &scored) {
  tune::Verdict brief{
      .failure = scored.verdict.failure, .measures = scored.verdict.measures, .seen = true};
  brief.measures.assembly.clear();
  brief.measures.blocks.clear();
  for (const std::uint64_t state : scored.states)
    seen.insert_or_assign(state, brief);
  return brief;
}

tune::Span difference(const std::vector<PlacedEdit> &a, const std::vector<PlacedEdit> &b) {
  tune::Span whole{SIZE_MAX, 0};
  for (const auto *edits : {&a, &b})
    for (const PlacedEdit &placed : *edits) {
      const auto starts_there = [&](const tune::Span &span) {
        return span.first == placed.span.first;
      };
      if (hash_of_edits(a, starts_there) != hash_of_edits(b, starts_there))
        whole = {std::min(whole.first, placed.span.first), std::max(whole.last, placed.span.last)};
    }
  return {std::min(whole.first, whole.last), whole.last};
}

void start_walk(Course &course) {
  static std::optional<Walk> walk;
  walk.emplace(course);
}

} // namespace superopt::plan
