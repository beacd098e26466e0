#include "plugin/passes/peephole/slice.h"

#include "support/random.h"

namespace superopt::peephole {
namespace {

/// The users of a name with more uses than this are not searched.
constexpr unsigned most_searched_uses = 12;

} // namespace

SliceLimits SliceLimits::of(Effort effort) {
  constexpr std::array<SliceLimits, 3> limits = {
      {{12, 3, 2, 8, 2}, {32, 4, 4, 24, 4}, {64, 16, 8, 64, 10}}};
  return limits[std::size_t(effort)];
}

Slice::Slice(const Site &site, const Dying &dying, Context &context, const SliceLimits &limits) {
  const auto mention = [&](tree name) { mentioned_.insert(name); };
  const auto read_by_site = [&](tree name) {
    read.insert(name);
    mention(name);
  };
  if (site.kind == Site::Kind::switch_case)
    for_each_operand(site.statement, read_by_site);
  if (site.phi)
    for (edge e : site.exits())
      if (tree argument = PHI_ARG_DEF_FROM_EDGE(site.phi, e); TREE_CODE(argument) == SSA_NAME)
        read_by_site(argument);
  for (gimple *statement : dying.statements()) {
    if (tree name = gimple_get_lhs(statement)) {
      expanded.insert(name);
      context.for_each_input(name, read_by_site);
    } else {
      for_each_operand(statement, read_by_site);
    }
  }
  for (std::size_t next = 0; next < mentioned_.names().size() && depth < limits.surviving; ++next) {
    tree name = mentioned_.names()[next];
    if (!expanded.contains(name) && context.can_expand(name)) {
      expanded.insert(name);
      context.for_each_input(name, mention);
      ++depth;
    }
  }
  if (dying.statements().size() >= limits.dying)
    explain_ranges(context);
  const std::size_t own_names = mentioned_.names().size();
  add_guards(site, context, limits);
  add_siblings(site, context, own_names, limits.siblings);
}

std::uint64_t Slice::fingerprint(const Site &site, const Dying &dying) const {
  std::uint64_t hash = 0;
  const auto add = [&](std::uint64_t word) { hash = scramble(hash + word + 1); };
  const auto add_operand = [&](tree operand) {
    add(!operand                            ? 0
        : TREE_CODE(operand) == SSA_NAME    ? SSA_NAME_VERSION(operand)
        : TREE_CODE(operand) == INTEGER_CST ? ~TREE_INT_CST_LOW(operand)
                                            : std::uint64_t(TREE_CODE(operand)));
  };
  const auto add_statement = [&](gimple *statement) {
    add(statement->subcode);
    if (const auto *phi = dyn_cast<gphi *>(statement))
      std::ranges::for_each(arguments_of(phi), add_operand);
    for (unsigned i = 0; i < gimple_num_ops(statement); ++i)
      add_operand(gimple_op(statement, i));
  };
  add(std::uint64_t(site.kind));
  add_operand(site.result());
  add(site.exit ? site.exit->dest->index : 0);
  for (basic_block block : site.blocks())
    add(block->index);
  add_statement(site.phi ? site.phi : site.statement);
  std::ranges::for_each(dying.statements(), add_statement);
  add(dying.statements().size());
  for (tree name : expanded.names())
    if (!SSA_NAME_IN_FREE_LIST(name)) // A guard may be older than the last rewrite.
      add_statement(SSA_NAME_DEF_STMT(name));
  std::ranges::for_each(mentioned_.names(), add_operand);
  for (basic_block block : guarded)
    add(block->index);
  return hash;
}

/// A long chain is cut in the middle. A range that GCC states for a value there casts doubt on all
/// that follows from it, which the shift or mask behind that range does not.
void Slice::explain_ranges(Context &context) {
  for (tree name : std::vector(mentioned_.names()))
    if (INTEGRAL_TYPE_P(TREE_TYPE(name)) && SSA_NAME_RANGE_INFO(name) &&
        is_gimple_assign(SSA_NAME_DEF_STMT(name)) && context.can_expand(name) &&
        expanded.insert(name))
      context.for_each_input(name, [&](tree input) { mentioned_.insert(input); });
}

void Slice::add_guards(const Site &site, Context &context, const SliceLimits &limits) {
  // One guard can make an inner one relevant, as in a < b, b < c.
  for (bool grew = true; grew;) {
    grew = false;
    const Guard *guard = context.guard_of(site.block);
    for (std::size_t walked = 0;
         guard && walked < limits.guard_walk && guarded.size() < limits.guards;
         guard = guard->outer, ++walked) {
      if (!guard->mentioned.meets(mentioned_) || std::ranges::count(guarded, guard->block) != 0)
        continue;
      guarded.push_back(guard->block);
      for (tree name : guard->expanded.names())
        expanded.insert(name);
      for (tree name : guard->mentioned.names())
        grew |= mentioned_.insert(name);
    }
  }
}

void Slice::add_siblings(const Site &site, Context &context, std::size_t own_names,
                         std::size_t most) {
  std::vector<tree> sources(mentioned_.names().begin(),
                            mentioned_.names().begin() + std::ptrdiff_t(own_names));
  for (std::size_t next = 0; next < sources.size() && siblings.size() < most; ++next) {
    if (count_uses(sources[next], most_searched_uses) > most_searched_uses)
      continue;
    std::vector<tree> found;
    all_users(sources[next], [&](gimple *user) {
      tree name = is_a<gphi *>(user) ? nullptr : gimple_get_lhs(user);
      if (!name || TREE_CODE(name) != SSA_NAME || !INTEGRAL_TYPE_P(TREE_TYPE(name)) ||
          expanded.contains(name) || mentioned_.contains(name) ||
          !context.is_ready_at(name, site) || !context.can_expand(name))
        return true;
      bool reads_only_known_names = true;
      for_each_operand(
          user, [&](tree operand) { reads_only_known_names &= mentioned_.contains(operand); });
      if (reads_only_known_names)
        found.push_back(name);
      return true;
    });
    // The order of a name's uses can depend on -g.
    std::ranges::sort(found, std::greater(), [](tree name) { return SSA_NAME_VERSION(name); });
    for (tree name : found)
      if (siblings.size() < most && expanded.insert(name)) {
        mentioned_.insert(name);
        siblings.push_back(name);
        sources.push_back(name);
      }
  }
}

} // namespace superopt::peephole
