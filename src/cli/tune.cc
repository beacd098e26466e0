// superopt tune: searches for each function's best order of passes, and writes a plan.
#include <atomic>
#include <fstream>
#include <future>
#include <iostream>
#include <thread>

#include <fmt/format.h>

#include "cli/commands.h"
#include "report/view/build.h"
#include "support/files.h"
#include "tune/tool/interactive.h"

namespace superopt::cli {
namespace {

struct TuneRequest {
  std::vector<std::string> command;
  std::string project;
  std::string plan;
  std::string goal = "size";
  std::string search = "greedy";
  std::string directory = ".";
  std::string root;
  std::string ninja;
  std::string report;
  std::string log;
  bool interactive = false;
  tune::TuneSettings settings;
  std::vector<std::string> passed_on; ///< The options that each job of a Ninja file repeats.
};

std::filesystem::path whole_path(const std::filesystem::path &path) {
  return std::filesystem::absolute(path).lexically_normal();
}

std::vector<tune::Job> jobs_of(const TuneRequest &request) {
  if (request.project.empty() == request.command.empty())
    throw std::runtime_error(
        "give either a compiler's command after --, or a compile_commands.json");
  if (request.project.empty())
    return {{request.command, whole_path(request.directory)}};
  std::vector<std::string> passed_over;
  std::vector<tune::Job> jobs = tune::read_project(request.project, passed_over);
  for (const std::string &line : passed_over)
    request.settings.tell(line);
  if (jobs.empty())
    throw std::runtime_error(request.project + " has no command that can be tuned");
  return jobs;
}

/// Tunes files side by side. One that fails does not stop the others.
class TuneRun {
public:
  TuneRun(const TuneRequest &request, const std::vector<tune::Job> &jobs, tune::PlanFile &plan)
      : request_(request), jobs_(jobs), plan_(plan), settings_(request.settings) {}

  void run() {
    const std::size_t workers = std::min(settings_.jobs, jobs_.size());
    settings_.jobs /= workers;
    tune::catch_interruptions();
    {
      std::vector<std::jthread> threads;
      for (std::size_t i = 0; i < workers; ++i)
        threads.emplace_back([this] { work(); });
    }
    plan_.save();
    if (was_interrupted_) {
      settings_.tell(fmt::format("Interrupted. {} holds the best so far; the same command resumes.",
                                 plan_.path().string()));
      throw CLI::RuntimeError(130);
    }
    if (failures_ < jobs_.size())
      fmt::print("{}: {}; {} candidates, {} of them cut short as seen before\n",
                 plan_.path().string(),
                 describe_change(total_.before, total_.after, settings_.goal), total_.candidates,
                 total_.stopped_early);
    if (failures_ != 0)
      throw CLI::RuntimeError(1);
  }

private:
  void work() {
    for (std::size_t i = 0; (i = next_++) < jobs_.size() && !was_interrupted_;) {
      try {
        add(tune::tune_file(jobs_[i], settings_, plan_));
      } catch (const tune::Interrupted &) {
        was_interrupted_ = true;
      } catch (const std::exception &failure) {
        std::cerr << fmt::format("superopt: error: {}: {}\n", jobs_[i].source().string(),
                                 failure.what());
        ++failures_;
      }
    }
  }

  void add(const tune::Tuned &tuned) {
    if (!request_.report.empty())
      report::write_unit(tuned.report, request_.report);
    const std::lock_guard lock(mutex_);
    for (const auto side : {&tune::Tuned::before, &tune::Tuned::after}) {
      (total_.*side).bytes += (tuned.*side).bytes;
      (total_.*side).executed += (tuned.*side).executed;
    }
    total_.candidates += tuned.candidates;
    total_.stopped_early += tuned.stopped_early;
  }

