// The model of a loop nest: counted loops, the code between them, and the memory that it touches.
#pragma once

#include "plugin/gcc/loop_body.h"

#include "locality/dependence.h"

namespace superopt::locality {

/// Thrown by any analysis, none of which changes the function, to leave a nest as it is.
struct Refusal {
  const char *reason;
};

/// A set of loops, as one bit for each counter.
using Loops = unsigned;
inline Loops only(Symbol counter) { return 1U << counter; }

/// A stretch of code with no loop in it. It may branch, but ends in one place.
struct Segment {
  Symbol level = 0;
  std::vector<basic_block> blocks; ///< Each comes before its successors.
  /// What the new nest needs of it and cannot recompute, and the outside values that this reads.
  std::vector<gimple *> needed;
  std::vector<tree> inputs;
};

/// A loop that is tested at the bottom. Its index in `Nest::levels` is its counter.
struct Level {
  class loop *loop = nullptr;
  edge exit = nullptr;
  std::vector<Symbol> path;       ///< From the outermost loop to this one.
  std::vector<Symbol> children;   ///< Each stands between two of the segments.
  std::vector<unsigned> segments; ///< Indices in `Nest::segments`.
  Polynomial repeats;             ///< Iterations after the first. The same throughout the nest.
  std::vector<gphi *> state;      ///< The needed phis of its header, other than counters.
};

enum class Role : std::uint8_t {
  invariant, ///< Computed once, before the new nest.
  counter,   ///< A polynomial in the counters.
  derived,   ///< Recomputed from the other two wherever it is needed.
  data       ///< Computed where the source does, and kept in a buffer if need be.
};

struct Value {
  Role role = Role::data;
  Loops varies_in = 0; ///< Not known for data.
  unsigned segment = 0;
  Polynomial formula;    ///< A counter's.
  tree choice = nullptr; ///< A derived phi, as an expression.
};

struct Access {
  gimple *statement = nullptr;
  tree reference = nullptr;
  bool writes = false;
  bool is_conditional = false;
  bool is_moved = false;   ///< It loads an invariant or a derived value, so no store may reach it.
  bool is_affine = false;  ///< Otherwise `where.address` means nothing.
  bool is_bounded = false; ///< The address has no symbols but counters and invariants.
  Reference where;

  [[nodiscard]] bool is_contiguous_in(Symbol level) const {
    const Polynomial stride = where.address.stride(level);
    return stride == where.size || stride == -where.size;
  }
};

/// Whether the accesses are to different objects. The oracle's other answers hold only within one
/// iteration, as does `restrict` in a function that was inlined.
bool are_distinct(const Access &a, const Access &b);

/// Whether `load` may read what `store` wrote before it. Types say nothing of the other order.
bool may_change(const Access &store, const Access &load);

/// The claim that a polynomial stays between two bounds throughout the nest.
struct Range {
  Polynomial value;
  std::int64_t low = 0;
  std::int64_t high = 0;
  bool operator==(const Range &) const = default;
};

/// A branch that decides whether an inner loop runs at all.
struct Guard {
  gcond *branch;
  edge entry;
};

/// A value that passes from one iteration of the outer loop to the next, within one segment.
struct Carried {
  gphi *phi;
  tree first;
  unsigned segment;
};

struct Nest {
  std::vector<Level> levels;
  std::vector<Segment> segments; ///< In the source's order.
  std::vector<Access> accesses;
  std::vector<gcall *> errno_calls;
  std::vector<tree> results;  ///< Names that are used after the nest.
  std::vector<tree> buffered; ///< Data that outlive their segment. See `home`.
  std::vector<Carried> carried;
  std::unordered_set<gimple *> reordered; ///< The steps of totals, which take terms in a new order.

  std::vector<Guard> guards;
  /// The model holds only if these do. The guards come first, as they make later loads safe.
  std::vector<tree> assumptions;
  std::vector<Range> ranges;

  /// What each symbol from `most_loops` on stands for: an integer, or an object's address.
  std::vector<tree> symbols;
  std::vector<tree> names; ///< Those defined in the nest, in the source's order.
  std::unordered_map<tree, Value> values;
  std::unordered_map<tree, tree> copies; ///< Phis that have one argument, given the guards.
  std::unordered_set<basic_block> conditional_blocks;
  std::unordered_set<basic_block> forks; ///< Blocks that end in a branch within their segment.

  [[nodiscard]] class loop *loop() const { return levels[0].loop; }
  /// Those of all segments, in the source's order.
  [[nodiscard]] std::vector<gimple *> statements() const;
  [[nodiscard]] tree meaning(Symbol symbol) const { return symbols[symbol - most_loops]; }
  /// `operand`, or what it is a copy of.
  [[nodiscard]] tree source(tree operand) const;
  [[nodiscard]] Role role(tree operand) const;
  [[nodiscard]] Loops varies_in(tree operand) const;
  /// The loop whose header holds `statement` as a phi.
  [[nodiscard]] std::optional<Symbol> level_headed_by(const gimple *statement) const;
  [[nodiscard]] tree first(gphi *phi) const;
  [[nodiscard]] tree next(gphi *phi) const;
  [[nodiscard]] bool is_inside(unsigned segment, Symbol level) const;
  /// The name whose buffer holds the data `name` when `segment` runs.
  [[nodiscard]] tree home(tree name, unsigned segment) const;
  [[nodiscard]] const Access *access(const gimple *statement, bool writes) const;
  /// The object that an address points into.
  [[nodiscard]] std::optional<Symbol> root_of(const Polynomial &address) const;
  /// Whether the only symbols of `value` that vary in the nest are counters.
  [[nodiscard]] bool is_bounded(const Polynomial &value) const;
  [[nodiscard]] Loops varies_in(const Polynomial &value) const;
  [[nodiscard]] tree iterations(Symbol level) const {
    return expression(levels[level].repeats + 1);
  }
  /// `value` as a sizetype expression. It may have counters only if they are given.
  [[nodiscard]] tree expression(const Polynomial &value, std::span<const tree> counters = {}) const;
};

/// A folded operation on sizetype expressions, and a comparison of two.
inline tree arithmetic(tree_code code, tree a, tree b) { return fold_build2(code, sizetype, a, b); }
inline tree comparison(tree_code code, tree a, tree b) {
  return fold_build2(code, boolean_type_node, a, b);
}

/// Whether `block` is a `__builtin_unreachable()`.
inline bool is_dead_end(basic_block block) {
  return EDGE_COUNT(block->succs) == 0 && gimple_seq_unreachable_p(bb_seq(block));
}

/// Finds the loops, segments and guards of the nest that `loop` heads.
void trace_shape(Nest &nest, class loop *loop);

/// Finds the values' roles, the counts and the accesses.
void lift_values(Nest &nest);

/// Finds the results, and which statements and state they and the stores need.
void find_needs(Nest &nest);

} // namespace superopt::locality
