// One term of a sum, as a formula over loads.
#pragma once

#include "plugin/gcc/gcc.h"

namespace superopt::vector {

struct Load {
  tree reference;
  std::int64_t offset; ///< The constant part of its address, in bytes.
  std::int64_t size;
};

struct Term {
  tree value;
  /// Equal for terms that differ only in their loads' offsets.
  std::string shape;
  std::vector<Load> loads; ///< From left to right, once for each time that they are read.
  unsigned operations = 0;
};

/// Describes terms as they could be computed again just before one statement.
class TermReader {
public:
  explicit TermReader(gimple *position);

  [[nodiscard]] Term read(tree value) const;

  /// Appends the statements of `term` to `code`, with `load(i)` in place of its load number i.
  tree compute(const Term &term, const std::function<tree(std::size_t)> &load,
               gimple_seq *code) const;

private:
  /// Null for a value that is taken as it is.
  [[nodiscard]] gassign *definition_of(tree value, unsigned depth) const;
  void describe(tree value, unsigned depth, Term &term) const;

  basic_block block_;
  tree memory_ = nullptr; ///< As the last load before the position saw it, if it is still so.
};

} // namespace superopt::vector
