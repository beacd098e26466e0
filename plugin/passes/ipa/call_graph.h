// Questions about the unit's functions and the calls between them.
#pragma once

#include "plugin/gcc/gcc.h"

namespace superopt::ipa {

/// Makes a function current for as long as it lives.
class InFunction {
public:
  explicit InFunction(cgraph_node *node) { push_cfun(DECL_STRUCT_FUNCTION(node->decl)); }
  ~InFunction() { pop_cfun(); }
  InFunction(const InFunction &) = delete;
  InFunction &operator=(const InFunction &) = delete;
};

/// The unit's functions that have a body in memory, in a fixed order.
std::vector<cgraph_node *> functions_with_bodies();

/// The direct calls of a function, by any of its names.
std::vector<cgraph_edge *> calls_to(cgraph_node *node);

/// Whether a copy of the function may stand in for it.
bool can_version(cgraph_node *node);

/// The function that `call` is sure to reach, if its arguments fit. Otherwise null.
cgraph_node *callee_of(cgraph_node *caller, gcall *call);

/// Whether the current function's parameter, which starts as `name`, changes from one level of a
/// recursion to the next and yet steers nothing, as a position in a tree does. It would only
/// multiply the versions.
bool is_passenger(tree name, unsigned index);

/// The recursions: functions that call themselves, and small groups that call each other.
class Cycles {
public:
  Cycles();

  [[nodiscard]] bool is_recursive(cgraph_node *node) const { return leaders_.contains(node); }
  [[nodiscard]] bool share_one(cgraph_node *a, cgraph_node *b) const {
    return is_recursive(a) && is_recursive(b) && leaders_.at(a) == leaders_.at(b);
  }

private:
  std::unordered_map<cgraph_node *, cgraph_node *> leaders_;
};

} // namespace superopt::ipa
