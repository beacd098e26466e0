// GCC asks plugins about the gate of each pass just before it runs. That one event is where passes
// are added and skipped, and where flags change.
#include "plugin/plan/follow.h"

#include "plugin/gcc/quiet.h"
#include "plugin/plan/flags.h"
#include "plugin/plan/gcc_pipeline.h"
#include "plugin/plan/steps.h"

#include "support/hash.h"
#include "trial/child.h"

namespace superopt::plan {
namespace {

using tune::Verb;

struct Following {
  std::vector<PlacedEdit> edits;
  tune::Goal goal;
  /// The process that follows. The trial compile of some pass goes on as stock GCC would, so that
  /// it answers the same in a search as in the replay.
  unsigned depth = 0;
  std::function<void(std::size_t)> watcher;
  std::function<void(std::size_t)> after_steps;
  tune::Recipe traced;
  Settings settings;
  std::vector<std::uint64_t> settings_held;
  std::optional<WarningsInhibited> silence;
};

std::optional<Following> following;

Following &current() {
  if (!following)
    following.emplace();
  if (following->depth != trial::depth())
    following->watcher = nullptr;
  following->depth = trial::depth();
  return *following;
}

/// Returns whether anything changed.
bool hold_settings(Following &state, std::size_t place) {
  const auto applies = [&](const PlacedEdit &placed) {
    return placed.span.holds(place) && placed.edit.verb != Verb::before &&
           placed.edit.verb != Verb::skip;
  };
  std::vector<std::uint64_t> wanted;
  for (const PlacedEdit &placed : state.edits)
    if (applies(placed))
      wanted.push_back(placed.hash);
  if (wanted == state.settings_held)
    return false;
  state.settings_held = std::move(wanted);
  state.settings.undo();
  for (const PlacedEdit &placed : state.edits)
    if (applies(placed) && placed.edit.verb == Verb::set)
      state.settings.set(placed.edit.subject.text);
    else if (applies(placed))
      state.settings.favour_size(placed.edit.verb == Verb::for_size);
  return true;
}

/// GCC's late warnings are guesses from the optimized code, and another order of passes makes them
/// guess wrongly in other places. Those about the frame's size come after expansion, and stay.
void hold_warnings(Following &state, std::size_t place) {
  static const std::size_t expand = place_named("rtl-expand");
  const bool has_strayed = std::ranges::any_of(
      state.edits, [&](const PlacedEdit &placed) { return placed.span.first <= place; });
  if (place >= expand)
    state.silence.reset();
  else if (has_strayed && !state.silence)
    state.silence.emplace();
}

void add_steps(Following &state, const tune::Edit &edit, std::size_t place) {
  tune::Sequence changers = run_steps(edit.steps, place, state.goal, bool(state.after_steps));
  if (!changers.empty())
    state.traced.push_back({Verb::before, edit.subject, std::move(changers)});
}

void before_pass(void *gate, void * /*user*/) {
  opt_pass *pass = current_pass;
  if (!following || following->depth != trial::depth() || in_step())
    return;
  const std::optional<std::size_t> place = place_of(pass);
  if (!place)
    return;
  // A copy, as a watcher may replace itself.
  if (const auto watcher = following->watcher)
    watcher(*place);

  Following &state = *following;
  hold_warnings(state, *place);
  bool is_gate_stale = hold_settings(state, *place);
  bool skips = false;
  for (const PlacedEdit &placed : state.edits) {
    if (placed.span.first != *place)
      continue;
    skips = skips || placed.edit.verb == Verb::skip;
    if (placed.edit.verb == Verb::before) {
      add_steps(state, placed.edit, *place);
      is_gate_stale = true;
    }
  }
  if (state.after_steps)
    state.after_steps(*place);
  current_pass = pass;
  if (skips || is_gate_stale)
    *static_cast<bool *>(gate) = !skips && pass->gate(cfun);
}

void finish_function(void * /*event*/, void * /*user*/) { following.reset(); }

} // namespace

std::vector<PlacedEdit> place_edits(const tune::Recipe &recipe) {
  std::vector<PlacedEdit> edits;
  for (const tune::Edit &edit : recipe) {
    edits.push_back({edit, pipeline().check(edit), hash_bytes(print(edit))});
    if (edit.verb == Verb::set)
      check_flag(edit.subject);
  }
  // Edits at one place keep their order.
  std::ranges::stable_sort(edits, {}, [](const PlacedEdit &placed) { return placed.span.first; });
  return edits;
}

void register_following(const char *plugin_name) {
  register_callback(plugin_name, PLUGIN_OVERRIDE_GATE, before_pass, nullptr);
  register_callback(plugin_name, PLUGIN_ALL_PASSES_END, finish_function, nullptr);
}

void follow(std::vector<PlacedEdit> edits, tune::Goal goal) {
  current().edits = std::move(edits);
  current().goal = goal;
}

void watch(std::function<void(std::size_t)> watcher) { current().watcher = std::move(watcher); }

void trace_steps(std::function<void(std::size_t)> after_steps) {
  current().after_steps = std::move(after_steps);
}

tune::Recipe traced_recipe() {
  tune::Recipe recipe = current().traced;
  for (const PlacedEdit &placed : current().edits)
    if (placed.edit.verb != Verb::before)
      recipe.push_back(placed.edit);
  return recipe;
}

} // namespace superopt::plan
