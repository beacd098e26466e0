// Constants show GCC faults on paths that never run, and it must not complain of them.
#pragma once

#include "plugin/gcc/gcc.h"

namespace superopt {

/// Whether a call of the function may lead to a check that fails the build once a value is known to
/// be constant, as _FORTIFY_SOURCE and BUILD_BUG_ON do.
bool leads_to_build_check(tree callee);

/// Asks that of many statements. Its answers last until the call graph changes.
class BuildChecks {
public:
  bool may_reject_constants(gimple *statement);

private:
  std::unordered_map<tree, bool> by_callee_;
};

} // namespace superopt
