// Gives each value of a nest its role, each loop its count, and each access its address.
#include "plugin/passes/locality/contraction.h"
#include "plugin/passes/locality/formulas.h"

namespace superopt::locality {
namespace {

constexpr unsigned most_nested_choices = 4;

/// Whether `reference` is a C++ base or member whose padding may hold other members.
bool is_shorter_than_its_type(tree reference) {
  return TREE_CODE(reference) == COMPONENT_REF &&
         !tree_int_cst_equal(DECL_SIZE(TREE_OPERAND(reference, 1)),
                             TYPE_SIZE(TREE_TYPE(reference)));
}

class ValueLifter {
public:
  explicit ValueLifter(Nest &nest) : nest_(nest), formulas_(nest) {}
  void run();

private:
  void find_accesses();
  [[nodiscard]] std::optional<Loops> variation_of_operands(gimple *statement) const;
  [[nodiscard]] bool can_recompute(gimple *statement, Loops varies_in) const;
  bool steers(tree name, std::unordered_set<tree> &seen) const;
  [[nodiscard]] bool is_reloaded(gphi *phi) const;
  [[nodiscard]] bool could_trap_early(gimple *statement) const;
  void note_doubts(tree name);
  void find_invariants();
  bool can_reload(gimple *statement);
  void find_role(tree name);
  tree choice_along(edge way, gphi *phi, unsigned depth, Loops &varies_in) const;
  tree choice_from(basic_block block, gphi *phi, unsigned depth, Loops &varies_in) const;
  void lift_guards();
  void lift_access(Access &access);

