// The statements that would die if a site's value came from elsewhere.
#pragma once

#include "plugin/gcc/statements.h"
#include "plugin/passes/peephole/site.h"

namespace superopt::peephole {

class Dying {
public:
  /// Bit i stands for statements()[i].
  using Set = std::uint64_t;

  /// Counts at most `most` statements, which is at most 64.
  Dying(const Site &site, Flow &flow, std::size_t most);

  /// Those that a statement reads come after it.
  [[nodiscard]] const std::vector<gimple *> &statements() const { return statements_; }
  [[nodiscard]] bool contains(gimple *statement) const { return position(statement).has_value(); }
  /// The dying statements that live after all if `statement` does.
  [[nodiscard]] Set kept_by(gimple *statement) const;
  /// Whether nothing in the site's inner blocks survives, as a rewrite of the region requires.
  [[nodiscard]] bool empties(const Site &site) const;

private:
  [[nodiscard]] std::optional<std::size_t> position(gimple *statement) const;
  void add(gimple *statement);
  void release(tree operand);
  void add_branches_of(gphi *phi);

  Flow &flow_;
  std::size_t most_;
  std::vector<gimple *> statements_;
  std::vector<std::pair<tree, unsigned>> uses_left_;
  /// Each branch with a phi that needs it.
  std::vector<std::pair<gimple *, basic_block>> branches_;
};

/// The number of real uses of `name`, or `most` + 1 if there are more.
unsigned count_uses(tree name, unsigned most);

} // namespace superopt::peephole
