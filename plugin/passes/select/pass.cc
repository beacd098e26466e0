// Turns conditional stores into selects.
//
//   if (a[i] > m[i])              m[i] = a[i] > m[i] ? a[i] : m[i];     // m is private
//     m[i] = a[i];         =>
//   if (a[i] < t)                 *(a[i] < t ? &o[k] : &scratch) = a[i];
//     o[k++] = a[i];              k += a[i] < t;
//
// A value is selected only where the place is accessed anyway or is shown to lie within its object,
// and is either stored to anyway or belongs to an object that no other thread can know (memory.cc).
// Elsewhere the address is selected, so the program's memory sees just the stores that it did.
// Arithmetic in an arm wraps, and floating-point operands are zeroed, when the arm is not taken.
//
// Selects lose to branches that the processor predicts. So they simply replace branches only where
// a loop then vectorizes (blend.cc), or for a private store outside loops. Any other hot loop keeps
// both forms, and samples its own outcomes to choose (versions.cc, chooser.cc).
//
// It declines arms that call, may trap or do much work; branches that the profile calls
// predictable, that follow the index, or that the source may not have; and cold or large loops.
#include "plugin/pass.h"
#include "plugin/findings.h"
#include "plugin/gcc/quiet.h"
#include "plugin/gcc/ranges.h"
#include "plugin/gcc/reals.h"
#include "plugin/passes/passes.h"
#include "plugin/passes/select/blend.h"
#include "plugin/passes/select/candidates.h"
#include "plugin/passes/select/carry.h"
#include "plugin/passes/select/firm.h"
#include "plugin/passes/select/flatten.h"
#include "plugin/passes/select/scratch.h"
#include "plugin/passes/select/versions.h"