  Nest &nest_;
  Formulas formulas_;
  std::unordered_set<tree> doubtful_;
  std::unordered_set<tree> unsteady_; ///< Invariants that a store may change in later iterations.
  std::vector<tree> reloads_;
  std::vector<Range> counter_ranges_;
};

void ValueLifter::find_accesses() {
  for (unsigned rank = 0; rank < nest_.segments.size(); ++rank)
    for (basic_block block : nest_.segments[rank].blocks)
      for (gimple *statement : statements_of(block)) {
        if (!is_gimple_assign(statement) || gimple_clobber_p(statement))
          continue;
        const auto add = [&](tree reference, bool writes) {
          nest_.accesses.push_back(
              {.statement = statement,
               .reference = reference,
               .writes = writes,
               .is_conditional = nest_.conditional_blocks.contains(block),
               .where = {.size = int_size_in_bytes(TREE_TYPE(reference)),
                         .loops = nest_.levels[nest_.segments[rank].level].path,
                         .segment = rank}});
        };
        if (gimple_vuse(statement) && gimple_assign_load_p(statement))
          add(gimple_assign_rhs1(statement), false);
        if (gimple_vdef(statement))
          add(gimple_assign_lhs(statement), true);
      }
}

/// Empty if an operand is data.
std::optional<Loops> ValueLifter::variation_of_operands(gimple *statement) const {
  Loops loops = 0;
  for (tree operand : names_used_by(statement)) {
    if (nest_.role(operand) == Role::data)
      return std::nullopt;
    loops |= nest_.varies_in(operand);
  }
  return loops;
}

bool ValueLifter::can_recompute(gimple *statement, Loops varies_in) const {
  if (is_a<gphi *>(statement) || nest_.conditional_blocks.contains(gimple_bb(statement)) ||
      gimple_vdef(statement) || may_contract(statement))
    return false;
  // What differs from lane to lane is worth recomputing only if it is as cheap as a load.
  if (varies_in & only(0))
    return is_gimple_assign(statement) && !gimple_vuse(statement) &&
           (!gimple_could_trap_p(statement) || gimple_assign_rhs_code(statement) == FLOAT_EXPR ||
            gimple_assign_rhs_code(statement) == MULT_EXPR);
  const Access *load = nest_.access(statement, false);
  return !load || std::ranges::none_of(nest_.accesses, [&](const Access &store) {
    return store.writes && operand_equal_p(store.reference, load->reference, 0);
  });
}

/// Whether `name` has a say in a branch or an address of the nest, and so is no secret.
bool ValueLifter::steers(tree name, std::unordered_set<tree> &seen) const {
  return seen.insert(name).second && has_user(name, [&](gimple *user) {
           if (!flow_bb_inside_loop_p(nest_.loop(), gimple_bb(user)))
             return false;
           if (is_a<gcond *>(user))
             return true;
           if (gimple_vuse(user))
             return is_gimple_assign(user) && gimple_assign_rhs1(user) != name;
           tree result = gimple_get_lhs(user);
           return result && steers(result, seen);
         });
}

/// Where a bound is loaded again after a store, GCC hands it to the next iteration in a phi.
bool ValueLifter::is_reloaded(gphi *phi) const {
  if (!nest_.level_headed_by(phi) || !INTEGRAL_TYPE_P(TREE_TYPE(gimple_phi_result(phi))) ||
      nest_.role(nest_.first(phi)) != Role::invariant || !nest_.values.contains(nest_.next(phi)))
    return false;
  // After an inner loop it holds a reloaded value, which is doubtful where the first is not.
  if (class loop *loop = gimple_bb(phi)->loop_father;
      loop != nest_.loop() && is_used_outside(phi, loop))
    return false;
  gimple *load = SSA_NAME_DEF_STMT(nest_.next(phi));
  std::unordered_set<tree> seen;
  return nest_.access(load, false) && variation_of_operands(load) == 0U && can_recompute(load, 0) &&
         steers(gimple_phi_result(phi), seen);
}

/// Invariants are computed before the overlap tests. A load that an earlier store may have changed
/// is doubtful until then, so nothing that could trap may depend on it, by its operands or by a
/// guard.
bool ValueLifter::could_trap_early(gimple *statement) const {
  if (!gimple_could_trap_p(statement) && !gimple_vuse(statement) && !is_gimple_call(statement))
    return false;
  const auto uses_doubtful = [&](gimple *user) {
    return std::ranges::any_of(names_used_by(user),
                               [&](tree used) { return doubtful_.contains(nest_.source(used)); });
  };
  // A guard on counters, such as `y - r <= y + r`, may depend on anything that comes before it.
  const auto is_in_doubt = [&](const Guard &guard) {
    const auto comes_before = [&](tree name) {
      return !dominated_by_p(CDI_DOMINATORS, gimple_bb(SSA_NAME_DEF_STMT(name)), guard.entry->dest);
    };
    // Such a name may have decided a count, and so the last value of a counter.
    const auto is_of_ended_loop = [&](tree name) {
      const class loop *loop = gimple_bb(SSA_NAME_DEF_STMT(name))->loop_father;
      return comes_before(name) && !flow_bb_inside_loop_p(loop, gimple_bb(guard.branch));
    };
    const auto varies = [&](tree used) { return nest_.role(used) != Role::invariant; };
    return uses_doubtful(guard.branch) ||
           (std::ranges::any_of(names_used_by(guard.branch), varies) &&
            (std::ranges::any_of(doubtful_, comes_before) ||
             std::ranges::any_of(unsteady_, is_of_ended_loop)));
  };
  const Access *load = nest_.access(statement, false);
  return uses_doubtful(statement) || std::ranges::any_of(nest_.guards, [&](const Guard &guard) {
           const basic_block fork = gimple_bb(guard.branch);
           // Another member of a structure that has been read is safe to read.
           const auto shares_object = [&](const Access &other) {
             return TREE_CODE(load->reference) == COMPONENT_REF &&
                    TREE_CODE(other.reference) == COMPONENT_REF &&
                    dominated_by_p(CDI_DOMINATORS, fork, gimple_bb(other.statement)) &&
                    operand_equal_p(TREE_OPERAND(other.reference, 0),
                                    TREE_OPERAND(load->reference, 0), 0);
           };
           return is_in_doubt(guard) &&
                  dominated_by_p(CDI_DOMINATORS, gimple_bb(statement), guard.entry->dest) &&
                  !(load && std::ranges::any_of(nest_.accesses, shares_object));
         });
}

void ValueLifter::note_doubts(tree name) {
  gimple *statement = SSA_NAME_DEF_STMT(name);
  const Access *load = nest_.access(statement, false);
  const auto changes_it = [&](const Access &store) {
    return store.writes && may_change(store, *load);
  };
  const auto uses_one_of = [&](const std::unordered_set<tree> &names) {
    return std::ranges::any_of(names_used_by(statement), [&](tree used) {
      return names.contains(used) || names.contains(nest_.source(used));
    });
  };
  if (uses_one_of(unsteady_) || (load && std::ranges::any_of(nest_.accesses, changes_it)))
    unsteady_.insert(name);
  // What an inner loop hands on is from its last iteration, which follows all of the loop's stores.
  const class loop *loop = gimple_bb(statement)->loop_father;
  if (uses_one_of(doubtful_) ||
      (load && std::any_of(std::as_const(nest_.accesses).data(), load, changes_it)) ||
      (unsteady_.contains(name) && loop != nest_.loop() && is_used_outside(statement, loop)))
    doubtful_.insert(name);
}

void ValueLifter::find_invariants() {
  for (tree name : nest_.names) {
    gimple *statement = SSA_NAME_DEF_STMT(name);
    if (auto *phi = dyn_cast<gphi *>(statement); phi && is_reloaded(phi)) {
      nest_.assumptions.push_back(
          build2(EQ_EXPR, boolean_type_node, nest_.first(phi), nest_.next(phi)));
      reloads_.push_back(nest_.next(phi));
      nest_.copies[name] = nest_.first(phi);
      unsteady_.insert(name);
    }
    if (variation_of_operands(statement) != 0U || !can_recompute(statement, 0) ||
        could_trap_early(statement))
      continue;
    nest_.values[name].role = Role::invariant;
    note_doubts(name);
  }
  if (std::ranges::any_of(reloads_, [&](tree name) { return nest_.role(name) != Role::invariant; }))
    throw Refusal{"a loop's count is unknown, or varies in the nest"};
}

/// Whether a load outside the innermost loops is as good as a buffer of what it loads.
bool ValueLifter::can_reload(gimple *statement) {
  const Access *load = nest_.access(statement, false);
  if (!load || load->is_conditional || load->where.loops.size() != 1)
    return false;
  const auto address = formulas_.address_of(load->reference);
  return address && address->polynomial.stride(0) == load->where.size &&
         std::ranges::all_of(nest_.accesses, [&](const Access &store) {
           return !store.writes || are_distinct(store, *load);
         });
}

tree ValueLifter::choice_along(edge way, gphi *phi, unsigned depth, Loops &varies_in) const {
  if (way->dest != gimple_bb(phi))
    return nest_.conditional_blocks.contains(way->dest)
               ? choice_from(way->dest, phi, depth, varies_in)
               : nullptr;
  tree argument = PHI_ARG_DEF_FROM_EDGE(phi, way);
  varies_in |= nest_.varies_in(argument);
  return nest_.role(argument) == Role::data ? nullptr : argument;
}

/// The value that `phi` takes when control starts from `block`, if no data decide it.
tree ValueLifter::choice_from(basic_block block, gphi *phi, unsigned depth,
                              Loops &varies_in) const {
  if (single_succ_p(block))
    return choice_along(single_succ_edge(block), phi, depth, varies_in);
  auto *test = as_a<gcond *>(last_real_statement(block));
  const auto loops = variation_of_operands(test);
  if (!loops || depth == most_nested_choices || !INTEGRAL_TYPE_P(TREE_TYPE(gimple_cond_lhs(test))))
    return nullptr;
  varies_in |= *loops;
  edge if_true = nullptr;
  edge if_false = nullptr;
  extract_true_false_edges_from_block(block, &if_true, &if_false);
  tree one = choice_along(if_true, phi, depth + 1, varies_in);
  tree other = choice_along(if_false, phi, depth + 1, varies_in);
  if (!one || !other)
    return nullptr;
  return build3(COND_EXPR, TREE_TYPE(gimple_phi_result(phi)),
                build2(gimple_cond_code(test), boolean_type_node, gimple_cond_lhs(test),
                       gimple_cond_rhs(test)),
                one, other);
}

void ValueLifter::find_role(tree name) {
  Value &value = nest_.values[name];
  gimple *statement = SSA_NAME_DEF_STMT(name);
  const auto make_counter = [&](const std::optional<Formula> &formula) {
    if (!formula || !formula->polynomial.is_affine())
      return;
    value.role = Role::counter;
    value.formula = formula->polynomial;
    value.varies_in = nest_.varies_in(value.formula);
    std::ranges::copy(formula->ranges, std::back_inserter(counter_ranges_));
  };
  if (const auto level = nest_.level_headed_by(statement)) {
    make_counter(formulas_.of_counter(as_a<gphi *>(statement), *level));
  } else if (auto *phi = dyn_cast<gphi *>(statement)) {
    // Such as the number of a row, clamped to the edges of an image.
    const basic_block fork = get_immediate_dominator(CDI_DOMINATORS, gimple_bb(phi));
    Loops loops = 0;
    if (tree choice = choice_from(fork, phi, 0, loops); choice && !(loops & only(0)))
      value = {Role::derived, loops, value.segment, {}, choice};
  } else if (const auto loops = variation_of_operands(statement)) {
    if (can_recompute(statement, *loops) || can_reload(statement)) {
      value.role = Role::derived;
      value.varies_in = *loops;
    } else if (const auto formula = formulas_.of(name); formula && formula->ranges.empty()) {
      make_counter(formula);
    }
  }
}

void ValueLifter::lift_guards() {
  std::vector<tree> entry_tests;
  for (const Guard &guard : nest_.guards) {
    tree a = gimple_cond_lhs(guard.branch);
    tree b = gimple_cond_rhs(guard.branch);
    const auto assume = [&](tree left, tree right) {
      tree test = build2(gimple_cond_code(guard.branch), boolean_type_node, left, right);
      entry_tests.push_back(guard.entry->flags & EDGE_TRUE_VALUE ? fold(test)
                                                                 : invert_truthvalue(test));
    };
    if (nest_.role(a) == Role::invariant && nest_.role(b) == Role::invariant) {
      assume(a, b);
      continue;
    }
    // Such as `y - r <= y + r`.
    const Symbol level =
        std::ranges::find(nest_.levels, gimple_bb(guard.branch)->loop_father, &Level::loop) -
        nest_.levels.begin();
    const Refusal sometimes{"an inner loop runs only in some iterations"};
    const auto formula = formulas_.difference(a, b);
    if (!formula)
      throw sometimes;
    const Polynomial gap = formulas_.rely_on(*formula, level);
    if (nest_.varies_in(gap) != 0 || !nest_.is_bounded(gap))
      throw sometimes;
    // Invariants behind the guard are computed before the ranges are tested in full. That is safe
    // if the source passes the guard at least the first time.
    for (const Range &range : formula->ranges) {
      const Polynomial first = formulas_.rely_on({range.value - range.low}, level).origin();
      entry_tests.push_back(
          comparison(LE_EXPR, nest_.expression(first), size_int(range.high - range.low)));
    }
    assume(fold_convert(ssizetype, nest_.expression(gap)), ssize_int(0));
  }
  nest_.assumptions.insert(nest_.assumptions.begin(), entry_tests.begin(), entry_tests.end());
}

void ValueLifter::lift_access(Access &access) {
  tree loaded = gimple_assign_lhs(access.statement);
  access.is_moved = TREE_CODE(loaded) == SSA_NAME && nest_.role(loaded) != Role::data;
  tree reference = access.reference;
  const bool is_whole = access.where.size > 0 && TREE_CODE(reference) != BIT_FIELD_REF &&
                        !contains_bitfld_component_ref_p(reference) &&
                        !is_shorter_than_its_type(reference);
  const auto address = is_whole ? formulas_.address_of(reference) : std::nullopt;
  if (!address || !address->polynomial.is_affine())
    return;
  access.where.address = formulas_.rely_on(*address, access.where.loops.back());
  access.is_affine = true;
  access.is_bounded = nest_.is_bounded(access.where.address);
}

void ValueLifter::run() {
  find_accesses();
  find_invariants();
  for (tree name : nest_.names)
    if (nest_.role(name) != Role::invariant)
      find_role(name);
  // A loop's test may use the last values of loops that end before it does.
  const auto count = [&](const auto &self, Symbol level) -> void {
    for (const Symbol child : nest_.levels[level].children)
      self(self, child);
    const auto repeats = formulas_.repeats_of(level);
    if (!repeats)
      throw Refusal{"a loop's count is unknown, or varies in the nest"};
    nest_.levels[level].repeats = *repeats;
  };
  count(count, 0);
  lift_guards();
  for (Access &access : nest_.accesses)
    lift_access(access);
  // Only what decides a count or an address may be tested. Anything else could be a secret.
  for (const Range &range : counter_ranges_)
    if (std::ranges::count(nest_.ranges, range) == 0)
      throw Refusal{"a run-time test would branch on data"};
}

} // namespace

void lift_values(Nest &nest) { ValueLifter(nest).run(); }

} // namespace superopt::locality
