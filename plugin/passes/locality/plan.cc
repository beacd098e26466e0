#include "plugin/passes/locality/plan.h"

#include "plugin/passes/locality/stack.h"
#include "plugin/passes/locality/transpose.h"

namespace superopt::locality {
namespace {

constexpr std::int64_t least_strip = 16;
constexpr std::int64_t least_lanes = 8;
constexpr std::int64_t least_iterations = 32;
constexpr unsigned jam_factor = 4;
constexpr std::size_t most_jammed_statements = 24;
constexpr std::size_t most_copied_statements = 200;
constexpr std::size_t most_staged = 3;

/// How an access moves from one iteration of a loop to the next.
enum class Pace : std::uint8_t { still, near, far };

Pace pace_of(const Nest &nest, const Access &access, Symbol level) {
  const Polynomial &address = access.where.address;
  if (nest.varies_in(address.with(level, 0)) & only(level))
    return Pace::far;
  const auto stride = address.stride(level).constant();
  const std::int64_t reach = param_l1_cache_line_size / 2;
  if (!stride || *stride < -reach || *stride > reach)
    return Pace::far;
  return *stride == 0 ? Pace::still : Pace::near;
}

bool is_striding(const Nest &nest, const Access &access) {
  return access.is_affine && pace_of(nest, access, access.where.loops.back()) == Pace::far;
}

std::vector<const Access *> innermost_accesses(const Nest &nest) {
  std::vector<const Access *> found;
  for (const Access &access : nest.accesses)
    if (nest.levels[access.where.loops.back()].children.empty())
      found.push_back(&access);
  return found;
}

class Planner {
public:
  Planner(const Nest &nest, const Safety &safety)
      : nest_(nest), safety_(safety), accesses_(innermost_accesses(nest)) {}
  Plan run();

private:
  void require_size(tree test);
  void require_at_least(tree count, std::int64_t least) {
    require_size(comparison(GE_EXPR, count, size_int(least)));
  }
  [[nodiscard]] bool may_vectorize() const;
  void plan_jam();
  void plan_interchange();
  void choose_tile_loops();
  void plan_tiles();

