// The cache on this machine: one SQLite file, shared by all compilers that run at once.
//
// It uses a rollback journal, which unlike a write-ahead log works over NFS, and holds no lock
// between calls, so that a process may fork at any time.
#pragma once

#include <vector>

#include "cache/sqlite.h"
#include "cache/store.h"

namespace superopt::cache {

struct LocalSettings {
  std::filesystem::path folder;
  std::uint64_t most_bytes = std::uint64_t(256) << 20;
};

/// The settings for a `cache=` value (a folder, "off", or else the XDG default) and for
/// SUPEROPT_CACHE_SIZE. Nothing if the cache is off or there is no home folder. Throws
/// std::invalid_argument for a size that is not one.
std::optional<LocalSettings> local_settings(const std::string &choice);

class LocalStore : public Store {
public:
  struct Statistics {
    std::int64_t entries = 0;
    std::uint64_t bytes = 0;
  };

  /// The file is not touched until it is needed.
  explicit LocalStore(LocalSettings settings);
  ~LocalStore() override;

  std::optional<std::string> get(const std::string &key) override;
  void put(const std::string &key, const std::string &value) override;
  void flush() override;
  [[nodiscard]] std::string failure() const override { return failure_; }

  Statistics statistics();
  void clear();
  [[nodiscard]] std::filesystem::path file() const { return settings_.folder / "results.sqlite"; }

private:
  struct Connection;

  template <class Action> void attempt(const Action &action);
  Connection &connection();
  void evict(sqlite::Database &database) const;

  LocalSettings settings_;
  std::unique_ptr<Connection> connection_;
  std::vector<std::pair<std::string, std::string>> new_entries_;
  std::vector<std::int64_t> aging_entries_;
  std::string failure_;
};

} // namespace superopt::cache
