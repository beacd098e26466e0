// Keeps results bit-exact on targets that fuse a product and a sum into one rounding.
//
// Which pairs GCC fuses depends on the tuning, and on what it unrolls, hoists and vectorizes later.
// So a trial compile of the function as it stands finds out, and the new nest is written with
// explicit fused operations for those pairs, and with products that cannot fuse for the rest.
#pragma once

#include "plugin/gcc/reals.h"
#include "plugin/passes/locality/nest.h"

namespace superopt::locality {

class Contractions {
public:
  /// Runs a trial compile if the nests need one. Returns false in its child, where the pass must
  /// end without a change.
  [[nodiscard]] bool observe(std::span<const Nest *const> nests);

  /// Refuses a nest that GCC fuses in some iterations and not in others, or with other code.
  void check(const Nest &nest) const;

  /// A call, with no result yet, to emit in place of a copy of `original`. Null if a copy will do.
  [[nodiscard]] gimple *pinned(const Nest &nest, gimple *original,
                               const std::function<tree(tree)> &copy_of) const;

private:
  [[nodiscard]] gimple *product_fused_into(const Nest &nest, gimple *sum) const;

  /// Whether each statement survives as it was, as part of a fused operation, both or neither.
  std::unordered_map<gimple *, unsigned> fates_;
};

} // namespace superopt::locality
