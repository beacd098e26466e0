#include "plugin/passes/select/region.h"

#include "plugin/gcc/reals.h"

namespace superopt::select {
namespace {

/// Beyond this the work done in vain outweighs a mispredicted branch.
constexpr unsigned most_cost = 40;
constexpr unsigned select_cost = 2;
/// How far back a truth value is sought through wider arithmetic, in operands. A sum ends the
/// search, since GCC does not take a count of truth values for zero or one.
constexpr std::size_t most_operands_searched = 64;

/// Whether the operation raises no exception once its variable operands are zero, or one for a
/// divisor.
bool can_be_made_quiet(tree_code code, tree a, tree b) {
  const auto is_harmless = [](tree operand) {
    return !operand ||
           (is_selectable(TREE_TYPE(operand)) &&
            (TREE_CODE(operand) == SSA_NAME ||
             (TREE_CODE(operand) == REAL_CST && real_isfinite(TREE_REAL_CST_PTR(operand)))));
  };
  const bool is_known = TREE_CODE_CLASS(code) == tcc_comparison || CONVERT_EXPR_CODE_P(code) ||
                        code == FLOAT_EXPR || code == FIX_TRUNC_EXPR || code == PLUS_EXPR ||
                        code == MINUS_EXPR || code == MULT_EXPR ||
                        (code == RDIV_EXPR && !real_zerop(b));
  return is_known && is_harmless(a) && is_harmless(b) &&
         (TREE_CODE(a) == SSA_NAME || (b && TREE_CODE(b) == SSA_NAME));
}

/// Whether `reference` is a fixed part of a variable, which is always there to be read.
bool is_fixed_place(tree reference) {
  poly_int64 offset;
  tree base = get_addr_base_and_unit_offset(reference, &offset);
  const unsigned alignment = get_object_alignment(reference);
  return base && VAR_P(base) && !DECL_WEAK(base) && alignment <= DECL_ALIGN(base) &&
         multiple_p(offset, alignment / BITS_PER_UNIT) && DECL_SIZE_UNIT(base) &&
         tree_fits_shwi_p(DECL_SIZE_UNIT(base)) &&
         known_subrange_p(offset, size_of(reference), 0, tree_to_shwi(DECL_SIZE_UNIT(base)));
}

/// Whether `reference` is a member that is smaller than its type, because C++ has put other members
/// in its padding.
bool lends_padding(tree reference) {
  if (TREE_CODE(reference) != COMPONENT_REF)
    return false;
  tree size = DECL_SIZE_UNIT(TREE_OPERAND(reference, 1));
  return !size || !operand_equal_p(size, TYPE_SIZE_UNIT(TREE_TYPE(reference)));
}

/// Whether `value` may come from a raw flag when `reader` does not run. GCC folds a select of a
/// wider `b & k` as it does one of `b`. A load in `reader` itself is safe, since it will read
/// zeros.
bool may_have_stray_bits(tree value, basic_block reader) {
  std::vector<std::pair<tree, basic_block>> pending{{value, reader}};
  std::set<std::pair<tree, basic_block>> seen;
  for (std::size_t i = 0; i < pending.size(); ++i) {
    const auto [name, safe] = pending[i];
    if (TREE_CODE(name) != SSA_NAME || !INTEGRAL_TYPE_P(TREE_TYPE(name)) ||
        !seen.emplace(name, safe).second)
      continue;
    gimple *definition = SSA_NAME_DEF_STMT(name);
    if (is_raw_flag(name) && !(is_load(definition) && gimple_bb(definition) == safe))
      return true;
    if (is_a<gphi *>(definition)) {
      for (tree earlier : names_used_by(definition))
        pending.emplace_back(earlier, nullptr);
    } else if (is_gimple_assign(definition) && !is_load(definition) &&
               (has_spare_bits(TREE_TYPE(name)) || gimple_assign_cast_p(definition) ||
                (i < most_operands_searched && gimple_assign_rhs_code(definition) != PLUS_EXPR))) {
      for (tree operand : names_used_by(definition))
        pending.emplace_back(operand, safe);
    }
  }
  return false;
}

bool reads_stray_bits(gimple *statement) {
  const basic_block block = gimple_bb(statement);
  if (auto *phi = dyn_cast<gphi *>(statement))
    return std::any_of(begin(block->preds), end(block->preds), [&](edge e) {
      return may_have_stray_bits(PHI_ARG_DEF_FROM_EDGE(phi, e),
                                 single_succ_p(e->src) ? e->src : nullptr);
    });
  return std::ranges::any_of(names_used_by(statement),
                             [&](tree name) { return may_have_stray_bits(name, block); });
}

/// Whether the profile or __builtin_expect says that the branch nearly always goes one way.
bool is_lopsided(gcond *branch) {
  const profile_probability odds = EDGE_SUCC(gimple_bb(branch), 0)->probability;
  if (!odds.initialized_p())
    return false;
  const int rarer = std::min(odds.to_reg_br_prob_base(), odds.invert().to_reg_br_prob_base());
  return rarer * 1000 <= (odds.reliable_p() ? 40 : 101) * REG_BR_PROB_BASE;
}

class Surveyor {
public:
  Surveyor(Region &region, Flow &flow) : region_(region), flow_(flow) {}

