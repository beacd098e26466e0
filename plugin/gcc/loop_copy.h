// Versions a loop: a copy runs in its place when tests before the loop allow.
//
//   LoopCopy copy(loop, share);
//   Prelude before(copy.loop());
//   copy.require(before.test(LT_EXPR, a, b));
//   ... change copy.of(statement) ...
//
// Loops must have preheaders and simple latches, and dominators must be up to date. All of that,
// and SSA form, hold again after each call. Run CFG cleanup at the end of the pass.
#pragma once

#include "plugin/gcc/loop_body.h"

namespace superopt {

/// Appends new statements to a loop's preheader. Operands are converted to the operation's type.
class Prelude {
public:
  explicit Prelude(class loop *loop) : loop_(loop) {}

  tree convert(tree type, tree a) const;
  tree unary(tree_code code, tree type, tree a) const;
  tree make(tree_code code, tree type, tree a, tree b) const;
  /// The operation in the type of `a`.
  tree make(tree_code code, tree a, tree b) const { return make(code, TREE_TYPE(a), a, b); }
  tree make(tree_code code, tree a, std::int64_t b) const {
    return make(code, a, build_int_cst(TREE_TYPE(a), b));
  }
  /// A comparison in the type of `a`, as a boolean.
  tree test(tree_code code, tree a, tree b) const;
  tree select(tree condition, tree a, tree b) const;
  /// A new SSA name for `a`, which unlike a constant may stand in any operand.
  tree name(tree a) const;
  /// Computes an expression of GENERIC, in which signed arithmetic then wraps.
  tree evaluate(tree expression) const;
  void append(gimple_seq statements) const;

private:
  class loop *loop_;
};

/// Whether LoopCopy can copy the loop, and a copy computes the same even if it then vectorizes.
bool can_copy(const LoopBody &body);

class LoopCopy {
public:
  /// The copy takes `share` of the loop's profile counts, its bounds and its pragmas. It runs
  /// always, until something is required. `odds` are those of entering it, if they differ.
  LoopCopy(class loop *original, profile_probability share,
           std::optional<profile_probability> odds = {});

  [[nodiscard]] class loop *loop() const { return copy_; }
  template <class Statement> [[nodiscard]] Statement *of(Statement *original) const {
    return static_cast<Statement *>(statements_.at(original));
  }
  [[nodiscard]] basic_block of(basic_block original) const { return blocks_.at(original); }
  /// The copy's name for an operand of the original.
  [[nodiscard]] tree of(tree operand) const;

  /// Runs the original instead unless the boolean `condition` equals `wanted`. What is appended to
  /// the copy's preheader afterwards runs only if it does.
  void require(tree condition, bool wanted = true);

private:
  class loop *copy_;
  basic_block fallback_;
  gcond *first_test_;
  std::unordered_map<basic_block, basic_block> blocks_;
  std::unordered_map<gimple *, gimple *> statements_;
};

/// Ends the source of `passed`, which has no other successor, with a test of `a code b`. Returns
/// the new edge to `otherwise`, which is taken when that fails. The caller sees to dominators.
edge add_branch(edge passed, tree_code code, tree a, tree b, basic_block otherwise,
                profile_probability of_failing);

/// Unlike GCC's replace_uses_by, this folds nothing, so statements and the CFG stay in place.
void replace_uses(tree name, tree value);

/// Gives the loop a variable that starts at `first` and gains `step` in each iteration.
tree add_counter(class loop *loop, tree first, std::int64_t step);

} // namespace superopt
