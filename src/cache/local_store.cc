#include "cache/local_store.h"

#include <charconv>
#include <ctime>

#include <unistd.h>

#include "cache/redis_address.h"
#include "support/hash.h"
#include "support/signal_ignored.h"

namespace superopt::cache {
namespace {

constexpr int busy_milliseconds = 2000;
/// Bounds both the memory held back and the time for which a writer locks others out.
constexpr std::size_t entries_per_write = 2000;
/// A hit renews its entry at most this often, so that a warm build hardly writes.
constexpr std::int64_t renewal_seconds = 86400;

std::int64_t hash_of(std::string_view key) { return std::int64_t(hash_bytes(key)); }

std::int64_t checksum_of(std::string_view key, std::string_view value) {
  return std::int64_t(hash_bytes(value, hash_bytes(key)));
}

sqlite::Database open_database(const std::filesystem::path &file) {
  const SignalIgnored guard(SIGXFSZ);
  std::filesystem::create_directories(file.parent_path());
  sqlite::Database database(file, busy_milliseconds);
  // Damage from a power cut is caught on reading, so nothing waits for the disk.
  database.execute("PRAGMA synchronous = OFF");
  if (database.number("SELECT count(*) FROM sqlite_schema") == 0)
    database.execute("PRAGMA auto_vacuum = FULL; BEGIN IMMEDIATE;"
                     "CREATE TABLE IF NOT EXISTS results (hash INTEGER PRIMARY KEY, key BLOB,"
                     "  value BLOB, checksum INTEGER, used INTEGER); COMMIT");
  return database;
}

std::uint64_t parse_size(std::string_view text) {
  std::uint32_t number = 0;
  const auto [rest, error] = std::from_chars(text.begin(), text.end(), number);
  const std::size_t unit =
      rest + 1 == text.end() ? std::string_view("KMG").find(*rest) : std::string_view::npos;
  if (error != std::errc() || unit == std::string_view::npos)
    throw std::invalid_argument("invalid value '" + std::string(text) +
                                "' for SUPEROPT_CACHE_SIZE; expected a number and K, M or G");
  return std::uint64_t(number) << (10 * (unit + 1));
}

std::string environment(const char *name) {
  const char *value = std::getenv(name);
  return value ? value : "";
}

} // namespace

std::optional<LocalSettings> local_settings(const std::string &choice) {
  if (choice == "off")
    return std::nullopt;
  LocalSettings settings{choice};
  if (const std::string size = environment("SUPEROPT_CACHE_SIZE"); !size.empty())
    settings.most_bytes = parse_size(size);
  if (!choice.empty() && !is_url(choice))
    return settings;
  if (const std::filesystem::path xdg = environment("XDG_CACHE_HOME"); xdg.is_absolute())
    settings.folder = xdg / "superopt";
  // Debian's builders set a HOME that does not exist, and it must stay so.
  else if (const std::string home = environment("HOME"); access(home.c_str(), X_OK) == 0)
    settings.folder = std::filesystem::path(home) / ".cache" / "superopt";
  else
    return std::nullopt;
  return settings;
}

struct LocalStore::Connection {
  explicit Connection(const std::filesystem::path &file) : database(open_database(file)) {}

  pid_t owner = getpid();
  sqlite::Database database;
  sqlite::Statement lookup =
      database.prepare("SELECT key, value, checksum, used FROM results WHERE hash = ?");
};

LocalStore::LocalStore(LocalSettings settings) : settings_(std::move(settings)) {}
LocalStore::~LocalStore() = default;

LocalStore::Connection &LocalStore::connection() {
  // SQLite forbids a forked child to use its parent's connection, or even to close it.
  if (connection_ && connection_->owner != getpid())
    (void)connection_.release(); // NOLINT(bugprone-unused-return-value)
  if (!connection_)
    connection_ = std::make_unique<Connection>(file());
  return *connection_;
}

/// Runs `action`. A damaged file is replaced, and any other failure turns the store off.
template <class Action> void LocalStore::attempt(const Action &action) {
  for (bool may_replace = true; failure_.empty(); may_replace = false) {
    try {
      action(connection());
      return;
    } catch (const std::exception &error) {
      connection_.reset();
      const auto *from_sqlite = dynamic_cast<const sqlite::Error *>(&error);
      std::error_code ignored;
      if (may_replace && from_sqlite && from_sqlite->damaged)
        std::filesystem::remove(file(), ignored);
      else
        failure_ = file().string() + ": " + error.what();
    }
  }
}

std::optional<std::string> LocalStore::get(const std::string &key) {
  std::optional<std::string> value;
  attempt([&](Connection &open) {
    sqlite::Statement &row = open.lookup;
    if (row.run(hash_of(key)) && row.bytes(0) == key &&
        row.number(2) == checksum_of(key, row.bytes(1))) {
      value = row.bytes(1);
      if (row.number(3) < std::time(nullptr) - renewal_seconds)
        aging_entries_.push_back(hash_of(key));
    }
    row.finish();
  });
  return value;
}

void LocalStore::put(const std::string &key, const std::string &value) {
  new_entries_.emplace_back(key, value);
  if (new_entries_.size() >= entries_per_write)
    flush();
}

void LocalStore::flush() {
  if (new_entries_.empty() && aging_entries_.empty())
    return;
  const SignalIgnored guard(SIGXFSZ);
  attempt([&](Connection &open) {
    const std::int64_t now = std::time(nullptr);
    // A deferred transaction that finds another writer fails instead of waiting.
    open.database.execute("BEGIN IMMEDIATE");
    sqlite::Statement insert = open.database.prepare("REPLACE INTO results VALUES (?,?,?,?,?)");
    for (const auto &[key, value] : new_entries_)
      insert.run(hash_of(key), key, value, checksum_of(key, value), now);
    sqlite::Statement renew = open.database.prepare("UPDATE results SET used = ? WHERE hash = ?");
    for (const std::int64_t hash : aging_entries_)
      renew.run(now, hash);
    evict(open.database);
    open.database.execute("COMMIT");
  });
  new_entries_.clear();
  aging_entries_.clear();
}

void LocalStore::evict(sqlite::Database &database) const {
  const auto bytes_in_use = [&] {
    return std::uint64_t(
        (database.number("PRAGMA page_count") - database.number("PRAGMA freelist_count")) *
        database.number("PRAGMA page_size"));
  };
  while (bytes_in_use() > settings_.most_bytes) {
    database.execute("DELETE FROM results WHERE hash IN (SELECT hash FROM results ORDER BY used"
                     "  LIMIT (SELECT count(*) / 4 + 1 FROM results))");
    if (database.number("SELECT changes()") == 0)
      break;
  }
}

LocalStore::Statistics LocalStore::statistics() {
  Statistics result;
  if (std::filesystem::exists(file()))
    attempt([&](Connection &open) {
      result = {open.database.number("SELECT count(*) FROM results"),
                std::filesystem::file_size(file())};
    });
  return result;
}

void LocalStore::clear() {
  if (std::filesystem::exists(file()))
    attempt([](Connection &open) { open.database.execute("DELETE FROM results"); });
}

} // namespace superopt::cache
