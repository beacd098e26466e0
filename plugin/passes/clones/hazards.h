// Which functions can safely get clones that their source did not ask for.
#pragma once

#include "plugin/gcc/gcc.h"

namespace superopt::clones {

/// The functions that a second copy, its other calling convention or its late binding would break.
struct Hazards {
  std::set<cgraph_node *> pass_wide_vectors;     ///< Themselves, or through what may be inlined.
  std::set<cgraph_node *> point_to_wide_vectors; ///< Likewise.
  std::set<cgraph_node *> hold_assembly;         ///< Likewise.
  std::set<cgraph_node *> call_other_units;      ///< Likewise, and only with -flto.
  std::set<cgraph_node *> run_in_resolvers;
};

Hazards find_hazards();

/// An ifunc has no one address: code gets its PLT entry or its choice, by the kind of relocation.
bool address_may_be_compared(const cgraph_node *node);

/// Null if there is none.
const char *reason_not_to_clone(cgraph_node *node, const Hazards &hazards);

} // namespace superopt::clones
