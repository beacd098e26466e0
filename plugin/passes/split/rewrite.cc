#include "plugin/passes/split/rewrite.h"

#include "plugin/gcc/quiet.h"
#include "plugin/passes/split/dispatcher.h"
#include "plugin/passes/split/flags.h"
#include "plugin/passes/split/stretch.h"

namespace superopt::split {
namespace {

/// Past this size, an iteration dwarfs the dispatcher's work.
constexpr std::size_t most_statements_in_short_copy = 48;

/// A value of the loop that becomes a counter of its own.
struct Recount {
  tree name;
  tree first;
  std::int64_t step;
  bool recurs; ///< Whether it starts over again and again.
};

profile_probability one_in(std::size_t cases) {
  return profile_probability::guessed_always().apply_scale(1, std::int64_t(cases));
}

void redefine(gimple *assignment, tree value) {
  gimple_stmt_iterator at = gsi_for_stmt(assignment);
  tree type = TREE_TYPE(gimple_assign_lhs(assignment));
  if (useless_type_conversion_p(type, TREE_TYPE(value)))
    gimple_assign_set_rhs_from_tree(&at, unshare_expr(value));
  else
    gimple_assign_set_rhs_with_ops(&at, NOP_EXPR, value);
  update_stmt(gsi_stmt(at));
}

void apply_decision(gimple *statement, tree value) {
  if (auto *branch = dyn_cast<gcond *>(statement))
    (integer_zerop(value) ? gimple_cond_make_false : gimple_cond_make_true)(branch);
  else if (auto *choice = dyn_cast<gswitch *>(statement))
    gimple_switch_set_index(choice, value);
  else
    return redefine(statement, value);
  update_stmt(statement);
}

/// Gives the counts of the paths that a version has lost to those that it keeps.
void shift_counts(const LoopCopy &copy, const LoopBody &body) {
  for (basic_block original : body.blocks()) {
    const basic_block block = copy.of(original);
    if (original != body.loop()->header) {
      profile_count before = profile_count::zero();
      profile_count now = profile_count::zero();
      for (edge e : block->preds)
        if (!is_back_edge(e))
          now += e->count();
      for (edge e : original->preds)
        if (!is_back_edge(e))
          before += e->count();
      // The header of an inner loop keeps its number of iterations.
      block->count = original == original->loop_father->header && before.nonzero_p()
                         ? now.apply_scale(original->count, before)
                         : now;
    }
    if (edge taken = single_succ_p(block) ? nullptr : find_taken_edge(block, nullptr))
      for (edge e : block->succs)
        e->probability = e == taken ? profile_probability::always() : profile_probability::never();
  }
}

class Rewriter {
public:
  Rewriter(const Subject &subject, const Plan &plan)
      : subject_(subject), body_(subject.body), plan_(plan), loop_(body_.loop()) {}

  std::vector<int> run();

private:
  void add_short_copy();
  void add_variables();
  class loop *add_version(const Version &version);
  void simplify_original(const Outcome &outcome);
  void add_original();
  void test_guards(const Version &version, LoopCopy &copy);
  void limit_range(const Version &version, LoopCopy &copy, Stretch &stretch,
                   const std::vector<Recount> &recounts);
  void test_overlaps(const Version &version, LoopCopy &copy, Start &start, Stretch &stretch);
  std::vector<Recount> find_recounts(const Version &version, Start &start, Stretch &stretch);
  Dispatcher::Member member_of(class loop *loop, const std::function<tree(tree)> &in_loop,
                               tree next_block);
  tree limit_to_block(const Prelude &prelude, Stretch &stretch);

