#include "plugin/passes/clones/family.h"

#include "plugin/findings.h"
#include "plugin/pass.h"
#include "plugin/passes/clones/targets.h"

namespace superopt::clones {
namespace {

/// For written versions on AArch64, GCC 16 records a resolver's use of the default as one of the
/// dispatcher, which stands just before it among the versions.
cgraph_node *variant_behind(cgraph_node *choice, cgraph_node *resolver) {
  const cgraph_function_version_info *version = choice->function_version();
  const bool is_dispatcher = choice->alias && choice->ultimate_alias_target() == resolver;
  return is_dispatcher && version && version->next ? version->next->this_node : choice;
}

/// The variants that `node` chooses from, if it is a resolver that GCC wrote.
std::vector<cgraph_node *> choices_of(cgraph_node *node) {
  std::vector<cgraph_node *> choices;
  if (node->alias || !DECL_ARTIFICIAL(node->decl) || dispatchers_of(node).empty())
    return choices;
  ipa_ref *reference = nullptr;
  for (unsigned at = 0; node->iterate_reference(at, reference); ++at)
    if (auto *referred = dyn_cast<cgraph_node *>(reference->referred))
      if (cgraph_node *choice = variant_behind(referred, node);
          std::find(choices.begin(), choices.end(), choice) == choices.end())
        choices.push_back(choice);
  return choices;
}

/// What the versions of one function share. GCC deletes a resolver that nothing uses, and LTO
/// loses the chain of versions, which leaves the declaration that clones were copied from.
const void *kinship(cgraph_node *node) {
  const cgraph_function_version_info *version = node->function_version();
  if (!version)
    return DECL_ORIGIN(node->decl);
  while (version->prev)
    version = version->prev;
  return version;
}

} // namespace

Unit &unit() {
  static Unit the_unit;
  return the_unit;
}

void Unit::add_family(std::vector<cgraph_node *> nodes, tree resolver) {
  const auto rank = [](const cgraph_node *node) {
    return std::tuple(target_of(node->decl) != "default", node->order, DECL_UID(node->decl));
  };
  std::sort(nodes.begin(), nodes.end(), [&](auto *a, auto *b) { return rank(a) < rank(b); });
  const auto is_compiled_here = [](const cgraph_node *node) {
    return node->process || node->decl == current_function_decl;
  };
  const auto is_off_limits = [&](const cgraph_node *node) {
    return !pass_allowed(Pass::clones, node->decl) || variant_of(node->decl);
  };
  if (nodes.size() < 2 || std::none_of(nodes.begin(), nodes.end(), is_compiled_here) ||
      std::any_of(nodes.begin(), nodes.end(), is_off_limits))
    return;

  Family family{.name = symbol_name(nodes[0]->decl), .resolver = resolver};
  family.name = family.name.substr(0, family.name.rfind(".default"));
  for (const cgraph_node *node : nodes) {
    const VariantId id = variants.size();
    variants.push_back({.id = id,
                        .family = families.size(),
                        .decl = node->decl,
                        .symbol = symbol_name(node->decl),
                        .target = target_of(node->decl),
                        .pending = is_compiled_here(node),
                        .body = id});
    family.members.push_back(id);
    family.one_source &= DECL_ORIGIN(node->decl) == DECL_ORIGIN(nodes[0]->decl);
    by_uid_[DECL_UID(node->decl)] = id;
    if (decl_binds_to_current_def_p(node->decl))
      by_symbol_[variants.back().symbol] = id;
  }
  if (resolver)
    by_resolver_uid_[DECL_UID(resolver)] = families.size();
  families.push_back(std::move(family));
}

void Unit::discover() {
  cgraph_node *node = nullptr;
  FOR_EACH_DEFINED_FUNCTION(node) { add_family(choices_of(node), node->decl); }

  std::vector<std::vector<cgraph_node *>> unresolved;
  std::unordered_map<const void *, std::size_t> positions;
  FOR_EACH_DEFINED_FUNCTION(node) {
    if (!DECL_FUNCTION_VERSIONED(node->decl) || node->inlined_to || node->dispatcher_function ||
        node->ifunc_resolver || variant_of(node->decl))
      continue;
    const auto [position, is_new] = positions.try_emplace(kinship(node), unresolved.size());
    if (is_new)
      unresolved.emplace_back();
    unresolved[position->second].push_back(node);
  }
  for (std::vector<cgraph_node *> &nodes : unresolved)
    add_family(std::move(nodes), nullptr);

  // GCC's own identical code folding may have made a variant an alias of another function's.
  for (Variant &variant : variants)
    if (const Variant *body =
            variant_of(cgraph_node::get(variant.decl)->ultimate_alias_target()->decl))
      variant.body = body->id;
}

Variant *Unit::variant_of(tree decl) {
  const auto found = by_uid_.find(DECL_UID(decl));
  return found == by_uid_.end() ? nullptr : &variants[found->second];
}

Family *Unit::family_resolved_by(tree decl) {
  const auto found = by_resolver_uid_.find(DECL_UID(decl));
  return found == by_resolver_uid_.end() ? nullptr : &families[found->second];
}

std::optional<VariantId> Unit::variant_named(std::string_view symbol) const {
  const auto found = by_symbol_.find(symbol);
  return found == by_symbol_.end() ? std::nullopt : std::optional(found->second);
}

bool Unit::has_pending_member(const Family &family) const {
  return std::any_of(family.members.begin(), family.members.end(),
                     [&](VariantId id) { return variants[id].pending; });
}

bool Unit::reaches_pending(std::vector<VariantId> start) const {
  std::unordered_set<VariantId> seen;
  while (!start.empty()) {
    const Variant &variant = variants[start.back()];
    start.pop_back();
    if (variant.pending)
      return true;
    if (!seen.insert(variant.id).second)
      continue;
    start.push_back(variant.body);
    if (variant.code)
      start.insert(start.end(), variant.code->callees.begin(), variant.code->callees.end());
  }
  return false;
}

} // namespace superopt::clones
