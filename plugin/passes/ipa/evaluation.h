// Finds what is constant in a function, given constants that it starts with. Changes nothing.
//
// One pass over the blocks follows only the branches that can be taken. Whatever comes round a loop
// is unknown, so a value that is found holds in every iteration.
#pragma once

#include "plugin/gcc/loop_body.h"

namespace superopt::ipa {

/// Some bytes of a variable, or of what a pointer parameter points to.
struct Place {
  tree base; ///< A declaration, or the SSA name that the parameter starts as.
  std::int64_t offset;
};

/// A parameter, or a number in the memory that it is or points to.
struct Input {
  unsigned parameter;
  std::optional<std::int64_t> offset;
  tree type;
  bool operator==(const Input &) const = default;
};

struct Fact {
  Input input;
  tree value;
  bool operator==(const Fact &other) const {
    return input == other.input && operand_equal_p(value, other.value);
  }
};

/// What is known as a function starts.
using Context = std::vector<Fact>;

/// The types whose values are followed through memory.
inline bool is_number(tree type) { return INTEGRAL_TYPE_P(type) || SCALAR_FLOAT_TYPE_P(type); }

/// `value` as a load of `type` would see it, if that reads exactly its bits. Otherwise null.
tree reinterpret(tree value, tree type);

class Evaluation {
public:
  /// Is shown each call that may run, and gives its result if that is known.
  using CallHandler = std::function<tree(gcall *, const Evaluation &)>;
  using Assumptions = std::unordered_map<gimple *, tree>;

  /// Evaluates the current function from its start.
  Evaluation(Flow &flow, Context context, const CallHandler &on_call);
  /// Evaluates it as if each of some loads gave a constant. No other load is then known: an earlier
  /// round of a loop may have stored to it while the assumptions were false.
  Evaluation(Flow &flow, const Assumptions &assumptions);

  /// The operand's constant value, or null.
  [[nodiscard]] tree value(tree operand) const;
  [[nodiscard]] bool may_run(basic_block block) const { return states_[block->index] != dead; }
  /// The only way on from a block that ends in a branch, or null.
  [[nodiscard]] edge taken(basic_block block) const { return taken_[block->index]; }
  /// What every return gives, or null.
  [[nodiscard]] tree result() const;
  /// If so, nothing is known, and what a CallHandler was shown may be wrong.
  [[nodiscard]] bool has_given_up() const { return states_[ENTRY_BLOCK] == unvisited; }

  // memory.cc
  /// The inputs in memory that were looked for, found or not.
  [[nodiscard]] const std::vector<Input> &asked() const { return asked_; }
  /// The place that a pointer points to.
  [[nodiscard]] std::optional<Place> target_of(tree pointer) const;
  /// The place of a reference that is not volatile and starts at a byte.
  [[nodiscard]] std::optional<Place> place_of(tree reference) const;
  /// The number of `type` that `place` holds as `statement` starts, or null.
  [[nodiscard]] tree read(Place place, tree type, gimple *statement) const;

private:
  enum State : std::uint8_t { unvisited, live, dead };
  class StoreSearch;

  void run(const std::function<tree(gimple *)> &result_of);
  void give_up();
  [[nodiscard]] bool may_take(edge e) const;
  [[nodiscard]] tree merge(gphi *phi) const;
  [[nodiscard]] tree compute(gimple *statement) const;
  [[nodiscard]] tree compute_integer(gimple *statement) const;
  [[nodiscard]] edge decide(basic_block block) const;

  [[nodiscard]] tree load(gimple *statement) const;
  [[nodiscard]] tree search(Place place, tree type, gimple *statement, tree reference,
                            unsigned copies) const;
  [[nodiscard]] tree at_entry(Place place, tree type) const;

  Flow &flow_;
  Context context_;
  std::vector<tree> values_;
  std::vector<State> states_;
  std::vector<edge> taken_;
  std::vector<tree> returned_;
  mutable std::vector<Input> asked_;
};

} // namespace superopt::ipa
