#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace superopt {

/// How much work searches and proofs may take. Work is counted in steps, never in seconds.
enum class Effort : std::uint8_t { low, normal, max };

inline constexpr std::array<std::string_view, 3> effort_names = {"low", "default", "max"};

} // namespace superopt
