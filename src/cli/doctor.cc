// superopt doctor: tries each part of the set-up with a real compile, and says how to mend it.
#include <random>
#include <sstream>

#include <fmt/format.h>

#include "cli/commands.h"
#include "process/process.h"
#include "report/view/build.h"
#include "support/files.h"
#include "support/temporary_folder.h"

namespace superopt::cli {
namespace {

/// What is wrong, and what to do about it.
struct Ailment {
  std::string symptom;
  std::string cure;
};

using process::shell_word;

class Doctor {
public:
  explicit Doctor(std::string compiler) : compiler_(std::move(compiler)) {}

  std::string check_compiler() {
    const std::string version =
        run("--version", "Install the GCC that superopt was built for, or name a wrapper with "
                         "--compiler. To build for another GCC, use -DSUPEROPT_GCC=/path/to/gcc.");
    return fmt::format("{}: {}", compiler_, version.substr(0, version.find('\n')));
  }

  std::string check_plugin() {
    compile("int nothing;", "SUPEROPT_CACHE=off",
            "Rebuild superopt for this compiler and install it again.");
    return "it loads and writes a report";
  }

  std::string check_solver() {
    const std::string cure = "Check that the CVC5 library is the one that superopt was built with.";
    report::Build build = compile(provable(0), "SUPEROPT_CACHE=off", cure);
    if (build.results.empty() || build.counters["solver_queries"] == 0)
      throw Ailment{"a known rewrite was not proved\n" + notes_of(build), cure};
    return "it proved " + build.results.front().finding.message;
  }

  std::string check_cache() {
    const std::string cure =
        "Set SUPEROPT_CACHE to a folder that you can write, to a Redis server that is up (with its "
        "password in SUPEROPT_REDIS_PASSWORD), or to off.";
    // A problem that no local cache has seen, so that a server behind it is asked too.
    const std::string source = provable(std::random_device()() >> 3);
    report::Build build;
    for (int round = 0; round < 2; ++round) {
      build = compile(source, "", cure);
      if (!build.notes.empty())
        throw Ailment{notes_of(build), cure};
    }
    const char *choice = std::getenv("SUPEROPT_CACHE");
    if (choice && choice == std::string_view("off"))
      return "SUPEROPT_CACHE turns it off";
    if (build.counters["solver_queries"] != 0)
      throw Ailment{"a second compile found nothing of the first", cure};
    return "a second compile reused the first one's proof";
  }

private:
  /// A function that returns zero, which GCC does not see. Each `salt` makes another problem.
  static std::string provable(unsigned salt) {
    return fmt::format("unsigned f(unsigned x) {{ return ((x | 1) * (x | 1) + {}u) & 6; }}",
                       salt * 8);
  }

  static std::string notes_of(const report::Build &build) {
    std::string text;
    for (const auto &[note, times] : build.notes)
      text += note + '\n';
    return text;
  }

  /// Runs the compiler, and returns all that it prints.
  std::string run(const std::string &arguments, const std::string &cure,
                  const std::string &environment = "") {
    const int status = std::system(fmt::format("{} {} {} >{} 2>&1", environment,
                                               shell_word(compiler_), arguments, path("output"))
                                       .c_str());
    std::string output = read_file(folder_.path() / "output");
    if (status != 0)
      throw Ailment{output, cure};
    return output;
  }

  report::Build compile(const std::string &source, const std::string &environment,
                        const std::string &cure) {
    write_file(folder_.path() / "test.c", source + '\n');
    std::filesystem::remove_all(folder_.path() / "report");
    run(fmt::format("-O2 -c {} -o {}", path("test.c"), path("test.o")), cure,
        fmt::format("CCACHE_DISABLE=1 SUPEROPT_REPORT={} {}", path("report"), environment));
    if (!std::filesystem::exists(folder_.path() / "report"))
      throw Ailment{compiler_ + " does not load the plugin",
                    "Name one of the wrappers, such as superopt-gcc, with --compiler."};
    return report::read_build(folder_.path() / "report");
  }

  [[nodiscard]] std::string path(const char *name) const {
    return shell_word((folder_.path() / name).string());
  }

  std::string compiler_;
  TemporaryFolder folder_;
};

void run_doctor(const std::string &compiler) {
  const std::filesystem::path self = std::filesystem::read_symlink("/proc/self/exe");
  Doctor doctor(compiler.empty() ? (self.parent_path() / "superopt-gcc").string() : compiler);
  constexpr std::pair<const char *, std::string (Doctor::*)()> checks[] = {
      {"compiler", &Doctor::check_compiler},
      {"plugin", &Doctor::check_plugin},
      {"solver", &Doctor::check_solver},
      {"cache", &Doctor::check_cache}};
  for (const auto &[part, check] : checks) {
    try {
      fmt::print("ok      {:<9} {}\n", part, (doctor.*check)());
    } catch (const Ailment &ailment) {
      fmt::print("FAILED  {}\n", part);
      std::istringstream symptom(ailment.symptom);
      for (std::string line; std::getline(symptom, line);)
        fmt::print("        {}\n", line);
      fmt::print("To fix it: {}\n", ailment.cure);
      // Each check rests on those before it.
      throw CLI::RuntimeError(1);
    }
  }
}

} // namespace

void add_doctor(CLI::App &app) {
  const auto compiler = std::make_shared<std::string>();
  CLI::App *command = app.add_subcommand(
      "doctor", "Check the compiler, plugin, solver and cache with a real compile");
  command
      ->add_option("--compiler", *compiler,
                   "The wrapper to check; the default is the superopt-gcc beside this program")
      ->type_name("PROGRAM");
  command->callback([compiler] { run_doctor(*compiler); });
}

} // namespace superopt::cli
