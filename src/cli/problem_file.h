// What `prove` and `synth` share: a problem read from a file, and the effort to spend on it.
#pragma once

#include "cli/commands.h"
#include "ir/text.h"
#include "support/effort.h"

namespace superopt::cli {

struct ProblemRequest {
  std::string file;
  std::string effort_name = "max";

  void add_options(CLI::App &command);
  [[nodiscard]] Effort effort() const;
  /// In a file with no `available` line, all that the source is computed from is available.
  [[nodiscard]] ir::ParsedProblem read() const;
};

} // namespace superopt::cli
