// Splits a loop where it settles.
//
//   for (i = 0; i < n; i++) {             for (i = 0; i < n && !found;)
//     if (a[i] < 0 && !found)               run a block of the loop as it was;
//       found = 1, at = i;         =>     for (; i < n; i++)
//     sum += a[i];                          sum += a[i];        // vectorizes
//   }
//
// The loop gets versions, each simplified under guards that a dispatcher tests between stretches
// of iterations. A version is legal for as long as its guards are known to hold:
//
// - State (settle.cc): to the end, by induction. An iteration that starts with the guards holding
//   ends so. Either their state plainly stays as it is, or the prover shows it. For state in
//   memory, the alias oracle or a run-time overlap test shows that no store reaches it.
// - Index ranges (ranges.cc): for a stretch, whose length is computed from the constant steps of
//   the values tested, and ends before any of them wraps.
//
// An early exit is a version with nothing left to do, which GCC then deletes.
//
// It declines loops that are cold, short, large or irreducible, or would save little; guards that
// might trap or read an uninitialised value; and whatever would make constant-time code branch on
// a value that its source does not, or stop comparing two buffers early.
#include "plugin/findings.h"
#include "plugin/gcc/reals.h"
#include "plugin/gcc/source.h"
#include "plugin/gcc/vectorize.h"
#include "plugin/pass.h"
#include "plugin/passes/passes.h"
#include "plugin/passes/split/ranges.h"
#include "plugin/passes/split/remains.h"
#include "plugin/passes/split/report.h"
#include "plugin/passes/split/rewrite.h"
#include "plugin/passes/split/settle.h"

namespace superopt {
namespace split {
namespace {

constexpr std::size_t most_statements = 600;
constexpr unsigned most_blocks_between = 48;
/// Budgets at -O2, in statements. -O3 doubles them.
constexpr std::size_t growth_per_loop = 200;
constexpr std::size_t growth_per_function = 600;
/// Budgets in claims of the largest size.
constexpr prove::Work claims_per_loop = 2;
constexpr prove::Work claims_per_function = 8;

/// Why a loop is not to be split whatever it holds, or null.
const char *objection_to(class loop *loop) {
  const HOST_WIDE_INT most = get_likely_max_loop_iterations_int(loop);
  if (!optimize_loop_for_speed_p(loop))
    return "the loop is cold";
  if (repeats_fewer_than(loop, least_iterations))
    return "the loop is too short";
  if (loop->num_nodes > most_blocks)
    return "the loop is too large";
  if (loop->force_vectorize || loop->simduid)
    return "the loop has a simd pragma";
  if (most >= 0 && loop->unroll > most)
    return "a pragma asks for the loop to be unrolled completely";
  return nullptr;
}

/// Whether a loop that GCC may vectorize would have to become scalar for much of its run.
bool would_lose_vectors(const Subject &subject, const Plan &plan) {
  const auto stays_in_bulk = [&](gimple *statement) {
    return std::ranges::any_of(plan.versions, [&](const Version &version) {
      return version.span != Span::one_range || (version.remains.needed.contains(statement) &&
                                                 !version.outcome->is_sure_to_reach(statement));
    });
  };
  return subject.remains.may_vectorize &&
         std::ranges::any_of(subject.remains.needed, [&](gimple *statement) {
           return may_raise_as_vector(statement) && stays_in_bulk(statement);
         });
}

/// Under another cost model, GCC unswitches and vectorizes the source's inner loops too.
void forbid_differing_vectors_within(function *fn, int number) {
  class loop *loop = get_loop(fn, number);
  if (!loop || (loop->inner && flag_vect_cost_model != VECT_COST_MODEL_VERY_CHEAP))
    return;
  for (class loop *inner : loops_list(fn, LI_ONLY_INNERMOST | LI_INCLUDE_ROOT, loop))
    forbid_differing_vectors(inner);
}

class Splitter {
public:
  explicit Splitter(function *fn)
      : fn_(fn), scale_(optimize >= 3 ? 2 : 1), growth_left_(scale_ * growth_per_function),
        work_left_(claims_per_function * prove::solver_limit(options().effort)) {}

  /// Returns whether anything changed.
  bool run() {
    std::vector<int> numbers;
    for (class loop *loop : loops_list(fn_, LI_FROM_INNERMOST))
      numbers.push_back(loop->num);
    for (const int number : numbers)
      split(number, false);
    for (const int number : to_vectorize_)
      if (class loop *loop = get_loop(fn_, number))
        request_vectorization(loop);
    return has_changed_;
  }

private:
  void split(int number, bool has_settled);
  Plan plan_for(const Subject &subject, bool has_settled);
  void fit_to_budget(const Subject &subject, Plan &plan);

