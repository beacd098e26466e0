// The compile of one file, as the user's build would run it.
#pragma once

#include "process/process.h"

namespace superopt::tune {

class Job {
public:
  /// Throws std::runtime_error unless the command compiles one file to machine code.
  Job(std::vector<std::string> arguments, std::filesystem::path directory);

  [[nodiscard]] std::filesystem::path source() const { return directory_ / source_; }
  [[nodiscard]] const std::filesystem::path &directory() const { return directory_; }
  /// As the user gave them.
  [[nodiscard]] const std::vector<std::string> &arguments() const { return given_; }

  /// The user's command with the plugin and a plan.
  [[nodiscard]] process::Command with_plan(const std::filesystem::path &plan) const;
  /// The same, but it writes only `object`, and leaves out what cannot change the code.
  [[nodiscard]] process::Command for_measuring(const std::filesystem::path &plan,
                                               const std::filesystem::path &object) const;

private:
  [[nodiscard]] process::Command add_plugin(std::vector<std::string> arguments,
                                            const std::filesystem::path &plan) const;

  std::vector<std::string> given_;
  std::filesystem::path directory_;
  std::filesystem::path source_;
  std::filesystem::path output_;
  mutable std::string plugin_;
};

/// The jobs of a compile_commands.json, one for each source. `passed_over` gets a line for each
/// entry that cannot be tuned.
std::vector<Job> read_project(const std::filesystem::path &file,
                              std::vector<std::string> &passed_over);

/// A Ninja file that runs `tune_command` on each job, and joins their plans into `plan`.
std::string ninja_file(const std::vector<Job> &jobs, const std::vector<std::string> &tune_command,
                       const std::filesystem::path &plan);

} // namespace superopt::tune
