// Finds the statements that the new nest must copy, and the data that must wait in buffers.
#include "plugin/passes/locality/nest.h"

namespace superopt::locality {
namespace {

/// Whether the terms of a total that is taken with `code` may come in any order.
bool can_reorder(tree_code code, tree type) {
  if (SCALAR_FLOAT_TYPE_P(type))
    return flag_associative_math && (code == PLUS_EXPR || code == MIN_EXPR || code == MAX_EXPR);
  return TREE_CODE(type) == INTEGER_TYPE &&
         (code == PLUS_EXPR || code == MIN_EXPR || code == MAX_EXPR || code == BIT_AND_EXPR ||
          code == BIT_IOR_EXPR || code == BIT_XOR_EXPR);
}

class NeedFinder {
public:
  explicit NeedFinder(Nest &nest) : nest_(nest) {}
  void run();

private:
  [[nodiscard]] std::vector<gimple *> users_of(tree name) const;
  [[nodiscard]] bool is_total(gphi *phi, std::vector<gimple *> &steps) const;
  void find_total(gphi *outer);
  void need_value(tree operand, unsigned segment);
  void need_statement(gimple *statement, unsigned segment);
  void need_state(gphi *phi, Symbol level);
  void need_carried(gphi *phi, tree first, unsigned segment);

