// Writes new blocks, branches and loops, one after another.
#pragma once

#include "plugin/gcc/gcc.h"

namespace superopt::locality {

/// Dominators are not kept up, and the virtual operands need renaming afterwards.
class Builder {
public:
  /// Code is appended to `block`, which must have no successor yet or only a fall-through.
  Builder(basic_block block, location_t location) : here_(block), location_(location) {}

  [[nodiscard]] basic_block here() const { return here_; }
  /// A builder that appends to another block.
  [[nodiscard]] Builder at(basic_block block) const { return {block, location_}; }
  /// A block in the current loop, with no edges.
  [[nodiscard]] basic_block new_block(profile_count count) const;
  void move_to(basic_block block) { here_ = block; }

  void append(gimple *statement) const;
  /// Computes a GENERIC expression. The result is a name or a constant.
  tree compute(tree expression) const;
  /// A new name for an operand or a load.
  tree name(tree value) const;
  void store(tree reference, tree value) const { append(gimple_build_assign(reference, value)); }

  /// Goes on only if the boolean expression `test` holds, and otherwise jumps away.
  void require(tree test, basic_block otherwise, profile_probability of_passing);
  void when(tree test, const std::function<void()> &body);
  /// Runs `body` for a sizetype counter from `first`, once and then while it is below `end`. The
  /// body returns the step. `expected` iterations go into the profile.
  class loop *repeat(tree first, tree end, int expected, const std::function<tree(tree)> &body);
  class loop *count_to(tree end, const std::function<void(tree)> &body);

private:
  basic_block here_;
  location_t location_;
};

inline tree element(tree array, tree index) {
  return build4(ARRAY_REF, TREE_TYPE(TREE_TYPE(array)), array, index, nullptr, nullptr);
}

/// `pointer` plus a sizetype expression.
inline tree offset_by(tree pointer, tree bytes) {
  return fold_build_pointer_plus(fold_convert(ptr_type_node, pointer), bytes);
}

/// A reference to a `type` at `pointer`, with the alias set and alignment of `like`, and its
/// `restrict` if that holds throughout the function.
tree reference_like(tree like, tree type, tree pointer);

} // namespace superopt::locality
