// Numbers packed into a string, for cache keys and entries.
#pragma once

#include <string>
#include <string_view>

namespace superopt {

/// Seven bits to a byte, low bits first.
inline void append_number(std::string &bytes, unsigned __int128 number) {
  for (; number >= 0x80; number >>= 7)
    bytes.push_back(char(number | 0x80));
  bytes.push_back(char(number));
}

/// Takes one number off the front of `bytes`. Past the end, every number is zero.
inline unsigned __int128 take_number(std::string_view &bytes) {
  unsigned __int128 number = 0;
  for (unsigned shift = 0; !bytes.empty() && shift < 128; shift += 7) {
    const auto byte = static_cast<unsigned char>(bytes.front());
    bytes.remove_prefix(1);
    number |= static_cast<unsigned __int128>(byte & 0x7f) << shift;
    if (byte < 0x80)
      break;
  }
  return number;
}

} // namespace superopt
