#include "tune/tool/tuner.h"

#include <cmath>

#include <fmt/format.h>

#include "support/hash.h"
#include "tune/tool/moves.h"
#include "tune/tool/unit_search.h"

namespace superopt::tune {
namespace {

/// A compile of the unit costs as much as several candidates for each of its functions.
constexpr std::uint64_t candidates_per_unit_compile = 10;
/// For speed alone, a function with less of the unit's executed instructions is left as it is.
constexpr double least_share_of_run = 0.0005;

std::string change(double before, double after, std::string_view unit) {
  return fmt::format("{:.0f} -> {:.0f} {} ({:+.1f}%)", before, after, unit,
                     before == 0 ? 0 : 100 * (after / before - 1));
}

report::Finding finding_for(const Pause &pause, const Contest &contest, Goal goal) {
  const Measures &before = contest.stock().measures;
  const Measures &after = contest.best().measures;
  std::vector<std::string> progress;
  for (const auto &[tried, cost] : contest.progress())
    progress.push_back(fmt::format("{} {:.4f}", tried, cost / contest.stock().cost));
  return {.pass = "tune",
          .tag = "TUNE",
          .function = pause.function,
          .location = {pause.file, pause.line},
          .message = describe_change(before, after, goal),
          .details = print(contest.best().recipe),
          .facts = {{"bytes_saved", before.bytes - after.bytes},
                    {"instructions_saved", before.instructions - after.instructions},
                    {"candidates", std::int64_t(contest.tried())},
                    {"progress", std::move(progress)}}};
}

class FileTuner {
public:
  FileTuner(const Job &job, const TuneSettings &settings, PlanFile &plan)
      : job_(job), settings_(settings), goal_(settings.goal), plan_(plan),
        unit_(plan.unit_for(job.source())) {}

  Tuned run() {
    Compile first(job_, {});
    adopt(unit_, first, goal_, plan_);
    const UnitEntry given = unit_;
    stock_ = finish_survey(first, {}, goal_);
    tuned_.before = tuned_.after = stock_.compiled.whole;
    warn_about_profile();
    const Measures start = measure(given);
    choose_inlining();
    tuned_.after = tune_functions();
    // Functions are scored alone, but a change to one can cost its callers registers.
    if (is_worse(tuned_.after, start)) {
      unit_ = given;
      tuned_.after = start;
      tuned_.report.findings.clear();
    }
    // An empty entry only marks progress, unless it keeps the entry for all functions away.
    if (!find_function(unit_, any_function))
      std::erase_if(unit_.functions, [](const FunctionEntry &entry) {
        return entry.recipe.empty() && entry.comments.empty();
      });
    plan_.update(unit_);
    return std::move(tuned_);
  }

private:
  [[nodiscard]] bool is_worse(const Measures &a, const Measures &b) const {
    return goal_.cost(a, tuned_.before) > goal_.cost(b, tuned_.before) ||
           (goal_.speed_percent == 0 && a.bytes > b.bytes) ||
           (goal_.speed_percent == 100 && a.executed > b.executed);
  }

  void tell(const std::string &text) const { settings_.tell(unit_.name.text + ": " + text); }

  void warn_about_profile() const {
    if (goal_.speed_percent > 0 && !stock_.has_profile)
      tell("the command has no -fprofile-use, so counts are GCC's estimates for one call");
    else if (goal_.speed_percent > 0 && tuned_.before.executed == 0)
      tell("the profile has no run of this file");
  }

  [[nodiscard]] Measures measure(const UnitEntry &unit) const {
    if (unit.recipe.empty() && unit.functions.empty())
      return tuned_.before;
    Compile compile(job_, unit.recipe);
    while (const std::optional<Pause> pause = compile.next_function())
      compile.proceed(recipe_for(unit, *pause), goal_);
    return compile.finish().whole;
  }

