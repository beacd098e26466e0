// The superopt tool.
#include <iostream>

#include "cli/commands.h"

namespace superopt::cli {
namespace {

int run(int argc, char **argv) {
  CLI::App app("Inspect and support builds that use the superopt GCC plugin.", "superopt");
  app.set_version_flag("--version", "superopt " SUPEROPT_VERSION);
  app.require_subcommand(1);
  add_doctor(app);
  add_prove(app);
  add_synth(app);
  add_tune(app);
  add_report(app);
  add_cache(app);
  add_manual(app);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError &stop) {
    return app.exit(stop);
  }
  return 0;
}

} // namespace
} // namespace superopt::cli

int main(int argc, char **argv) {
  try {
    return superopt::cli::run(argc, argv);
  } catch (const std::exception &failure) {
    std::cerr << "superopt: error: " << failure.what() << '\n';
    return 1;
  }
}
