// Which loops and branches are worth a change.
#pragma once

#include "plugin/passes/select/region.h"

namespace superopt::select {

/// Records why the region keeps its branches.
void refuse(const Region &region, const char *reason);

bool has_store(basic_block block);

/// Why the loop is to keep its branches whatever they are, or null.
const char *objection_to(const LoopBody &body);

/// The largest regions of the loop that can do without branches. None unless one decides a store.
/// `explains` records the refusals.
std::vector<Region> regions_of(const LoopBody &body, bool explains);

/// Whether the region decides what its own test loads next, as in a merge. With selects, each
/// iteration must then wait for the one before.
bool steers_own_test(const LoopBody &body, const Region &region);

/// Why it would not pay for the loop to choose at run time, or null.
const char *objection_to_versions(const LoopBody &body, const Region &first);

} // namespace superopt::select
