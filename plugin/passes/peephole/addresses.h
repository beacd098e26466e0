// Which of a question's values may be computed from an address.
//
// An integer may be turned back into a pointer, and GCC then takes it to point into the object that
// it came from. So equal numbers from different objects cannot stand for each other.
#pragma once

#include "plugin/gcc/lift.h"
#include "plugin/passes/peephole/slice.h"

namespace superopt::peephole {

class Addresses {
public:
  /// The first `own_names` of the lifter's names are those that the site is computed from.
  Addresses(const ir::Graph &graph, const Lifter &lifter, const Slice &slice,
            std::size_t own_names);

  [[nodiscard]] bool include(ir::Value value) const { return is_address_[value]; }

  /// Whether two are tested for equality. GCC itself then puts one for the other, in any expression
  /// that it recognizes.
  [[nodiscard]] bool are_equated() const { return are_equated_; }

private:
  std::vector<bool> is_address_;
  bool are_equated_ = false;
};

} // namespace superopt::peephole