namespace superopt {
namespace select {
namespace {

constexpr unsigned most_blocks = 20;
/// In statements.
constexpr std::size_t growth_per_function = 400;
constexpr unsigned load_latency_cost = 24;
constexpr unsigned most_cost_outside_loops = 10;

void announce(std::span<const Region> regions, const char *outcome) {
  std::int64_t by_value = 0;
  std::int64_t by_address = 0;
  std::int64_t branches = 0;
  for (const Region &region : regions) {
    branches += std::ssize(region.branches);
    for (const auto &[store, access] : region.stores)
      ++(access.in_place ? by_value : by_address);
  }
  const auto stores = [](std::int64_t count, const char *how) {
    return fmt::format("{} {} by {}", count, count == 1 ? "store selected" : "stores selected",
                       how);
  };
  std::vector<std::string> parts;
  if (by_value != 0)
    parts.push_back(stores(by_value, "value"));
  if (by_address != 0)
    parts.push_back(stores(by_address, "address"));
  if (parts.empty())
    parts.emplace_back("a store's operands selected");
  record(Pass::select, cfun->decl, regions.front().location(),
         {.tag = "SELECT",
          .message = fmt::format("{}; {}", fmt::join(parts, ", "), outcome),
          .facts = {{"branches", branches}, {"by_value", by_value}, {"by_address", by_address}}});
}

/// A promise in an arm need not hold where the arm is not taken. Any load may get new uses too, if
/// its place is written back or its value is carried to the next iteration.
void forget_promises_around(std::span<const Region> regions) {
  std::vector<tree> names;
  for (gimple *load : statements_that(cfun, is_load))
    if (tree name = name_defined_by(load))
      names.push_back(name);
  for (const Region &region : regions) {
    for (basic_block arm : region.arms)
      for (gimple *statement : statements_of(arm))
        std::ranges::copy(names_used_by(statement), std::back_inserter(names));
    for (gphi *phi : phis_of(region.join))
      std::ranges::copy(names_used_by(phi), std::back_inserter(names));
  }
  forget_promises(std::move(names));
}

/// The numbers of the small innermost loops that have a store and a branch.
std::vector<int> candidate_loops(function *fn) {
  std::vector<int> numbers;
  for (class loop *loop : loops_list(fn, LI_ONLY_INNERMOST))
    if (loop->header && loop->num_nodes > 2 && loop->num_nodes <= most_blocks &&
        get_virtual_phi(loop->header))
      numbers.push_back(loop->num);
  return numbers;
}

/// Offers `change` each candidate loop. Returns whether it changed one.
bool change_loops(function *fn, const std::function<bool(const LoopBody &)> &change) {
  std::optional<Flow> flow;
  bool has_changed = false;
  for (const int number : candidate_loops(fn)) {
    calculate_dominance_info(CDI_DOMINATORS);
    if (!flow)
      flow.emplace(fn);
    if (change(LoopBody(get_loop(fn, number), *flow))) {
      flow.reset();
      has_changed = true;
    }
  }
  return has_changed;
}

bool blend_loop(const LoopBody &body) {
  if (objection_to(body))
    return false;
  const std::vector<Region> regions = regions_of(body, false);
  // GCC's own if-conversion sees to the rest.
  if (std::ranges::all_of(regions, [](const Region &region) { return region.stores.empty(); }))
    return false;
  const std::optional<Blend> blend = Blend::plan(body, regions);
  if (!blend || !claim_change())
    return false;
  announce(blend->regions(), blend->tests_bounds()
                                 ? "the loop can vectorize, given a test of its bounds"
                                 : "the loop can vectorize");
  forget_promises_around(blend->regions());
  blend->apply();
  return true;
}

/// Outside loops nothing can be learnt at run time, so only the cheapest selects are made.
bool flatten_outside_loops(function *fn) {
  std::optional<Flow> flow;
  std::vector<Region> regions;
  basic_block arm = nullptr;
  FOR_EACH_BB_FN(arm, fn) {
    if (loop_depth(arm->loop_father) != 0 || !single_pred_p(arm) || !single_succ_p(arm) ||
        EDGE_COUNT(single_succ(arm)->preds) != 2 || !get_virtual_phi(single_succ(arm)) ||
        !find_edge(single_pred(arm), single_succ(arm)) || !optimize_bb_for_speed_p(arm) ||
        !has_store(arm))
      continue;
    calculate_dominance_info(CDI_DOMINATORS);
    if (!flow)
      flow.emplace(fn);
    std::optional<Region> region = region_before(single_succ(arm), *flow);
    if (!region)
      continue;
    if (region->refusal)
      refuse(*region, region->refusal);
    else if (!region->is_all_in_place())
      refuse(*region, "the memory may be shared or read-only, and outside a loop nothing shows "
                      "that selecting the address would pay");
    else if (region->cost > most_cost_outside_loops)
      refuse(*region, "the arms do too much work");
    else if (claim_change())
      regions.push_back(std::move(*region));
  }
  if (regions.empty())
    return false;
  forget_promises_around(regions);
  for (const Region &region : regions) {
    announce({&region, 1}, "the branch is gone");
    flatten(region);
  }
  update_ssa(TODO_update_ssa);
  return true;
}

unsigned select_values(function *fn) {
  bool has_changed = flatten_outside_loops(fn);
  if (!candidate_loops(fn).empty()) {
    // PRE, which comes next, begins with these same steps. So they leave no trace of their own.
    loop_optimizer_init(LOOPS_NORMAL | LOOPS_HAVE_RECORDED_EXITS);
    scev_initialize();
    has_changed |= change_loops(fn, blend_loop);
    scev_finalize();
    loop_optimizer_finalize();
  }
  return has_changed ? TODO_cleanup_cfg : 0;
}

unsigned version_loops(function *fn) {
  std::size_t growth = 0;
  const auto version = [&](const LoopBody &body) {
    const char *objection = objection_to(body);
    if (objection && !wants_details())
      return false;
    std::vector<Region> regions = regions_of(body, true);
    if (regions.empty())
      return false;
    objection = objection ? objection : objection_to_versions(body, regions.front());
    if (!objection && growth + 2 * body.statements().size() > growth_per_function)
      objection = "the code would grow too much";
    if (objection)
      refuse(regions.front(), objection);
    if (objection || !claim_change())
      return false;
    growth += 2 * body.statements().size();
    announce(regions, "the loop chooses between branches and selects as it runs");
    silence_unset_variables(body.loop(), body.flow());
    forget_promises_around(regions);
    carry_loads(body);
    const LoopBody carried(body.loop(), body.flow());
    for (Region &region : regions)
      region.cost += steers_own_test(carried, region) ? load_latency_cost : 0;
    add_versions(body.loop(), regions);
    return true;
  };
  return change_loops(fn, version) ? TODO_cleanup_cfg : 0;
}

bool may_select(function *fn) {
  // Merely to load a value into an x87 register may raise an exception and change its bits.
  const bool suits_target = !STRICT_ALIGNMENT && POINTER_SIZE == 64 &&
                            can_conditionally_move_p(word_mode) && !has_excess_precision();
  return may_restructure(fn) && flag_tree_pre && flag_if_conversion && suits_target;
}

} // namespace
} // namespace select

// Values are selected before the vectorizer. Versions come after it, so that a loop that it can
// do with masked stores is left to it, and before induction variables are chosen for each loop.
void register_select(const char * /*plugin_name*/) {
  add_pass({.owner = Pass::select,
            .name = "superopt_select",
            .position = {PASS_POS_INSERT_BEFORE, "pre"},
            .gate = select::may_select,
            .execute = select::select_values});
  add_pass({.owner = Pass::select,
            .name = "superopt_select_versions",
            .position = {PASS_POS_INSERT_AFTER, "cunroll"},
            .gate = select::may_select,
            .execute = select::version_loops});
  select::register_firm_selects();
  select::register_scratch();
}

} // namespace superopt
