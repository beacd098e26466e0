// Orders loop nests for the cache.
//
//   for (j = 0; j < w; j++) {            for each strip of the j:
//     float s = 0;                         for j in the strip: s[j] = 0;
//     for (i = 0; i < h; i++)       =>     for (i = 0; i < h; i += 4)
//       s += a[i * w + j];                   for j in the strip:           // vectorizes
//     o[j] = s / h;                            s[j] += a[i * w + j], and three more rows;
//   }                                      for j in the strip: o[j] = s[j] / h;
//
// The outer loop moves inside all the others. Each stretch of code between loops becomes a loop
// over its iterations, and values that pass between stretches wait in buffers on the stack. Each
// element sees the same operations in the same order, so results are bit-exact. Where no order
// suits every access, as in a transpose, the nest is cut into tiles, which are transposed with
// vector shuffles.
//
// It is legal if the counts are the same throughout the nest and no dependence is reversed
// (safety.cc). What is not known until run time is tested then: that arrays do not overlap, that
// rows are as far apart as they are long, and that no index wraps. The source's nest stays for when
// a test fails or the sizes are small.
//
// It declines nests that are cold, triangular or left early; that hold a call, a volatile access or
// a store whose address is not affine; and those whose rounding GCC would not keep steady.
#include "plugin/pass.h"
#include "plugin/findings.h"
#include "plugin/gcc/overlap.h"
#include "plugin/gcc/source.h"
#include "plugin/passes/locality/fence.h"
#include "plugin/passes/locality/rewrite.h"
#include "plugin/passes/locality/stack.h"
#include "plugin/passes/passes.h"

namespace superopt {
namespace locality {
namespace {

constexpr unsigned most_blocks = 100;
constexpr std::size_t most_values = 600;
constexpr std::size_t most_accesses = 64;
constexpr unsigned most_nests_per_function = 8;

/// A nest that may be changed, and how. Its parts point into each other.
struct Candidate {
  explicit Candidate(class loop *loop) {
    if (!optimize_loop_nest_for_speed_p(loop))
      throw Refusal{"the nest is cold"};
    if (loop->num_nodes > most_blocks)
      throw Refusal{"the nest is too large"};
    trace_shape(nest, loop);
    if (nest.names.size() > most_values)
      throw Refusal{"the nest is too large"};
    lift_values(nest);
    if (nest.accesses.size() > most_accesses)
      throw Refusal{"the nest is too large"};
    if (!has_striding_access(nest))
      throw Refusal{"no access strides"};
    find_needs(nest);
    safety = prove_safe(nest);
    plan = plan_for(nest, safety);
  }

  /// An order that suits every access is better than tiles.
  [[nodiscard]] auto merit() const {
    return std::tuple(!plan.across, plan.improved, loop_depth(nest.loop()));
  }

  Nest nest;
  Safety safety;
  Plan plan;
};

report::Finding finding_for(const Candidate &candidate) {
  const auto &[nest, safety, plan] = candidate;
  std::string message = "the outer loop moves innermost";
  if (plan.across)
    message = fmt::format("tiles of {} by {}{}", plan.tile_rows, plan.strip,
                          plan.staged.empty() ? "" : ", transposed with vector shuffles");
  else if (plan.strip != 0)
    message += fmt::format(", in strips of {}", plan.strip);
  if (!plan.jam.empty())
    message += fmt::format(", {} rows at a time", plan.jam.begin()->second);
  message += fmt::format("; {} striding", plan.improved == 1
                                              ? "1 access stops"
                                              : fmt::format("{} accesses stop", plan.improved));
  if (safety.overlap_tests != 0)
    message += ", given an overlap test";
  return {.tag = "LOCALITY",
          .message = message,
          .details = fmt::format(
              "{} loops, {} buffers; run-time tests: {} of sizes, {} of safety\n",
              nest.levels.size(), nest.buffered.size() + plan.staged.size(), plan.size_tests.size(),
              nest.assumptions.size() + safety.tests.size() + safety.inspections.size()),
          .facts = {{"change", plan.across ? "tiling" : "interchange"},
                    {"overlap tests", std::int64_t(safety.overlap_tests)}}};
}

/// Runs `work` on a loop, and reports a refusal.
void attempt(class loop *loop, const std::function<void()> &work) {
  try {
    work();
  } catch (const Refusal &refusal) {
    if (wants_details())
      decline(Pass::locality, loop_location(loop), refusal.reason);
  }
}

/// Returns whether anything changed.
bool order_nests(function *fn) {
  std::list<Candidate> candidates;
  for (class loop *loop : loops_list(fn, 0))
    if (loop->inner) {
      calculate_dominance_info(CDI_DOMINATORS);
      attempt(loop, [&] { candidates.emplace_back(loop); });
    }
  candidates.sort([](const Candidate &a, const Candidate &b) { return a.merit() > b.merit(); });
  std::vector<const Nest *> nests;
  for (const Candidate &candidate : candidates)
    nests.push_back(&candidate.nest);
  Contractions contractions;
  if (!contractions.observe(nests))
    return false;

  std::vector<class loop *> changed;
  for (const Nest *nest : nests) {
    class loop *loop = nest->loop();
    const auto is_related = [&](class loop *other) {
      return flow_loop_nested_p(loop, other) || flow_loop_nested_p(other, loop);
    };
    if (changed.size() == most_nests_per_function || std::ranges::any_of(changed, is_related))
      continue;
    attempt(loop, [&] {
      // A change to an earlier nest renames the values that it hands on.
      const Candidate fresh(loop);
      contractions.check(fresh.nest);
      if (!claim_change())
        return;
      record(Pass::locality, fn->decl, loop_location(loop), finding_for(fresh));
      spare_small_sizes(fresh.nest, fresh.plan, loop_location(loop));
      rewrite(fresh.nest, fresh.safety, fresh.plan, contractions, loop_location(loop));
      changed.push_back(loop);
    });
  }
  return !changed.empty();
}

bool may_order(function *fn) {
  // A value that waits in a buffer would lose its excess precision.
  return may_restructure(fn) && flag_tree_pre && number_of_loops(fn) > 2 && can_test_overlap() &&
         !has_excess_precision();
}

unsigned order_loops(function *fn) {
  // PRE, which comes next, begins with this same step. So it leaves no trace of its own.
  loop_optimizer_init(LOOPS_NORMAL);
  const bool has_changed = order_nests(fn);
  loop_optimizer_finalize();
  return has_changed ? TODO_cleanup_cfg : 0;
}

} // namespace
} // namespace locality

// By now loops are tested at the bottom and their invariants are out. PRE, which would turn loads
// into state, is still to come, and removes what the new nest computes twice.
void register_locality(const char *plugin_name) {
  add_pass({.owner = Pass::locality,
            .name = "superopt_locality",
            .position = {PASS_POS_INSERT_BEFORE, "pre"},
            .gate = locality::may_order,
            .execute = locality::order_loops});
  locality::register_fences();
  locality::register_cycle_finder(plugin_name);
}

} // namespace superopt
