// What is known of a loop, and the versions that it is to get.
#pragma once

#include "plugin/gcc/overlap.h"
#include "plugin/passes/split/evolution.h"
#include "plugin/passes/split/secrets.h"

namespace superopt::split {

/// A comparison of integers that move evenly, turned so that the left one gains on the right.
struct Chase {
  tree_code code;
  Mover left;
  Mover right;
};

/// The exit at the bottom of a loop whose iterations can be counted ahead.
struct Counter {
  gcond *branch;
  Chase goes_on; ///< One of <, <= and !=.
};

/// The statements that a loop still needs.
struct Remains {
  std::unordered_set<gimple *> needed;
  std::unordered_set<gimple *> hoistable; ///< Those that give the same value in each iteration.
  bool is_idle = false;                   ///< Whether the loop does nothing but count.
  bool may_vectorize = false;             ///< A forecast.
};

/// The loop as it stands.
struct Subject {
  explicit Subject(LoopBody loop_body);
  Subject(const Subject &) = delete;
  Subject &operator=(const Subject &) = delete;

  [[nodiscard]] SharedOutcome outcome_of(const Premises &premises) const {
    return std::make_shared<Outcome>(body, counter ? counter->branch : nullptr, premises);
  }

  LoopBody body;
  Secrets secrets;
  std::optional<Counter> counter;
  SharedOutcome plain; ///< With nothing assumed.
  Remains remains;
};

/// A test at the door of a version.
struct Guard {
  Test test;
  SharedOutcome given; ///< What the earlier guards allow its evaluation to rely on.
  /// For a test on the index: how its sides move.
  std::optional<Chase> chase;
  Motion motion;
  bool recurs = false; ///< Whether it changes again and again, as that of a ring index does.
};

/// A store that must be shown at run time to miss a load that has left the loop.
struct Overlap {
  Bytes cell;
  Bytes store;
  Motion motion;
};

enum class Span : std::uint8_t {
  to_the_end, ///< The guards are proved to last.
  one_block,  ///< They last, but a simpler version may come to apply.
  one_range,  ///< They are tests on the index, and the version ends before one changes.
};

/// A copy of the loop, simplified under its guards.
struct Version {
  std::vector<Guard> guards;
  /// State that depends on itself alone, and must have come through the last iteration unchanged.
  std::vector<gphi *> repeating;
  Span span = Span::to_the_end;
  SharedOutcome outcome;
  std::vector<gimple *> held; ///< Loads that move out of the loop.
  std::vector<Overlap> overlaps;
  Remains remains;
  /// The time of an iteration that meets the guards, in the loop and in this version.
  std::int64_t time_before = 0;
  std::int64_t time_after = 0;
  bool needs_solver = false;

  [[nodiscard]] std::vector<Test> tests() const;
  /// Lower is better. To lose a phi saves no time, but may let another property do so.
  [[nodiscard]] auto rank() const { return std::pair(time_after, remains.needed.size()); }
  [[nodiscard]] bool saves_something(const Subject &subject) const {
    return rank() < std::pair(time_before, subject.remains.needed.size());
  }
  [[nodiscard]] Evolution evolution() const {
    return Evolution(*outcome, held, span == Span::one_range);
  }
};

/// How many iterations the original loop runs between looks at the guards. Blocks grow, so that a
/// loop that never settles looks only a logarithmic number of times.
struct Blocks {
  unsigned first = 1;
  unsigned least_later = 2;
  unsigned growth_shift = 0; ///< Each is longer than the last by its length, shifted right.
};

struct Plan {
  std::vector<Version> versions; ///< The first whose guards hold is the one that runs.
  std::optional<Blocks> blocks;  ///< Without these, the guards are tested in each iteration.
  SharedOutcome otherwise;       ///< What the original may then assume, or null.
  std::string refusal;           ///< Why there are no versions, if a candidate was seen.
};

/// `left code right` as a chase. Where neither side moves, it is left as it is.
Chase chase_of(tree_code code, Mover left, Mover right);

} // namespace superopt::split
