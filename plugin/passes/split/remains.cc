#include "plugin/passes/split/remains.h"

#include <bitset>

namespace superopt::split {
namespace {

/// The share of an iteration's time that a version must save, unless it newly vectorizes.
constexpr std::int64_t least_saving_percent = 25;
/// The same, where it has just a test on registers to pay for, once.
constexpr std::int64_t least_saving_percent_if_simple = 15;
/// GCC's weights count the call alone, and nothing for what the callee does.
constexpr std::int64_t callee_time = 20;
constexpr std::int64_t once = 1 << 20;

using BlockSet = std::bitset<most_blocks>;

/// Dead code elimination, on the paths that a version keeps.
class Liveness {
public:
  Liveness(const Outcome &outcome, std::span<gimple *const> held)
      : outcome_(outcome), body_(outcome.body()), held_(held), follows_(body_.blocks().size()) {
    for (basic_block block : body_.blocks())
      index_.emplace(block, index_.size());
    for (std::size_t i = follows_.size(); i-- > 0;) {
      follows_[i].set();
      for (edge e : body_.blocks()[i]->succs)
        if (goes_forward(e))
          follows_[i] &= follows_[index_[e->dest]];
      if (body_.blocks()[i] == body_.loop()->latch)
        follows_[i].reset();
      follows_[i].set(i);
    }
  }

  void need_value(tree operand) {
    const auto is_next_of = [&](gphi *phi) { return body_.next(phi) == operand; };
    gimple *definition = body_.definition(outcome_.resolve(operand));
    if (definition && std::ranges::none_of(outcome_.frozen(), is_next_of) &&
        std::ranges::count(outcome_.frozen(), definition) == 0 &&
        std::ranges::count(held_, definition) == 0)
      need(definition);
  }

  void need(gimple *statement) {
    if (!outcome_.is_live(gimple_bb(statement)) || outcome_.is_decided(statement) ||
        !needed.insert(statement).second)
      return;
    need_block(gimple_bb(statement));
    auto *phi = dyn_cast<gphi *>(statement);
    if (!phi) {
      for (tree name : names_used_by(statement))
        need_value(name);
      return;
    }
    for (edge e : gimple_bb(phi)->preds)
      if (outcome_.is_live(e)) {
        need_value(PHI_ARG_DEF_FROM_EDGE(phi, e));
        need_block(e->src);
        if (!single_succ_p(e->src))
          need(last_real_statement(e->src));
      }
  }

  std::unordered_set<gimple *> needed;

private:
  [[nodiscard]] bool goes_forward(edge e) const {
    return outcome_.is_live(e) && body_.contains(e->dest) && !is_back_edge(e);
  }

  /// Needs the branches that decide whether `block` runs.
  void need_block(basic_block block) {
    const std::size_t at = index_[block];
    if (reached_[at])
      return;
    reached_.set(at);
    for (std::size_t i = 0; i < at; ++i)
      for (edge e : body_.blocks()[i]->succs)
        if (!follows_[i][at] && goes_forward(e) && follows_[index_[e->dest]][at])
          need(last_real_statement(e->src));
  }