  void choose_inlining() {
    const std::uint64_t budget = settings_.budget / candidates_per_unit_compile;
    inlined_ = unit_.recipe.empty() ? stock_ : survey(job_, unit_.recipe, goal_);
    // A decision about a function that has gone would be reported by every compile.
    const auto is_stale = [&](const Edit &edit) {
      return edit.verb != Verb::set && !inlined_.callees.contains(edit.subject.text);
    };
    std::erase_if(unit_.recipe, is_stale);
    inlined_.recipe = unit_.recipe;
    if (unit_.tried >= budget || !settings_.functions.empty())
      return;
    const Measures start = inlined_.compiled.whole;
    try {
      search_unit(job_, goal_, budget - unit_.tried, settings_.jobs, inlined_);
    } catch (const Interrupted &) {
      // Other inlining would outdate the entries of functions.
      if (unit_.functions.empty())
        unit_.recipe = inlined_.recipe;
      plan_.update(unit_);
      throw;
    }
    unit_.recipe = inlined_.recipe;
    unit_.tried = budget;
    plan_.update(unit_);
    tell("inlining: " + describe_change(start, inlined_.compiled.whole, goal_));
  }

  [[nodiscard]] bool is_wanted(const Pause &pause) const {
    if (!settings_.functions.empty())
      return std::ranges::count(settings_.functions, pause.function) != 0;
    const auto found = inlined_.compiled.functions.find(pause.function);
    return goal_.speed_percent < 100 || !stock_.has_profile ||
           (found != inlined_.compiled.functions.end() &&
            found->second.executed > least_share_of_run * tuned_.before.executed);
  }

  Measures tune_functions() {
    Compile compile(job_, unit_.recipe);
    std::set<std::string> present;
    const auto count = std::ranges::count_if(inlined_.compiled.functions, [](const auto &function) {
      return !function.first.ends_with(".cold");
    });
    while (const std::optional<Pause> pause = compile.next_function()) {
      present.insert(pause->function);
      const std::string label = fmt::format("[{}/{}] {}", present.size(), count, pause->function);
      if (!pause->obstacle.empty())
        tell(fmt::format("{}: left as it is: {}", label, pause->obstacle));
      else if (is_wanted(*pause))
        tune_function(compile, *pause, label);
      compile.proceed(recipe_for(unit_, *pause), goal_);
    }
    for (const std::string &name : settings_.functions)
      if (!present.contains(name))
        tell(fmt::format("it has no function '{}'", name));
    present.insert(any_function);
    std::erase_if(unit_.functions,
                  [&](const FunctionEntry &entry) { return !present.contains(entry.name.text); });
    return compile.finish().whole;
  }

  void tune_function(Compile &compile, const Pause &pause, const std::string &label) {
    FunctionEntry &entry = entry_for(unit_, pause.function);
    if (entry.fingerprint != pause.fingerprint)
      entry.tried = 0;
    if (entry.tried >= settings_.budget && entry.tried != 0)
      return;
    // The recipe for an older body is still a good guess, and is dropped if it is not.
    Contest contest = open_contest(compile, pause, settings_, tuned_.before,
                                   settings_.budget - entry.tried, entry.recipe);
    const auto keep = [&](std::uint64_t tried) {
      entry.recipe = contest.best().recipe;
      entry.fingerprint = pause.fingerprint;
      entry.tried = tried;
      plan_.update(unit_);
    };
    SearchSettings search_settings = settings_.search;
    search_settings.seed = hash_bytes(pause.function, search_settings.seed + entry.tried);
    try {
      search_function(contest, compile, pause, goal_, search_settings);
    } catch (const Interrupted &) {
      keep(entry.tried + contest.tried());
      throw;
    }
    keep(settings_.budget);
    tuned_.candidates += contest.tried();
    tuned_.stopped_early += contest.stopped_early();
    if (!contest.failure().empty())
      return tell(fmt::format("{}: left as it is: {}", label, contest.failure()));
    report::Finding finding = finding_for(pause, contest, goal_);
    tell(fmt::format("{}: {}", label, finding.message));
    tuned_.report.findings.push_back(std::move(finding));
    tuned_.report.compiler = unit_.compiler;
  }

