// The comparisons that steer a loop.
#pragma once

#include "plugin/gcc/loop_body.h"

namespace superopt::split {

/// `left code right`, or its negation.
struct Test {
  tree_code code;
  tree left;
  tree right;
  bool holds = true;

  /// The same comparison, with the given result.
  [[nodiscard]] Test giving(bool result) const { return {code, left, right, result}; }
  /// For integers and pointers: the comparison that is true where this test is.
  [[nodiscard]] tree_code true_code() const {
    return holds ? code : invert_tree_comparison(code, false);
  }
  [[nodiscard]] bool is_equality() const { return code == EQ_EXPR || code == NE_EXPR; }
};

using Tests = std::vector<Test>;

/// The test of a branch or a comparison, or the one under which a select, a minimum or a maximum
/// gives its first choice.
std::optional<Test> test_of(gimple *statement);

/// The operand that a select, a minimum or a maximum gives when its test has `result`, or the
/// value of a comparison.
tree choice_of(gassign *assignment, bool result);

/// The result of `asked`'s comparison, if `known` is the same comparison in some form.
std::optional<bool> implied_by(const Test &known, const Test &asked);

bool all_hold(const Tests &asked, const Tests &known);

/// Adds those of `more` that are not known yet, unless one of them is known to fail.
bool add_if_consistent(const Tests &more, Tests &known);

/// In the source's names, as far as they survive.
std::string describe(const Test &test);

} // namespace superopt::split
