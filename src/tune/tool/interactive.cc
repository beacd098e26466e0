#include "tune/tool/interactive.h"

#include <charconv>
#include <iostream>

#include <fmt/format.h>

namespace superopt::tune {
namespace {

class Conversation {
public:
  Conversation(Compile &compile, Pause pause, TuneSettings settings, PlanFile &plan, UnitEntry unit,
               std::ostream &output)
      : compile_(compile), pause_(std::move(pause)), settings_(std::move(settings)), plan_(plan),
        unit_(std::move(unit)), output_(output) {
    // Stock GCC's branches must be known before any candidate's are judged.
    states_.push_back(measure({}));
    if (const Recipe start = recipe_for(unit_, pause_); !start.empty())
      states_.push_back(measure(start));
    saved_ = print(now().recipe);
  }

  void run(std::istream &input) {
    say("{}: {}\nSteps go before {}. 'help' lists the commands.", pause_.function, counts(now()),
        place_);
    for (std::string line; output_ << "tune> " << std::flush, std::getline(input, line);) {
      line.erase(0, line.find_first_not_of(" \t\xef\xbb\xbf"));
      line.erase(line.find_last_not_of(" \t\r") + 1);
      if (line == "quit")
        break;
      try {
        if (!line.empty() && line[0] != '#')
          obey(line);
      } catch (const Mistake &mistake) {
        say("error: {}", mistake.what());
      }
    }
    if (print(now().recipe) != saved_)
      say("\nNot saved: {}", print(now().recipe));
  }

private:
  struct State {
    Recipe recipe;
    Verdict verdict;
  };

  struct Command {
    std::string_view name;
    std::string_view help;
    void (Conversation::*run)(const std::string &argument);
  };

  static std::span<const Command> commands() {
    static constexpr Command all[] = {
        {"apply", "STEPS: add passes or constructs at the current place", &Conversation::apply},
        {"at", "PASS: put later steps before this pass of the pipeline", &Conversation::move_to},
        {"passes", "the passes that can be added here", &Conversation::list_passes},
        {"pipeline", "GCC's passes that change this function", &Conversation::list_pipeline},
        {"undo", "take back the last change", &Conversation::undo},
        {"code", "[ir]: the assembly, or the GIMPLE or RTL here", &Conversation::show_code},
        {"diff", "[ir]: what the last change did to it", &Conversation::show_difference},
        {"counts", "bytes, instructions and executed instructions", &Conversation::show_counts},
        {"blocks", "how often each block runs", &Conversation::show_blocks},
        {"start", "start measuring a stretch of steps", &Conversation::start_measuring},
        {"stop", "stop, and show what each step gained", &Conversation::stop_measuring},
        {"search", "[KIND] [BUDGET]: search onwards from here", &Conversation::run_search},
        {"plan", "the function's entry so far", &Conversation::show_plan},
        {"save", "write it to the plan", &Conversation::save},
        {"help", "this list", &Conversation::help}};
    return all;
  }

  template <class... Values> void say(fmt::format_string<Values...> format, Values &&...values) {
    output_ << fmt::format(format, std::forward<Values>(values)...) << '\n';
  }

  [[nodiscard]] const State &now() const { return states_.back(); }
  [[nodiscard]] const State &previous() const {
    return states_[std::max<std::size_t>(states_.size(), 2) - 2];
  }

  void obey(const std::string &line) {
    const std::string name = line.substr(0, line.find_first_of(" \t"));
    const std::string argument =
        line.substr(std::min(line.find_first_not_of(" \t", name.size()), line.size()));
    if (const auto found = std::ranges::find(commands(), name, &Command::name);
        found != commands().end())
      (this->*found->run)(argument);
    else if (std::ranges::count(verb_names, name) != 0)
      change(parse_recipe(line));
    else
      apply(line);
  }

  State measure(const Recipe &recipe) {
    const Request request{.detail = Detail::listing,
                          .speed_percent = settings_.goal.speed_percent,
                          .list_before = place_};
    Verdict verdict = compile_.score({recipe}, request).at(0);
    if (!verdict.failure.empty())
      throw Mistake({}, verdict.failure);
    return {recipe, std::move(verdict)};
  }

