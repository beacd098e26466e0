// A number such as PR114027 is that of the report in GCC's Bugzilla.
#include "plugin/gcc/vector_bugs.h"

#include "plugin/gcc/loops.h"
#include "plugin/gcc/statements.h"

namespace superopt {
namespace {

/// 13.4 and 14.4 are the oldest releases of their series that were seen to be right.
constexpr bool is_unmended =
    BUILDING_GCC_VERSION < 13004 || (SUPEROPT_GCC_MAJOR == 14 && BUILDING_GCC_VERSION < 14004);

/// GCC 12 tests for overlap, and gathers, as if there were one address space.
bool uses_another_address_space(gimple *statement) {
  const auto is_elsewhere = [](gimple * /*statement*/, tree base, tree /*reference*/,
                               void * /*user*/) {
    return !ADDR_SPACE_GENERIC_P(TYPE_ADDR_SPACE(TREE_TYPE(base)));
  };
  return walk_stmt_load_store_ops(statement, nullptr, is_elsewhere, is_elsewhere);
}

/// Whether the loop may keep `state`, or give it one of several values of which one is a constant
/// or a counter. Some GCCs then take the extreme of the lanes for the last value set (PR114027).
bool is_chosen_among_constants(gphi *state) {
  if (BUILDING_GCC_VERSION >= 13004)
    return false;
  const class loop *loop = gimple_bb(state)->loop_father;
  bool is_kept = false;
  bool is_ordered = false;
  unsigned choices = 0;
  std::vector<tree> pending;
  for (edge e : loop->header->preds)
    if (flow_bb_inside_loop_p(loop, e->src))
      pending.push_back(PHI_ARG_DEF_FROM_EDGE(state, e));
  for (std::unordered_set<tree> seen; !pending.empty();) {
    tree value = pending.back();
    pending.pop_back();
    if (!seen.insert(value).second)
      continue;
    gimple *definition = TREE_CODE(value) == SSA_NAME ? SSA_NAME_DEF_STMT(value) : nullptr;
    const basic_block home = definition ? gimple_bb(definition) : nullptr;
    const bool is_inside = home && home->loop_father == loop;
    auto *merge = is_inside ? dyn_cast<gphi *>(definition) : nullptr;
    if (merge == state) {
      is_kept = true;
    } else if (merge && home != loop->header) {
      std::ranges::copy(arguments_of(merge), std::back_inserter(pending));
    } else if (is_inside && gimple_assign_cast_p(definition)) {
      pending.push_back(gimple_assign_rhs1(definition));
    } else if (is_inside && is_gimple_assign(definition) &&
               gimple_assign_rhs_code(definition) == COND_EXPR) {
      pending.push_back(gimple_assign_rhs2(definition));
      pending.push_back(gimple_assign_rhs3(definition));
    } else {
      ++choices;
      is_ordered |= !definition || merge;
    }
  }
  return is_kept && is_ordered && choices > 1;
}

/// The square in `s *= s` passes for a step of a product, and each lane squares its own (PR111764).
bool squares_its_own_result(gimple *statement) {
  if (superopt::code_of(statement) != MULT_EXPR ||
      gimple_assign_rhs1(statement) != gimple_assign_rhs2(statement))
    return false;
  const class loop *loop = gimple_bb(statement)->loop_father;
  std::unordered_set<gimple *> reached;
  for (std::vector<gimple *> pending{statement}; !pending.empty();) {
    gimple *user = pending.back();
    pending.pop_back();
    for_each_operand(user, [&](tree name) {
      gimple *definition = SSA_NAME_DEF_STMT(name);
      const basic_block home = gimple_bb(definition);
      if (home && home->loop_father == loop && reached.insert(definition).second)
        pending.push_back(definition);
    });
  }
  return reached.contains(statement);
}

/// A counter with the type of a bit-field crashes the compiler (PR112505).
bool has_odd_width(gphi *state) {
  tree type = TREE_TYPE(gimple_phi_result(state));
  return TREE_CODE(type) == INTEGER_TYPE && !type_has_mode_precision_p(type);
}

/// A reduction by `fmax` or `fmin` crashes the compiler if it takes several vectors (PR108608).
bool is_reduced_by_call(gphi *state) {
  return BUILDING_GCC_VERSION < 13004 && has_user(gimple_phi_result(state), [](gimple *user) {
           auto *call = dyn_cast<gcall *>(user);
           const internal_fn instruction = call ? replacement_internal_fn(call) : IFN_LAST;
           return instruction == IFN_FMAX || instruction == IFN_FMIN;
         });
}

bool is_counter(gphi *state, affine_iv *motion) {
  class loop *loop = gimple_bb(state)->loop_father;
  return simple_iv(loop, loop, gimple_phi_result(state), motion, true);
}

/// A signed counter that is stepped in another type may wrap. Its value after the vector loop is
/// computed as if it could not (PR108164).
bool is_wrapping_counter(gphi *state) {
  tree next = PHI_ARG_DEF_FROM_EDGE(state, loop_latch_edge(gimple_bb(state)->loop_father));
  affine_iv motion;
  return INTEGRAL_TYPE_P(TREE_TYPE(next)) && TYPE_OVERFLOW_UNDEFINED(TREE_TYPE(next)) &&
         TREE_CODE(next) == SSA_NAME && gimple_assign_cast_p(SSA_NAME_DEF_STMT(next)) &&
         is_counter(state, &motion) && !(motion.no_overflow && integer_zerop(motion.base));
}

/// A load or store whose address moves.
struct Access {
  innermost_loop_behavior address;
  HOST_WIDE_INT size;
  bool is_store;
  bool needs_mask;
};

std::vector<Access> accesses_in(class loop *loop) {
  std::vector<Access> accesses;
  for (basic_block block : blocks_in(loop))
    for (gimple *statement : statements_of(block)) {
      if (!gimple_assign_single_p(statement) || !gimple_vuse(statement))
        continue;
      const bool is_store = gimple_vdef(statement) != nullptr;
      tree reference = is_store ? gimple_assign_lhs(statement) : gimple_assign_rhs1(statement);
      innermost_loop_behavior address{};
      if (dr_analyze_innermost(&address, reference, loop, statement) &&
          !integer_zerop(address.step))
        accesses.push_back({.address = address,
                            .size = int_size_in_bytes(TREE_TYPE(reference)),
                            .is_store = is_store,
                            .needs_mask = tree_could_trap_p(reference) &&
                                          !dominated_by_p(CDI_DOMINATORS, loop->latch, block)});
    }
  return accesses;
}

bool are_at_fixed_distance(const Access &a, const Access &b) {
  return operand_equal_p(a.address.base_address, b.address.base_address) &&
         operand_equal_p(a.address.offset, b.address.offset) &&
         operand_equal_p(a.address.step, b.address.step);
}

/// Whether the vectorizer may take the two as parts of one record.
bool are_grouped(const Access &a, const Access &b) {
  return a.is_store == b.is_store && are_at_fixed_distance(a, b) &&
         !tree_int_cst_equal(a.address.init, b.address.init) &&
         !(tree_fits_shwi_p(a.address.step) && std::abs(tree_to_shwi(a.address.step)) == a.size);
}

/// The test for overlap takes the alignment from the size, and misses the overlap if that leaves
/// less than nothing (PR116125).
bool may_overlap_unseen(Access a, Access b) {
  return a.is_store && !are_at_fixed_distance(a, b) &&
         std::min(dr_alignment(&a.address), dr_alignment(&b.address)) > std::min(a.size, b.size);
}

/// Where the parts of a record are shuffled, masked loads ignore the order (PR114375). With a step
/// that is negative or unknown, a record too many is read (PR107451).
bool may_be_misread(const Access &a, const Access &b) {
  return !a.is_store && are_grouped(a, b) &&
         ((a.needs_mask && b.needs_mask) || TREE_CODE(a.address.step) != INTEGER_CST ||
          tree_int_cst_sign_bit(a.address.step));
}

bool has_risky_accesses(class loop *loop) {
  const std::vector<Access> accesses = accesses_in(loop);
  const auto any_pair = [&](const auto &matches) {
    return std::ranges::any_of(accesses, [&](const Access &a) {
      return std::ranges::any_of(accesses, [&](const Access &b) { return matches(a, b); });
    });
  };
  // Shuffles start from a group of stores or from reductions.
  const auto may_shuffle = [&] {
    affine_iv motion;
    return any_pair(
               [](const Access &a, const Access &b) { return a.is_store && are_grouped(a, b); }) ||
           !std::ranges::all_of(phis_of(loop->header),
                                [&](gphi *state) { return is_counter(state, &motion); });
  };
  return any_pair(may_overlap_unseen) || (any_pair(may_be_misread) && may_shuffle());
}

} // namespace

bool shows_vector_bug(const class loop *loop) {
  const auto is_risky_statement = [](gimple *statement) {
    return uses_another_address_space(statement) || loads_past_variable(statement) ||
           (is_unmended && squares_its_own_result(statement));
  };
  const auto is_risky_state = [](gphi *state) {
    return is_chosen_among_constants(state) || is_reduced_by_call(state) ||
           (is_unmended && has_odd_width(state));
  };
  return holds(loop, is_risky_statement) ||
         std::ranges::any_of(phis_of(loop->header), is_risky_state);
}

bool meets_vector_bug(class loop *loop) {
  calculate_dominance_info(CDI_DOMINATORS);
  return shows_vector_bug(loop) ||
         (is_unmended && (std::ranges::any_of(phis_of(loop->header), is_wrapping_counter) ||
                          has_risky_accesses(loop)));
}

} // namespace superopt
