// Brings constants to the code that gains from them, where GCC's own propagation stops.
//
//   versions.h   a version of a function for the constants that a caller hands it
//   guards.h     a version of a loop or a division for the likely value of a global or a field
//   divisors.h   a reciprocal for a divisor that is invariant but unknown
//
// Each has its example, its conditions and what it declines. This file places them in the pipeline.
#include "plugin/pass.h"
#include "plugin/findings.h"
#include "plugin/idle.h"
#include "plugin/passes/ipa/budget.h"
#include "plugin/passes/ipa/divisors.h"
#include "plugin/passes/ipa/guards.h"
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

unsigned propagate_at_link() {
  if (summarized_size() > most_linked_size) {
    note(Pass::ipa, nullptr, "the program is too large to follow constants across its files");
    return 0;
  }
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
  return propagate();
}

template <class Base> class UnitPass : public Base {
public:
  template <class... Hooks>
  UnitPass(opt_pass_type type, const char *name, unsigned (*work)(), Hooks... hooks)
      : Base({.type = type, .name = name, .optinfo_flags = OPTGROUP_OTHER}, g, hooks...),
        work_(work) {}

  bool gate(function * /*fn*/) override {
    const bool is_final_link = in_lto_p && !flag_ltrans && !flag_incremental_link;
    return !seen_error() && !options().disabled.contains(Pass::ipa) &&
           (this->type == IPA_PASS ? is_final_link : optimize >= 2 && !optimize_size);
  }

  unsigned execute(function * /*fn*/) override {
    const TimeReportRow row("superopt_ipa");
    mark_as_run(Pass::ipa);
    return work_();
  }

private:
  unsigned (*work_)();
};

void add_unit_pass(opt_pass *pass, Position position) {
  register_pass_info info{pass, position.neighbour, position.instance, position.side};
  register_pass(&info);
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

void register_ipa(const char * /*plugin_name*/) {
  using namespace ipa;
  using FilePass = UnitPass<simple_ipa_opt_pass>;
  // The early passes turn one of a function's calls to itself into a loop, which hides its
  // arguments. They also clean up the versions and inline the small ones.
  add_unit_pass(new FilePass(SIMPLE_IPA_PASS, "superopt_ipa_recursion", unfold_recursion),
                {PASS_POS_INSERT_BEFORE, "opt_local_passes"});
  // Profiles have been read, and GCC's own analyses are still to come and will see the versions.
  add_unit_pass(new FilePass(SIMPLE_IPA_PASS, "superopt_ipa", propagate),
                {PASS_POS_INSERT_BEFORE, "free-fnsummary"});
  add_unit_pass(new UnitPass<ipa_opt_pass_d>(IPA_PASS, "superopt_ipa_link", propagate_at_link,
                                             nullptr, nullptr, nullptr, nullptr, nullptr, nullptr,
                                             0, nullptr, nullptr),
                {PASS_POS_INSERT_BEFORE, "cp"});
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
