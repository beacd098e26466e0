// Finds the flags that can turn a loop's test off, as `is_public` does in
// `if (is_public && !started) continue;`. A flag is whatever the loop does not change.
// For a test of data, so is a test of the index, as in `if (i == n - 1 && !found)`.
#pragma once

#include "plugin/passes/split/test.h"

namespace superopt::split {

class Gates {
public:
  explicit Gates(const LoopBody &body);

  /// Tests of flags, outermost first, under which no flag keeps the loop from acting on what
  /// `statement` tests. Nothing if they cannot be listed.
  [[nodiscard]] std::optional<Tests> before(gimple *statement) const;

  /// The test under which `name` counts in `junction`, if GCC has joined it to a flag there.
  [[nodiscard]] std::optional<Test> beside(tree name, gimple *junction) const;

  /// Whether `flag` holds only at single values of the index, and so cannot last.
  [[nodiscard]] bool is_momentary(const Test &flag) const;

private:
  /// The most changeable thing that a value is computed from.
  enum class Source : std::uint8_t { flag, index, data };

  [[nodiscard]] Source source_of(std::vector<tree> operands) const;
  bool add_for_block(basic_block target, Source source, Tests &flags) const;
  bool add_for_users(gimple *statement, Tests &flags, unsigned depth) const;

  const LoopBody &body_;
  /// The branches that follow no data.
  std::unordered_map<gimple *, Source> branches_;
};

} // namespace superopt::split