  Nest &nest_;
  std::unordered_set<gimple *> needed_;
  std::unordered_map<gimple *, tree> totals_; ///< The innermost phi of each, and its first value.
  std::unordered_set<tree> sums_;             ///< The last value of each.
};

/// Those on the nest's path, seen through copies.
std::vector<gimple *> NeedFinder::users_of(tree name) const {
  std::vector<gimple *> users;
  for (gimple *statement : nest_.statements())
    for (tree used : names_used_by(statement))
      if (nest_.source(used) == name && !nest_.copies.contains(gimple_get_lhs(statement)))
        users.push_back(statement);
  return users;
}

/// Whether an innermost loop does nothing with `phi` but combine terms with it, in one way.
bool NeedFinder::is_total(gphi *phi, std::vector<gimple *> &steps) const {
  std::vector<tree> partial{gimple_phi_result(phi)};
  const auto is_partial = [&](tree name) {
    return std::ranges::count(partial, nest_.source(name));
  };
  for (std::size_t i = 0; i < partial.size() && partial[i] != nest_.next(phi); ++i)
    for (gimple *user : users_of(partial[i])) {
      tree name = name_defined_by(user);
      if (!name || gimple_bb(user)->loop_father != gimple_bb(phi)->loop_father ||
          nest_.level_headed_by(user))
        return false;
      if (!is_partial(name)) {
        partial.push_back(name);
        steps.push_back(user);
      }
    }
  std::set<tree_code> codes;
  for (gimple *step : steps) {
    const std::size_t operands = std::ranges::count_if(names_used_by(step), is_partial);
    if (is_a<gphi *>(step) ? operands != gimple_phi_num_args(step)
                           : operands != 1 || !is_gimple_assign(step))
      return false;
    if (is_gimple_assign(step))
      codes.insert(gimple_assign_rhs_code(step));
  }
  return partial.back() == nest_.next(phi) && codes.size() == 1 &&
         can_reorder(*codes.begin(), TREE_TYPE(partial[0])) &&
         std::ranges::all_of(nest_.results, [&](tree result) {
           return !is_partial(result) || nest_.source(result) == partial.back();
         });
}

/// Notes a total over the whole nest: a value that each loop only hands to the one inside it.
void NeedFinder::find_total(gphi *outer) {
  gphi *phi = outer;
  std::size_t depth = 1;
  for (Symbol level = 0; !nest_.levels[level].children.empty(); ++depth) {
    const std::vector<gimple *> users = users_of(gimple_phi_result(phi));
    const auto inner = users.size() == 1 ? nest_.level_headed_by(users[0]) : std::nullopt;
    const auto is_used_later = [&](tree result) {
      return nest_.source(result) == gimple_phi_result(phi);
    };
    if (!inner || std::ranges::any_of(nest_.results, is_used_later) ||
        nest_.levels[*inner].path.size() != depth + 1 ||
        nest_.next(as_a<gphi *>(users[0])) != nest_.next(outer))
      return;
    phi = as_a<gphi *>(users[0]);
    level = *inner;
  }
  std::vector<gimple *> steps;
  if (users_of(nest_.next(outer)).size() != depth || !is_total(phi, steps))
    return;
  totals_[phi] = nest_.first(outer);
  sums_.insert(nest_.next(outer));
  nest_.reordered.insert(steps.begin(), steps.end());
}

void NeedFinder::need_carried(gphi *phi, tree first, unsigned segment) {
  if (const auto known = std::ranges::find(nest_.carried, phi, &Carried::phi);
      known != nest_.carried.end() && known->segment == segment)
    return;
  tree next = nest_.next(phi);
  if (!needed_.insert(phi).second ||
      (nest_.segments[segment].level != 0 && !totals_.contains(phi)) ||
      (nest_.values.contains(next) && nest_.values[next].segment > segment))
    throw Refusal{"a value passes from one iteration of the outer loop to the next"};
  nest_.carried.push_back({phi, first, segment});
  need_value(next, segment);
}

void NeedFinder::need_state(gphi *phi, Symbol level) {
  if (!needed_.insert(phi).second)
    return;
  Level &loop = nest_.levels[level];
  loop.state.push_back(phi);
  nest_.buffered.push_back(gimple_phi_result(phi));
  need_value(nest_.first(phi), loop.segments.front() - 1);
  need_value(nest_.next(phi), loop.segments.back());
}

void NeedFinder::need_value(tree operand, unsigned segment) {
  tree name = nest_.source(operand);
  if (nest_.role(name) == Role::invariant)
    return;
  std::vector<tree> &inputs = nest_.segments[segment].inputs;
  const auto add_once = [](std::vector<tree> &names, tree added) {
    if (std::ranges::count(names, added) == 0)
      names.push_back(added);
  };
  if (nest_.role(name) != Role::data)
    return add_once(inputs, name);
  gimple *definition = SSA_NAME_DEF_STMT(name);
  const unsigned origin = nest_.values[name].segment;
  const auto level = nest_.level_headed_by(definition);
  if (level == 0U)
    return need_carried(as_a<gphi *>(definition), nest_.first(as_a<gphi *>(definition)), segment);
  if (totals_.contains(definition))
    return need_carried(as_a<gphi *>(definition), totals_[definition], segment);
  if (!level && (origin == segment || sums_.contains(name)))
    return need_statement(definition, origin);

  add_once(inputs, name);
  gimple *keeper = SSA_NAME_DEF_STMT(nest_.home(name, segment));
  if (const auto kept_in = nest_.level_headed_by(keeper)) {
    if (nest_.role(gimple_phi_result(keeper)) != Role::data ||
        (keeper == definition && !nest_.is_inside(segment, *kept_in)))
      throw Refusal{"a value from before a loop's last iteration is used after it"};
    return need_state(as_a<gphi *>(keeper), *kept_in);
  }
  add_once(nest_.buffered, name);
  need_statement(definition, origin);
}

void NeedFinder::need_statement(gimple *statement, unsigned segment) {
  if (!needed_.insert(statement).second)
    return;
  if (auto *phi = dyn_cast<gphi *>(statement)) {
    for (edge way : gimple_bb(phi)->preds)
      if (nest_.forks.contains(way->src) || nest_.conditional_blocks.contains(way->src))
        need_value(PHI_ARG_DEF_FROM_EDGE(phi, way), segment);
    return;
  }
  const Access *load = nest_.access(statement, false);
  const Access *store = nest_.access(statement, true);
  // The vectorizer takes the space from a type that it or the new nest may have replaced.
  if (load && !ADDR_SPACE_GENERIC_P(TYPE_ADDR_SPACE(TREE_TYPE(get_base_address(load->reference)))))
    throw Refusal{"it reads another address space"};
  if ((load && !load->is_affine) || (store && !store->is_affine) || (!load && !store)) {
    for (tree name : names_used_by(statement))
      need_value(name, segment);
  } else if (!load) {
    // Such as a view of a name as a structure, on which GCC 12's vectorizer crashes.
    if (handled_component_p(gimple_assign_rhs1(statement)))
      throw Refusal{"it stores a part or a view of a value"};
    need_value(gimple_assign_rhs1(statement), segment);
  }
}

void NeedFinder::run() {
  for (gimple *statement : nest_.statements())
    if (is_used_outside(statement, nest_.loop()))
      nest_.results.push_back(gimple_get_lhs(statement));
  if (std::ranges::any_of(nest_.results,
                          [](tree name) -> bool { return SSA_NAME_OCCURS_IN_ABNORMAL_PHI(name); }))
    throw Refusal{"a value leaves it by a computed goto"};
  for (gphi *phi : phis_of(nest_.loop()->header))
    if (nest_.role(gimple_phi_result(phi)) == Role::data)
      find_total(phi);

  for (tree result : nest_.results)
    need_value(result, nest_.segments.size() - 1);
  for (unsigned rank = 0; rank < nest_.segments.size(); ++rank)
    for (basic_block block : nest_.segments[rank].blocks)
      for (gimple *statement : statements_of(block))
        if (is_a<gcond *>(statement) ? nest_.forks.contains(block)
                                     : gimple_vdef(statement) && !gimple_clobber_p(statement))
          need_statement(statement, rank);
  for (Segment &segment : nest_.segments)
    for (basic_block block : segment.blocks)
      std::ranges::copy_if(
          statements_of(block), std::back_inserter(segment.needed), [&](gimple *statement) {
            return needed_.contains(statement) && !nest_.level_headed_by(statement);
          });
}

} // namespace

void find_needs(Nest &nest) { NeedFinder(nest).run(); }

} // namespace superopt::locality