  static std::string counts(const State &state) {
    const Measures &measures = state.verdict.measures;
    return fmt::format("{} bytes, {} instructions, {:.0f} executed", measures.bytes,
                       measures.instructions, measures.executed);
  }

  static std::string difference(const State &from, const State &to) {
    const Measures &a = from.verdict.measures;
    const Measures &b = to.verdict.measures;
    return fmt::format("{:+} bytes, {:+} instructions, {:+.0f} executed", b.bytes - a.bytes,
                       b.instructions - a.instructions, b.executed - a.executed);
  }

  void enter(const Recipe &recipe) {
    states_.push_back(measure(recipe));
    say("{} ({})", counts(now()), difference(previous(), now()));
  }

  void change(const Recipe &edits) {
    Recipe recipe = now().recipe;
    for (const Edit &edit : edits)
      recipe = with_edit(std::move(recipe), edit);
    enter(recipe);
  }

  void apply(const std::string &steps) {
    change({{Verb::before, {place_}, parse_sequence(steps)}});
  }

  void move_to(const std::string &pass) {
    compile_.pipeline().check({Verb::before, {pass}});
    place_ = pass;
    say("Steps go before {}.", place_);
  }

  void list_passes(const std::string & /*argument*/) {
    for (const AddablePass &pass : addable_passes())
      if (const Pipeline &pipeline = compile_.pipeline();
          pass.stage == pipeline.stage_before(pipeline.find(place_).value_or(0)))
        output_ << pass.name << ' ';
    say("\n{}", fmt::join(std::span(construct_names).subspan(1), " "));
  }

  void list_pipeline(const std::string & /*argument*/) {
    say("{}", fmt::join(now().verdict.active, " "));
  }

  void undo(const std::string & /*argument*/) {
    if (states_.size() == 1)
      throw Mistake({}, "there is nothing to undo");
    states_.pop_back();
    if (stretch_)
      stretch_ = std::min(*stretch_, states_.size() - 1);
    say("{}", counts(now()));
  }

  std::string code(const State &state, const std::string &kind) {
    if (!kind.empty() && kind != "ir")
      throw Mistake({}, fmt::format("found '{}'; expected 'ir' or nothing", kind));
    return kind.empty() ? state.verdict.measures.assembly
                        : measure(state.recipe).verdict.intermediate;
  }

  void show_code(const std::string &kind) { output_ << code(now(), kind); }

  void show_difference(const std::string &kind) {
    const process::MemoryFile before(code(previous(), kind));
    const process::MemoryFile after(code(now(), kind));
    const std::string lines =
        process::run({.arguments = {"diff", "-u", "--label=before", "--label=after", before.path(),
                                    after.path()},
                      .inherited = {before.descriptor(), after.descriptor()}})
            .output;
    output_ << (lines.empty() ? "No difference.\n" : lines);
  }

  void show_counts(const std::string & /*argument*/) {
    say("{} ({} against no plan)\nExecuted instructions are {}.", counts(now()),
        difference(states_[0], now()),
        compile_.greeting().has_profile ? "from the profile" : "GCC's estimate for one call");
  }

  void show_blocks(const std::string & /*argument*/) {
    const Measures &measures = now().verdict.measures;
    say("{:>6} {:>13} {:>14} {:>7}", "block", "instructions", "runs", "share");
    for (const BlockCount &block : measures.blocks)
      say("{:>6} {:>13} {:>14.2f} {:>6.1f}%", block.number, block.instructions, block.runs,
          100 * block.runs * double(block.instructions) / std::max(measures.executed, 1e-9));
  }

  void start_measuring(const std::string & /*argument*/) {
    stretch_ = states_.size() - 1;
    say("Measuring from {}", counts(now()));
  }

  void stop_measuring(const std::string & /*argument*/) {
    if (!stretch_)
      throw Mistake({}, "nothing is being measured; 'start' begins");
    for (std::size_t i = *stretch_ + 1; i < states_.size(); ++i)
      say("  {}: {}", states_[i].recipe.empty() ? "search" : print(states_[i].recipe.back()),
          difference(states_[i - 1], states_[i]));
    say("In all: {}", difference(states_[*stretch_], now()));
    stretch_.reset();
  }

