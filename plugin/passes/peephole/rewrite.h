// Puts a proved replacement into the function, and clears away what dies.
#pragma once

#include "plugin/passes/peephole/question.h"

namespace superopt::peephole {

/// Edits statements only. Branches become constant, but every block and edge stays until
/// finish(), so a Context remains valid until then.
class Rewriter {
public:
  /// Whether `target` is a replacement that this kind of site can take.
  static bool accepts(const Site &site, const Question &question, ir::Value target);

  void apply(const Site &site, const Question &question, ir::Value target);
  /// Lets GCC remove the blocks and branches that have become useless.
  void finish();
  /// GCC expands a select as a jump if its only use leads into another select, and any rewrite can
  /// bring that about. This parts such pairs by a copy that nothing can lift, so it comes last. It
  /// does nothing unless there has been a rewrite.
  void separate_selects() const;

private:
  void replace_value(const Site &site, tree value, gimple_seq statements, bool is_exact);
  void replace_merge(const Site &site, tree value, gimple_seq statements);
  void lead_to_decider(const Site &site);
  void propagate(tree name, tree value, bool is_exact);
  void suspect_operands_of(gimple *statement);
  void remove_dead_statements();

  std::vector<tree> suspects_; ///< Names that may have lost their last use.
  std::vector<edge> dead_cases_;
  bool has_applied_ = false;
};

} // namespace superopt::peephole
