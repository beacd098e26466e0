// Follows constants from call to call, and finds the versions of functions that would pay.
#pragma once

#include "plugin/gcc/build_checks.h"
#include "plugin/passes/ipa/call_graph.h"
#include "plugin/passes/ipa/fork.h"
#include "plugin/passes/ipa/gain.h"

namespace superopt::ipa {

struct Version;

struct Call {
  gcall *statement;
  Version *callee;
  /// Whether GCC sees these constants too, if it knows the caller's parameters.
  bool is_plain;
  /// The arguments that are only likely to be these constants, and so must be tested.
  std::vector<Equality> guesses;
};

/// A function as it runs in one context.
struct Version {
  cgraph_node *node;
  Context context;
  bool is_evaluated = false;
  Gain gain; ///< With that of the versions that it calls.
  bool pays = false;
  /// Whether it recurses only through versions that in the end recurse no more.
  bool bottoms_out = true;
  bool hit_depth_limit = false;
  bool is_inlined = false; ///< Whether it is a level that should merge with the one above.
  Context unchanged;       ///< What it hands to every call of its own function.
  std::vector<Call> calls;
  std::vector<std::pair<gimple *, tree>> constants; ///< The results of statements.
  std::vector<gimple *> divisions;                  ///< Those that gain a constant divisor.
  tree result = nullptr;
  cgraph_node *clone = nullptr;
};

enum class Aim : std::uint8_t {
  recursion, ///< Only versions that unfold a recursion to its end.
  anything
};

/// Its answers last until a function's body changes.
class Planner {
public:
  explicit Planner(Aim aim);

  [[nodiscard]] bool is_idle() const { return promising_.empty(); }

  /// The calls that `node` makes with constants, whatever it is given itself. Those that rest on
  /// the likely values of globals and fields come last.
  std::vector<Call> calls_of(cgraph_node *node);

private:
  /// What is known of a function without any context.
  struct Survey {
    std::vector<basic_block> blocks;
    std::optional<Flow> flow;
    std::optional<Evaluation> evaluation;
    std::vector<Input> inputs;
    std::int64_t statements = 0;
    std::list<Version> versions; ///< The first has no context.
  };

  std::vector<Call> guessed_calls(cgraph_node *node, Survey &survey);
  bool may_call_fragile_callback(cgraph_node *node);
  Survey &survey_of(cgraph_node *node);
  Version *version_of(cgraph_node *node, const Context &context);
  Evaluation::CallHandler follower(Version &caller);
  tree follow(Version &caller, gcall *call, const Evaluation &evaluation);
  void weigh(Version &version, const Survey &survey, const Evaluation &evaluation) const;

  Aim aim_;
  Cycles cycles_;
  BuildChecks build_checks_;
  std::unordered_set<cgraph_node *> promising_;
  std::unordered_map<cgraph_node *, Survey> surveys_;
  std::optional<std::vector<tree>> fragile_callbacks_; ///< Their types.
  std::vector<cgraph_node *> open_; ///< The functions whose versions are being evaluated.
  unsigned nesting_ = 0;
  std::int64_t work_left_;
};

} // namespace superopt::ipa
