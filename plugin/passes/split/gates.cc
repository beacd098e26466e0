#include "plugin/passes/split/gates.h"

namespace superopt::split {
namespace {

constexpr unsigned most_junctions = 6;

bool is_truth_value(tree name) { return name && TREE_CODE(TREE_TYPE(name)) == BOOLEAN_TYPE; }

/// The test under which a branch takes `way`. A default label has none.
std::optional<Test> test_for(edge way) {
  gimple *branch = last_real_statement(way->src);
  auto *choice = dyn_cast<gswitch *>(branch);
  if (!choice) {
    const std::optional<Test> test = test_of(branch);
    return test ? std::optional(test->giving(way->flags & EDGE_TRUE_VALUE)) : std::nullopt;
  }
  tree index = gimple_switch_index(choice);
  for (unsigned i = 1; i < gimple_switch_num_labels(choice); ++i)
    if (gimple_switch_edge(cfun, choice, i) == way)
      return Test{EQ_EXPR, index,
                  fold_convert(TREE_TYPE(index), CASE_LOW(gimple_switch_label(choice, i)))};
  return std::nullopt;
}

bool is_counter(const LoopBody &body, gphi *phi) {
  gimple *step = body.as_state(phi) ? body.definition(body.next(phi)) : nullptr;
  return step && (code_of(step) == PLUS_EXPR || code_of(step) == POINTER_PLUS_EXPR) &&
         gimple_assign_rhs1(step) == gimple_phi_result(phi) &&
         body.is_invariant(gimple_assign_rhs2(step));
}

/// Of the index, such a test lets nearly every iteration through.
bool is_inequality(const Test &test) { return test.is_equality() && test.true_code() == NE_EXPR; }

} // namespace

Gates::Gates(const LoopBody &body) : body_(body) {
  for (gimple *statement : body.statements())
    if (is_branch(statement))
      if (const Source source = source_of(names_used_by(statement)); source != Source::data)
        branches_.emplace(statement, source);
}

Gates::Source Gates::source_of(std::vector<tree> operands) const {
  const auto is_assigned = [&](gimple *cell) {
    return std::ranges::any_of(body_.statements(), [&](gimple *store) {
      return gimple_store_p(store) &&
             operand_equal_p(gimple_get_lhs(store), gimple_assign_rhs1(cell));
    });
  };
  Source source = Source::flag;
  for (gimple *part : body_.slice(std::move(operands))) {
    auto *phi = dyn_cast<gphi *>(part);
    if (phi ? !is_counter(body_, phi)
            : gimple_vuse(part) && (!body_.is_cell(part) || is_assigned(part)))
      return Source::data;
    if (phi)
      source = Source::index;
  }
  return source;
}

std::optional<Test> Gates::beside(tree name, gimple *junction) const {
  const tree_code code = code_of(junction);
  if ((code != BIT_AND_EXPR && code != BIT_IOR_EXPR) || !is_truth_value(name) ||
      !body_.contains(gimple_bb(junction)))
    return std::nullopt;
  tree other = gimple_op(junction, gimple_assign_rhs1(junction) == name ? 2 : 1);
  if (TREE_CODE(other) != SSA_NAME || source_of({other}) >= source_of({name}))
    return std::nullopt;
  gimple *definition = body_.definition(other);
  const std::optional<Test> comparison =
      definition && !is_branchless_choice(definition) ? test_of(definition) : std::nullopt;
  const Test test = comparison.value_or(Test{NE_EXPR, other, build_zero_cst(TREE_TYPE(other))})
                        .giving(code == BIT_AND_EXPR);
  if (comparison && source_of({other}) == Source::index && is_inequality(test))
    return std::nullopt;
  return test;
}

bool Gates::is_momentary(const Test &flag) const {
  return is_inequality(flag.giving(!flag.holds)) &&
         source_of({flag.left, flag.right}) == Source::index;
}

/// Sets each flag that has one way toward `target` and another past it.
bool Gates::add_for_block(basic_block target, Source source, Tests &flags) const {
  if (branches_.empty())
    return true;
  std::unordered_set<basic_block> leading{target};
  Tests inner_first;
  const std::vector<basic_block> &blocks = body_.blocks();
  for (auto at = std::find(blocks.rbegin(), blocks.rend(), target) + 1; at != blocks.rend(); ++at) {
    edge toward = nullptr;
    bool may_pass = false;
    for (edge e : (*at)->succs)
      if (leading.contains(e->dest))
        toward = e;
      else
        may_pass |= body_.contains(e->dest);
    if (!toward)
      continue;
    leading.insert(*at);
    const auto gate = branches_.find(last_real_statement(*at));
    if (!may_pass || gate == branches_.end())
      continue;
    const std::optional<Test> test = test_for(toward);
    if (gate->second == Source::index && (source != Source::data || (test && is_inequality(*test))))
      continue;
    if (!test)
      return false;
    inner_first.push_back(*test);
  }
  return add_if_consistent({inner_first.rbegin(), inner_first.rend()}, flags);
}

/// GCC computes a comparison ahead of its flag, and may share it with arithmetic. So every way on
/// from it counts.
bool Gates::add_for_users(gimple *statement, Tests &flags, unsigned depth) const {
  tree result = name_defined_by(statement);
  if (!is_truth_value(result) || is_a<gphi *>(statement) || depth == most_junctions)
    return true;
  return all_users(result, [&](gimple *user) {
    if (!body_.contains(gimple_bb(user)))
      return true;
    if (is_branch(user))
      return add_for_block(gimple_bb(user), source_of({result}), flags);
    const std::optional<Test> flag = beside(result, user);
    return add_for_users(user, flags, depth + 1) && (!flag || add_if_consistent({*flag}, flags));
  });
}

std::optional<Tests> Gates::before(gimple *statement) const {
  Tests flags;
  if (add_for_block(gimple_bb(statement), source_of(names_used_by(statement)), flags) &&
      add_for_users(statement, flags, 0))
    return flags;
  return std::nullopt;
}

} // namespace superopt::split
