// Decides whether a proved rewrite pays. The cost model cannot see what GCC's later passes make of
// the code, so a close call goes to the trial compile.
#pragma once

#include "plugin/gcc/trial.h"
#include "plugin/passes/peephole/describe.h"
#include "plugin/passes/peephole/rewrite.h"

namespace superopt::peephole {

class Judge {
public:
  /// `statements` is the size of the current function, which is what a trial costs.
  Judge(const CostTables &tables, Rewriter &rewriter, std::size_t statements);

  /// Forbids the operations that could not be judged, and returns what a replacement must cost less
  /// than. Asking only for what will be accepted saves most of the searching and proving.
  unsigned set_terms(Question &question) const;

  /// What the rewrite saves, or the reason not to make it. The caller makes every rewrite that
  /// passes, unless it makes none from then on.
  std::variant<Saving, std::string> weigh(const Site &site, const Question &question,
                                          const synth::Outcome &outcome);

private:
  std::variant<Saving, std::string> try_out(const Site &site, const Question &question,
                                            ir::Value target);

  const CostTables &tables_;
  Rewriter &rewriter_;
  unsigned trials_left_;
  std::optional<MachineCode> present_; ///< The function as it stands, if that has been tried.
};

} // namespace superopt::peephole
