// Takes an affine recurrence across a block of iterations in one step.
//
//   for (i = 0; i < n; i++)         for (i = 0; n - i > 32; i += 32) {
//     h = h * 31 + p[i];      =>      for (t = j = 0; j < 32; j++)      // vectorizes
//                                       t += p[i + j] * power[31 - j];
//                                     h = h * power[32] + t;
//                                   }
//                                   the loop as it was, for the rest
//
// Where that does not vectorize, a block is 4 or 8 unrolled iterations whose steps are composed in
// a tree. Either way only one step for each block waits for the last one.
//
// It is legal because affine maps compose, in any ring: integers modulo 2^n or a constant, words
// under exclusive or, and floating point under -fassociative-math. The prover confirms that the
// source's integer step is the affine one, and all new integer arithmetic is unsigned. A block
// keeps the loop's loads, stores and branches in their order, so it never reads ahead. A loop that
// is not counted must have no side effect, since its last block runs twice.
//
// It declines loops that are cold, short, large or bound by something else; those with calls,
// volatile accesses or pragmas; those whose other arithmetic could be rounded otherwise; and those
// whose enclosing loop GCC vectorizes.
#include "plugin/findings.h"
#include "plugin/gcc/loop_copy.h"
#include "plugin/gcc/reals.h"
#include "plugin/gcc/vector_trial.h"
#include "plugin/pass.h"
#include "plugin/passes/schedule/parts.h"
#include "plugin/passes/schedule/rewrite.h"
#include "plugin/passes/schedule/vector_unrolling.h"
#include "plugin/solving.h"

namespace superopt::schedule {
namespace {

constexpr unsigned most_blocks = 12;
constexpr unsigned least_copies = 4;
/// The iteration at which a loop that is not counted goes over to blocks.
constexpr unsigned first_open_ended_block = 16;
/// Budgets at -O2, in statements. -O3 doubles them.
constexpr std::size_t growth_per_loop = 130;
constexpr std::size_t growth_per_function = 600;

location_t location_of(const Chain &chain) {
  for (const auto &[name, value] : chain.links)
    if (LOCATION_LOCUS(gimple_location(SSA_NAME_DEF_STMT(name))) != UNKNOWN_LOCATION)
      return gimple_location(SSA_NAME_DEF_STMT(name));
  return UNKNOWN_LOCATION;
}

bool has_more_than_counters(class loop *loop) {
  for (gphi_iterator at = gsi_start_phis(loop->header); !gsi_end_p(at); gsi_next(&at))
    if (!virtual_operand_p(gimple_phi_result(at.phi())) &&
        !POINTER_TYPE_P(TREE_TYPE(gimple_phi_result(at.phi()))) && !constant_step(at.phi(), loop))
      return true;
  return false;
}

bool is_ordinary(gimple *statement) {
  return is_a<gphi *>(statement) || is_a<gcond *>(statement) ||
         (is_gimple_assign(statement) && !gimple_has_volatile_ops(statement));
}

/// Blocks take remainders of 64 bits, for which a narrower target calls the run-time library.
bool needs_wider_words(const Chain *chain) {
  return chain->recurrence.ring->kind() == Ring::Kind::modular && BITS_PER_WORD < 64;
}

/// Which products GCC fuses with sums, and where it drops the x87's extra bits, depend on how it
/// unrolls and vectorizes the loop.
bool may_round_otherwise(const LoopBody &body) {
  const auto is_real = [](gimple *statement) {
    tree result = name_defined_by(statement);
    return result && FLOAT_TYPE_P(TREE_TYPE(result));
  };
  if (has_excess_precision())
    return !flag_associative_math && std::ranges::any_of(body.statements(), is_real);
  const auto may_take_product = [&](gimple *statement) {
    const tree_code code =
        is_gimple_assign(statement) ? gimple_assign_rhs_code(statement) : ERROR_MARK;
    return is_real(statement) &&
           (code == PLUS_EXPR || code == MINUS_EXPR || is_used_outside(statement, body.loop()));
  };
  return std::ranges::any_of(body.statements(), may_contract) &&
         std::ranges::any_of(body.statements(), may_take_product);
}

const char *objection_to(const LoopBody &body, std::span<Chain *const> chains) {
  class loop *loop = body.loop();
  if (!optimize_loop_for_speed_p(loop))
    return "the loop is cold";
  if (loop->unroll != 0 || loop->simduid || (loop->force_vectorize && loop->safelen != 0))
    return "the loop has a pragma";
  if (!std::ranges::all_of(body.statements(), is_ordinary) || !can_copy(body))
    return "the loop has a call, a switch or a volatile access";
  if (std::ranges::any_of(chains, needs_wider_words))
    return "the target has no remainder of 64 bits";
  if (may_round_otherwise(body))
    return "its floating-point results could be rounded otherwise";
  return nullptr;
}

/// Whether the state is soon shifted out, as where a number is read digit by digit. Such loops are
/// short. `soon` takes in any even factor.
bool forgets(Recurrence &recurrence, bool soon) {
  Ring &ring = *recurrence.ring;
  Coefficient factor = recurrence.step[0].coefficients[0];
  if (recurrence.step.size() != 1 || recurrence.is_real || ring.kind() == Ring::Kind::modular)
    return false;
  if (ring.has_numbers()) {
    const auto constant = std::uint64_t(recurrence.terms.constant_value(factor).value_or(3));
    return soon ? constant % 2 == 0 : std::has_single_bit(constant);
  }
  for (unsigned power = 1; power < 64; power *= 2)
    factor = ring.times(factor, factor);
  return factor == ring.zero();
}

bool is_proved(Chain *chain) {
  Recurrence &recurrence = chain->recurrence;
  if (recurrence.is_real)
    return true;
  const ir::Value claim = step_is_right(recurrence);
  return shared_prover()
             .prove(recurrence.terms, recurrence.assumptions, claim,
                    prove::solver_limit(options().effort))
             .status == prove::Status::proved;
}

std::vector<Chain *> lasting(std::list<Chain> &found) {
  std::vector<Chain *> chains;
  for (Chain &chain : found)
    if (!forgets(chain.recurrence, false))
      chains.push_back(&chain);
  return chains;
}

/// Whether a loop that is not counted may run in blocks. That takes three loops, so it needs -O3.
bool may_be_replayed(const LoopBody &body, std::span<Chain *const> chains) {
  const auto is_unfit = [](Chain *chain) {
    return chain->recurrence.is_observed() || forgets(chain->recurrence, true);
  };
  return optimize >= 3 && std::ranges::none_of(chains, is_unfit) &&
         std::ranges::none_of(body.statements(), [](gimple *each) { return gimple_vdef(each); }) &&
         !get_loop_exit_edges(body.loop()).is_empty();
}

/// GCC vectorizes an outer loop only if it holds a single loop and little else.
bool may_be_in_vector_loop(class loop *loop) {
  class loop *outer = loop_outer(loop);
  return flag_tree_loop_vectorize && loop_outer(outer) && !outer->inner->next &&
         outer->num_nodes <= loop->num_nodes + 4;
}

/// What the first visit to a function leaves for the second.
struct Progress {
  std::set<int> loops_without_chains;
  std::size_t growth = 0;
};
Progress progress;

std::size_t scale() { return optimize >= 3 ? 2 : 1; }

enum class Vectorized : std::uint8_t { no, yes, unknown };

class Stepper {
public:
  Stepper(function *fn, bool is_first_visit) : fn_(fn), is_first_visit_(is_first_visit) {}

