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
// volatile accesses or pragmas; and those whose enclosing loop GCC vectorizes.
#include "plugin/findings.h"
#include "plugin/gcc/loop_copy.h"
#include "plugin/pass.h"
#include "plugin/passes/schedule/parts.h"
#include "plugin/passes/schedule/rewrite.h"
#include "plugin/passes/schedule/vector_trial.h"
#include "plugin/solving.h"

namespace superopt::schedule {
namespace {

constexpr unsigned most_blocks = 12;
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

bool is_shorter_than(class loop *loop, HOST_WIDE_INT least) {
  const HOST_WIDE_INT most = get_likely_max_loop_iterations_int(loop);
  const HOST_WIDE_INT expected = get_estimated_loop_iterations_int(loop);
  return (most >= 0 && most < least) || (expected >= 0 && expected < least);
}

const char *objection_to(const LoopBody &body) {
  class loop *loop = body.loop();
  if (!optimize_loop_for_speed_p(loop))
    return "the loop is cold";
  if (loop->unroll != 0 || loop->simduid || (loop->force_vectorize && loop->safelen != 0))
    return "the loop has a pragma";
  if (!std::ranges::all_of(body.statements(), is_ordinary) || !can_copy(body))
    return "the loop has a call, a switch or a volatile access";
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

report::Finding finding_for(const Plan &plan) {
  std::vector<std::string> parts;
  for (const Chain *chain : plan.chains) {
    std::vector<std::string> names;
    for (gphi *phi : chain->phis) {
      tree name = SSA_NAME_IDENTIFIER(gimple_phi_result(phi));
      names.emplace_back(name ? IDENTIFIER_POINTER(name) : "a value");
    }
    parts.push_back(fmt::format("{} (affine {})", fmt::join(names, " and "),
                                chain->recurrence.is_real ? "in floating point"
                                                          : chain->recurrence.ring->name()));
  }
  std::string details = fmt::format("modelled cycles an iteration: {:.2f}", plan.cycles_before);
  if (!plan.is_vector)
    details += fmt::format(", now {:.2f}", plan.cycles_after);
  return {.tag = "SCHEDULE",
          .message = fmt::format("stepped {} {} iterations at once, {}", fmt::join(parts, ", "),
                                 plan.length, plan.is_vector ? "in vectors" : "unrolled"),
          .details = fmt::format("{}\nloops of up to {} iterations run as before", details,
                                 plan.least_iterations),
          .facts = {{"block_length", std::int64_t(plan.length)}}};
}

class Stepper {
public:
  explicit Stepper(function *fn)
      : fn_(fn), scale_(optimize >= 3 ? 2 : 1), growth_left_(scale_ * growth_per_function) {}

  /// Returns whether anything changed.
  bool run() {
    std::vector<class loop *> loops;
    for (class loop *loop : loops_list(fn_, LI_ONLY_INNERMOST))
      if (loop->num_nodes <= most_blocks && has_more_than_counters(loop))
        loops.push_back(loop);
    for (class loop *loop : loops)
      if (!is_trial_)
        visit(loop);
    return has_changed_;
  }

private:
  void visit(class loop *loop);
  const char *step(const LoopBody &body, const Influences &influences, std::vector<Chain *> chains);
  Vectorized ask(const std::function<class loop *()> &change);

  function *fn_;
  std::size_t scale_;
  std::size_t growth_left_;
  std::optional<Flow> flow_;
  bool has_changed_ = false;
  bool is_trial_ = false;
};

Vectorized Stepper::ask(const std::function<class loop *()> &change) {
  const Vectorized answer = would_vectorize(change);
  if (answer == Vectorized::ask_on)
    is_trial_ = has_changed_ = true;
  return answer;
}

void Stepper::visit(class loop *loop) {
  calculate_dominance_info(CDI_DOMINATORS);
  if (!flow_)
    flow_.emplace(fn_);
  const LoopBody body(loop, *flow_);
  if (body.state().size() > Influences::most_phis ||
      body.statements().size() > scale_ * growth_per_loop / 4)
    return;
  const Influences influences(body);
  std::list<Chain> found = influences.affine_chains();
  std::vector<Chain *> chains;
  for (Chain &chain : found)
    if (!forgets(chain.recurrence, false))
      chains.push_back(&chain);
  if (chains.empty())
    return;
  const location_t location = location_of(*chains[0]);
  const char *objection = objection_to(body);
  if (!objection)
    objection = step(body, influences, chains);
  if (objection)
    decline(Pass::schedule, location, objection);
}

/// Returns why not, or null.
const char *Stepper::step(const LoopBody &body, const Influences &influences,
                          std::vector<Chain *> chains) {
  class loop *loop = body.loop();
  std::optional<Plan> vector = vector_plan(influences, chains);
  std::optional<Plan> plan =
      unrolled_plan(body, influences, chains, std::min(growth_left_, scale_ * growth_per_loop));
  if (vector && (loop->dont_vectorize || growth_left_ < 4 * body.statements().size()))
    vector.reset();
  if (!vector && !plan)
    return "the recurrence is not what bounds the loop";
  if (is_shorter_than(loop, (vector ? vector : plan)->least_iterations))
    return "the loop is too short";

  tree_niter_desc description;
  const tree_niter_desc *count = &description;
  edge exit = single_exit(loop);
  if (!exit || !number_of_iterations_exit(loop, exit, &description, false) ||
      description.cmp == ERROR_MARK) {
    const auto is_short_lived = [](Chain *chain) {
      return chain->recurrence.is_observed() || forgets(chain->recurrence, true);
    };
    if (optimize < 3 || std::ranges::any_of(chains, is_short_lived) ||
        std::ranges::any_of(body.statements(), [](gimple *each) { return gimple_vdef(each); }) ||
        get_loop_exit_edges(loop).is_empty())
      return "the loop is not counted";
    count = nullptr;
    vector.reset();
  }
  if (!std::ranges::all_of(chains, is_proved))
    return "the step was not proved affine";

  // GCC vectorizes an outer loop only if it holds a single loop and little else.
  class loop *outer = loop_outer(loop);
  if (count && flag_tree_loop_vectorize && loop_outer(outer) && !outer->inner->next &&
      outer->num_nodes <= loop->num_nodes + 4 &&
      !std::ranges::all_of(chains, [](Chain *chain) { return is_reduction(chain->recurrence); }) &&
      ask([&] { return loop; }) != Vectorized::no)
    return "GCC vectorizes the enclosing loop";
  const location_t location = location_of(*chains[0]);
  if (vector) {
    const Vectorized answer = ask([&] { return rewrite(body, *vector, count, location); });
    if (answer == Vectorized::yes)
      plan = std::move(vector);
    else if (answer != Vectorized::no)
      return "the vectorizer gave no answer";
  }
  if (!plan)
    return "the blocks would not vectorize, and unrolling them gains too little";
  if (!claim_change())
    return nullptr;

  record(Pass::schedule, fn_->decl, location, finding_for(*plan));
  growth_left_ -= (plan->is_vector ? 4 : plan->length) * body.statements().size();
  class loop *blocks = rewrite(body, *plan, count, location);
  if (plan->is_vector)
    unroll_once_vectorized(blocks);
  flow_.reset();
  has_changed_ = true;
  return nullptr;
}

bool may_step(function *fn) {
  return optimize >= 2 && optimize_function_for_speed_p(fn) && number_of_loops(fn) > 1 &&
         !fn->calls_setjmp && !fn->has_nonlocal_label && !fn->can_throw_non_call_exceptions &&
         !flag_trapv && !flag_sanitize && !flag_tm;
}

} // namespace

// Loops have their final order by now. The vectorizer and the unroller, which finish the blocks,
// come next.
void register_recurrences() {
  add_pass({.owner = Pass::schedule,
            .name = "superopt_recurrences",
            .position = {PASS_POS_INSERT_BEFORE, "ch_vect"},
            .gate = may_step,
            .execute = [](function *fn) -> unsigned {
              return Stepper(fn).run() ? TODO_cleanup_cfg : 0;
            }});
  register_vector_trials();
}

} // namespace superopt::schedule
