// A compile of the whole unit is dear, so each one tries many decisions about inlining at once.
// They are chosen to touch different functions, and the size of each function then tells them
// apart.
#include "tune/tool/unit_search.h"

#include <cmath>
#include <future>

#include "tune/tool/moves.h"

namespace superopt::tune {
namespace {

/// GCC names a function's parts and clones with a suffix.
std::string origin(const std::string &symbol) { return symbol.substr(0, symbol.find('.')); }

struct Flip {
  Edit edit;
  std::set<std::string> touched; ///< By origin.
};

class UnitSearch {
public:
  UnitSearch(const Job &job, Goal goal, std::uint64_t budget, std::size_t jobs, Survey &best)
      : job_(job), goal_(goal), budget_(budget), jobs_(jobs), best_(best),
        whole_(best.compiled.whole) {}

  void run() {
    const std::uint64_t for_inlining = best_.callees.empty() ? 0 : budget_ / 2;
    std::vector<Recipe> moves = best_.moves;
    moves.resize(std::min<std::size_t>(moves.size(), budget_ - for_inlining));
    std::erase_if(moves, [&](const Recipe &move) { return is_idle(move[0].subject.text); });
    // A fixed width, since the result must not depend on the number of jobs.
    constexpr std::size_t width = 2;
    for (std::size_t i = 0; i < moves.size() && budget_ > for_inlining; i += width)
      try_moves(std::span(moves).subspan(i, std::min(width, moves.size() - i)));
    while (budget_ > 1 && try_flips()) {
    }
  }

private:
  [[nodiscard]] double cost(const Measures &measures) const { return goal_.cost(measures, whole_); }

  /// Whether the flag turns off a pass that names what it makes, and that made nothing.
  [[nodiscard]] bool is_idle(const std::string &flag) const {
    static const std::map<std::string, std::string> suffixes = {{"-fno-partial-inlining", ".part."},
                                                                {"-fno-ipa-sra", ".isra."}};
    const auto suffix = suffixes.find(flag);
    const auto has_suffix = [&](const auto &entry) {
      return entry.first.find(suffix->second) != std::string::npos;
    };
    return suffix != suffixes.end() && std::ranges::none_of(best_.callees, has_suffix) &&
           std::ranges::none_of(best_.compiled.functions, has_suffix);
  }

  /// A compile that fails is a candidate that lost.
  std::vector<std::optional<Survey>> compile(const std::vector<Recipe> &recipes) {
    std::vector<std::future<Survey>> running;
    for (const Recipe &recipe : recipes)
      running.push_back(std::async(jobs_ > 1 ? std::launch::async : std::launch::deferred, survey,
                                   std::cref(job_), std::cref(recipe), goal_));
    budget_ -= std::min<std::uint64_t>(budget_, recipes.size());
    std::vector<std::optional<Survey>> surveys;
    for (std::future<Survey> &result : running) {
      try {
        surveys.emplace_back(result.get());
      } catch (const CompileFailed &) {
        surveys.emplace_back();
      }
    }
    return surveys;
  }

  void offer(const std::optional<Survey> &candidate) {
    if (candidate && cost(candidate->compiled.whole) < cost(best_.compiled.whole))
      best_ = *candidate;
  }

  void try_moves(std::span<const Recipe> moves) {
    const double before = cost(best_.compiled.whole);
    std::vector<Recipe> recipes;
    Recipe together = best_.recipe;
    for (const Recipe &move : moves) {
      recipes.push_back(with_move(best_.recipe, move));
      together = with_move(together, move);
    }
    std::size_t winners = 0;
    for (const std::optional<Survey> &candidate : compile(recipes)) {
      winners += candidate && cost(candidate->compiled.whole) < before ? 1 : 0;
      offer(candidate);
    }
    if (winners > 1 && budget_ > 0)
      offer(compile({together})[0]);
  }

  void add_callers(const std::string &name, const std::set<std::string> &emitted,
                   std::set<std::string> &visited, std::set<std::string> &touched) const {
    const auto callee = best_.callees.find(name);
    if (callee == best_.callees.end() || !visited.insert(name).second)
      return;
    for (const std::string &caller : callee->second.callers)
      if (emitted.contains(origin(caller)))
        touched.insert(origin(caller));
      else
        add_callers(caller, emitted, visited, touched);
  }

