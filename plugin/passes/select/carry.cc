#include "plugin/passes/select/carry.h"

#include "plugin/passes/select/builder.h"
#include "plugin/passes/select/region.h"

namespace superopt::select {
namespace {

/// Follows what the place that `load` reads holds through the rest of the iteration.
class Tracker {
public:
  /// `compares_addresses` allows stores that may or may not be to the same place.
  Tracker(gimple *load, bool compares_addresses)
      : load_(load), place_(gimple_assign_rhs1(load)), compares_addresses_(compares_addresses) {}

  /// Whether each store either replaces the whole value or leaves it alone, and one replaces it.
  [[nodiscard]] bool can_follow(const LoopBody &body) const {
    bool is_replaced = false;
    for (gimple *statement : body.statements()) {
      if (!gimple_vdef(statement) || misses(statement))
        continue;
      if (!replaces(statement) && !may_replace(statement))
        return false;
      is_replaced |= replaces(statement);
    }
    return is_replaced;
  }

  /// The value in the state of memory `memory`. Adds phis where it needs them.
  tree value_in(tree memory) {
    if (memory == gimple_vuse(load_))
      return gimple_assign_lhs(load_);
    gimple *definition = SSA_NAME_DEF_STMT(memory);
    auto *merge = dyn_cast<gphi *>(definition);
    if (!merge && replaces(definition))
      return gimple_assign_rhs1(definition);
    if (!merge && misses(definition))
      return value_in(gimple_vuse(definition));
    if (!merge)
      return value_after_unknown(definition);
    if (!merged_.contains(merge)) {
      gphi *phi = create_phi_node(copy_ssa_name(gimple_assign_lhs(load_)), gimple_bb(merge));
      for (edge e : gimple_bb(merge)->preds)
        add_phi_arg(phi, value_in(PHI_ARG_DEF_FROM_EDGE(merge, e)), e, UNKNOWN_LOCATION);
      merged_[merge] = gimple_phi_result(phi);
    }
    return merged_.at(merge);
  }

private:
  [[nodiscard]] bool is_alike(gimple *store) const {
    tree target = gimple_get_lhs(store);
    return !gimple_clobber_p(store) && has_plain_address(target) &&
           types_compatible_p(TREE_TYPE(target), TREE_TYPE(place_));
  }
  [[nodiscard]] bool replaces(gimple *store) const {
    return is_alike(store) && distance(place_, gimple_get_lhs(store)) == 0;
  }
  /// Two places that are aligned to their size are the same or apart.
  [[nodiscard]] bool may_replace(gimple *store) const {
    const auto is_aligned = [](tree place) {
      return get_object_alignment(place) >= size_of(place) * BITS_PER_UNIT;
    };
    return compares_addresses_ && is_alike(store) && is_aligned(place_) &&
           is_aligned(gimple_get_lhs(store));
  }
  tree value_after_unknown(gimple *store) {
    Builder code;
    tree stored = code.address_of(gimple_get_lhs(store));
    tree is_same = code.make(EQ_EXPR, boolean_type_node, stored, code.address_of(place_));
    tree value = code.make(COND_EXPR, TREE_TYPE(gimple_assign_lhs(load_)), is_same,
                           gimple_assign_rhs1(store), value_in(gimple_vuse(store)));
    code.insert_before(store);
    return value;
  }
  [[nodiscard]] bool misses(gimple *store) const {
    tree target = gimple_get_lhs(store);
    if (!has_plain_address(target) || size_of(target) <= 0)
      return false;
    const std::optional<std::int64_t> offset = distance(place_, target);
    return offset ? !ranges_overlap_p(0, size_of(place_), *offset, size_of(target))
                  : !refs_may_alias_p(target, across_iterations(place_), false);
  }

  gimple *load_;
  tree place_;
  bool compares_addresses_;
  std::unordered_map<gphi *, tree> merged_;
};

void carry(const LoopBody &body, gimple *load, const Stride &stride, tree next) {
  class loop *loop = body.loop();
  tree place = gimple_assign_rhs1(load);
  Builder before;
  tree type = build_aligned_type(TREE_TYPE(place), get_object_alignment(place));
  tree first = before.read(build2(MEM_REF, type, before.read(before.evaluate(stride.first)),
                                  build_int_cst(reference_alias_ptr_type(place), 0)));
  before.append_to(loop_preheader_edge(loop)->src);
  gphi *phi = create_phi_node(copy_ssa_name(gimple_assign_lhs(load)), loop->header);
  add_phi_arg(phi, first, loop_preheader_edge(loop), UNKNOWN_LOCATION);
  add_phi_arg(phi, next, loop_latch_edge(loop), UNKNOWN_LOCATION);
  gimple_stmt_iterator at = gsi_for_stmt(load);
  gimple_assign_set_rhs_from_tree(&at, gimple_phi_result(phi));
  update_stmt(gsi_stmt(at));
}

} // namespace

void carry_loads(const LoopBody &body) {
  gphi *memory = get_virtual_phi(body.loop()->header);
  if (!memory)
    return;
  // These run in every iteration, before any store or exit.
  std::vector<gimple *> loads = statements_of(body.loop()->header);
  std::erase_if(loads, [&](gimple *statement) {
    return !is_load(statement) || gimple_vuse(statement) != gimple_phi_result(memory) ||
           !is_selectable(TREE_TYPE(gimple_assign_lhs(statement))) ||
           has_spare_bits(TREE_TYPE(gimple_assign_lhs(statement)));
  });
  for (gimple *load : loads) {
    tree place = gimple_assign_rhs1(load);
    const std::optional<Stride> stride = stride_of(place, load);
    for (gimple *ahead : loads) {
      tree later = gimple_assign_rhs1(ahead);
      if (!stride || (stride->step == 0 && ahead != load) || !is_load(ahead) ||
          !has_plain_address(later) || !types_compatible_p(TREE_TYPE(place), TREE_TYPE(later)) ||
          distance(place, later) != stride->step)
        continue;
      if (Tracker tracker(ahead, ahead == load); tracker.can_follow(body)) {
        carry(body, load, *stride, tracker.value_in(body.next(memory)));
        break;
      }
    }
  }
  update_ssa(TODO_update_ssa_only_virtuals);
}

} // namespace superopt::select
