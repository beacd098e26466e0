// Makes a loop's conditional stores to private memory unconditional, so that it vectorizes.
#pragma once

#include "plugin/passes/select/region.h"

namespace superopt::select {

class Blend {
public:
  /// None unless `regions` hold all of the loop's branches, each of their accesses can stay in
  /// place, and the loop is then of a kind that GCC vectorizes. Changes nothing.
  static std::optional<Blend> plan(const LoopBody &body, std::vector<Region> regions);

  /// Whether a test before the loop must show that its stores stay within their objects.
  [[nodiscard]] bool tests_bounds() const { return !unproved_.empty(); }
  [[nodiscard]] std::span<const Region> regions() const { return regions_; }
  void apply() const;

private:
  struct Span {
    FreshObject object;
    Stride stride;
  };

  bool keep_in_place(gimple *statement, tree reference, basic_block head);
  void require_within_object(LoopCopy &copy, const Span &span) const;

  class loop *loop_ = nullptr;
  tree trips_ = NULL_TREE;
  std::vector<Region> regions_;
  std::vector<Span> unproved_;
};

} // namespace superopt::select
