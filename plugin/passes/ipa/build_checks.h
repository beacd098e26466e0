// Constants show GCC faults on paths that never run, and it must not complain of them.
#pragma once

#include "plugin/gcc/gcc.h"

namespace superopt::ipa {

/// Its answers last until the call graph changes.
class BuildChecks {
public:
  /// Whether the statement is a call that may lead to a check that fails the build once a value is
  /// known to be constant, as _FORTIFY_SOURCE and BUILD_BUG_ON do.
  bool may_reject_constants(gimple *statement);

private:
  std::unordered_map<tree, bool> by_callee_;
};

} // namespace superopt::ipa
