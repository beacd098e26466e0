#include "tune/tool/job.h"

#include <regex>
#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "support/files.h"
#include "support/hash.h"

namespace superopt::tune {
namespace {

namespace fs = std::filesystem;

/// Options whose value is the next word.
bool takes_value(const std::string &option) {
  static const std::set<std::string> options = {
      "-o",  "-x",       "-I",          "-D",        "-U",       "-MF",           "-MT",
      "-MQ", "-include", "-imacros",    "-isystem",  "-iquote",  "-idirafter",    "-isysroot",
      "-J",  "--param",  "-Xassembler", "-dumpbase", "-dumpdir", "-Xpreprocessor"};
  return options.contains(option);
}

bool is_source(const fs::path &word) {
  static const std::regex extension(
      R"(\.(c|i|ii|cc|cp|cxx|cpp|c\+\+|f|for|ftn|fpp|f90|f95|f03|f08))", std::regex::icase);
  return std::regex_match(word.extension().string(), extension);
}

bool loads_plugin(const std::string &word) {
  static const std::regex loader(
      R"((.*[/-])?superopt-(gcc|g\+\+|gfortran)(-\d+)?|-fplugin=(.*/)?superopt(\.so)?|-specs=.*superopt\.specs)");
  return word.find("superopt") != std::string::npos && std::regex_match(word, loader);
}

/// Debug information, dependency files and dumps.
bool is_side_output(const std::string &word) {
  return word.starts_with("-g") || word.starts_with("-M") || word.starts_with("-fdump-") ||
         word.starts_with("-fopt-info") || word.starts_with("-save-temps") ||
         word.starts_with("-fplugin-arg-superopt-dump") ||
         word.starts_with("-fplugin-arg-superopt-report") || word == "-fcompare-debug";
}

/// The one beside this program, or else the one installed for that compiler.
fs::path find_plugin(const std::vector<std::string> &arguments, const fs::path &directory) {
  const fs::path here = fs::read_symlink("/proc/self/exe").parent_path();
  if (fs::exists(here / "superopt.so"))
    return here / "superopt.so";
  fs::path folder = here.parent_path() / "lib" / "superopt";
  for (const char *question : {"-dumpmachine", "-dumpfullversion"}) {
    process::Command command{arguments, directory};
    command.arguments.emplace_back(question);
    const std::string answer = process::run(command).output;
    folder /= answer.substr(0, answer.find('\n'));
  }
  if (!fs::exists(folder / "superopt.so"))
    throw std::runtime_error(fmt::format("the plugin is not installed for {}: there is no {}",
                                         arguments[0], (folder / "superopt.so").string()));
  return folder / "superopt.so";
}

std::string ninja_text(const std::string &text, const char *specials) {
  if (text.find('\n') != std::string::npos)
    throw std::runtime_error("Ninja cannot hold the line break in " + text);
  return std::regex_replace(text, std::regex(specials), "$$$&");
}

std::string ninja_path(const fs::path &path) { return ninja_text(path.string(), "[$ :]"); }

} // namespace

Job::Job(std::vector<std::string> arguments, fs::path directory)
    : given_(std::move(arguments)), directory_(std::move(directory)) {
  std::vector<std::string> sources;
  bool stops_before_link = false;
  bool defers_code = false;
  bool names_language = false;
  for (std::size_t i = 1; i < given_.size(); ++i) {
    const std::string &word = given_[i];
    stops_before_link = stops_before_link || word == "-c" || word == "-S";
    names_language = names_language || word.starts_with("-x");
    if (word == "-fno-lto" || word == "-flto" || word.starts_with("-flto="))
      defers_code = word != "-fno-lto";
    if (takes_value(word) && i + 1 < given_.size())
      output_ = word == "-o" ? fs::path(given_[i + 1]) : output_, ++i;
    else if (word.starts_with("-o"))
      output_ = word.substr(2);
    else if (!word.starts_with('-') && !word.starts_with('@') &&
             (names_language || is_source(word)))
      sources.push_back(word);
  }
  if (sources.size() != 1 || !stops_before_link)
    throw std::runtime_error("the command must compile one C, C++ or Fortran file, with -c or -S");
  if (defers_code)
    throw std::runtime_error("with -flto the code is made at the link, where no plan applies");
  source_ = sources[0];
  if (output_.empty())
    output_ = source_.filename();
}

process::Command Job::add_plugin(std::vector<std::string> arguments, const fs::path &plan) const {
  std::erase_if(arguments,
                [](const auto &word) { return word.starts_with("-fplugin-arg-superopt-plan="); });
  if (std::ranges::none_of(arguments, loads_plugin)) {
    if (plugin_.empty())
      plugin_ = "-fplugin=" + find_plugin(given_, directory_).string();
    // Its arguments must follow it.
    const auto is_argument = [](const auto &word) { return word.starts_with("-fplugin-arg-"); };
    arguments.insert(std::ranges::find_if(arguments, is_argument), plugin_);
  }
  arguments.push_back("-fplugin-arg-superopt-plan=" + plan.string());
  return {std::move(arguments), directory_, {{"CCACHE_DISABLE", "1"}}};
}

process::Command Job::with_plan(const fs::path &plan) const { return add_plugin(given_, plan); }

process::Command Job::for_measuring(const fs::path &plan, const fs::path &object) const {
  std::vector<std::string> arguments = {given_[0]};
  for (std::size_t i = 1; i < given_.size(); ++i) {
    const std::string &word = given_[i];
    const std::size_t words = takes_value(word) && i + 1 < given_.size() ? 2 : 1;
    if (!is_side_output(word) && !word.starts_with("-o") && word != "-S")
      arguments.insert(arguments.end(), &word, &word + words);
    i += words - 1;
  }
  // GCC finds the profile by the name of the output.
  if (std::ranges::count(arguments, "-dumpbase") == 0)
    arguments.insert(arguments.end(),
                     {"-dumpdir", (output_.parent_path() / "").string(), "-dumpbase",
                      output_.stem().string() + ".c", "-dumpbase-ext", ".c"});
  arguments.insert(arguments.end(), {"-c", "-o", object.string()});
  process::Command command = add_plugin(std::move(arguments), plan);
  command.environment["SUPEROPT_REPORT"] = "";
  return command;
}

std::vector<Job> read_project(const fs::path &file, std::vector<std::string> &passed_over) {
  std::vector<std::pair<std::vector<std::string>, fs::path>> commands;
  try {
    for (const nlohmann::json &entry : nlohmann::json::parse(read_file(file)))
      commands.emplace_back(entry.contains("arguments")
                                ? entry["arguments"].get<std::vector<std::string>>()
                                : process::split_words(entry.at("command").get<std::string>()),
                            fs::absolute(file).parent_path() /
                                entry.at("directory").get<std::string>());
  } catch (const nlohmann::json::exception &failure) {
    throw std::runtime_error(
        fmt::format("{}: {} (at entry {})", file.string(), failure.what(), commands.size() + 1));
  }
  std::vector<Job> jobs;
  std::set<fs::path> sources;
  for (std::size_t i = 0; i < commands.size(); ++i) {
    try {
      Job job(commands[i].first, commands[i].second);
      if (!sources.insert(job.source().lexically_normal()).second)
        throw std::runtime_error("an earlier entry compiles " + job.source().string());
      jobs.push_back(std::move(job));
    } catch (const std::runtime_error &reason) {
      passed_over.push_back(fmt::format("{}: entry {}: {}", file.string(), i + 1, reason.what()));
    }
  }
  return jobs;
}

std::string ninja_file(const std::vector<Job> &jobs, const std::vector<std::string> &tune_command,
                       const fs::path &plan) {
  const auto words = [](const std::vector<std::string> &list) {
    std::string line;
    for (const std::string &word : list)
      line += ' ' + process::shell_word(word);
    return ninja_text(line, "[$]");
  };
  // Ninja deletes the output of a job that it interrupts, so the plan is kept beside it.
  std::string text = fmt::format("rule tune\n"
                                 "  command ={} --plan $out.work $job && cp $out.work $out\n"
                                 "  description = tune $in\n"
                                 "rule join\n"
                                 "  command = cat $in > $out\n",
                                 words(tune_command));
  std::string parts;
  for (const Job &job : jobs) {
    const fs::path part =
        fmt::format("{}.parts/{}-{:08x}", plan.string(), job.source().filename().string(),
                    std::uint32_t(hash_bytes(job.source().string())));
    text +=
        fmt::format("build {}: tune {}\n  job ={}{}\n", ninja_path(part), ninja_path(job.source()),
                    words({"--root", plan.parent_path().string(), "--directory",
                           job.directory().string(), "--"}),
                    words(job.arguments()));
    parts += ' ' + ninja_path(part);
  }
  return text + fmt::format("build {}: join{}\n", ninja_path(plan), parts);
}

} // namespace superopt::tune
