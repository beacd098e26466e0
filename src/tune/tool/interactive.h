// Lets a person steer one function's passes, with measurements at hand.
#pragma once

#include <iosfwd>

#include "tune/tool/tuner.h"

namespace superopt::tune {

/// Works on `settings.functions[0]`, or on the unit's only function. Reads commands until "quit"
/// or the end of `input`.
void tune_interactively(const Job &job, const TuneSettings &settings, PlanFile &plan,
                        std::istream &input, std::ostream &output);

} // namespace superopt::tune
