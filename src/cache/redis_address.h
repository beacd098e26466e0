#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace superopt::cache {

/// redis://[[USER][:PASSWORD]@]HOST[:PORT][/DATABASE]
struct RedisAddress {
  std::string host;
  int port = 6379;
  int database = 0;
  std::string user;
  std::optional<std::string> password;
  bool operator==(const RedisAddress &) const = default;
};

/// Whether a `cache=` value names a server, of any kind, and not a folder.
bool is_url(std::string_view choice);

/// Throws std::invalid_argument, whose text never repeats the URL, since that may hold a password.
RedisAddress parse_redis_url(const std::string &url);

} // namespace superopt::cache
