#include "plugin/passes/schedule/chain.h"

#include "plugin/gcc/lift.h"

namespace superopt::schedule {
namespace {

using ir::Op;
using Phis = Influences::Phis;

constexpr int most_variables = 4;
constexpr unsigned word = 64;

Phis bit(std::size_t phi) { return Phis(1) << phi; }

bool is_word(tree operand) {
  return INTEGRAL_TYPE_P(TREE_TYPE(operand)) && TYPE_PRECISION(TREE_TYPE(operand)) <= word;
}

bool may_be_regrouped(tree type) {
  if (SCALAR_FLOAT_TYPE_P(type))
    return flag_associative_math && (TYPE_MODE(type) == SFmode || TYPE_MODE(type) == DFmode);
  return TREE_CODE(type) == INTEGER_TYPE && type_has_mode_precision_p(type) &&
         TYPE_PRECISION(type) <= word;
}

/// Whether the operation is one whose range the algebra can tell, or a part of that algebra.
bool is_plain_arithmetic(gimple *statement) {
  if (!is_gimple_assign(statement) || !is_liftable(statement) ||
      !is_word(gimple_assign_lhs(statement)) || !is_word(gimple_assign_rhs1(statement)))
    return false;
  switch (gimple_assign_rhs_code(statement)) {
  case LSHIFT_EXPR:
  case RSHIFT_EXPR:
  case LROTATE_EXPR:
  case RROTATE_EXPR:
  case TRUNC_MOD_EXPR: return TREE_CODE(gimple_assign_rhs2(statement)) == INTEGER_CST;
  case NOP_EXPR:
  case CONVERT_EXPR:
  case SSA_NAME:
  case PLUS_EXPR:
  case MINUS_EXPR:
  case MULT_EXPR:
  case NEGATE_EXPR:
  case BIT_AND_EXPR:
  case BIT_XOR_EXPR:
  case BIT_NOT_EXPR: return true;
  default: return false;
  }
}

bool is_real_arithmetic(gimple *statement) {
  const tree_code code =
      is_gimple_assign(statement) ? gimple_assign_rhs_code(statement) : ERROR_MARK;
  return code == PLUS_EXPR || code == MINUS_EXPR || code == MULT_EXPR || code == NEGATE_EXPR;
}

using Names = std::vector<std::pair<tree, ir::Value>>;

Names lift_integers(const LoopBody &body, const std::vector<gimple *> &links, Chain &chain) {
  Recurrence &recurrence = chain.recurrence;
  // Inputs are followed a little way, for their ranges. Blocks may read what is found, and a name
  // that crosses a computed goto must not live longer than it did.
  int inputs_left = 24;
  Lifter lifter(recurrence.terms, body.flow(), [&](tree name) {
    gimple *definition = SSA_NAME_DEF_STMT(name);
    return is_plain_arithmetic(definition) &&
           (std::ranges::count(links, definition) != 0 ||
            (!stmt_references_abnormal_ssa_name(definition) && --inputs_left >= 0));
  });
  for (gphi *phi : chain.phis) {
    recurrence.state.push_back(lifter.lift(gimple_phi_result(phi)).value);
    recurrence.next.push_back(lifter.lift(body.next(phi)).value);
    recurrence.first.push_back(lifter.lift(body.first(phi)).value);
  }
  Names names;
  for (const auto &[name, lifted] : lifter.names())
    names.emplace_back(name, lifted.value);
  return names;
}

Names lift_reals(const LoopBody &body, const std::vector<gimple *> &links, Chain &chain) {
  Terms &terms = chain.recurrence.terms;
  Names names;
  const auto lift = [&](const auto &self, tree operand) -> ir::Value {
    if (const auto known = std::ranges::find(names, operand, &Names::value_type::first);
        known != names.end())
      return known->second;
    gimple *definition = body.definition(operand);
    if (std::ranges::count(links, definition) == 0)
      return names.emplace_back(operand, terms.input(word)).second;
    const tree_code code = gimple_assign_rhs_code(definition);
    const ir::Value a = self(self, gimple_assign_rhs1(definition));
    const Op op = code == PLUS_EXPR ? Op::add : code == MINUS_EXPR ? Op::sub : Op::mul;
    const ir::Value value = code == NEGATE_EXPR
                                ? terms.make(Op::neg, a)
                                : terms.make(op, a, self(self, gimple_assign_rhs2(definition)));
    return names.emplace_back(operand, value).second;
  };
  for (gphi *phi : chain.phis) {
    chain.recurrence.state.push_back(lift(lift, gimple_phi_result(phi)));
    chain.recurrence.next.push_back(lift(lift, body.next(phi)));
  }
  return names;
}

void show(Recurrence &recurrence, ir::Value link) {
  (std::ranges::count(recurrence.next, link) != 0 ? recurrence.shows_next
                                                  : recurrence.shows_state) = true;
}

/// Notes which links the rest of the loop reads.
void find_observers(const LoopBody &body, const std::vector<gimple *> &links, Chain &chain) {
  const auto observes = [&](gimple *user) {
    return body.contains(gimple_bb(user)) && std::ranges::count(links, user) == 0 &&
           std::ranges::count(chain.phis, user) == 0;
  };
  for (const auto &[name, value] : chain.links)
    if (has_user(name, observes))
      show(chain.recurrence, value);
}

/// A chain's inputs are followed into the statements that make them. So its blocks may read an
/// earlier link of another chain than the source does.
void note_reader(const Chain &reader, Chain &chain) {
  for (const auto &[name, value] : chain.links)
    if (std::ranges::count(reader.inputs, name, &Names::value_type::first) != 0)
      show(chain.recurrence, value);
}

bool is_plain_sum(Recurrence &recurrence) {
  return !recurrence.is_real && recurrence.step.size() == 1 &&
         recurrence.ring->kind() != Ring::Kind::modular &&
         recurrence.step[0].coefficients[0] == recurrence.ring->one();
}

bool is_free(gimple *statement) {
  return gimple_assign_cast_p(statement) && is_word(gimple_assign_lhs(statement)) &&
         is_word(gimple_assign_rhs1(statement));
}

double latency_of(gimple *statement) {
  if (gimple_vuse(statement))
    return 5;
  if (!is_gimple_assign(statement))
    return 1;
  const tree_code code = gimple_assign_rhs_code(statement);
  if (code == TRUNC_DIV_EXPR || code == TRUNC_MOD_EXPR || code == RDIV_EXPR)
    return 12;
  if (code == MULT_EXPR || FLOAT_TYPE_P(TREE_TYPE(gimple_assign_lhs(statement))))
    return 3;
  return is_free(statement) ? 0 : 1;
}

bool is_link_of(std::span<Chain *const> chains, tree name) {
  return std::ranges::any_of(chains, [&](const Chain *chain) {
    return std::ranges::count(chain->links, name, &Names::value_type::first) != 0;
  });
}

} // namespace

tree constant_step(gphi *phi, class loop *loop) {
  tree next = PHI_ARG_DEF_FROM_EDGE(phi, loop_latch_edge(loop));
  gimple *update = TREE_CODE(next) == SSA_NAME ? SSA_NAME_DEF_STMT(next) : phi;
  if (!is_gimple_assign(update) || gimple_assign_rhs1(update) != gimple_phi_result(phi) ||
      gimple_num_ops(update) != 3 || TREE_CODE(gimple_assign_rhs2(update)) != INTEGER_CST)
    return nullptr;
  tree step = gimple_assign_rhs2(update);
  switch (gimple_assign_rhs_code(update)) {
  case PLUS_EXPR:
  case POINTER_PLUS_EXPR: return step;
  case MINUS_EXPR: return fold_unary(NEGATE_EXPR, TREE_TYPE(step), step);
  default: return nullptr;
  }
}

Influences::Influences(const LoopBody &body) : body_(body) {
  const std::vector<gphi *> &state = body.state();
  for (std::size_t i = 0; i < state.size(); ++i) {
    of_name_[gimple_phi_result(state[i])] = bit(i);
    counters_ |= constant_step(state[i], body.loop()) ? bit(i) : 0;
  }
  Phis branches = 0;
  for (gimple *statement : body.statements()) {
    Phis sources = is_a<gphi *>(statement) ? branches : gimple_vuse(statement) ? memory : 0;
    for (tree name : names_used_by(statement))
      sources |= of(name);
    if (is_a<gcond *>(statement))
      branches |= sources;
    else if (tree result = gimple_get_lhs(statement); result && !body.as_state(statement))
      of_name_[result] = sources;
  }
  for (gphi *phi : state)
    reaches_.push_back(of(body.next(phi)));
  for (std::size_t through = 0; through < state.size(); ++through)
    for (Phis &reached : reaches_)
      reached |= (reached & bit(through)) != 0 ? reaches_[through] : 0;
  for (std::size_t i = 0; i < state.size(); ++i)
    cyclic_ |= reaches_[i] & bit(i) & ~counters_;
}

Phis Influences::of(tree operand) const {
  const auto found = of_name_.find(operand);
  return found == of_name_.end() ? 0 : found->second;
}

Phis Influences::component_of(std::size_t phi, bool is_strong) const {
  Phis group = 0;
  for (std::size_t other = 0; other < reaches_.size(); ++other) {
    const bool reads = (reaches_[phi] & bit(other)) != 0;
    const bool is_read = (reaches_[other] & bit(phi)) != 0;
    if (is_strong ? reads && is_read : reads || is_read)
      group |= bit(other);
  }
  return group & cyclic_;
}

bool Influences::lift(Phis group, Chain &chain) const {
  std::vector<tree> results;
  for (std::size_t i = 0; i < reaches_.size(); ++i)
    if ((group & bit(i)) != 0)
      results.push_back(body_.next(chain.phis.emplace_back(body_.state()[i])));
  const auto fits = [&](gphi *phi) {
    tree type = TREE_TYPE(gimple_phi_result(phi));
    return may_be_regrouped(type) && TYPE_MODE(type) == TYPE_MODE(chain.type()) &&
           !body_.flow().maybe_undefined(gimple_phi_result(phi));
  };
  if (std::popcount(group) > most_variables || !std::ranges::all_of(chain.phis, fits))
    return false;

  Recurrence &recurrence = chain.recurrence;
  recurrence.is_real = SCALAR_FLOAT_TYPE_P(chain.type());
  std::vector<gimple *> links = body_.slice(results);
  std::erase_if(links, [&](gimple *statement) {
    return body_.as_state(statement) || (of(gimple_get_lhs(statement)) & group) == 0;
  });
  if (!std::ranges::all_of(links, recurrence.is_real ? is_real_arithmetic : is_plain_arithmetic))
    return false;
  const Names names = (recurrence.is_real ? lift_reals : lift_integers)(body_, links, chain);
  std::set<ir::Value> named;
  for (const auto &[name, value] : names) {
    const bool is_link = (of(name) & group) != 0;
    (is_link ? chain.links : chain.inputs).emplace_back(name, value);
    if (named.insert(value).second && recurrence.terms[value].op == Op::input)
      recurrence.terms.declare(value, is_link                  ? Varies::with_state
                                      : body_.definition(name) ? Varies::by_iteration
                                                               : Varies::never);
  }
  // The lifter makes nameless inputs of what it cannot be sure of.
  const std::vector<bool> is_read = recurrence.terms.reachable_from(recurrence.next);
  if (std::ranges::any_of(recurrence.terms.inputs(), [&](ir::Value input) {
        return is_read[input] && !named.contains(input);
      }))
    return false;
  find_observers(body_, links, chain);
  return find_step(recurrence) && !is_plain_sum(recurrence);
}

std::list<Chain> Influences::affine_chains(bool apart) const {
  std::list<Chain> chains;
  std::set<Phis> tried;
  Phis taken = 0;
  for (const bool is_strong : {apart, true})
    for (std::size_t phi = 0; phi < reaches_.size(); ++phi) {
      const Phis group = component_of(phi, is_strong);
      if ((cyclic_ & bit(phi)) == 0 || (group & taken) != 0 || !tried.insert(group).second)
        continue;
      if (lift(group, chains.emplace_back()))
        taken |= group;
      else
        chains.pop_back();
    }
  for (const Chain &reader : chains)
    for (Chain &chain : chains)
      note_reader(reader, chain);
  return chains;
}

double Influences::latency_without(std::span<Chain *const> stepped) const {
  double longest = 0;
  for (std::size_t i = 0; i < reaches_.size(); ++i) {
    gphi *phi = body_.state()[i];
    if ((cyclic_ & bit(i)) == 0 || is_link_of(stepped, gimple_phi_result(phi)))
      continue;
    std::unordered_map<tree, double> ready{{gimple_phi_result(phi), 0}};
    for (gimple *statement : body_.statements())
      for (tree name : names_used_by(statement))
        if (ready.contains(name) && gimple_get_lhs(statement) && !body_.as_state(statement)) {
          double &time = ready[gimple_get_lhs(statement)];
          time = std::max(time, ready[name] + latency_of(statement));
        }
    longest = std::max(longest, ready[body_.next(phi)]);
  }
  return longest;
}

double Influences::operations_without(std::span<Chain *const> stepped) const {
  double total = 0;
  for (gimple *statement : body_.statements()) {
    tree result = gimple_get_lhs(statement);
    const bool only_counts = result && (of(result) & ~counters_) == 0;
    if (!body_.as_state(statement) && !is_free(statement) && !only_counts &&
        !is_link_of(stepped, result))
      total += latency_of(statement) > 5 ? 6 : 1;
  }
  return total;
}

} // namespace superopt::schedule
