#include "plugin/passes/split/overflow.h"

namespace superopt::split {
namespace {

/// The operations whose results go into the next state by arithmetic and selection alone.
std::unordered_set<gimple *> find_updates(const LoopBody &body) {
  std::unordered_set<gimple *> updates;
  std::vector<tree> pending;
  for (gphi *phi : body.state())
    pending.push_back(body.next(phi));
  while (!pending.empty()) {
    gimple *statement = body.definition(pending.back());
    pending.pop_back();
    if (!statement || body.as_state(statement) || !updates.insert(statement).second)
      continue;
    if (is_a<gphi *>(statement))
      std::ranges::copy(names_used_by(statement), std::back_inserter(pending));
    // clang-format off
    switch (is_gimple_assign(statement) ? gimple_assign_rhs_code(statement) : ERROR_MARK) {
    CASE_CONVERT: case SSA_NAME: case PLUS_EXPR: case MINUS_EXPR: case MULT_EXPR: case NEGATE_EXPR:
    case ABS_EXPR: case MIN_EXPR: case MAX_EXPR:
      std::ranges::copy(names_used_by(statement), std::back_inserter(pending));
      break;
    case COND_EXPR:
      pending.push_back(gimple_assign_rhs2(statement));
      pending.push_back(gimple_assign_rhs3(statement));
      break;
    default: break;
    }
    // clang-format on
  }
  return updates;
}

/// Counts what is computed from `name` too, but not through a statement in `seen` unless it is a
/// conversion.
bool is_compared_with_variable(tree name, std::unordered_set<gimple *> &seen) {
  return has_user(name, [&](gimple *user) {
    const bool is_test =
        is_a<gcond *>(user) ||
        (is_gimple_assign(user) && TREE_CODE_CLASS(gimple_assign_rhs_code(user)) == tcc_comparison);
    if (is_test)
      return names_used_by(user).size() > 1;
    return is_gimple_assign(user) && !gimple_vuse(user) && name_defined_by(user) &&
           (gimple_assign_cast_p(user) || seen.insert(user).second) &&
           is_compared_with_variable(name_defined_by(user), seen);
  });
}

} // namespace

Liberties liberties_in(const LoopBody &body) {
  std::unordered_set<gimple *> last_updates;
  for (gphi *phi : body.state())
    last_updates.insert(body.definition(body.next(phi)));
  std::unordered_set<gimple *> trusted = find_updates(body);
  std::erase_if(trusted, [&](gimple *update) {
    tree result = name_defined_by(update);
    std::unordered_set<gimple *> seen = last_updates;
    return result && !last_updates.contains(update) && is_compared_with_variable(result, seen);
  });
  return {.may_wrap = [trusted](gassign *operation) { return !trusted.contains(operation); },
          .orders_hide_poison = true};
}

} // namespace superopt::split