  const Nest &nest_;
  const Safety &safety_;
  std::vector<const Access *> accesses_;
  Plan plan_;
};

void Planner::require_size(tree test) {
  if (integer_zerop(test))
    throw Refusal{"the nest is too small"};
  if (!integer_onep(test))
    plan_.size_tests.push_back(test);
}

bool Planner::may_vectorize() const {
  return flag_tree_loop_vectorize && std::ranges::all_of(accesses_, [&](const Access *access) {
           return access->is_moved ||
                  (access->is_affine &&
                   (!access->is_conditional || safety_.cells.contains(access)) &&
                   !safety_.serial_segments.contains(access->where.segment) &&
                   is_gimple_reg_type(TREE_TYPE(access->reference)) &&
                   access->is_contiguous_in(plan_.lane));
         });
}

/// Jamming pays where something would otherwise be loaded and stored in every pass over the lanes.
void Planner::plan_jam() {
  for (Symbol counter = 1; counter < nest_.levels.size(); ++counter) {
    const Level &level = nest_.levels[counter];
    const unsigned segment = level.segments[0];
    const auto is_reused = [&](const Access *access) {
      return access->where.segment == segment &&
             (safety_.cells.contains(access) || safety_.serial_segments.contains(segment));
    };
    if (level.children.empty() && nest_.segments[segment].needed.size() <= most_jammed_statements &&
        (!level.state.empty() || std::ranges::any_of(accesses_, is_reused)))
      plan_.jam[counter] = jam_factor;
  }
}

void Planner::plan_interchange() {
  std::int64_t lane_bytes = 0;
  for (tree name : nest_.buffered)
    lane_bytes += int_size_in_bytes(TREE_TYPE(name));
  if (lane_bytes != 0) {
    plan_.strip = buffer_budget() / 2 / lane_bytes / least_strip * least_strip;
    if (plan_.strip <= 0)
      throw Refusal{"its buffers would take too much of the stack"};
    if (const auto repeats = nest_.levels[0].repeats.constant())
      plan_.strip = std::min(plan_.strip, *repeats + 1);
  }
  plan_jam();

  const Access &narrowest = **std::ranges::min_element(accesses_, {}, [](const Access *access) {
    return access->is_moved ? vector_bytes : access->where.size;
  });
  const Access &deepest = **std::ranges::max_element(
      accesses_, {}, [](const Access *access) { return access->where.loops.size(); });
  Polynomial rows = 1;
  for (const Symbol level : std::span(deepest.where.loops).subspan(1))
    rows = rows * (nest_.levels[level].repeats + 1);
  require_at_least(nest_.iterations(0),
                   std::max(lane_bytes == 0 ? least_lanes / 2 : least_lanes,
                            vector_bytes / std::max<std::int64_t>(narrowest.where.size, 1)));
  // Without vectors the only gain is in misses, which start once a column's lines crowd the cache.
  if (may_vectorize()) {
    require_at_least(nest_.expression(rows), jam_factor - 1);
    require_at_least(nest_.expression(rows * (nest_.levels[0].repeats + 1)), least_iterations);
  } else {
    require_at_least(nest_.expression(rows),
                     std::int64_t(param_l1_cache_size) * 1024 / param_l1_cache_line_size / 2);
  }
}

/// The lanes follow the stores, and the loads that then stride must all follow one other loop.
void Planner::choose_tile_loops() {
  const Refusal no_order{"no order suits every access"};
  const auto store = std::ranges::find(accesses_, true, &Access::writes);
  const auto is_busy = [](const Segment &segment) { return !segment.needed.empty(); };
  if (store == accesses_.end() || !safety_.is_parallel || !nest_.buffered.empty() ||
      !nest_.carried.empty() || !nest_.results.empty() ||
      std::ranges::count_if(nest_.segments, is_busy) != 1 ||
      (*store)->where.loops.size() != nest_.levels.size())
    throw no_order;
  const auto near_loop = [&](const Access *access) {
    for (Symbol level = nest_.levels.size(); level-- > 0;)
      if (access->is_bounded && pace_of(nest_, *access, level) == Pace::near)
        return level;
    throw Refusal(no_order);
  };
  plan_.lane = near_loop(*store);
  plan_.is_backward = (*store)->where.address.stride(plan_.lane).constant() < 0;
  for (const Access *access : accesses_) {
    if (access->is_affine && pace_of(nest_, *access, plan_.lane) != Pace::far)
      continue;
    if (access->writes || plan_.across.value_or(near_loop(access)) != near_loop(access))
      throw no_order;
    plan_.across = near_loop(access);
    plan_.staged.push_back(access);
  }
  if (!plan_.across || (plan_.lane != 0 && plan_.across != 0U) ||
      std::ranges::any_of(nest_.symbols,
                          [&](tree symbol) { return nest_.varies_in(symbol) & only(plan_.lane); }))
    throw no_order;
  plan_.improved = plan_.staged.size();
}

void Planner::plan_tiles() {
  choose_tile_loops();
  const Access &crosswise = *plan_.staged[0];
  const std::int64_t size = crosswise.where.size;
  const auto can_stage = [&](const Access *load) {
    return load->where.size == size && load->is_contiguous_in(*plan_.across) && !load->is_moved &&
           !load->is_conditional && safety_.read_only.contains(load);
  };
  tree lanes = nest_.iterations(plan_.lane);
  tree rows = nest_.iterations(*plan_.across);
  const std::int64_t line = param_l1_cache_line_size;
  if (std::has_single_bit(std::uint64_t(size)) && size < vector_bytes &&
      plan_.staged.size() <= most_staged && std::ranges::all_of(plan_.staged, can_stage) &&
      can_transpose(size) && flag_tree_loop_vectorize) {
    const std::int64_t elements = buffer_budget() / std::ssize(plan_.staged) / size;
    plan_.tile_rows = std::int64_t(std::bit_floor(std::uint64_t(std::sqrt(elements))));
    if (plan_.tile_rows * size >= 2 * vector_bytes) {
      plan_.strip = std::int64_t(std::bit_floor(std::uint64_t(elements / plan_.tile_rows)));
      require_at_least(lanes, std::max(least_lanes, vector_bytes / size));
      require_at_least(rows, std::max(least_lanes, vector_bytes / size));
      return;
    }
  }
  // Plain tiles pay only where the lines of a column do not fit the second cache, or share few
  // sets.
  plan_.staged.clear();
  plan_.strip = plan_.tile_rows = least_strip;
  const Symbol innermost = nest_.levels.size() - 1;
  const Access &striding = **std::ranges::find_if(
      accesses_, [&](const Access *access) { return is_striding(nest_, *access); });
  tree pitch = nest_.expression(striding.where.address.stride(innermost));
  require_size(comparison(EQ_EXPR, arithmetic(BIT_AND_EXPR, pitch, size_int(16 * line - 1)),
                          size_zero_node));
  require_at_least(lanes, 8 * least_strip);
  require_at_least(rows, 8 * least_strip);
}

Plan Planner::run() {
  std::size_t statements = 0;
  for (const Segment &segment : nest_.segments)
    statements += segment.needed.size();
  if (statements > most_copied_statements)
    throw Refusal{"the code would grow too much"};
  bool harms = false;
  for (const Access *access : accesses_) {
    if (!access->is_affine) {
      // A look-up in a table is as good in any order.
      harms |= !access->is_moved && !DECL_P(get_base_address(access->reference));
      continue;
    }
    const bool would_stride = pace_of(nest_, *access, 0) == Pace::far;
    harms |= would_stride && !is_striding(nest_, *access);
    plan_.improved += !would_stride && is_striding(nest_, *access) ? 1 : 0;
  }
  if (harms)
    plan_tiles();
  else if (std::ranges::any_of(accesses_, [&](const Access *access) {
             return is_striding(nest_, *access) && pace_of(nest_, *access, 0) == Pace::near;
           }))
    plan_interchange();
  else
    throw Refusal{"no access would stop striding"};
  if ((!nest_.buffered.empty() || !plan_.staged.empty()) && may_overlay_a_variable(nest_.loop()))
    throw Refusal{"GCC might give a buffer the place of a local array"};
  return std::move(plan_);
}

} // namespace

bool has_striding_access(const Nest &nest) {
  return std::ranges::any_of(innermost_accesses(nest),
                             [&](const Access *access) { return is_striding(nest, *access); });
}

Plan plan_for(const Nest &nest, const Safety &safety) { return Planner(nest, safety).run(); }

} // namespace superopt::locality
