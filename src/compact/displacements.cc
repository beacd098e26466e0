#include "compact/displacements.h"

namespace superopt::compact {
namespace {

constexpr int short_bytes = 1;
constexpr int long_bytes = 4;

/// Tries each origin that leaves some offset just within reach. These lie inside the object.
/// `saving` gets the origin, and how many long and short offsets are within its reach.
template <class Saving> Origin best_origin(const Offsets &offsets, const Saving &saving) {
  Origin best;
  for (auto last = offsets.upper_bound(INT8_MAX); last != offsets.end(); ++last) {
    const std::int64_t origin = last->first - INT8_MAX;
    int shortened = 0;
    int kept_short = 0;
    for (auto at = offsets.lower_bound(origin + INT8_MIN); at != std::next(last); ++at)
      (displacement_bytes(at->first) == long_bytes ? shortened : kept_short) += at->second;
    if (const int saved = saving(origin, shortened, kept_short); saved > best.bytes_saved)
      best = {origin, saved};
  }
  return best;
}

} // namespace

int displacement_bytes(std::int64_t offset) {
  return offset == 0 ? 0 : INT8_MIN <= offset && offset <= INT8_MAX ? short_bytes : long_bytes;
}

Origin best_sole_origin(const Offsets &offsets, int adjustments) {
  int were_short = 0;
  for (const auto &[offset, count] : offsets)
    were_short += displacement_bytes(offset) < long_bytes ? count : 0;
  const int had_none = offsets.contains(0) ? offsets.at(0) : 0;
  return best_origin(offsets, [&](std::int64_t origin, int shortened, int kept_short) {
    return (shortened - (were_short - kept_short)) * (long_bytes - short_bytes) -
           had_none * short_bytes - adjustments * displacement_bytes(origin);
  });
}

Origin best_second_origin(const Offsets &offsets) {
  return best_origin(offsets, [](std::int64_t origin, int shortened, int /*kept_short*/) {
    return shortened * (long_bytes - short_bytes) - displacement_bytes(origin);
  });
}

} // namespace superopt::compact