  const Job &job_;
  const TuneSettings &settings_;
  Goal goal_;
  PlanFile &plan_;
  UnitEntry unit_;
  Survey stock_;
  Survey inlined_;
  Tuned tuned_;
};

} // namespace

Tuned tune_file(const Job &job, const TuneSettings &settings, PlanFile &plan) {
  Tuned tuned = FileTuner(job, settings, plan).run();
  tuned.report.source = job.source();
  tuned.report.directory = job.directory();
  tuned.report.output = "tune";
  return tuned;
}

void search_function(Contest &contest, const Compile &compile, const Pause &pause, Goal goal,
                     const SearchSettings &settings) {
  const auto could_matter = [&](const Move &move) {
    const bool is_present = move.scope == Scope::function ||
                            (move.scope == Scope::loop && pause.has_loops) ||
                            (move.scope == Scope::switch_statement && pause.has_switches);
    return is_present && std::ranges::all_of(move.edits, [&](const Edit &edit) {
             return compile.can_use(edit) && compile.pipeline().allows(edit);
           });
  };
  const auto place_of = [&](const Recipe &move) {
    std::size_t first = SIZE_MAX;
    for (const Edit &edit : move)
      first = std::min(first, compile.pipeline().check(edit).first);
    return first;
  };
  search(contest, ranked_moves(goal, could_matter), place_of, settings);
}

Contest open_contest(Compile &compile, const Pause &pause, const TuneSettings &settings,
                     const Measures &whole, std::uint64_t budget, const Recipe &start) {
  const auto scorer = [&compile, &pause, &settings](const std::vector<Recipe> &recipes,
                                                    Detail detail) {
    std::vector<Verdict> verdicts = compile.score(
        recipes,
        {.detail = detail, .jobs = settings.jobs, .speed_percent = settings.goal.speed_percent});
    for (std::size_t i = 0; settings.log && i < recipes.size(); ++i)
      settings.log(pause.function, recipes[i], verdicts[i]);
    return verdicts;
  };
  const auto cost = [goal = settings.goal, whole](const Measures &code) {
    return goal.cost(code, whole);
  };
  return {scorer, cost, budget, start};
}

void adopt(UnitEntry &unit, const Compile &compile, Goal goal, const PlanFile &plan) {
  const std::string &compiler = compile.greeting().compiler;
  const bool is_foreign = !unit.compiler.empty() && unit.compiler != compiler;
  for (FunctionEntry &function : unit.functions) {
    if (is_foreign || unit.goal != goal)
      function.tried = 0;
    if (is_foreign)
      std::erase_if(function.recipe,
                    [&](const Edit &edit) { return !compile.pipeline().allows(edit); });
  }
  if (is_foreign || unit.goal != goal)
    unit.tried = 0;
  unit.compiler = compiler;
  unit.goal = goal;
  try {
    for (const Edit &edit : unit.recipe)
      if (edit.verb == Verb::set)
        check_unit_flag(edit.subject);
    for (const FunctionEntry &function : unit.functions)
      for (const Edit &edit : function.recipe)
        compile.pipeline().check(edit);
  } catch (const Mistake &mistake) {
    throw std::runtime_error(mistake.in(plan.path()));
  }
}

Recipe recipe_for(const UnitEntry &unit, const Pause &pause) {
  const FunctionEntry *entry = find_function(unit, pause.function);
  const bool suits =
      entry && (entry->fingerprint.empty() || entry->fingerprint == pause.fingerprint);
  return suits ? entry->recipe : Recipe();
}

std::string describe_change(const Measures &before, const Measures &after, Goal goal) {
  const std::string size = change(double(before.bytes), double(after.bytes), "bytes");
  return goal.speed_percent == 0
             ? size
             : change(before.executed, after.executed, "executed") + ", " + size;
}

} // namespace superopt::tune
