// The few constants that a global variable or a field is ever seen to be given.
//
// These are guesses. Another file, a pointer, assembly or a debugger may store anything, and a read
// may come before the store. So code may rely on one only behind a test.
#pragma once

#include "plugin/gcc/gcc.h"

namespace superopt::ipa {

/// Looks at every store in the unit, and replaces earlier guesses. What it finds is kept with the
/// declarations, and so reaches every part of a link.
void note_likely_values();

struct Likely {
  std::vector<tree> values; ///< Empty if there is no guess.
  /// Whether the unit has no other visible way to store there.
  bool is_private = false;

  /// Of the value at `index`, once those before it are ruled out.
  [[nodiscard]] profile_probability odds(std::size_t index) const {
    const profile_probability of_any =
        is_private ? profile_probability::very_likely() : profile_probability::likely();
    return of_any.apply_scale(1, std::int64_t(values.size() - index));
  }
};

/// The guess for what `statement` loads.
Likely likely_values(gimple *statement);
inline bool has_likely_value(gimple *statement) { return !likely_values(statement).values.empty(); }

} // namespace superopt::ipa