  const TuneRequest &request_;
  const std::vector<tune::Job> &jobs_;
  tune::PlanFile &plan_;
  tune::TuneSettings settings_;
  std::atomic<std::size_t> next_ = 0;
  std::atomic<std::size_t> failures_ = 0;
  std::atomic<bool> was_interrupted_ = false;
  std::mutex mutex_;
  tune::Tuned total_;
};

void log_candidates(tune::TuneSettings &settings, const std::string &path) {
  write_file(path, "");
  settings.log =
      [file = std::make_shared<std::ofstream>(path), mutex = std::make_shared<std::mutex>()](
          const std::string &function, const tune::Recipe &recipe, const tune::Verdict &verdict) {
        nlohmann::json line = verdict.measures;
        line.erase("assembly");
        line.erase("blocks");
        line.update({{"function", function},
                     {"recipe", print(recipe)},
                     {"failure", verdict.failure},
                     {"seen", verdict.seen}});
        const std::lock_guard lock(*mutex);
        *file << line.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace) << '\n';
      };
}

void run_tune(TuneRequest &request) {
  if (request.command.size() == 1 && request.command[0].ends_with(".json"))
    request.project = std::exchange(request.command, {})[0];
  tune::TuneSettings &settings = request.settings;
  const std::optional<tune::Goal> goal = tune::Goal::parse(request.goal);
  if (!goal)
    throw std::runtime_error(
        fmt::format("--goal: found '{}'; expected {}", request.goal, tune::Goal::choices));
  settings.goal = *goal;
  settings.search.search = tune::Search(std::ranges::find(tune::search_names, request.search) -
                                        tune::search_names.begin());
  settings.tell = [](const std::string &line) { std::cerr << report::printable(line) + '\n'; };
  const std::vector<tune::Job> jobs = jobs_of(request);
  if (!request.ninja.empty()) {
    write_file(request.ninja, ninja_file(jobs, request.passed_on, whole_path(request.plan)));
    fmt::print("Wrote {}\n", request.ninja);
    return;
  }
  if (!request.log.empty())
    log_candidates(settings, request.log);
  tune::PlanFile plan(request.plan, request.root.empty() ? whole_path(request.plan).parent_path()
                                                         : whole_path(request.root));
  if (request.interactive)
    return tune_interactively(jobs[0], settings, plan, std::cin, std::cout);
  TuneRun(request, jobs, plan).run();
  // A project's objects belong to its build system.
  if (request.project.empty() && request.directory == ".") {
    const process::Ending ending = process::run(jobs[0].with_plan(request.plan));
    std::cerr << ending.output;
    if (!ending.succeeded)
      throw std::runtime_error("the compile with the finished plan failed");
  }
}

} // namespace

void add_tune(CLI::App &app) {
  const auto request = std::make_shared<TuneRequest>();
  tune::TuneSettings &settings = request->settings;
  tune::SearchSettings &search = settings.search;
  settings.jobs = std::max(std::thread::hardware_concurrency(), 1U);
  const auto count = CLI::Range(1, INT_MAX).description("");
  const auto share = CLI::Range(0.0, 1.0).description("");

  CLI::App *command = app.add_subcommand("tune", "Find each function's best order of passes");
  command->add_option("command", request->command,
                      "After --, the compiler's command for one file; or a compile_commands.json");
  command->add_option("--plan", request->plan, "The plan to write, and to resume from")
      ->type_name("FILE")
      ->required();
  const std::vector<CLI::Option *> shared = {
      command->add_option("--goal", request->goal, tune::Goal::choices)->type_name("GOAL"),
      command->add_option("--budget", settings.budget, "Candidates per function")
          ->check(CLI::Range(0, INT_MAX).description("")),
      command->add_option("--search", request->search, "How candidates are chosen")
          ->check(CLI::IsMember(
              std::vector<std::string>(tune::search_names.begin(), tune::search_names.end()))),
      command->add_option("--seed", search.seed, "For the genetic search's choices"),
      command->add_option("--population", search.population, "Genetic: children per generation")
          ->check(CLI::Range(2, 10000).description("")),
      command->add_option("--generations", search.generations, "Genetic: 0 uses up the budget")
          ->check(CLI::Range(0, INT_MAX).description("")),
      command->add_option("--crossover", search.crossover, "Genetic: share with two parents")
          ->check(share),
      command->add_option("--mutation", search.mutation, "Genetic: share that mutate")
          ->check(share)};
  for (CLI::Option *option : shared)
    option->capture_default_str();
  command->add_option("--function", settings.functions, "Tune only this symbol; may be repeated")
      ->type_name("NAME")
      ->allow_extra_args(false);
  command->add_option("-j,--jobs", settings.jobs, "Compiles at once; the default is one per core")
      ->check(count);
  CLI::Option *project =
      command->add_option("-p,--project", request->project, "A compile_commands.json")
          ->type_name("FILE");
  CLI::Option *ninja =
      command
          ->add_option("--ninja", request->ninja, "Only write a Ninja file with a job per source")
          ->type_name("FILE");
  command->add_flag("--interactive", request->interactive, "Steer one function by hand")
      ->excludes(project, ninja);
  command
      ->add_option("--directory", request->directory, "Run the command there, and keep no object")
      ->type_name("DIR");
  command
      ->add_option("--root", request->root,
                   "Name sources from here; the default is the plan's folder")
      ->type_name("DIR");
  command->add_option("--report", request->report, "Record progress for `superopt report`")
      ->type_name("DIR")
      ->envname("SUPEROPT_REPORT");
  command->add_option("--log", request->log, "Write each candidate as a line of JSON")
      ->type_name("FILE");
  command->footer("Example: superopt tune --goal size --plan f.plan -- gcc -Oz -c f.c -o f.o");
  command->callback([request, shared] {
    request->passed_on = {std::filesystem::read_symlink("/proc/self/exe"), "tune", "--jobs=1"};
    for (const CLI::Option *option : shared)
      if (option->count() != 0)
        request->passed_on.push_back(option->get_name() + "=" + option->as<std::string>());
    run_tune(*request);
  });
}

} // namespace superopt::cli
