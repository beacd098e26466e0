#include "tune/pipeline.h"

#include <algorithm>

#include <fmt/format.h>

namespace superopt::tune {
namespace {

/// A loop's rounds multiply with those of loops inside it.
constexpr std::size_t most_runs = 5000;

template <class Flag> const Flag &choose_flag(const Word &flag, std::span<const Flag> known) {
  std::vector<std::string_view> choices;
  for (const Flag &entry : known) {
    if (is_spelled(flag.text, entry.spelling))
      return entry;
    choices.push_back(entry.spelling);
  }
  throw Mistake(flag, fmt::format("a plan may not set '{}' here; the valid flags are {}", flag.text,
                                  fmt::join(choices, ", ")));
}

/// How many passes the steps may run at worst.
std::size_t worst_runs(const Sequence &steps) {
  std::size_t total = 0;
  for (const Step &step : steps) {
    std::size_t runs = step.construct == Construct::pass ? 1 : 0;
    for (const Sequence &part : step.parts)
      runs += worst_runs(part);
    const bool loops =
        step.construct == Construct::while_changes || step.construct == Construct::do_while_changes;
    total += runs * (loops ? most_loop_rounds : 1);
    if (total > most_runs)
      throw Mistake(step.name, fmt::format("these steps could run over {} passes", most_runs));
  }
  return total;
}

} // namespace

Pipeline::Pipeline(std::vector<std::string> passes)
    : passes_(std::move(passes)), stages_(passes_.size()) {
  for (std::size_t place = 0; place < passes_.size(); ++place)
    places_.emplace(passes_[place], place);
  for (const Stretch &stretch : stretches()) {
    const auto first = find(stretch.first);
    const auto last = find(stretch.last);
    for (std::size_t place = first.value_or(0); first && last && place <= *last; ++place)
      // Our own passes count on their neighbours, so nothing may come between.
      if (!passes_[place].starts_with('*') && passes_[place].find("superopt_") == std::string::npos)
        stages_[place] = stretch.stage;
  }
}

std::optional<std::size_t> Pipeline::find(std::string_view pass) const {
  for (const char *number : {"", "1", "2"})
    if (const auto found = places_.find(std::string(pass) + number); found != places_.end())
      return found->second;
  return std::nullopt;
}

std::optional<Stage> Pipeline::stage_before(std::size_t place) const { return stages_[place]; }

const AddablePass &Pipeline::addable(const Word &name, std::size_t place) const {
  std::vector<std::string_view> choices;
  std::string problem = fmt::format("'{}' is no pass that a plan can add", name.text);
  std::optional<std::string> lateness;
  for (const AddablePass &pass : addable_passes()) {
    const bool is_late = !pass.last.empty() && place > find(pass.last).value_or(place);
    const bool suits = pass.stage == stages_[place] && find(pass.instance) && !is_late;
    if (suits && pass.name == name.text)
      return pass;
    if (suits)
      choices.push_back(pass.name);
    else if (pass.name == name.text && pass.stage == stages_[place] && is_late)
      lateness = fmt::format("'{}' is unsafe after {}", name.text, pass.last);
    else if (pass.name == name.text)
      problem =
          fmt::format("'{}' is unsafe before {}, as it runs {}", name.text, passes_[place],
                      std::ranges::find(stretches(), pass.stage, &Stretch::stage)->description);
  }
  throw Mistake(name, fmt::format("{}; the valid steps here are {}, {}", lateness.value_or(problem),
                                  fmt::join(choices, ", "),
                                  fmt::join(std::span(construct_names).subspan(1), ", ")));
}

template <class Predicate>
std::size_t Pipeline::choose_pass(const Word &name, std::string_view use,
                                  const Predicate &suits) const {
  // GCC's passes for -Og repeat some names, and never run where a plan does.
  const Span debugging{find("*all_optimizations_g").value_or(0), find("*tminit").value_or(0)};
  const auto is_valid = [&](std::size_t place) { return !debugging.holds(place) && suits(place); };
  const auto found = places_.find(name.text);
  if (found != places_.end() && is_valid(found->second))
    return found->second;
  std::vector<std::string_view> choices;
  for (std::size_t place = 0; place < passes_.size(); ++place)
    if (is_valid(place))
      choices.emplace_back(passes_[place]);
  throw Mistake(name, fmt::format("{}; the valid passes are {}",
                                  found == places_.end()
                                      ? fmt::format("this GCC has no pass '{}'", name.text)
                                      : fmt::format("it is unsafe to {} '{}'", use, name.text),
                                  fmt::join(choices, ", ")));
}

Span Pipeline::span_of_flag(const Word &flag) const {
  const FunctionFlag &entry = choose_flag(flag, function_flags());
  const auto first = find(entry.first);
  const auto last = find(entry.last);
  if (!first || !last)
    throw Mistake(flag, fmt::format("this GCC has no pass that reads '{}'", flag.text));
  return {*first, *last};
}

void Pipeline::check_steps(const Sequence &steps, std::size_t place) const {
  for (const Step &step : steps) {
    if (step.construct == Construct::pass)
      (void)addable(step.name, place);
    for (const Sequence &part : step.parts)
      check_steps(part, place);
  }
}

Span Pipeline::check(const Edit &edit) const {
  if (edit.verb == Verb::set)
    return span_of_flag(edit.subject);
  std::size_t place = 0;
  if (edit.verb == Verb::before) {
    place = choose_pass(edit.subject, "add steps before",
                        [&](std::size_t at) { return stages_[at].has_value(); });
    check_steps(edit.steps, place);
    worst_runs(edit.steps);
  } else if (edit.verb == Verb::skip) {
    place =
        choose_pass(edit.subject, "skip", [&](std::size_t at) { return may_skip(passes_[at]); });
  } else {
    place =
        choose_pass(edit.subject, "steer", [&](std::size_t at) { return may_steer(passes_[at]); });
  }
  return {place, place};
}

bool Pipeline::allows(const Edit &edit) const {
  try {
    check(edit);
    return true;
  } catch (const Mistake &) {
    return false;
  }
}

const UnitFlag &check_unit_flag(const Word &flag) { return choose_flag(flag, unit_flags()); }

} // namespace superopt::tune
