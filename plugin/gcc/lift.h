// Turns integer GIMPLE into the IR.
//
// A lifted expression describes the most recent value of each SSA name at any point that its
// definition dominates. Loop header phis, loads, calls and whatever else is not understood become
// inputs.
//
// GCC hoists operations above the tests that guard them, and ignores the result where it is
// undefined. It can drop a guard while it parses, so even in a function that never had a branch,
// executing such a statement proves nothing:
//  - A shift by too much, or a count of the zeros of zero, gives an arbitrary value. GCC relies on
//    that freely, and even branches on it.
//  - Signed overflow and GCC's ranges become a `poison` bit that follows the data for as long as
//    nothing could hide it. A caller may assume it clear for a value that the program acts on, and
//    must prove it clear for a value that it newly relies on.
#pragma once

#include "plugin/gcc/flow.h"

#include "ir/graph.h"

namespace superopt {

struct Lifted {
  ir::Value value;
  /// One bit, set where the value comes of undefined behaviour or breaks GCC's range for it.
  ir::Value poison;
};

/// Integers and pointers of up to ir::max_width bits.
bool is_liftable_type(tree type);

/// Whether an assignment or a call computes its result from its operands alone, without trapping,
/// in a way that the IR can express. A call that returns a pair is lifted through its parts.
bool is_liftable(gimple *statement);

/// What a caller knows of the undefined behaviour in the statements that it lifts.
struct Liberties {
  /// Whether a statement is about to be deleted, so that its arbitrary value may be chosen.
  std::function<bool(gimple *)> is_doomed;
  /// Whether a signed operation may overflow in a valid program, and so must be taken to wrap.
  std::function<bool(gassign *)> may_wrap;
  /// Whether `n > x` hides the poison of `x` where `n` is least, and so on for the other orders.
  /// GCC makes that test out of `n != 0 && n > x`.
  bool orders_hide_poison = false;
  /// Whether the program may branch on a flag that is neither true nor false. Each read of such a
  /// flag, and each number made from it, is then arbitrary.
  bool tests_stray_bits = false;
};

class Lifter {
public:
  /// `expands` says whether to lift an SSA name's definition, or to make the name an input. It
  /// bounds the work and the depth of recursion.
  Lifter(ir::Graph &graph, Flow &flow, std::function<bool(tree)> expands, Liberties liberties = {});

  /// `operand` is an SSA name or an invariant, of a liftable type.
  Lifted lift(tree operand);
  /// Makes `name` lift to `value`, which must come before any other mention of it.
  void bind(tree name, Lifted value);

  /// One bit: whether control at the end of the edge's source takes it. What cannot be expressed
  /// is an input.
  Lifted takes(edge e);
  /// One bit: whether control at the immediate dominator of `block` goes on to it.
  std::optional<Lifted> arrives_at(basic_block block);
  /// Follows the branches from the end of `head` through the acyclic blocks `inner`, and selects
  /// the `outcome` of the edge by which control leaves them. Edges with no outcome do not matter.
  std::optional<Lifted> follow(basic_block head, std::span<const basic_block> inner,
                               const std::function<std::optional<Lifted>(edge)> &outcome);

  /// The SSA names lifted so far, operands first. Possibly uninitialised ones are left out.
  [[nodiscard]] const std::vector<std::pair<tree, Lifted>> &names() const { return names_; }
  /// The addresses and other invariants lifted so far, each of which is an input.
  [[nodiscard]] const std::vector<std::pair<tree, Lifted>> &invariants() const {
    return invariants_;
  }
  /// The doomed statements whose arbitrary value was chosen, each with the condition for that. If
  /// one lives after all, what it computes there is unknown.
  [[nodiscard]] const std::vector<std::pair<gimple *, ir::Value>> &choices() const {
    return choices_;
  }
  [[nodiscard]] const Lifted *find(tree name) const;

  // Operations that carry poison along.
  Lifted constant(unsigned width, ir::Bits bits) { return sound(graph_.constant(width, bits)); }
  Lifted sound(ir::Value value) { return {value, never_}; }
  Lifted apply(ir::Op op, Lifted a);
  Lifted apply(ir::Op op, Lifted a, Lifted b);
  Lifted select(Lifted condition, Lifted a, Lifted b);
  Lifted resize(Lifted a, unsigned width, bool is_signed);
  Lifted negation(Lifted a) { return {graph_.negation(a.value), a.poison}; }
  /// `code` is one of the six integer comparisons.
  Lifted compare(tree_code code, tree left, tree right);

private:
  // lift.cc: names, poison and control flow.
  Lifted lift_name(tree name);
  Lifted unknown(tree name);
  Lifted lift_phi(gphi *phi, const Approach &approach);
  Lifted takes_case(gswitch *choice, edge e);
  ir::Value shows_through(ir::Op op, Lifted other);
  Lifted lift_order(ir::Op op, Lifted a, Lifted b);
  Lifted with_poison(Lifted a, ir::Value more) { return {a.value, graph_.either(a.poison, more)}; }

  // lift_statement.cc: the meaning of each GIMPLE operation.
  Lifted lift_assignment(gassign *assignment);
  Lifted lift_converted(tree operand, unsigned width);
  Lifted lift_arithmetic(ir::Op op, gassign *assignment, Lifted a, std::optional<Lifted> b = {});
  Lifted lift_shift(ir::Op op, gassign *shift);
  Lifted lift_partial(gimple *statement, Lifted result, ir::Value undefined,
                      std::optional<Lifted> choice);
  std::optional<Lifted> lift_exact_quotient(bool is_signed, Lifted a, Lifted b);
  Lifted lift_division(tree_code code, bool is_signed, Lifted a, Lifted b);
  Lifted lift_call(gcall *call);
  Lifted lift_zero_count(ir::Op op, gcall *call);
  Lifted lift_part(gcall *call, bool second);
  [[nodiscard]] unsigned width(Lifted a) const { return graph_.width(a.value); }

  ir::Graph &graph_;
  Flow &flow_;
  std::function<bool(tree)> expands_;
  Liberties liberties_;
  ir::Value never_;
  std::vector<std::pair<gimple *, ir::Value>> choices_;
  std::vector<std::pair<tree, Lifted>> names_;
  std::vector<std::pair<tree, Lifted>> invariants_;
  std::vector<std::pair<edge, Lifted>> unknown_edges_;
};

/// The ways to `phi`'s block if the phi can be lifted as a select, and otherwise null.
const Approach *selection_of(gphi *phi, Flow &flow);

} // namespace superopt