  void run_search(const std::string &arguments) {
    SearchSettings chosen = settings_.search;
    std::uint64_t budget = settings_.budget;
    for (const std::string &word : process::split_words(arguments)) {
      const char *end = word.data() + word.size();
      if (const auto *kind = std::ranges::find(search_names, word); kind != search_names.end())
        chosen.search = Search(kind - search_names.begin());
      else if (std::from_chars(word.data(), end, budget).ptr != end)
        throw Mistake({}, fmt::format("found '{}'; expected a budget or one of {}", word,
                                      fmt::join(search_names, ", ")));
    }
    Contest contest = open_contest(compile_, pause_, settings_, states_[0].verdict.measures, budget,
                                   now().recipe);
    search_function(contest, compile_, pause_, settings_.goal, chosen);
    say("Tried {} candidates.", contest.tried());
    enter(contest.best().recipe);
  }

  void show_plan(const std::string & /*argument*/) {
    for (const Edit &edit : now().recipe)
      say("{}", print(edit));
  }

  void save(const std::string & /*argument*/) {
    // A choice is saved as what it chose, so that the replay has no search.
    const State finished = measure(parse_recipe(now().verdict.finished));
    const bool is_same = finished.verdict.measures.bytes == now().verdict.measures.bytes &&
                         finished.verdict.measures.executed == now().verdict.measures.executed;
    const bool chooses = print(now().recipe).find("select-best-") != std::string::npos;
    FunctionEntry &entry = entry_for(unit_, pause_.function);
    entry.recipe = chooses && is_same ? finished.recipe : now().recipe;
    entry.fingerprint = pause_.fingerprint;
    entry.tried = 0;
    plan_.update(unit_);
    plan_.save();
    saved_ = print(now().recipe);
    say("Wrote {}", plan_.path().string());
  }

  void help(const std::string & /*argument*/) {
    for (const Command &command : commands())
      say("  {:<9} {}", command.name, command.help);
    say("  quit\nA pass or a construct alone is applied. So is a line of a plan: set FLAG, skip "
        "PASS,\nfor-speed PASS, for-size PASS, before PASS {{ STEPS }}.");
  }

  Compile &compile_;
  Pause pause_;
  TuneSettings settings_;
  PlanFile &plan_;
  UnitEntry unit_;
  std::ostream &output_;
  std::string place_ = "tailc";
  std::vector<State> states_;
  std::optional<std::size_t> stretch_;
  std::string saved_;
};

/// The only function, if the user named none.
std::string chosen_function(const Job &job, const TuneSettings &settings, const Recipe &inlining) {
  Compile compile(job, inlining);
  std::vector<std::string> names;
  while (const std::optional<Pause> pause = compile.next_function()) {
    if (!settings.functions.empty() && pause->function == settings.functions[0])
      return pause->function;
    names.push_back(pause->function);
    compile.proceed({}, settings.goal);
  }
  if (names.size() != 1 || !settings.functions.empty())
    throw std::runtime_error(
        fmt::format("name one of these with --function: {}", fmt::join(names, ", ")));
  return names[0];
}

} // namespace

void tune_interactively(const Job &job, const TuneSettings &settings, PlanFile &plan,
                        std::istream &input, std::ostream &output) {
  UnitEntry unit = plan.unit_for(job.source());
  adopt(unit, Compile(job, {}), settings.goal, plan);
  const std::string function = chosen_function(job, settings, unit.recipe);
  Compile compile(job, unit.recipe);
  while (const std::optional<Pause> pause = compile.next_function()) {
    if (pause->function != function)
      compile.proceed(recipe_for(unit, *pause), settings.goal);
    else if (!pause->obstacle.empty())
      throw std::runtime_error(fmt::format("{} cannot be tuned: {}", function, pause->obstacle));
    else
      return Conversation(compile, *pause, settings, plan, std::move(unit), output).run(input);
  }
}

} // namespace superopt::tune
