// Finds the flags that can turn a loop's test off, as `is_public` does in
// `if (is_public && !started) continue;`. A flag is whatever the loop does not change.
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

private:
  [[nodiscard]] bool is_flag(tree operand) const;
  bool add_for_block(basic_block target, Tests &flags) const;
  bool add_for_users(gimple *statement, Tests &flags, unsigned depth) const;

  const LoopBody &body_;
  /// The branches that follow flags alone.
  std::unordered_set<gimple *> branches_;
};

} // namespace superopt::split
