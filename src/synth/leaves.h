// Chooses the available values that a search builds on, or shows that no search is worth making.
#pragma once

#include "synth/costs.h"
#include "synth/samples.h"

namespace superopt::synth {

/// For replacements of at most `operations` operations that cost less than `budget`. Between them,
/// a replacement's leaves must depend on every input that changes the source, so a value is left
/// out if no affordable set with it does.
std::vector<ir::Available> choose_leaves(const ir::Problem &problem, const Samples &samples,
                                         const Costs &costs, unsigned operations, unsigned budget);

} // namespace superopt::synth
