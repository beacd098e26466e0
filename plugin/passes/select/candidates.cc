#include "plugin/passes/select/candidates.h"

#include "plugin/findings.h"
#include "plugin/gcc/conditionals.h"
#include "plugin/passes/select/versions.h"

namespace superopt::select {
namespace {

/// In statements. In a longer loop a misprediction matters too little to pay for two more copies.
constexpr std::size_t largest_loop = 64;
constexpr std::size_t large_function = 150;
constexpr double least_share_of_time = 0.125;
/// Their outcomes share one word of history.
constexpr std::size_t most_branches_in_loop = 6;

/// Whether the region stores, or decides several things of which one is stored. The second is what
/// GCC makes of two arms that end with like stores.
bool decides_store(const Region &region) {
  if (std::ranges::any_of(region.arms, has_store))
    return true;
  const auto is_stored = [&](gphi *phi) {
    return has_user(gimple_phi_result(phi), [&](gimple *user) {
      return gimple_store_p(user) && gimple_bb(user) == region.join;
    });
  };
  const std::vector<gphi *> values = phis_of(region.join);
  return std::ranges::any_of(values, is_stored) && values.size() + region.loads.size() > 1;
}

/// Whether `branch` depends on more than the loop's counters and invariants.
bool follows_data(const LoopBody &body, gcond *branch) {
  return std::ranges::any_of(body.slice(names_used_by(branch)), [&](gimple *statement) {
    affine_iv motion;
    if (gphi *phi = body.as_state(statement))
      return !simple_iv(body.loop(), body.loop(), gimple_phi_result(phi), &motion, true);
    return gimple_vuse(statement) && !body.is_cell(statement);
  });
}

/// Whether the loop walks through an array, and `branch` tests what is in memory.
bool scans_memory(const LoopBody &body, gcond *branch) {
  std::vector<tree> tested = names_used_by(branch);
  for (gphi *phi : body.state_in(body.slice(tested)))
    tested.push_back(body.next(phi));
  const auto walks = [](gimple *access) {
    const auto stride = gimple_vuse(access) ? stride_of(place_of(access), access) : std::nullopt;
    return stride && stride->step != 0;
  };
  return std::ranges::any_of(body.slice(tested), is_load) &&
         std::ranges::any_of(body.statements(), walks);
}

/// Whether the function is large, and by GCC's guess spends little of its time in the loop. Such
/// loops are many, and most are never hot. A measured profile needs no such caution.
bool is_minor(const LoopBody &body) {
  if (profile_status_for_fn(cfun) == PROFILE_READ)
    return false;
  std::size_t size = 0;
  double time = 0;
  double own_time = 0;
  basic_block block = nullptr;
  FOR_EACH_BB_FN(block, cfun) {
    const std::size_t statements = statements_of(block).size();
    const double spent =
        double(statements) * block->count.to_sreal_scale(body.loop()->header->count).to_double();
    size += statements;
    time += spent;
    own_time += body.contains(block) ? spent : 0;
  }
  return size > large_function && own_time < least_share_of_time * time;
}

} // namespace

void refuse(const Region &region, const char *reason) {
  decline(Pass::select, region.location(), reason);
}

bool has_store(basic_block block) {
  return std::ranges::any_of(statements_of(block), [](gimple *statement) {
    return gimple_assign_single_p(statement) && gimple_store_p(statement) &&
           !gimple_clobber_p(statement);
  });
}

std::vector<Region> regions_of(const LoopBody &body, bool explains) {
  std::vector<Region> regions;
  std::unordered_set<basic_block> covered;
  std::size_t branches = 0;
  for (std::size_t i = body.blocks().size(); i-- > 0;) {
    const basic_block join = body.blocks()[i];
    auto region = covered.contains(join) ? std::nullopt : region_before(join, body.flow());
    if (!region)
      continue;
    if (!follows_data(body, region->branches.front()))
      region->refusal = "the branch follows the loop's index, so it is predictable";
    else if (!std::ranges::all_of(region->branches, is_source_conditional))
      region->refusal = "the source may not branch here";
    else if (branches + region->branches.size() > most_branches_in_loop)
      region->refusal = "the loop has too many branches";
    if (region->refusal) {
      if (explains && decides_store(*region))
        refuse(*region, region->refusal);
      continue;
    }
    branches += region->branches.size();
    covered.insert(region->arms.begin(), region->arms.end());
    regions.insert(regions.begin(), std::move(*region));
  }
  if (std::ranges::none_of(regions, decides_store))
    regions.clear();
  return regions;
}

const char *objection_to(const LoopBody &body) {
  class loop *loop = body.loop();
  if (!optimize_loop_for_speed_p(loop))
    return "the loop is cold";
  if (body.statements().size() > largest_loop)
    return "the loop is too large";
  if (loop->force_vectorize && loop->safelen)
    return "the loop has a simd pragma";
  if (std::ranges::any_of(body.statements(), is_barrier))
    return "the loop has a call, an asm or a volatile access";
  if (std::ranges::any_of(body.statements(), [](gimple *s) { return stmt_could_throw_p(cfun, s); }))
    return "the loop may throw";
  if (std::ranges::any_of(body.state(), [&](gphi *phi) {
        return body.flow().maybe_undefined(gimple_phi_result(phi));
      }))
    return "a value may be uninitialised";
  return can_copy(body) ? nullptr : "the loop cannot be copied";
}

bool steers_own_test(const LoopBody &body, const Region &region) {
  const auto is_selected = [&](gphi *state) {
    gimple *next = body.definition(body.next(state));
    return next && is_a<gphi *>(next) && gimple_bb(next) == region.join;
  };
  const auto is_steered = [&](gimple *load) {
    if (!is_load(load))
      return false;
    tree place = gimple_assign_rhs1(load);
    const std::optional<Stride> stride = stride_of(place, load);
    const auto is_read_next = [&](const auto &store) {
      tree stored = place_of(store.first);
      const std::optional<std::int64_t> offset = distance(place, stored);
      return stride && offset &&
             ranges_overlap_p(stride->step, size_of(place), *offset, size_of(stored));
    };
    return std::ranges::any_of(region.stores, is_read_next) ||
           std::ranges::any_of(body.state_in(body.slice(names_used_by(load))), is_selected);
  };
  return std::ranges::any_of(body.slice(names_used_by(region.branches.front())), is_steered);
}

const char *objection_to_versions(const LoopBody &body, const Region &first) {
  class loop *loop = body.loop();
  const std::int64_t least = loop_depth(loop) > 1 ? shortest_inner_run : shortest_run;
  if (repeats_fewer_than(loop, least - 1))
    return "the loop is too short to learn whether the branch is predictable";
  if (loop->unroll > 1)
    return "a pragma asks for the loop to be unrolled";
  if (const gcond *test = first.branches.front();
      POINTER_TYPE_P(TREE_TYPE(gimple_cond_lhs(test))) && integer_zerop(gimple_cond_rhs(test)) &&
      optimize < 3)
    return "the branch tests for a null pointer, and such loops are seldom long";
  // The others, such as those down a heap or a list, are mostly short or wait for memory.
  if (!trip_count(loop) && !scans_memory(body, first.branches.front()))
    return "the loop is of unknown length and scans no array";
  return is_minor(body) ? "the loop is a small part of a large function's time" : nullptr;
}

} // namespace superopt::select
