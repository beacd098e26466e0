// A site as a problem for the synthesizer: its expression, what is known there, the values at
// hand, and what would be saved.
#pragma once

#include "plugin/passes/peephole/context.h"

#include "synth/synthesizer.h"

namespace superopt::peephole {

/// The target's costs for time and for size.
struct CostTables {
  synth::Costs speed;
  synth::Costs size;
};

struct Question {
  /// A value of the problem that the function has a name for.
  struct Named {
    ir::Value value;
    tree name;
    bool dies;
  };

  ir::Problem problem;     ///< Canonical.
  unsigned dying_cost = 0; ///< Time or size.
  synth::Costs costs;      ///< Without the operations that this site may not gain.
  bool for_speed = false;
  /// Whether the source branches here. If not, it may be meant to take constant time.
  bool may_jump = false;
  /// Whether the site is the test or an arm of a branch that GCC may have made out of a mask.
  bool alters_mask = false;
  std::vector<Named> names;
  /// For each of the problem's available values: its name, and the size of what using it keeps.
  std::vector<std::pair<tree, unsigned>> available;
  unsigned dying_size = 0;
};

/// Nothing if the site plainly cannot be improved, or if `asked` shows that it has been asked about
/// as it now stands.
std::optional<Question> ask(const Site &site, Context &context, const CostTables &tables,
                            Effort effort, std::unordered_set<std::uint64_t> &asked);

/// The size, in the units of the size table, that replacing the source by `target` saves.
int size_saved(const Question &question, ir::Value target, const CostTables &tables);

} // namespace superopt::peephole
