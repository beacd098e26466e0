// Chooses the part of a function that a site's problem describes. Its size is bounded, so the work
// for a function is in proportion to its sites.
#pragma once

#include "plugin/passes/peephole/context.h"
#include "plugin/passes/peephole/dying.h"

#include "support/effort.h"

namespace superopt::peephole {

struct SliceLimits {
  std::size_t dying;      ///< Statements that die with the site.
  std::size_t surviving;  ///< Further definitions that are looked into.
  std::size_t guards;     ///< Conditions on the path that are assumed.
  std::size_t guard_walk; ///< Conditions on the path that are considered.
  std::size_t siblings;   ///< Other values computed from the same names.

  static SliceLimits of(Effort effort);
};

struct Slice {
  Slice(const Site &site, const Dying &dying, Context &context, const SliceLimits &limits);

  /// Changes if a rewrite nearby changes what the problem would hold.
  [[nodiscard]] std::uint64_t fingerprint(const Site &site, const Dying &dying) const;

  NameSet expanded;                 ///< The names whose definitions are lifted.
  NameSet read;                     ///< The names that dying statements read.
  std::vector<basic_block> guarded; ///< Control is known to have arrived at each.
  std::vector<tree> siblings;
  /// How many surviving definitions the expression itself looks into.
  std::size_t depth = 0;

private:
  void explain_ranges(Context &context);
  void add_guards(const Site &site, Context &context, const SliceLimits &limits);
  void add_siblings(const Site &site, Context &context, std::size_t own_names, std::size_t most);

  NameSet mentioned_;
};

} // namespace superopt::peephole
