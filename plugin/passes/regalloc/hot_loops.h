// The inner loops whose registers are worth a second thought.
#pragma once

#include "plugin/gcc/gcc.h"

namespace superopt::regalloc {

/// Names a block across register allocation, which renumbers blocks and may free them.
using BlockId = int;
inline BlockId id_of(basic_block block) { return INSN_UID(bb_note(block)); }

/// How often a block runs for each call of the function.
inline double frequency_of(basic_block block) {
  return block->count.to_sreal_scale(ENTRY_BLOCK_PTR_FOR_FN(cfun)->count).to_double();
}

struct HotLoop {
  std::vector<basic_block> blocks; ///< The header is first. Valid until the allocator runs.
  std::set<BlockId> ids;
  double frequency; ///< Of the header.
  location_t location;
  /// Whether other code is so much hotter that the allocator cannot tell these blocks apart.
  bool is_starved;
};

/// The hot innermost loops in which more values are live than there are registers. Changes nothing.
std::vector<HotLoop> crowded_loops(function *fn);

/// The pseudo-registers that the loop's instructions read or write.
std::set<unsigned> pseudos_used_in(const HotLoop &loop);

} // namespace superopt::regalloc
