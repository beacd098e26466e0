// Decides whether two variants are the same code, and whether one may stand in for the other.
#pragma once

#include "plugin/passes/clones/family.h"

namespace superopt::clones {

/// Whether both have the same instructions and tables, and call variants that are the same in
/// turn. False while one of these is neither compiled nor predicted.
bool same_code(VariantId left, VariantId right);

/// Has a trial compile predict the pending variants that same_code needs for this pair.
/// Returns true in that trial's child, which must carry on and print the current function.
[[nodiscard]] bool look_ahead(VariantId left, VariantId right);

/// Whether every CPU that is sent to `wanted` can safely run `stand_in` and all that it calls,
/// even if the predictions prove false.
bool is_safe_stand_in(VariantId stand_in, VariantId wanted);

/// Call it after each variant is printed, and at the end of the unit. If this process is looking
/// ahead and has seen enough, it answers and exits.
void continue_look_ahead(bool at_end);

} // namespace superopt::clones
