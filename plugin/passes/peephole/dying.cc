#include "plugin/passes/peephole/dying.h"

namespace superopt::peephole {
namespace {

/// A value with more uses than this is taken to survive.
constexpr unsigned most_uses = 8;

} // namespace

unsigned count_uses(tree name, unsigned most) {
  unsigned count = 0;
  all_users(name, [&](gimple *) { return ++count <= most; });
  return count;
}

Dying::Dying(const Site &site, Flow &flow, std::size_t most) : flow_(flow), most_(most) {
  if (site.kind == Site::Kind::switch_case)
    return;
  statements_.reserve(8);
  uses_left_.reserve(16);
  add(site.statement);
  for (basic_block block : site.inner)
    if (!single_succ_p(block))
      add(last_real_statement(block));
  if (site.phi)
    for (edge e : site.exits())
      release(PHI_ARG_DEF_FROM_EDGE(site.phi, e));
  for (std::size_t next = 0; next < statements_.size(); ++next) {
    gimple *statement = statements_[next];
    for_each_operand(statement, [&](tree operand) { release(operand); });
    if (auto *phi = dyn_cast<gphi *>(statement))
      add_branches_of(phi);
  }
}

std::optional<std::size_t> Dying::position(gimple *statement) const {
  const auto found = std::ranges::find(statements_, statement);
  if (found == statements_.end())
    return std::nullopt;
  return found - statements_.begin();
}

void Dying::add(gimple *statement) {
  if (statements_.size() < most_ && !contains(statement))
    statements_.push_back(statement);
}

void Dying::release(tree operand) {
  if (TREE_CODE(operand) != SSA_NAME || SSA_NAME_IS_DEFAULT_DEF(operand))
    return;
  auto entry = std::ranges::find(uses_left_, operand, &std::pair<tree, unsigned>::first);
  if (entry == uses_left_.end()) {
    const unsigned uses = count_uses(operand, most_uses);
    entry = uses_left_.emplace(entry, operand, uses > most_uses ? ~0U : uses);
  }
  if (--entry->second != 0 || flow_.maybe_undefined(operand))
    return;
  gimple *definition = SSA_NAME_DEF_STMT(operand);
  auto *phi = dyn_cast<gphi *>(definition);
  if (phi ? is_liftable_type(TREE_TYPE(operand)) && selection_of(phi, flow_)
          : is_liftable(definition))
    add(definition);
}

/// When a block's last phi dies, so do the branches that served only to choose its arguments.
void Dying::add_branches_of(gphi *phi) {
  const basic_block join = gimple_bb(phi);
  for (gphi_iterator at = gsi_start_phis(join); !gsi_end_p(at); gsi_next(&at))
    if (!contains(at.phi()))
      return;
  const Approach *approach = selection_of(phi, flow_);
  if (!approach || !std::ranges::all_of(approach->between, is_pure))
    return;
  const Site region{Site::Kind::merge, approach->head, nullptr, approach->between};
  if (std::ranges::any_of(region.exits(),
                          [&](edge e) { return e->dest != join || (e->flags & EDGE_COMPLEX); }))
    return;
  for (basic_block block : region.blocks())
    if (!single_succ_p(block)) {
      add(last_real_statement(block));
      branches_.emplace_back(last_real_statement(block), join);
    }
}

Dying::Set Dying::kept_by(gimple *statement) const {
  Set kept = 0;
  if (!contains(statement))
    return kept;
  std::vector<gimple *> pending{statement};
  while (!pending.empty()) {
    gimple *next = pending.back();
    pending.pop_back();
    const std::optional<std::size_t> index = position(next);
    if (!index || (kept >> *index & 1) != 0)
      continue;
    kept |= Set(1) << *index;
    for_each_operand(next, [&](tree operand) { pending.push_back(SSA_NAME_DEF_STMT(operand)); });
    for (const auto &[branch, join] : branches_)
      if (is_a<gphi *>(next) && gimple_bb(next) == join)
        pending.push_back(branch);
  }
  return kept;
}

bool Dying::empties(const Site &site) const {
  for (basic_block block : site.inner) {
    for (gphi_iterator at = gsi_start_phis(block); !gsi_end_p(at); gsi_next(&at))
      if (!contains(at.phi()))
        return false;
    for (auto at = gsi_start_nondebug_after_labels_bb(block); !gsi_end_p(at);
         gsi_next_nondebug(&at))
      if (!contains(gsi_stmt(at)))
        return false;
  }
  return true;
}

} // namespace superopt::peephole