  const Subject &subject_;
  const LoopBody &body_;
  const Plan &plan_;
  class loop *loop_;
  std::optional<Dispatcher> dispatcher_;
  tree block_ = nullptr;
  /// For repeating state: its bits at the start of the last iteration.
  std::vector<std::pair<gphi *, tree>> previous_;
};

tree bits_of(gimple_seq *statements, tree value) {
  return gimple_build(statements, FLOAT_TYPE_P(TREE_TYPE(value)) ? VIEW_CONVERT_EXPR : NOP_EXPR,
                      unsigned_type_of(value), value);
}

tree bits_of(const Prelude &prelude, tree value) {
  gimple_seq statements = nullptr;
  tree bits = bits_of(&statements, value);
  prelude.append(statements);
  return bits;
}

void apply_recounts(class loop *loop, const std::vector<Recount> &recounts,
                    const std::function<tree(tree)> &in_loop) {
  for (const Recount &recount : recounts)
    redefine(SSA_NAME_DEF_STMT(in_loop(recount.name)),
             add_counter(loop, recount.first, recount.step));
}

void Rewriter::add_short_copy() {
  Start start(*subject_.plain, loop_);
  tree is_short =
      emit_is_short(start, *subject_.counter, std::max(least_iterations, plan_.blocks->first / 2));
  // Only a short run feels a taken branch, so it gets the straight path.
  if (TREE_CODE(is_short) != INTEGER_CST)
    LoopCopy(loop_, one_in(3).invert()).require(is_short);
}

void Rewriter::add_variables() {
  std::vector<std::pair<gphi *, tree>> unlike_first;
  const Prelude prelude(loop_);
  for (const Version &version : plan_.versions)
    for (gphi *phi : version.repeating)
      if (std::ranges::count(unlike_first, phi, &std::pair<gphi *, tree>::first) == 0) {
        tree bits = bits_of(prelude, body_.first(phi));
        unlike_first.emplace_back(phi, prelude.unary(BIT_NOT_EXPR, TREE_TYPE(bits), bits));
      }
  dispatcher_.emplace(loop_);
  if (plan_.blocks)
    block_ = dispatcher_->add_variable(build_int_cst(uint64_type_node, plan_.blocks->first));
  for (const auto &[phi, first] : unlike_first)
    previous_.emplace_back(phi, dispatcher_->add_variable(first));
}

Dispatcher::Member Rewriter::member_of(class loop *loop, const std::function<tree(tree)> &in_loop,
                                       tree next_block) {
  Dispatcher::Member member{loop};
  if (subject_.counter && (plan_.blocks || loop != loop_))
    member.exit = as_a<gcond *>(last_real_statement(single_pred(loop->latch)));
  if (plan_.blocks)
    member.variables.push_back(next_block);
  for (const auto &[phi, unused] : previous_) {
    gimple_seq statements = nullptr;
    member.variables.push_back(bits_of(&statements, in_loop(gimple_phi_result(phi))));
    gimple_stmt_iterator top = gsi_after_labels(loop->header);
    gsi_insert_seq_before(&top, statements, GSI_SAME_STMT);
  }
  return member;
}

/// Returns the length of the block after this one.
tree Rewriter::limit_to_block(const Prelude &prelude, Stretch &stretch) {
  stretch.limit_to(prelude.make(MINUS_EXPR, block_, 1));
  tree growth = prelude.make(RSHIFT_EXPR, block_, plan_.blocks->growth_shift);
  tree longer = prelude.make(PLUS_EXPR, block_, growth);
  return plan_.blocks->least_later > 2 ? prelude.make(MAX_EXPR, longer, plan_.blocks->least_later)
                                       : longer;
}

/// GCC learns that an unsigned index does not wrap from the loop's test, which a stretch replaces.
/// Nor can it follow a remainder. So such values become counters, and end the stretch instead.
std::vector<Recount> Rewriter::find_recounts(const Version &version, Start &start,
                                             Stretch &stretch) {
  Evolution evolution = version.evolution();
  const auto is_revealed = [&](const Mover &mover) {
    return subject_.secrets.reveals(mover.value, version.tests()) &&
           (version.span == Span::one_range || TYPE_PRECISION(TREE_TYPE(mover.value)) >= 32);
  };
  std::vector<Recount> recounts;
  for (gimple *statement : body_.statements()) {
    if (!is_gimple_assign(statement) || !version.remains.needed.contains(statement))
      continue;
    tree name = gimple_assign_lhs(statement);
    const std::optional<Motion> motion =
        TREE_CODE(name) == SSA_NAME ? evolution.of(name) : std::nullopt;
    if (!motion || motion->step == 0 || !is_known_ahead(*version.outcome, name, version.held))
      continue;
    const Operation operation = operation_of(body_, name);
    const bool is_widened = widens(name, operation) && TYPE_PRECISION(TREE_TYPE(name)) == 64;
    const auto may_wrap = [&](const Mover &mover) {
      return !nowrap_type_p(TREE_TYPE(mover.value)) ||
             CONVERT_EXPR_CODE_P(operation_of(body_, mover.value).code);
    };
    const bool is_periodic = std::ranges::count(motion->periodic, name, &Mover::value) != 0;
    if (is_periodic || (is_widened && (!motion->periodic.empty() ||
                                       (std::ranges::any_of(motion->unwrapped, may_wrap) &&
                                        std::ranges::all_of(motion->unwrapped, is_revealed))))) {
      stretch.limit_by(*motion);
      tree type = is_widened ? TREE_TYPE(name) : unsigned_type_of(name);
      recounts.push_back({name, start.prelude().convert(type, start.value(name)), motion->step,
                          !motion->periodic.empty()});
    }
  }
  return recounts;
}

void Rewriter::test_guards(const Version &version, LoopCopy &copy) {
  for (const Guard &guard : version.guards)
    copy.require(Start(*guard.given, copy.loop()).comparison(guard.test), guard.test.holds);
  const Prelude prelude(copy.loop());
  for (const auto &[phi, previous] : previous_)
    if (std::ranges::count(version.repeating, phi) != 0)
      copy.require(prelude.test(EQ_EXPR, previous, bits_of(prelude, body_.first(phi))));
}

void Rewriter::limit_range(const Version &version, LoopCopy &copy, Stretch &stretch,
                           const std::vector<Recount> &recounts) {
  bool recurs = std::ranges::any_of(recounts, &Recount::recurs);
  for (const Guard &guard : version.guards) {
    stretch.limit_by(guard.motion);
    stretch.limit_by(*guard.chase);
    recurs |= guard.recurs;
  }
  // With a short period, the original does better than a string of short stretches.
  if (recurs)
    copy.require(Prelude(copy.loop()).test(GE_EXPR, stretch.repeats(), size_int(least_iterations)));
}

void Rewriter::test_overlaps(const Version &version, LoopCopy &copy, Start &start,
                             Stretch &stretch) {
  if (version.overlaps.empty())
    return;
  for (const Overlap &overlap : version.overlaps)
    stretch.limit_by(overlap.motion);
  stretch.limit_to(size_int(most_sweep_repeats));
  for (const auto &[cell, store, motion] : version.overlaps) {
    const Sweep read{{start.value(cell.address), cell.size}};
    const Sweep written{{start.value(store.address), store.size}, motion.step, stretch.repeats()};
    copy.require(emit_apart(start.prelude(), read, written));
  }
}

class loop *Rewriter::add_version(const Version &version) {
  // The versions and the original get equal shares of the counts.
  const std::size_t left = plan_.versions.data() + plan_.versions.size() - &version;
  std::optional<profile_probability> odds;
  if (!plan_.blocks && loop_->header->count.nonzero_p()) {
    const profile_count entries = loop_preheader_edge(loop_)->count();
    odds = entries.probability_in(entries + loop_->header->count);
  }
  LoopCopy copy(loop_, one_in(left + 1), odds);
  const auto in_copy = [&](tree operand) { return copy.of(operand); };
  test_guards(version, copy);

