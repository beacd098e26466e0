// superopt cache: the results kept on this machine.
#include <fmt/format.h>

#include "cache/local_store.h"
#include "cli/commands.h"

namespace superopt::cli {
namespace {

void run_cache(const std::string &choice, bool clears) {
  const std::optional<cache::LocalSettings> settings = cache::local_settings(choice);
  if (!settings) {
    fmt::print("There is no cache: it is off, or there is no home folder.\n");
    return;
  }
  cache::LocalStore store(*settings);
  const cache::LocalStore::Statistics before = store.statistics();
  if (clears)
    store.clear();
  if (!store.failure().empty())
    throw std::runtime_error(store.failure());
  if (clears)
    fmt::print("Removed {} entries from {}\n", before.entries, store.file().string());
  else
    fmt::print("file:    {}\nentries: {}\nsize:    {} KiB of at most {} KiB\n",
               store.file().string(), before.entries, before.bytes >> 10,
               settings->most_bytes >> 10);
}

} // namespace

void add_cache(CLI::App &app) {
  const auto folder = std::make_shared<std::string>();
  CLI::App *command = app.add_subcommand("cache", "Show or clear the results kept on this machine");
  command->require_subcommand(1)->fallthrough();
  command->add_option("--dir", *folder, "The cache's folder (also SUPEROPT_CACHE)")
      ->envname("SUPEROPT_CACHE")
      ->type_name("DIR");
  command->add_subcommand("stats", "Show its place, entries and size")->callback([folder] {
    run_cache(*folder, false);
  });
  command->add_subcommand("clear", "Remove every entry")->callback([folder] {
    run_cache(*folder, true);
  });
}

} // namespace superopt::cli
