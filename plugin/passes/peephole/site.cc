#include "plugin/passes/peephole/site.h"

namespace superopt::peephole {
namespace {

constexpr std::size_t most_inner_blocks = 12;
constexpr unsigned most_statements_per_block = 12;
constexpr unsigned most_switch_edges = 16;
constexpr unsigned most_phis = 32;

bool has_plain_exits(basic_block block) {
  return EDGE_COUNT(block->succs) >= 1 && EDGE_COUNT(block->succs) <= most_switch_edges &&
         std::none_of(begin(block->succs), end(block->succs), [](edge e) {
           return (e->flags & EDGE_COMPLEX) != 0 || e->dest == EXIT_BLOCK_PTR_FOR_FN(cfun);
         });
}

bool is_replaceable(tree name) {
  // Equal addresses need not point to the same object, so a pointer is never replaced.
  return name && TREE_CODE(name) == SSA_NAME && INTEGRAL_TYPE_P(TREE_TYPE(name)) &&
         is_liftable_type(TREE_TYPE(name)) && !SSA_NAME_OCCURS_IN_ABNORMAL_PHI(name);
}

bool tests_integers(gimple *last) {
  if (auto *branch = safe_dyn_cast<gcond *>(last))
    return is_liftable_type(TREE_TYPE(gimple_cond_lhs(branch))) && !gimple_cond_true_p(branch) &&
           !gimple_cond_false_p(branch) && !stmt_could_throw_p(cfun, branch);
  auto *choice = safe_dyn_cast<gswitch *>(last);
  return choice && TREE_CODE(gimple_switch_index(choice)) == SSA_NAME &&
         is_liftable_type(TREE_TYPE(gimple_switch_index(choice)));
}

/// A block that the region can take in, preferring those that do not fork.
basic_block next_inner_block(const Site &region) {
  basic_block chosen = nullptr;
  for (edge e : region.exits()) {
    const basic_block block = e->dest;
    const auto is_inside = [&](edge in) { return region.contains(in->src); };
    if (block == region.block || block->loop_father != region.block->loop_father ||
        EDGE_COUNT(block->preds) > most_switch_edges ||
        !std::all_of(begin(block->preds), end(block->preds), is_inside) || !is_pure(block))
      continue;
    const auto rank = [](basic_block b) { return std::pair(!single_pred_p(b), !single_succ_p(b)); };
    if (!chosen || rank(block) < rank(chosen))
      chosen = block;
  }
  return chosen;
}

/// The one phi that tells the exits apart, if they all lead to its block.
gphi *only_differing_phi(const std::vector<edge> &exits) {
  const basic_block join = exits.front()->dest;
  if (std::ranges::any_of(exits, [&](edge e) { return e->dest != join; }))
    return nullptr;
  gphi *differing = nullptr;
  unsigned seen = 0;
  for (gphi_iterator at = gsi_start_phis(join); !gsi_end_p(at); gsi_next(&at)) {
    gphi *phi = at.phi();
    const auto differs = [&](edge e) {
      return !operand_equal_for_phi_arg_p(PHI_ARG_DEF_FROM_EDGE(phi, e),
                                          PHI_ARG_DEF_FROM_EDGE(phi, exits.front()));
    };
    if (++seen > most_phis ||
        (std::ranges::any_of(exits, differs) && std::exchange(differing, phi)))
      return nullptr;
  }
  return differing;
}

/// Makes the region a branch site if it has two outcomes and a block that can choose between them.
std::optional<Site> as_branch(Site region, const std::vector<edge> &exits) {
  const auto other =
      std::ranges::find_if(exits, [&](edge e) { return !same_outcome(e, exits[0]); });
  if (other == exits.end() || std::ranges::any_of(exits, [&](edge e) {
        return !same_outcome(e, exits[0]) && !same_outcome(e, *other);
      }))
    return std::nullopt;
  for (basic_block block : region.blocks()) {
    if (single_succ_p(block))
      continue;
    if (!is_a<gcond *>(last_real_statement(block)))
      return std::nullopt;
    edge if_true = nullptr;
    edge if_false = nullptr;
    extract_true_false_edges_from_block(block, &if_true, &if_false);
    if_true = region.past_forwarders(if_true);
    if_false = region.past_forwarders(if_false);
    const auto leaves = [&](edge e) { return std::ranges::count(exits, e) != 0; };
    if (leaves(if_true) && leaves(if_false) && !same_outcome(if_true, if_false)) {
      region.decider = block;
      region.exit = if_true;
    }
  }
  region.kind = Site::Kind::branch;
  return region.decider ? std::optional(region) : std::nullopt;
}

} // namespace

std::vector<basic_block> Site::blocks() const {
  std::vector<basic_block> all{block};
  all.insert(all.end(), inner.begin(), inner.end());
  return all;
}

std::vector<edge> Site::exits() const {
  std::vector<edge> leaving;
  for (basic_block member : blocks())
    for (edge e : member->succs)
      if (std::ranges::count(inner, e->dest) == 0)
        leaving.push_back(e);
  return leaving;
}

edge Site::past_forwarders(edge e) const {
  while (std::ranges::count(inner, e->dest) != 0 && single_succ_p(e->dest))
    e = single_succ_edge(e->dest);
  return e;
}

tree Site::result() const {
  return kind == Kind::value ? gimple_get_lhs(statement) : phi ? gimple_phi_result(phi) : nullptr;
}

location_t Site::location() const {
  // A phi has no place of its own: take that of the branch that decides it.
  gimple *located = statement;
  if (is_a<gphi *>(statement))
    located = last_real_statement(get_immediate_dominator(CDI_DOMINATORS, block));
  return located ? gimple_location(located) : UNKNOWN_LOCATION;
}

bool same_outcome(edge a, edge b) {
  if (a->dest != b->dest)
    return false;
  for (gphi_iterator at = gsi_start_phis(a->dest); a != b && !gsi_end_p(at); gsi_next(&at))
    if (!operand_equal_for_phi_arg_p(PHI_ARG_DEF_FROM_EDGE(at.phi(), a),
                                     PHI_ARG_DEF_FROM_EDGE(at.phi(), b)))
      return false;
  return true;
}

bool is_pure(basic_block block) {
  if (!has_plain_exits(block))
    return false;
  unsigned count = 0;
  for (gphi_iterator at = gsi_start_phis(block); !gsi_end_p(at); gsi_next(&at))
    if (++count > most_statements_per_block || !is_replaceable(gimple_phi_result(at.phi())))
      return false;
  for (auto at = gsi_start_nondebug_bb(block); !gsi_end_p(at); gsi_next_nondebug(&at)) {
    gimple *statement = gsi_stmt(at);
    if (auto *label = dyn_cast<glabel *>(statement)) {
      if (FORCED_LABEL(gimple_label_label(label)) || DECL_NONLOCAL(gimple_label_label(label)))
        return false;
    } else if (++count > most_statements_per_block ||
               !(is_liftable(statement) || tests_integers(statement))) {
      return false;
    }
  }
  return true;
}

std::optional<Site> value_site(gimple *statement, const Flow &flow) {
  tree name = gimple_get_lhs(statement);
  if (!is_replaceable(name) || flow.maybe_undefined(name) || has_zero_uses(name) ||
      !(is_a<gphi *>(statement) || is_liftable(statement)))
    return std::nullopt;
  if (auto *phi = dyn_cast<gphi *>(statement); phi && degenerate_phi_result(phi))
    return std::nullopt;
  // A copy or a change of sign is no work, and its operand has a site of its own.
  if (gimple_assign_ssa_name_copy_p(statement) ||
      (gimple_assign_cast_p(statement) &&
       tree_nop_conversion_p(TREE_TYPE(name), TREE_TYPE(gimple_assign_rhs1(statement)))) ||
      (gimple_assign_single_p(statement) && CONSTANT_CLASS_P(gimple_assign_rhs1(statement))))
    return std::nullopt;
  return Site{Site::Kind::value, gimple_bb(statement), statement};
}

std::vector<Site> control_sites(basic_block block) {
  gimple *last = last_real_statement(block);
  std::vector<Site> sites;
  if (!tests_integers(last) || EDGE_COUNT(block->succs) < 2)
    return sites;

  Site region{Site::Kind::merge, block, last};
  if (is_a<gswitch *>(last)) {
    for (edge e : block->succs)
      sites.push_back(
          {.kind = Site::Kind::switch_case, .block = block, .statement = last, .exit = e});
  } else {
    Site &plain = sites.emplace_back(Site{Site::Kind::branch, block, last});
    plain.decider = block;
    plain.exit = EDGE_SUCC(block, (EDGE_SUCC(block, 0)->flags & EDGE_TRUE_VALUE) != 0 ? 0 : 1);
  }

  bool has_new_fork = false;
  while (has_plain_exits(block) && region.inner.size() < most_inner_blocks) {
    const basic_block added = next_inner_block(region);
    if (!added)
      break;
    region.inner.push_back(added);
    has_new_fork |= !single_succ_p(added);
    const std::vector<edge> exits = region.exits();
    if (has_new_fork)
      if (std::optional<Site> branch = as_branch(region, exits)) {
        sites.push_back(std::move(*branch));
        has_new_fork = false;
      }
    gphi *phi = exits.size() > 1 ? only_differing_phi(exits) : nullptr;
    if (phi && is_replaceable(gimple_phi_result(phi))) {
      sites.push_back(region);
      sites.back().phi = phi;
    }
  }
  std::ranges::reverse(sites);
  return sites;
}

} // namespace superopt::peephole
