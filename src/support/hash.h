#pragma once

#include <cstdint>
#include <string_view>

namespace superopt {

/// A hash that is the same on every host and in every run.
std::uint64_t hash_bytes(std::string_view bytes, std::uint64_t seed = 0);

} // namespace superopt