  const Outcome &outcome = *version.outcome;
  Start start(outcome, copy.loop());
  std::optional<Stretch> stretch;
  std::vector<Recount> recounts;
  tree next_block = block_;
  if (subject_.counter) {
    stretch.emplace(start, outcome, *subject_.counter);
    if (!version.remains.is_idle)
      recounts = find_recounts(version, start, *stretch);
    if (version.span == Span::one_block)
      next_block = limit_to_block(start.prelude(), *stretch);
    if (version.span == Span::one_range) {
      limit_range(version, copy, *stretch, recounts);
      next_block = build_one_cst(uint64_type_node);
    }
    test_overlaps(version, copy, start, *stretch);
  }
  std::vector<tree> loaded;
  for (gimple *cell : version.held)
    loaded.push_back(start.value(gimple_assign_lhs(cell)));

  Dispatcher::Member member = member_of(copy.loop(), in_copy, next_block);
  if (stretch && stretch->is_limited())
    member.repeats = stretch->repeats();
  dispatcher_->add(std::move(member));

  for (const auto &[statement, value] : outcome.decisions())
    apply_decision(copy.of(statement), copy.of(value));
  apply_recounts(copy.loop(), recounts, in_copy);
  for (std::size_t i = 0; i < loaded.size(); ++i)
    redefine(copy.of(version.held[i]), loaded[i]);
  for (gphi *phi : outcome.frozen()) {
    tree value = start.prelude().name(start.value(gimple_phi_result(phi)));
    replace_uses(copy.of(gimple_phi_result(phi)), value);
    if (body_.definition(body_.next(phi)))
      replace_uses(copy.of(body_.next(phi)), value);
  }
  shift_counts(copy, body_);
  return copy.loop();
}

void Rewriter::simplify_original(const Outcome &outcome) {
  for (const auto &[statement, value] : outcome.decisions())
    apply_decision(statement, value);
  for (gphi *phi : body_.state())
    if (tree state = gimple_phi_result(phi); outcome.resolve(state) != state)
      replace_uses(state, Prelude(loop_).name(outcome.resolve(state)));
}

void Rewriter::add_original() {
  const auto in_original = [](tree operand) { return operand; };
  if (!plan_.blocks) {
    if (plan_.otherwise)
      simplify_original(*plan_.otherwise);
    return dispatcher_->add(member_of(loop_, in_original, nullptr));
  }
  Start start(*subject_.plain, loop_);
  Stretch stretch(start, *subject_.plain, *subject_.counter);
  const std::vector<Recount> recounts =
      find_recounts({.outcome = subject_.plain, .remains = subject_.remains}, start, stretch);
  Dispatcher::Member member =
      member_of(loop_, in_original, limit_to_block(start.prelude(), stretch));
  member.repeats = stretch.repeats();
  dispatcher_->add(std::move(member));
  apply_recounts(loop_, recounts, in_original);
  if (subject_.remains.may_vectorize)
    accumulate_flags(body_);
}

std::vector<int> Rewriter::run() {
  if (keeps_short_copy(subject_, plan_))
    add_short_copy();
  silence_warnings(loop_, body_.flow());
  add_variables();
  std::vector<int> numbers;
  for (const Version &version : plan_.versions)
    numbers.push_back(add_version(version)->num);
  add_original();
  dispatcher_->close();
  return numbers;
}

} // namespace

bool keeps_short_copy(const Subject &subject, const Plan &plan) {
  return plan.blocks && subject.remains.needed.size() <= most_statements_in_short_copy &&
         !subject.body.loop()->inner;
}

std::vector<int> rewrite(const Subject &subject, const Plan &plan) {
  return Rewriter(subject, plan).run();
}

} // namespace superopt::split