  unsigned run() {
    if (is_first_visit_)
      progress = {};
    std::vector<class loop *> loops;
    for (class loop *loop : loops_list(fn_, LI_ONLY_INNERMOST))
      if (is_first_visit_ ? progress.loops_without_chains.insert(loop->num).second
                          : progress.loops_without_chains.contains(loop->num))
        loops.push_back(loop);
    for (class loop *loop : loops)
      if (!is_trial_ && loop->num_nodes <= most_blocks && has_more_than_counters(loop))
        visit(loop);
    return has_changed_ ? TODO_cleanup_cfg : 0;
  }

private:
  void visit(class loop *loop);
  const char *choose(const LoopBody &body, std::optional<Plan> vector,
                     std::optional<Plan> unrolled);
  void apply(const LoopBody &body, const Plan &plan, const tree_niter_desc *count);
  Vectorized ask(const std::function<class loop *()> &change);

  function *fn_;
  bool is_first_visit_;
  std::optional<Flow> flow_;
  location_t location_ = UNKNOWN_LOCATION;
  bool has_changed_ = false;
  bool is_trial_ = false;
};

Vectorized Stepper::ask(const std::function<class loop *()> &change) {
  const VectorTrial trial = try_vectorizing(Pass::schedule, [&] { return std::vector{change()}; });
  if (trial.is_child)
    is_trial_ = has_changed_ = true;
  if (trial.vectorized.empty())
    return Vectorized::unknown;
  return trial.vectorized[0] ? Vectorized::yes : Vectorized::no;
}

void Stepper::visit(class loop *loop) {
  calculate_dominance_info(CDI_DOMINATORS);
  if (!flow_)
    flow_.emplace(fn_);
  const LoopBody body(loop, *flow_);
  const std::size_t room =
      std::min(scale() * growth_per_loop, scale() * growth_per_function - progress.growth);
  if (body.state().size() > Influences::most_phis || least_copies * body.statements().size() > room)
    return;
  const Influences influences(body);
  std::list<Chain> joined = influences.affine_chains(false);
  const std::vector<Chain *> chains = lasting(joined);
  if (chains.empty())
    return;
  progress.loops_without_chains.erase(loop->num);
  location_ = location_of(*chains[0]);
  if (const char *objection = objection_to(body, chains))
    return decline(Pass::schedule, location_, objection);

  std::optional<Plan> vector;
  std::list<Chain> apart;
  if (is_first_visit_) {
    vector = vector_plan(body, influences, chains);
    if (!vector && chains[0]->phis.size() > 1)
      vector = vector_plan(body, influences, lasting(apart = influences.affine_chains(true)));
  }
  if (const char *objection =
          choose(body, std::move(vector), unrolled_plan(body, influences, chains, room)))
    decline(Pass::schedule, location_, objection);
}

/// Applies the better plan, or returns why not.
const char *Stepper::choose(const LoopBody &body, std::optional<Plan> vector,
                            std::optional<Plan> unrolled) {
  class loop *loop = body.loop();
  if (!vector && !unrolled)
    return "the recurrence is not what bounds the loop";
  const Plan &likeliest = vector ? *vector : *unrolled;
  if (repeats_fewer_than(loop, likeliest.least_iterations))
    return "the loop is too short";

  tree_niter_desc description;
  edge exit = single_exit(loop);
  const bool is_counted = exit && number_of_iterations_exit(loop, exit, &description, false) &&
                          description.cmp != ERROR_MARK &&
                          !contains_abnormal_ssa_name_p(description.niter) &&
                          !contains_abnormal_ssa_name_p(description.may_be_zero);
  const tree_niter_desc *count = is_counted ? &description : nullptr;
  if (!is_counted && !(unrolled && may_be_replayed(body, unrolled->chains)))
    return "the loop is not counted";
  if (!is_counted)
    unrolled->least_iterations = first_open_ended_block;
  if (is_counted && is_first_visit_ && may_be_in_vector_loop(loop) &&
      !is_reduction(likeliest.chains[0]->recurrence) && ask([&] { return loop; }) != Vectorized::no)
    return "GCC vectorizes the enclosing loop";

  if (is_counted && vector && std::ranges::all_of(vector->chains, is_proved)) {
    const Vectorized answer = ask([&] { return rewrite(body, *vector, count, location_); });
    if (answer == Vectorized::yes)
      apply(body, *vector, count);
    if (answer != Vectorized::no)
      return nullptr;
  }
  if (!unrolled)
    return "the blocks would not vectorize, and unrolling them gains too little";
  if (!std::ranges::all_of(unrolled->chains, is_proved))
    return "the step was not proved affine";
  apply(body, *unrolled, count);
  return nullptr;
}

void Stepper::apply(const LoopBody &body, const Plan &plan, const tree_niter_desc *count) {
  if (!claim_change())
    return;
  record(Pass::schedule, fn_->decl, location_, finding_for(plan));
  progress.growth += (plan.is_vector ? least_copies : plan.length) * body.statements().size();
  class loop *blocks = rewrite(body, plan, count, location_);
  if (plan.is_vector)
    unroll_once_vectorized(blocks);
  flow_.reset();
  has_changed_ = true;
}

bool may_step(function *fn) { return may_restructure(fn) && number_of_loops(fn) > 1; }

} // namespace

// Loops have their final order by the first visit, and the vectorizer and the unroller, which
// finish the blocks, are still to come. The second finds what predictive commoning has moved from
// memory to registers, as in a[i + 1] = a[i] * m + b[i].
void register_recurrences() {
  add_pass({.owner = Pass::schedule,
            .name = "superopt_recurrences",
            .position = {PASS_POS_INSERT_BEFORE, "ch_vect"},
            .gate = may_step,
            .execute = [](function *fn) { return Stepper(fn, true).run(); }});
  register_vector_unrolling();
  add_pass({.owner = Pass::schedule,
            .name = "superopt_stored_recurrences",
            .position = {PASS_POS_INSERT_AFTER, "pcom"},
            .gate = may_step,
            .execute = [](function *fn) { return Stepper(fn, false).run(); }});
}

} // namespace superopt::schedule
