// Guesses properties of a loop's state that might last once they hold.
#pragma once

#include "plugin/passes/split/plan.h"

namespace superopt::split {

/// Tests on state in registers or in memory, weaker ones first. A counted loop's tests on its
/// index are left to the ranges.
std::vector<Test> guess_tests(const Subject &subject);

/// Tests on invariants under which `guess` might last where it otherwise does not.
std::vector<Test> guess_provisos(const Subject &subject, const Test &guess);

/// Sets of state whose updates depend on themselves and on invariants alone. These are no guess:
/// if such a set comes through one iteration unchanged, it comes through all.
std::vector<std::vector<gphi *>> find_self_contained(const Subject &subject);

} // namespace superopt::split
