// Forecasts what a version will cost once GCC has cleaned it up. Nothing here bears on correctness.
#pragma once

#include "plugin/passes/split/plan.h"

namespace superopt::split {

/// Loops with more blocks than this are not looked at.
inline constexpr std::size_t most_blocks = 128;

Remains remains_of(const Subject &subject, const Version &version);

/// Fills in the version's remains and times.
void assess(const Subject &subject, Version &version);

/// Whether an assessed version is enough faster than the loop to be worth its size.
bool pays(const Subject &subject, const Version &version);

} // namespace superopt::split
