#include "plugin/passes/split/secrets.h"

#include "plugin/gcc/conditionals.h"
#include "plugin/options.h"

namespace superopt::split {
namespace {

/// How far a value is followed through definitions that precede the loop.
constexpr unsigned most_steps_outside = 6;
constexpr unsigned most_steps_to_exit = 6;
constexpr std::size_t most_names_followed = 200;
constexpr std::size_t most_sets_of_flags = 4;

bool has_no_place(gimple *statement) {
  return LOCATION_LOCUS(gimple_location(statement)) == UNKNOWN_LOCATION;
}

/// Whether to test the result of `statement` is to test its operands.
bool passes_on_test(gimple *statement) {
  if (is_a<gphi *>(statement) || is_comparison(statement))
    return true;
  // clang-format off
  switch (code_of(statement)) {
  CASE_CONVERT: {
    tree to = TREE_TYPE(gimple_assign_lhs(statement));
    tree from = TREE_TYPE(gimple_assign_rhs1(statement));
    // Narrowing to a byte or less is how GCC writes some masks.
    return element_precision(to) >= std::min(element_precision(from), 16U);
  }
  case SSA_NAME: case PLUS_EXPR: case MINUS_EXPR: case NEGATE_EXPR: case BIT_NOT_EXPR:
  case POINTER_PLUS_EXPR: case POINTER_DIFF_EXPR: case MIN_EXPR: case MAX_EXPR:
  case ABS_EXPR: case ABSU_EXPR:
    return true;
  case MULT_EXPR: case RDIV_EXPR:
    return FLOAT_TYPE_P(TREE_TYPE(gimple_assign_lhs(statement)));
  case BIT_AND_EXPR: case BIT_IOR_EXPR:
    return TREE_CODE(TREE_TYPE(gimple_assign_lhs(statement))) == BOOLEAN_TYPE;
  default: return false;
  }
  // clang-format on
}

/// Whether `statement` leaves the loop only to fail, or is computed for such an exit alone. An exit
/// that is never taken shows nothing of what it tests.
bool serves_assertion(const LoopBody &body, gimple *statement) {
  for (unsigned step = 0; step < most_steps_to_exit && is_gimple_assign(statement); ++step) {
    tree result = name_defined_by(statement);
    use_operand_p use = nullptr;
    if (!result || !single_imm_use(result, &use, &statement))
      return false;
  }
  const basic_block block = gimple_bb(statement);
  return is_a<gcond *>(statement) && body.contains(block) && may_fail(block) &&
         get_loop_exit_edges(body.loop()).length() > 1;
}

/// Whether `operand` is computed from names that are `shown`, and from constants, alone.
template <class Predicate> bool follows_from(tree operand, const Predicate &is_shown) {
  if (TREE_CODE(operand) != SSA_NAME)
    return true;
  std::vector<tree> pending{operand};
  std::unordered_set<tree> seen;
  while (!pending.empty()) {
    tree name = pending.back();
    pending.pop_back();
    if (is_shown(name) || !seen.insert(name).second)
      continue;
    gimple *definition = SSA_NAME_DEF_STMT(name);
    // A phi adds only what the branches before it have shown.
    auto *phi = dyn_cast<gphi *>(definition);
    const bool is_computed =
        phi ? !has_doubtful_choice(phi) : is_gimple_assign(definition) && !gimple_vuse(definition);
    if (!is_computed || seen.size() > most_names_followed)
      return false;
    std::ranges::copy(names_used_by(definition), std::back_inserter(pending));
  }
  return true;
}

} // namespace

Secrets::Secrets(const LoopBody &body) : body_(body), gates_(body) {
  if (!options().keep_constant_time)
    return;
  const auto is_tested_in_source = [&](tree name) {
    gimple *definition = body.definition(name);
    return definition && computes_tested_value(definition);
  };
  for (gimple *statement : body.statements()) {
    std::vector<tree> tested;
    tree result = name_defined_by(statement);
    if (result && is_tested_in_source(result))
      tested.push_back(result);
    if (is_branch(statement) || is_branchless_choice(statement) || is_comparison(statement)) {
      const std::vector<tree> names = deciding_names(statement);
      // What GCC makes of a conditional often has no place.
      if (is_source_conditional(statement) ||
          (has_no_place(statement) && std::ranges::any_of(names, is_tested_in_source)))
        std::ranges::copy(is_comparison(statement) && result ? std::vector{result} : names,
                          std::back_inserter(tested));
    }
    if (tested.empty() || serves_assertion(body, statement))
      continue;
    if (const std::optional<Tests> flags = gates_.before(statement))
      for (tree name : tested)
        mark_tested(name, *flags, 0);
  }
}

void Secrets::mark_tested(tree operand, const Tests &flags, unsigned steps_outside) {
  if (is_tested(operand, flags) ||
      std::ranges::any_of(flags, [&](const Test &flag) { return gates_.is_momentary(flag); }) ||
      (!flags.empty() && tested_[operand].size() >= most_sets_of_flags))
    return;
  tested_[operand].push_back(flags);
  gimple *definition = SSA_NAME_DEF_STMT(operand);
  steps_outside += body_.definition(operand) ? 0 : 1;
  if (steps_outside > most_steps_outside || !passes_on_test(definition))
    return;
  for (tree name : names_used_by(definition)) {
    Tests all = flags;
    if (const std::optional<Test> flag = gates_.beside(name, definition))
      all.push_back(*flag);
    mark_tested(name, all, steps_outside);
  }
}

bool Secrets::is_conditional(gimple *statement, const Tests &known) const {
  if (!options().keep_constant_time)
    return true;
  const auto are_revealed = [&] {
    return std::ranges::all_of(deciding_names(statement),
                               [&](tree name) { return reveals(name, known); });
  };
  if (is_source_conditional(statement)) {
    const std::optional<Tests> flags = gates_.before(statement);
    return (flags && all_hold(*flags, known)) || are_revealed();
  }
  if (is_comparison(statement))
    return is_tested(gimple_get_lhs(statement), known);
  return has_no_place(statement) && are_revealed();
}

bool Secrets::is_tested(tree name, const Tests &known) const {
  const auto found = tested_.find(name);
  return !options().keep_constant_time ||
         (found != tested_.end() && std::ranges::any_of(found->second, [&](const Tests &flags) {
            return all_hold(flags, known);
          }));
}

bool Secrets::reveals(tree operand, const Tests &known) const {
  return follows_from(operand, [&](tree name) { return is_tested(name, known); });
}

void Secrets::add_flags_that_reveal(tree operand, Tests &known) const {
  Tests more = known;
  const auto can_be_shown = [&](tree name) {
    if (reveals(name, more))
      return true;
    const auto found = tested_.find(name);
    return found != tested_.end() && std::ranges::any_of(found->second, [&](const Tests &flags) {
             return add_if_consistent(flags, more);
           });
  };
  if (follows_from(operand, can_be_shown))
    known = std::move(more);
}

bool Secrets::is_needed(const Test &flag) const {
  const auto is_same = [&](const Test &other) { return all_hold({other}, {flag}); };
  return std::ranges::any_of(tested_, [&](const auto &entry) {
    return !is_tested(entry.first, {}) &&
           std::ranges::any_of(entry.second, [&](const Tests &flags) {
             return std::ranges::any_of(flags, is_same);
           });
  });
}

bool Secrets::compares_buffers(gimple *statement) const {
  if (!options().keep_constant_time ||
      (code_of(statement) != EQ_EXPR && code_of(statement) != NE_EXPR))
    return false;
  unsigned buffers = 0;
  for (gimple *part : body_.slice(names_used_by(statement)))
    if (const auto *call = dyn_cast<gcall *>(part))
      for (unsigned i = 0; i < gimple_call_num_args(call); ++i)
        buffers += POINTER_TYPE_P(TREE_TYPE(gimple_call_arg(call, i))) ? 1 : 0;
    else if (gimple_assign_load_p(part) && !body_.is_cell(part))
      ++buffers;
  return buffers >= 2;
}

} // namespace superopt::split
