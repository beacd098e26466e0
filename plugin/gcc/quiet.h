// Keeps GCC from warning about code that the source does not have.
#pragma once

#include "plugin/gcc/flow.h"

namespace superopt {

void register_quiet();

/// Turns off late warnings for a statement, and for its references, which -Warray-bounds asks.
void silence(gimple *statement);

/// Keeps GCC from warning of variables that may be unset where the loop reads them, or on a way
/// round it. The tests before another version of the loop hide from GCC that they are set in time.
void silence_unset_variables(class loop *loop, const Flow &flow);

/// Keeps later passes from warning about the loop. A version has paths that the source does not,
/// and GCC may not see that they cannot run.
void silence_warnings(class loop *loop, const Flow &flow);

/// Does the same for the loads and stores that the vectorizer will write in the current function,
/// which inherit nothing from those that they replace. silence() and silence_warnings() imply it.
void silence_vectors();

/// As -w, for as long as any of them lives. They may end in any order.
class WarningsInhibited {
public:
  WarningsInhibited() {
    if (living_++ == 0)
      before_ = std::exchange(warnings_inhibited(), true);
  }
  ~WarningsInhibited() {
    if (--living_ == 0)
      warnings_inhibited() = before_;
  }
  WarningsInhibited(const WarningsInhibited &) = delete;
  WarningsInhibited &operator=(const WarningsInhibited &) = delete;

private:
  static inline unsigned living_ = 0;
  static inline bool before_ = false;
};

} // namespace superopt
