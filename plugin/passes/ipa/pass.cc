// Brings constants to the code that gains from them, where GCC's own propagation stops.
//
//   versions.h   a version of a function for the constants that a caller hands it
//   guards.h     a version of a loop or a division for the likely value of a global or a field
//   divisors.h   a reciprocal for a divisor that is invariant but unknown
//
// Each has its example, its conditions and what it declines. This file places them in the pipeline.
#include "plugin/pass.h"
#include "plugin/findings.h"
#include "plugin/gcc/statements.h"
#include "plugin/gcc/trial.h"
#include "plugin/idle.h"
#include "plugin/passes/ipa/budget.h"
#include "plugin/passes/ipa/call_graph.h"
#include "plugin/passes/ipa/divisors.h"
#include "plugin/passes/ipa/guards.h"
#include "plugin/passes/ipa/likely.h"
#include "plugin/passes/ipa/versions.h"
#include "plugin/passes/passes.h"

namespace superopt {
namespace ipa {
namespace {

/// A link does not hold bodies in memory unless asked. This many instructions take about 200 MB.
constexpr std::int64_t most_linked_size = 500000;

/// A profile names the functions of the build that made it, which may not have had the plugin.
bool reads_profile() { return flag_branch_probabilities || flag_auto_profile; }

unsigned unfold_recursion() {
  return !reads_profile() && make_versions(Aim::recursion) ? TODO_remove_functions : 0;
}

std::int64_t summarized_size() {
  std::int64_t size = 0;
  cgraph_node *node = nullptr;
  if (ipa_size_summaries)
    FOR_EACH_DEFINED_FUNCTION(node) {
      if (const ipa_size_summary *summary = ipa_size_summaries->get(node))
        size += summary->self_size;
    }
  return size;
}

unsigned propagate() {
  set_unit_size(summarized_size());
  return make_versions(Aim::anything) ? TODO_remove_functions : 0;
}

void read_bodies() {
  cgraph_node *node = nullptr;
  FOR_EACH_FUNCTION_WITH_GIMPLE_BODY(node) {
    if (node->clone_of || opt_for_fn(node->decl, optimize) < 2)
      continue;
    node->get_untransformed_body();
    // The SSA form of memory is not stored in an object.
    const InFunction scope(node);
    update_ssa(TODO_update_ssa_only_virtuals);
    free_dominance_info(CDI_DOMINATORS);
  }
}

bool reads_likely_value(cgraph_node *node) {
  function *fn = DECL_STRUCT_FUNCTION(node->decl);
  return may_specialize(fn) && any_statement(fn, has_likely_value);
}

/// Merely reading a body renumbers its variables, which can move them on the stack. So a child
/// first finds out whether there is anything to gain.
unsigned propagate_at_link() {
  if (summarized_size() > most_linked_size) {
    note(Pass::ipa, nullptr, "the program is too large to follow constants across its files");
    return 0;
  }
  const TrialFork rehearsal = fork_trial(Pass::ipa, nullptr);
  if (!rehearsal.is_child && !rehearsal.answer.value_or(false).get<bool>())
    return 0;
  read_bodies();
  const unsigned todo = propagate();
  const auto readers = std::ranges::count_if(functions_with_bodies(), reads_likely_value);
  if (rehearsal.is_child)
    answer_trial(todo != 0 || readers != 0);
  if (readers != 0)
    record(
        Pass::ipa, nullptr, UNKNOWN_LOCATION,
        {.tag = "IPA",
         .message = fmt::format("the link found likely values for loads in {} functions", readers),
         .bare = true});
  return todo;
}

bool optimizes_for_speed() { return optimize >= 2 && !optimize_size; }

bool is_final_link() { return in_lto_p && !flag_ltrans && !flag_incremental_link; }

void start_unit(void * /*event*/, void * /*user*/) {
  if (in_lto_p)
    adopt_linked_versions();
}

void add_propagation(const char *name, opt_pass_type type, const char *before, unsigned (*work)()) {
  add_unit_pass({.owner = Pass::ipa,
                 .name = name,
                 .type = type,
                 .position = {PASS_POS_INSERT_BEFORE, before},
                 .gate = type == IPA_PASS ? is_final_link : optimizes_for_speed,
                 .execute = work});
}

void add_function_pass(const char *name, Position position, unsigned (*execute)(function *)) {
  add_pass({.owner = Pass::ipa,
            .name = name,
            .position = position,
            .gate = may_specialize,
            .execute = execute});
}

} // namespace
} // namespace ipa

void register_ipa(const char *plugin_name) {
  using namespace ipa;
  register_callback(plugin_name, PLUGIN_ALL_IPA_PASSES_START, start_unit, nullptr);
  // The early passes turn one of a function's calls to itself into a loop, which hides its
  // arguments. They also clean up the versions and inline the small ones.
  add_propagation("superopt_ipa_recursion", SIMPLE_IPA_PASS, "opt_local_passes", unfold_recursion);
  // Profiles have been read, and GCC's own analyses are still to come and will see the versions.
  add_propagation("superopt_ipa", SIMPLE_IPA_PASS, "free-fnsummary", propagate);
  add_propagation("superopt_ipa_link", IPA_PASS, "cp", propagate_at_link);
  // An inner loop with a known count is unrolled next, so that the outer one can vectorize.
  add_function_pass("superopt_ipa_guards", {PASS_POS_INSERT_BEFORE, "cunrolli"}, guard_loops);
  // By now loops have counts, and loads through pointers have been moved to before them.
  add_function_pass("superopt_ipa_late_guards", {PASS_POS_INSERT_AFTER, "loopinit"}, guard_loops);
  // This comes after `split`, which removes some remainders outright.
  add_function_pass("superopt_ipa_reciprocals", {PASS_POS_INSERT_AFTER, "unrolljam"},
                    invert_divisors);
  add_function_pass("superopt_ipa_divisions", {PASS_POS_INSERT_BEFORE, "slsr"}, guard_divisions);
}

} // namespace superopt