  function *fn_;
  std::size_t scale_;
  std::size_t growth_left_;
  prove::Work work_left_;
  std::optional<Flow> flow_;
  std::vector<int> to_vectorize_;
  bool has_changed_ = false;
};

Plan Splitter::plan_for(const Subject &subject, bool has_settled) {
  Plan settling;
  if (!has_settled) {
    const prove::Work share =
        std::min(work_left_, claims_per_loop * prove::solver_limit(options().effort));
    prove::Work left = share;
    settling = plan_settling(subject, left);
    work_left_ -= share - left;
    if (!settling.versions.empty() && settling.versions[0].remains.may_vectorize)
      return settling;
    if (left == 0)
      settling.refusal = "the budget for proofs is spent";
  }
  Plan ranges = plan_ranges(subject, has_settled);
  if (!settling.versions.empty()) {
    const auto may_vectorize = [](const Version &version) { return version.remains.may_vectorize; };
    return std::ranges::any_of(ranges.versions, may_vectorize) ? ranges : settling;
  }
  return ranges.versions.empty() && ranges.refusal.empty() ? settling : ranges;
}

/// Drops the last versions until the rest fit, and charges for those.
void Splitter::fit_to_budget(const Subject &subject, Plan &plan) {
  const std::size_t most = std::min(growth_left_, scale_ * growth_per_loop);
  std::size_t growth = keeps_short_copy(subject, plan) ? subject.remains.needed.size() : 0;
  std::size_t kept = 0;
  for (const Version &version : plan.versions) {
    const std::size_t size = version.remains.needed.size() + 4 * version.guards.size();
    if (growth + size > most)
      break;
    growth += size;
    ++kept;
  }
  plan.versions.resize(kept);
  if (kept == 0)
    plan.refusal = "the code would grow too much";
  else
    growth_left_ -= growth;
}

void Splitter::split(int number, bool has_settled) {
  class loop *loop = get_loop(fn_, number);
  if (!loop || !loop->header || !loop->latch)
    return;
  const auto refuse = [&](const std::string &reason) {
    if (wants_details() && !has_settled)
      decline(Pass::split, loop_location(loop), reason);
  };
  if (const char *objection = objection_to(loop))
    return refuse(objection);
  calculate_dominance_info(CDI_DOMINATORS);
  if (!flow_)
    flow_.emplace(fn_, most_blocks_between);
  LoopBody body(loop, *flow_);
  if (body.statements().size() > most_statements)
    return refuse("the loop is too large");
  if (!can_copy(body))
    return refuse("the loop cannot be copied");

  const Subject subject(std::move(body));
  Plan plan = plan_for(subject, has_settled);
  if (would_lose_vectors(subject, plan))
    return refuse("vectors may raise a floating-point exception");
  if (!plan.versions.empty())
    fit_to_budget(subject, plan);
  if (plan.versions.empty())
    return refuse(plan.refusal.empty() ? "nothing in the loop settles" : plan.refusal);
  if (!claim_change())
    return;

  record(Pass::split, fn_->decl, loop_location(loop), finding_for(subject, plan));
  const std::vector<int> versions = rewrite(subject, plan);
  flow_.reset();
  has_changed_ = true;
  std::erase(to_vectorize_, number);
  // Where a loop of known length vectorized at -O2, its blocks must too.
  if (subject.remains.may_vectorize && plan.versions[0].span != Span::one_range)
    to_vectorize_.push_back(number);
  if (class loop *original = get_loop(fn_, number))
    forbid_differing_vectors(original);
  for (std::size_t i = 0; i < versions.size(); ++i) {
    forbid_differing_vectors_within(fn_, versions[i]);
    if (!plan.versions[i].remains.is_idle)
      to_vectorize_.push_back(versions[i]);
  }
  if (plan.versions[0].span == Span::to_the_end && !plan.versions[0].remains.is_idle)
    split(versions[0], true);
}

bool may_split(function *fn) {
  return may_restructure(fn) && flag_tree_pre && number_of_loops(fn) > 1;
}

unsigned split_loops(function *fn) {
  // PRE, which comes next, begins with this same step. So it leaves no trace of its own.
  loop_optimizer_init(LOOPS_NORMAL);
  const bool has_changed = Splitter(fn).run();
  loop_optimizer_finalize();
  return has_changed ? TODO_cleanup_cfg : 0;
}

} // namespace
} // namespace split

// By now loops are tested at the bottom and their invariants are out. PRE, which would blur their
// state, and dead code elimination are still to come, and clean up the versions.
void register_split(const char * /*plugin_name*/) {
  add_pass({.owner = Pass::split,
            .name = "superopt_split",
            .position = {PASS_POS_INSERT_BEFORE, "pre"},
            .gate = split::may_split,
            .execute = split::split_loops});
}

} // namespace superopt
