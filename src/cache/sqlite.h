// The part of SQLite's interface that the cache uses, with errors as exceptions.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <stdexcept>
#include <string_view>

struct sqlite3;
struct sqlite3_stmt;

namespace superopt::cache::sqlite {

struct Error : std::runtime_error {
  explicit Error(sqlite3 *connection);
  /// Whether the file is not a sound database with the expected table.
  bool damaged;
};

class Statement {
public:
  Statement(sqlite3 *connection, const char *sql);

  /// Runs the statement with these parameters, up to its first row. Returns whether there is one.
  /// While a row is current the database is locked: call finish() soon.
  template <class... Parameters> bool run(const Parameters &...parameters) {
    finish();
    [[maybe_unused]] int index = 0;
    (bind(++index, parameters), ...);
    return step();
  }
  void finish();
  [[nodiscard]] std::int64_t number(int column) const;
  [[nodiscard]] std::string_view bytes(int column) const;

private:
  void bind(int index, std::int64_t number);
  void bind(int index, std::string_view bytes);
  bool step();

  std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt *)> handle_;
};

class Database {
public:
  Database(const std::filesystem::path &file, int busy_milliseconds);

  void execute(const char *sql);
  Statement prepare(const char *sql) { return {handle_.get(), sql}; }
  /// The one number that a query gives.
  std::int64_t number(const char *sql);

private:
  std::unique_ptr<sqlite3, int (*)(sqlite3 *)> handle_;
};

} // namespace superopt::cache::sqlite