  const Outcome &outcome_;
  const LoopBody &body_;
  std::span<gimple *const> held_;
  std::unordered_map<basic_block, std::size_t> index_;
  std::vector<BlockSet> follows_; ///< Post-dominators.
  BlockSet reached_;
};

bool has_effect(gimple *statement) {
  return !gimple_clobber_p(statement) &&
         (gimple_vdef(statement) || gimple_has_side_effects(statement) || is_a<gasm *>(statement));
}

bool leaves_its_loop(const Outcome &outcome, gimple *statement) {
  const basic_block block = gimple_bb(statement);
  return statement == last_real_statement(block) &&
         std::any_of(begin(block->succs), end(block->succs), [&](edge e) {
           return outcome.is_live(e) && loop_exit_edge_p(block->loop_father, e);
         });
}

/// Whether nothing but its own update looks at `phi`.
bool is_reduction(const Outcome &outcome, const Remains &remains, gphi *phi) {
  const LoopBody &body = outcome.body();
  if (FLOAT_TYPE_P(TREE_TYPE(gimple_phi_result(phi))) && !flag_associative_math)
    return false;
  std::unordered_set<tree> tainted{gimple_phi_result(phi)};
  const auto is_tainted = [&](tree name) { return tainted.contains(outcome.resolve(name)); };
  for (gimple *statement : body.statements()) {
    if (!remains.needed.contains(statement) || body.as_state(statement))
      continue;
    const auto uses = std::ranges::count_if(names_used_by(statement), is_tainted);
    if (uses == 0)
      continue;
    const bool is_phi = is_a<gphi *>(statement);
    if (!is_phi && (!is_gimple_assign(statement) || gimple_vuse(statement) || uses > 1))
      return false;
    tainted.insert(gimple_get_lhs(statement));
  }
  const auto is_fed = [&](gphi *other) {
    return other != phi && remains.needed.contains(other) && is_tainted(body.next(other));
  };
  // A chain of different operations, such as an add and then a clamp, cannot be reordered.
  std::set<tree_code> codes;
  for (tree name : tainted)
    if (const tree_code code = operation_of(body, name).code;
        code != ERROR_MARK && code != COND_EXPR && !CONVERT_EXPR_CODE_P(code))
      codes.insert(code == MINUS_EXPR ? PLUS_EXPR : code);
  return codes.size() <= 1 && is_tainted(body.next(phi)) &&
         std::ranges::none_of(body.state(), is_fed);
}

bool may_vectorize(const Subject &subject, const Version &version, const Remains &remains) {
  const Outcome &outcome = *version.outcome;
  Evolution evolution = version.evolution();
  const auto moves_evenly = [&](tree name) { return evolution.of(name).has_value(); };
  // GCC 13 learnt to vectorize the use of a value from the last iteration.
  const auto is_delay = [&](gphi *phi) {
    return SUPEROPT_GCC_MAJOR >= 13 &&
           std::ranges::count(subject.body.slice({subject.body.next(phi)}), phi) == 0;
  };
  const auto is_fit = [&](gimple *statement) {
    if (gimple_bb(statement)->loop_father != subject.body.loop() || is_a<gswitch *>(statement) ||
        gimple_has_side_effects(statement) || is_a<gasm *>(statement))
      return false;
    if (gphi *phi = subject.body.as_state(statement))
      return moves_evenly(gimple_phi_result(phi)) || is_reduction(outcome, remains, phi) ||
             is_delay(phi);
    if (is_a<gcond *>(statement))
      return statement == subject.counter->branch || !leaves_its_loop(outcome, statement);
    if (is_a<gcall *>(statement))
      return !gimple_vuse(statement) && gimple_call_combined_fn(statement) != CFN_LAST;
    if (!gimple_vuse(statement))
      return true;
    std::vector<tree> address = names_used_by(statement);
    if (gimple_vdef(statement))
      std::erase(address, gimple_assign_rhs1(statement));
    return outcome.is_sure_to_reach(statement) && std::ranges::all_of(address, moves_evenly);
  };
  return subject.counter && std::ranges::all_of(subject.body.statements(), [&](gimple *statement) {
           return !remains.needed.contains(statement) || is_fit(statement);
         });
}

/// The expected time of the needed statements, along the paths of `outcome`.
std::int64_t time_of(const Remains &remains, const Outcome &outcome) {
  constexpr std::int64_t inner_iterations = 8;
  const LoopBody &body = outcome.body();
  std::unordered_map<basic_block, std::int64_t> runs{{body.loop()->header, once}};
  std::int64_t time = 0;
  for (basic_block block : body.blocks()) {
    if (!outcome.is_live(block))
      continue;
    const std::int64_t weight = block->loop_father == body.loop() ? 1 : inner_iterations;
    for (gimple *statement : statements_of(block))
      // To drop an exit that is never taken saves next to nothing.
      if (remains.needed.contains(statement) && !remains.hoistable.contains(statement) &&
          !(is_a<gcond *>(statement) && loop_exits_from_bb_p(body.loop(), block) &&
            outcome.is_decided(statement)))
        time += runs[block] * weight *
                (estimate_num_insns(statement, &eni_time_weights) +
                 (is_a<gcall *>(statement) && gimple_vuse(statement) ? callee_time : 0));
    const auto odds = [&](edge e) -> std::int64_t {
      if (!outcome.is_live(e) || e->dest->loop_father->latch == e->dest)
        return outcome.is_live(e) && e->dest == body.loop()->latch ? REG_BR_PROB_BASE : 0;
      return 1 + (e->probability.initialized_p() ? e->probability.to_reg_br_prob_base() : 0);
    };
    std::int64_t total = 0;
    for (edge e : block->succs)
      total += odds(e);
    for (edge e : block->succs)
      if (!is_back_edge(e))
        runs[e->dest] += runs[block] * odds(e) / std::max<std::int64_t>(total, 1);
  }
  // Errors of rounding must not rank one version above another.
  return (time + once / 16) / (once / 8);
}

} // namespace

Remains remains_of(const Subject &subject, const Version &version) {
  const LoopBody &body = subject.body;
  const Outcome &outcome = *version.outcome;
  Liveness liveness(outcome, version.held);
  Evolution evolution = version.evolution();
  Remains remains{.is_idle = subject.counter.has_value()};
  for (gimple *statement : body.statements()) {
    if (!outcome.is_live(gimple_bb(statement)))
      continue;
    if (has_effect(statement) || leaves_its_loop(outcome, statement))
      liveness.need(statement);
    if (is_used_outside(statement, body.loop()))
      liveness.need_value(gimple_get_lhs(statement));
  }
  remains.needed = std::move(liveness.needed);

  for (gimple *statement : body.statements()) {
    if (!remains.needed.contains(statement))
      continue;
    const auto is_steady = [&](tree name) {
      gimple *definition = body.definition(outcome.resolve(name));
      return !remains.needed.contains(definition) || remains.hoistable.contains(definition);
    };
    const bool is_pure = is_gimple_assign(statement) && !gimple_vuse(statement);
    tree result = is_pure || is_a<gphi *>(statement) ? gimple_get_lhs(statement) : nullptr;
    const std::optional<Motion> motion = result ? evolution.of(result) : std::nullopt;
    if ((is_pure && std::ranges::all_of(names_used_by(statement), is_steady)) ||
        (motion && std::ranges::count(motion->periodic, result, &Mover::value) != 0))
      remains.hoistable.insert(statement);
    else if (!motion && !(subject.counter && statement == subject.counter->branch))
      remains.is_idle = false;
  }
  remains.may_vectorize = may_vectorize(subject, version, remains);
  return remains;
}

void assess(const Subject &subject, Version &version) {
  version.remains = remains_of(subject, version);
  version.time_before = time_of(subject.remains, *version.outcome);
  version.time_after = time_of(version.remains, *version.outcome);
}

bool pays(const Subject &subject, const Version &version) {
  const std::int64_t saving = version.time_before - version.time_after;
  if (!version.saves_something(subject))
    return false;
  const bool is_simple =
      version.span != Span::one_range && version.held.empty() && !subject.remains.may_vectorize;
  return version.remains.is_idle ||
         (version.remains.may_vectorize && !subject.remains.may_vectorize &&
          flag_tree_loop_vectorize) ||
         saving * 100 >= version.time_before *
                             (is_simple ? least_saving_percent_if_simple : least_saving_percent);
}

} // namespace superopt::split
