// Facts about one function that lifting needs again and again. They last until its CFG changes.
#pragma once

#include "plugin/gcc/gcc.h"

#include "ir/bits.h"

namespace superopt {

/// The value of an INTEGER_CST or a wide_int, extended by its sign.
template <class WideInt> ir::Bits to_bits(const WideInt &value) {
  return ir::Bits(std::uint64_t(value.elt(1))) << 64 | std::uint64_t(value.elt(0));
}
inline ir::Bits to_bits(tree constant) { return to_bits(wi::to_widest(constant)); }

/// All the ways from a block's immediate dominator to the block, when they hold no cycle.
struct Approach {
  basic_block head;                 ///< The dominator.
  std::vector<basic_block> between; ///< Neither end is included.
};

struct CaseRange {
  ir::Bits low;
  ir::Bits high;
};

class Flow {
public:
  /// Dominators must be up to date, and stay so.
  explicit Flow(function *fn, unsigned most_blocks_between = 12);

  /// Null if the ways to `block` are too many, hold a cycle, or take an abnormal edge. A loop
  /// header's own back edges are not counted as ways to it.
  const Approach *approach_to(basic_block block);

  /// Whether `name` may hold, or be computed from, an uninitialised value.
  [[nodiscard]] bool maybe_undefined(tree name) const {
    return SSA_NAME_VERSION(name) < undefined_.size() && undefined_[SSA_NAME_VERSION(name)];
  }

  /// The case labels that select an edge out of a switch. The default label is not among them.
  const std::vector<CaseRange> &cases_of(edge out);

private:
  [[nodiscard]] std::optional<Approach> find_approach(basic_block block) const;
  void find_undefined(function *fn);

  unsigned most_blocks_between_;
  std::unordered_map<basic_block, std::optional<Approach>> approaches_;
  std::unordered_map<edge, std::vector<CaseRange>> cases_;
  std::vector<bool> undefined_;
};

/// Whether control comes back to the edge's destination along it.
inline bool is_back_edge(edge e) { return dominated_by_p(CDI_DOMINATORS, e->src, e->dest); }

/// The last statement of `block` other than a debug statement, or null.
inline gimple *last_real_statement(basic_block block) {
  return gsi_stmt(gsi_last_nondebug_bb(block));
}

} // namespace superopt