  const char *survey() {
    for (basic_block arm : region_.arms)
      for (gimple *statement : statements_of(arm))
        if (const char *refusal = admit(statement))
          return refusal;
    for (gphi *phi : phis_of(region_.join))
      if (const char *refusal = admit(phi))
        return refusal;
    if (std::ranges::any_of(region_.branches, may_signal_as_vector))
      return "a select would raise an exception where the quiet comparison does not";
    if (is_lopsided(region_.branches.front()))
      return "the profile or a hint says that the branch is predictable";
    return region_.cost > most_cost ? "the arms do too much work" : nullptr;
  }

private:
  struct Group {
    tree first;
    Paths paths;
    bool is_store;
  };

  const char *admit(gimple *statement);
  const char *admit_access(gimple *statement, tree reference, bool is_store);
  [[nodiscard]] bool may_stay_in_place(tree reference, bool is_store) const;

  Region &region_;
  Flow &flow_;
  std::vector<Group> groups_;
};

bool Surveyor::may_stay_in_place(tree reference, bool is_store) const {
  const Touch touch = touched_before(reference, region_.head);
  tree type = TREE_TYPE(reference);
  // A truth value that is at most copied may be neither true nor false.
  if (has_spare_bits(type) || (touch == Touch::none && !is_fixed_place(reference)))
    return false;
  return !is_store || (is_selectable(type) &&
                       (touch == Touch::written || private_object(reference, region_.head)));
}

const char *Surveyor::admit_access(gimple *statement, tree reference, bool is_store) {
  const std::int64_t size = size_of(reference);
  tree base = get_base_address(reference);
  if (size <= 0 || size > reach_after)
    return "an arm copies a large object";
  if (!has_plain_address(reference) || TREE_CODE(base) == TARGET_MEM_REF ||
      TREE_CODE(base) == RESULT_DECL || TREE_CODE(base) == PARM_DECL || lends_padding(reference))
    return "an arm uses a bit-field or another place with no plain address";
  // GCC would not see that a store through a pointer changes it.
  if (VAR_P(base) && DECL_NONALIASED(base))
    return "an arm uses a profile counter or another variable that no pointer may reach";
  Access &access = (is_store ? region_.stores : region_.loads)[statement];
  region_.cost += (size + 15) / 16;
  access.in_place = may_stay_in_place(reference, is_store);
  if (access.in_place) {
    region_.cost += is_store ? select_cost : 0;
    return nullptr;
  }
  const Paths paths = region_.paths.at(gimple_bb(statement));
  for (const Group &group : groups_) {
    const auto offset = group.paths == paths && group.is_store == is_store
                            ? distance(group.first, reference)
                            : std::nullopt;
    if (offset && *offset >= -reach_before && *offset + size <= reach_after) {
      access.offset = *offset;
      return nullptr;
    }
    ++access.group;
  }
  groups_.push_back({reference, paths, is_store});
  region_.cost += select_cost;
  return nullptr;
}

const char *Surveyor::admit(gimple *statement) {
  if (gimple_clobber_p(statement) || gimple_code(statement) == GIMPLE_PREDICT)
    return nullptr;
  for (tree name : names_used_by(statement))
    if (flow_.maybe_undefined(name) || SSA_NAME_OCCURS_IN_ABNORMAL_PHI(name))
      return "a value may be uninitialised";
  if (reads_stray_bits(statement))
    return "a truth value may be neither true nor false where its arm is not taken";
  if (auto *phi = dyn_cast<gphi *>(statement)) {
    region_.cost += select_cost * (gimple_phi_num_args(phi) - 1);
    return is_selectable(TREE_TYPE(gimple_phi_result(phi))) ? nullptr
                                                            : "the target cannot select a value";
  }
  if (is_barrier(statement) || is_gimple_call(statement))
    return "an arm has a call, an asm or a volatile access";
  if (gimple_vuse(statement)) {
    const char *refusal = is_load(statement)
                              ? admit_access(statement, gimple_assign_rhs1(statement), false)
                              : nullptr;
    return refusal || !gimple_store_p(statement)
               ? refusal
               : admit_access(statement, gimple_assign_lhs(statement), true);
  }
  const auto *branch = dyn_cast<gcond *>(statement);
  if (!branch && !is_gimple_assign(statement))
    return "an arm has an unusual statement";
  if (branch || !gimple_assign_cast_p(statement))
    region_.cost += estimate_num_insns(statement, &eni_time_weights);
  if (!may_trap(statement))
    return nullptr;
  region_.cost += select_cost * names_used_by(statement).size();
  const bool is_quiet =
      branch ? can_be_made_quiet(gimple_cond_code(branch), gimple_cond_lhs(branch),
                                 gimple_cond_rhs(branch))
             : can_be_made_quiet(gimple_assign_rhs_code(statement), gimple_assign_rhs1(statement),
                                 gimple_assign_rhs2(statement));
  return is_quiet ? nullptr : "an arm has an operation that may trap";
}

/// Numbers the ways from `block` to the join, starting at `count`, and returns them.
Paths number_paths(Region &region, basic_block block, unsigned &count) {
  if (block == region.join)
    return Paths(1) << count++;
  Paths paths = 0;
  for (edge e : block->succs)
    paths |= number_paths(region, e->dest, count);
  region.paths[block] |= paths;
  return paths;
}

} // namespace

bool may_trap(gimple *statement) {
  // GCC goes by the type of the result, so it overlooks a conversion to an integer.
  const bool leaves_floats = is_gimple_assign(statement) &&
                             gimple_assign_rhs_class(statement) != GIMPLE_SINGLE_RHS &&
                             TREE_CODE_CLASS(gimple_assign_rhs_code(statement)) != tcc_comparison &&
                             FLOAT_TYPE_P(TREE_TYPE(gimple_assign_rhs1(statement))) &&
                             !FLOAT_TYPE_P(TREE_TYPE(gimple_assign_lhs(statement)));
  return gimple_could_trap_p(statement) || (leaves_floats && flag_trapping_math);
}

bool Region::is_all_in_place() const {
  const auto is_in_place = [](const auto &entry) { return entry.second.in_place; };
  return std::ranges::all_of(loads, is_in_place) && std::ranges::all_of(stores, is_in_place);
}

Region Region::in(const LoopCopy &copy) const {
  Region result{.head = copy.of(head), .join = copy.of(join), .cost = cost};
  for (basic_block arm : arms)
    result.arms.push_back(copy.of(arm));
  for (gcond *branch : branches)
    result.branches.push_back(copy.of(branch));
  for (const auto &[block, through] : paths)
    result.paths[copy.of(block)] = through;
  for (const auto &[load, access] : loads)
    result.loads[copy.of(load)] = access;
  for (const auto &[store, access] : stores)
    result.stores[copy.of(store)] = access;
  return result;
}

std::optional<Region> region_before(basic_block join, Flow &flow) {
  if (EDGE_COUNT(join->preds) < 2 || bb_loop_header_p(join))
    return std::nullopt;
  const Approach *approach = flow.approach_to(join);
  if (!approach)
    return std::nullopt;
  Region region{.head = approach->head, .join = join, .arms = approach->between};
  std::vector<basic_block> blocks{region.head};
  std::ranges::copy(region.arms, std::back_inserter(blocks));
  for (basic_block block : blocks) {
    if (block->loop_father != join->loop_father)
      return std::nullopt;
    for (edge e : block->succs)
      if ((e->flags & EDGE_COMPLEX) ||
          (e->dest != join && std::ranges::count(region.arms, e->dest) == 0))
        return std::nullopt;
    if (auto *branch = safe_dyn_cast<gcond *>(last_real_statement(block));
        branch && !VECTOR_TYPE_P(TREE_TYPE(gimple_cond_lhs(branch))))
      region.branches.push_back(branch);
    else if (!single_succ_p(block))
      return std::nullopt;
  }
  if (region.branches.empty() || region.branches.size() > most_branches)
    return std::nullopt;
  unsigned count = 0;
  number_paths(region, region.head, count);
  region.refusal = Surveyor(region, flow).survey();
  return region;
}

} // namespace superopt::select
