// What is measured of compiled code, and how a goal weighs it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace superopt::tune {

struct BlockCount {
  int number = 0;
  std::int64_t instructions = 0;
  double runs = 0;
};

struct Measures {
  std::int64_t bytes = 0;        ///< Assembled code and read-only data.
  std::int64_t unwind_bytes = 0; ///< Tables for unwinding, which `bytes` leaves out.
  std::int64_t instructions = 0;
  double executed = 0; ///< Over the profile's run, or else GCC's estimate for one call.
  /// How far `executed` may be off, as blocks' counts disagree with those of their edges.
  double doubt = 0;
  std::vector<BlockCount> blocks; ///< Only on request, as is the assembly.
  std::string assembly;
};

struct Goal {
  int speed_percent = 0;

  /// From "size", "speed", "mix" or "mix=PERCENT", which gives the weight of speed.
  static std::optional<Goal> parse(std::string_view text);
  static constexpr const char *choices = "size, speed, mix, or mix=N for N percent of speed";
  [[nodiscard]] std::string text() const;

  /// Lower is better. Size and speed each count as a share of `whole`.
  [[nodiscard]] double cost(const Measures &code, const Measures &whole) const;
  bool operator==(const Goal &) const = default;
};

} // namespace superopt::tune
