// The code that decides at run time which version of a loop runs next, and for how long.
//
// Its state is in local variables, so threads and signal handlers share nothing.
#pragma once

#include "plugin/gcc/loop_copy.h"

namespace superopt::select {

/// Appends statements on variables that are not yet in SSA form to a block.
class Script {
public:
  explicit Script(basic_block block) : block_(block) {}
  [[nodiscard]] basic_block block() const { return block_; }

  void set(tree variable, tree value) const;
  void set(tree variable, std::int64_t value) const { set(variable, word(value)); }
  void set(tree variable, tree_code code, tree a, tree b) const;
  /// Hides the value of `variable`, so that jump threading copies no code for each that it may
  /// have.
  void hide(tree variable) const;
  /// A new empty block, which runs `percent` times for each 100 of this one.
  [[nodiscard]] Script sibling(int percent) const;
  void jump(Script target) const;
  /// Goes to `target` if `a code b`, which it does in `percent` of cases. Otherwise carries on.
  void jump_if(tree_code code, tree a, tree b, Script target, int percent);

  static tree word(std::int64_t value) { return build_int_cst(uint64_type_node, value); }
  static tree variable(const char *name) { return create_tmp_reg(uint64_type_node, name); }

private:
  void add(gimple *statement) const;

  basic_block block_;
};

/// The last two run the version that samples.
enum class Mode : std::uint8_t { branching, selecting, probing, sampling };

class Chooser {
public:
  /// `branches` outcomes are recorded in each iteration. `cost` is that of the selects.
  Chooser(unsigned branches, unsigned cost) : branches_(branches), cost_(cost) {}

  /// The loop runs `warm_up` iterations with its branches before the first probe.
  void start(Script script, std::int64_t warm_up) const;
  /// Charges a whole run of an inner loop to the stretch with branches, if one is under way. Makes
  /// `copy` read the balance, which wraps below zero unless the run fits.
  void charge(gimple *copy, tree trips) const;
  /// Ends the stretch with branches, which a run did not fit.
  void end_branching(Script script) const;
  /// Adds the outcomes of one iteration to the history.
  void record(Script script, std::span<const tree> outcomes) const;
  /// Sets the mode and the iterations left for the next stretch, and jumps to `done`.
  void choose(Script script, Script done) const;

  [[nodiscard]] tree mode() const { return mode_; }
  [[nodiscard]] tree left() const { return left_; }
  static tree constant(Mode mode) { return Script::word(std::int64_t(mode)); }

private:
  void begin(Script script, Mode mode, std::int64_t iterations) const;

  unsigned branches_;
  unsigned cost_;
  tree mode_ = Script::variable("mode");
  tree left_ = Script::variable("left");
  tree credit_ = Script::variable("credit");
  tree history_ = Script::variable("history");
};

} // namespace superopt::select
