#include "tune/measures.h"

#include <algorithm>
#include <charconv>

#include <fmt/format.h>

namespace superopt::tune {

std::optional<Goal> Goal::parse(std::string_view text) {
  if (text == "size" || text == "speed" || text == "mix")
    return Goal{text == "size" ? 0 : text == "mix" ? 50 : 100};
  if (!text.starts_with("mix="))
    return std::nullopt;
  unsigned percent = 0;
  const auto [end, error] = std::from_chars(text.begin() + 4, text.end(), percent);
  if (error != std::errc() || end != text.end() || percent > 100)
    return std::nullopt;
  return Goal{int(percent)};
}

std::string Goal::text() const {
  return speed_percent == 0     ? "size"
         : speed_percent == 100 ? "speed"
                                : fmt::format("mix={}", speed_percent);
}

double Goal::cost(const Measures &code, const Measures &whole) const {
  // Unwind tables take room in the file, but are read only when something throws.
  const auto size = [](const Measures &of) {
    return double(of.bytes) + double(of.unwind_bytes) / 4;
  };
  // Even for speed, code does not grow for nothing.
  const double speed_weight = std::min(speed_percent / 100.0, 0.99);
  return (1 - speed_weight) * size(code) / std::max(size(whole), 1.0) +
         speed_weight * (code.executed + code.doubt) / std::max(whole.executed, 1.0);
}

} // namespace superopt::tune
