#include "cache/redis_address.h"

#include <array>
#include <charconv>
#include <stdexcept>

#include <regex.h>

namespace superopt::cache {
namespace {

constexpr int highest_port = 65535;

[[noreturn]] void reject(const std::string &cause) {
  throw std::invalid_argument("invalid URL for the cache: " + cause);
}

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    auto byte = static_cast<unsigned char>(text[i]);
    if (byte == '%') {
      const std::string_view digits = text.substr(i + 1, 2);
      if (std::from_chars(digits.begin(), digits.end(), byte, 16).ptr - digits.begin() != 2)
        reject("a '%' must be followed by two hexadecimal digits");
      i += 2;
    }
    decoded.push_back(char(byte));
  }
  return decoded;
}

} // namespace

bool is_url(std::string_view choice) {
  // Also "redis:/host", which as a folder would put a password into a path and into notes.
  return choice.find("://") != std::string_view::npos || choice.starts_with("redis:");
}

RedisAddress parse_redis_url(const std::string &url) {
  enum Group : std::uint8_t { user = 2, password = 4, name = 6, ipv6 = 7, port = 9, database = 11 };
  // Not std::regex, which is slow to build and large, and this code loads with every compile.
  regex_t form;
  regcomp(&form,
          R"(^redis://(([^:@/]*)(:(.*))?@)?(([-_.[:alnum:]]+)|\[([:.[:xdigit:]]+)\]))"
          R"((:([0-9]{1,5}))?(/([0-9]{1,5})?)?$)",
          REG_EXTENDED);
  std::array<regmatch_t, database + 1> groups{};
  const bool matches = regexec(&form, url.c_str(), groups.size(), groups.data(), 0) == 0;
  regfree(&form);
  if (!matches)
    reject("expected redis://[USER@]HOST[:PORT][/DATABASE]");

  const auto has = [&](Group group) { return groups[group].rm_so >= 0; };
  const auto text = [&](Group group) {
    const auto [start, end] = groups[group];
    return has(group) ? url.substr(start, end - start) : "";
  };
  RedisAddress address{.host = text(name) + text(ipv6), .user = percent_decoded(text(user))};
  if (has(password))
    address.password = percent_decoded(text(password));
  if (has(port))
    address.port = std::stoi(text(port));
  if (address.port < 1 || address.port > highest_port)
    reject("the port must be from 1 to 65535");
  if (has(database))
    address.database = std::stoi(text(database));
  return address;
}

} // namespace superopt::cache
