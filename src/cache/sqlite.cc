#include "cache/sqlite.h"

#include <sqlite3.h>

namespace superopt::cache::sqlite {

Error::Error(sqlite3 *connection) : std::runtime_error(sqlite3_errmsg(connection)) {
  const int code = sqlite3_errcode(connection);
  damaged = code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR;
}

Statement::Statement(sqlite3 *connection, const char *sql) : handle_(nullptr, sqlite3_finalize) {
  sqlite3_stmt *prepared = nullptr;
  if (sqlite3_prepare_v2(connection, sql, -1, &prepared, nullptr) != SQLITE_OK)
    throw Error(connection);
  handle_.reset(prepared);
}

void Statement::finish() { sqlite3_reset(handle_.get()); }

std::int64_t Statement::number(int column) const {
  return sqlite3_column_int64(handle_.get(), column);
}

std::string_view Statement::bytes(int column) const {
  const auto *start = static_cast<const char *>(sqlite3_column_blob(handle_.get(), column));
  return {start, std::size_t(sqlite3_column_bytes(handle_.get(), column))};
}

void Statement::bind(int index, std::int64_t number) {
  sqlite3_bind_int64(handle_.get(), index, number);
}

void Statement::bind(int index, std::string_view bytes) {
  sqlite3_bind_blob64(handle_.get(), index, bytes.data(), bytes.size(), SQLITE_STATIC);
}

bool Statement::step() {
  const int status = sqlite3_step(handle_.get());
  if (status != SQLITE_ROW && status != SQLITE_DONE)
    throw Error(sqlite3_db_handle(handle_.get()));
  return status == SQLITE_ROW;
}

Database::Database(const std::filesystem::path &file, int busy_milliseconds)
    : handle_(nullptr, sqlite3_close_v2) {
  // An absolute path is never read as a URI.
  sqlite3 *opened = nullptr;
  const int status =
      sqlite3_open_v2(std::filesystem::absolute(file).c_str(), &opened,
                      SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX, nullptr);
  handle_.reset(opened);
  if (status != SQLITE_OK)
    throw Error(opened);
  sqlite3_busy_timeout(opened, busy_milliseconds);
}

void Database::execute(const char *sql) {
  if (sqlite3_exec(handle_.get(), sql, nullptr, nullptr, nullptr) != SQLITE_OK)
    throw Error(handle_.get());
}

std::int64_t Database::number(const char *sql) {
  Statement query = prepare(sql);
  return query.run() ? query.number(0) : 0;
}

} // namespace superopt::cache::sqlite
