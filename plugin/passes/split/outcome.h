// What is left of an iteration that starts with some tests holding.
#pragma once

#include "plugin/passes/split/test.h"

namespace superopt::split {

/// What holds at the start of every iteration of a version.
struct Premises {
  std::vector<Test> tests;
  std::vector<gphi *> unchanging; ///< State that is known to stay as it is.
  /// Asked about the tests that folding cannot decide. May be empty.
  std::function<std::optional<bool>(const Test &)> decide;
  /// Asked whether state keeps its value, where that is not plain to see. May be empty.
  std::function<bool(gphi *)> keeps;
};

/// Propagates the premises through one iteration.
class Outcome {
public:
  /// `own_exit`, which may be null, is a branch that is never decided.
  Outcome(const LoopBody &body, gcond *own_exit, const Premises &premises);

  /// A constant or an earlier name that has the same value, or `operand` itself.
  [[nodiscard]] tree resolve(tree operand) const;

  [[nodiscard]] bool is_live(edge e) const { return live_edges_.contains(e); }
  [[nodiscard]] bool is_live(basic_block block) const { return live_blocks_.contains(block); }
  [[nodiscard]] bool repeats() const { return is_live(body_.loop()->latch); }
  [[nodiscard]] bool may_end() const {
    return std::ranges::any_of(live_edges_, [&](edge e) { return !body_.contains(e->dest); });
  }
  /// Whether an iteration that has begun is sure to execute `statement`.
  [[nodiscard]] bool is_sure_to_reach(gimple *statement) const { return sure_.contains(statement); }

  /// Each branch, switch, select and comparison whose result is known, in order. The value is that
  /// of the test, of the switch's index or of the assignment.
  [[nodiscard]] const std::vector<std::pair<gimple *, tree>> &decisions() const {
    return decisions_;
  }
  [[nodiscard]] bool is_decided(gimple *statement) const { return decided_.contains(statement); }

  /// The state that the iteration leaves as it found it.
  [[nodiscard]] const std::vector<gphi *> &frozen() const { return frozen_; }
  [[nodiscard]] bool is_frozen(gphi *phi) const { return std::ranges::count(frozen_, phi) != 0; }

  [[nodiscard]] const LoopBody &body() const { return body_; }

private:
  void propagate(gcond *own_exit, const Premises &premises);
  bool inner_loops_agree();
  void visit(gimple *statement, const Premises &premises);
  void visit_phi(gphi *phi);
  void visit_switch(gswitch *choice, const Premises &premises);
  [[nodiscard]] std::optional<bool> result_of(const Test &test, const Premises &premises) const;
  void decide(gimple *statement, tree value);
  void follow_edges(basic_block block);
  void find_sure_statements();

  const LoopBody &body_;
  std::unordered_map<tree, tree> values_;
  std::unordered_set<edge> live_edges_;
  std::unordered_set<basic_block> live_blocks_;
  std::unordered_set<gimple *> sure_;
  std::unordered_set<gimple *> decided_;
  std::vector<std::pair<gimple *, tree>> decisions_;
  std::vector<gphi *> frozen_;
  std::unordered_set<gphi *> changing_; ///< Of inner loops.
};

using SharedOutcome = std::shared_ptr<const Outcome>;

} // namespace superopt::split