  /// The opposite of what GCC did with each callee, where that could pay. Largest first.
  [[nodiscard]] std::vector<Flip> open_flips() const {
    constexpr std::int64_t most_copied_statements = 60;
    std::set<std::string> emitted;
    for (const auto &[symbol, measures] : best_.compiled.functions)
      emitted.insert(origin(symbol));
    std::vector<std::pair<std::int64_t, Flip>> flips;
    for (const auto &[name, callee] : best_.callees) {
      const bool was_inlined = !emitted.contains(origin(name));
      const auto copies = std::int64_t(callee.callers.size()) - (callee.removable ? 1 : 0);
      const std::int64_t growth = callee.statements * copies;
      const std::int64_t allowance = most_copied_statements * (1 + goal_.speed_percent / 10);
      if (flipped_.contains(name) ||
          (was_inlined ? goal_.speed_percent == 100 : growth > allowance))
        continue;
      Flip flip{{was_inlined ? Verb::never_inline : Verb::always_inline, {name}}, {origin(name)}};
      std::set<std::string> visited;
      add_callers(name, emitted, visited, flip.touched);
      flips.emplace_back(was_inlined ? callee.statements : allowance - growth, std::move(flip));
    }
    std::ranges::stable_sort(flips, std::greater(), &std::pair<std::int64_t, Flip>::first);
    std::vector<Flip> ranked;
    for (auto &[rank, flip] : flips)
      ranked.push_back(std::move(flip));
    return ranked;
  }

  [[nodiscard]] std::map<std::string, double> costs_by_origin(const Compiled &compiled) const {
    // A function's entry in the unwind tables is not among its own bytes.
    constexpr std::int64_t usual_unwind_bytes = 40;
    std::map<std::string, double> costs;
    for (auto [symbol, measures] : compiled.functions) {
      measures.unwind_bytes = whole_.unwind_bytes == 0 ? 0 : usual_unwind_bytes;
      costs[origin(symbol)] += cost(measures);
    }
    return costs;
  }

  /// Returns whether there was anything to try.
  bool try_flips() {
    std::vector<Flip> chosen;
    std::set<std::string> taken;
    Recipe all = best_.recipe;
    for (Flip &flip : open_flips()) {
      if (std::ranges::any_of(flip.touched, [&](auto &name) { return taken.contains(name); }))
        continue;
      taken.insert(flip.touched.begin(), flip.touched.end());
      flipped_.insert(flip.edit.subject.text);
      all = with_edit(std::move(all), flip.edit);
      chosen.push_back(std::move(flip));
    }
    if (chosen.empty())
      return false;
    const std::optional<Survey> result = compile({all})[0];
    if (!result)
      return true;
    std::map<std::string, double> before = costs_by_origin(best_.compiled);
    std::map<std::string, double> after = costs_by_origin(result->compiled);
    Recipe winners;
    for (const Flip &flip : chosen) {
      double change = 0;
      for (const std::string &name : flip.touched)
        change += after[name] - before[name];
      if (change < 0)
        winners.push_back(flip.edit);
    }
    if (!winners.empty())
      offer(winners.size() == chosen.size() ? result
                                            : compile({with_move(best_.recipe, winners)})[0]);
    return true;
  }

  const Job &job_;
  Goal goal_;
  std::uint64_t budget_;
  std::size_t jobs_;
  Survey &best_;
  Measures whole_;
  std::set<std::string> flipped_;
};

} // namespace

Survey survey(const Job &job, const Recipe &recipe, Goal goal) {
  Compile compile(job, recipe);
  return finish_survey(compile, recipe, goal);
}

Survey finish_survey(Compile &compile, const Recipe &recipe, Goal goal) {
  while (compile.next_function())
    compile.proceed({}, goal);
  const bool has_profile = compile.greeting().has_profile;
  const auto suits = [&](const Move &move) {
    return move.scope == Scope::unit && std::ranges::all_of(move.edits, [&](const Edit &edit) {
             return compile.can_use(edit) &&
                    !(has_profile && check_unit_flag(edit.subject).precedes_profile);
           });
  };
  return {recipe, compile.finish(), compile.greeting().callees, ranked_moves(goal, suits),
          has_profile};
}

void search_unit(const Job &job, Goal goal, std::uint64_t budget, std::size_t jobs, Survey &best) {
  UnitSearch(job, goal, budget, jobs, best).run();
}

} // namespace superopt::tune
