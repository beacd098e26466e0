// The subcommands of the superopt tool. Each lives in the file of its name, and adds itself with
// a callback. To fail, it throws any std::exception, whose text main prints, or
// CLI::RuntimeError(status) when it has said all there is to say.
#pragma once

#include <CLI/CLI.hpp>

namespace superopt::cli {

void add_cache(CLI::App &app);
void add_doctor(CLI::App &app);
void add_manual(CLI::App &app);
void add_prove(CLI::App &app);
void add_report(CLI::App &app);
void add_synth(CLI::App &app);
void add_tune(CLI::App &app);

} // namespace superopt::cli
