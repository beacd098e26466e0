#include "plugin/passes/clones/targets.h"

namespace superopt::clones {
namespace {

using FeatureBits = std::array<std::uint64_t, 2>;

/// The members' names depend on the architecture and on GCC's version.
template <class Options> std::optional<FeatureBits> feature_bits(const Options &options) {
  if constexpr (requires { options.x_ix86_isa_flags2; })
    return FeatureBits{std::uint64_t(options.x_ix86_isa_flags),
                       std::uint64_t(options.x_ix86_isa_flags2)};
  else if constexpr (requires { options.x_aarch64_isa_flags_1; })
    return FeatureBits{options.x_aarch64_isa_flags_0, options.x_aarch64_isa_flags_1};
  else if constexpr (requires { options.x_aarch64_isa_flags; })
    return FeatureBits{options.x_aarch64_isa_flags, 0};
  else
    return std::nullopt;
}

std::optional<FeatureBits> features_of(tree function_decl) {
  tree own = DECL_FUNCTION_SPECIFIC_TARGET(function_decl);
  return feature_bits(*TREE_TARGET_OPTION(own ? own : target_option_default_node));
}

/// Whether the resolver asks for the CPU's model, and not for its features.
bool names_a_model(const std::string &target) {
  return target.starts_with("arch=") && !target.starts_with("arch=x86-64");
}

} // namespace

std::string target_of(tree function_decl) {
  for (const char *name : {"target_version", "target"})
    if (tree attribute = lookup_attribute(name, DECL_ATTRIBUTES(function_decl))) {
      std::vector<std::string> parts;
      for (tree part = TREE_VALUE(attribute); part; part = TREE_CHAIN(part))
        parts.emplace_back(TREE_STRING_POINTER(TREE_VALUE(part)));
      return fmt::format("{}", fmt::join(parts, ","));
    }
  return "default";
}

bool has_features_of(tree function_decl, tree other) {
  const std::optional<FeatureBits> own = features_of(function_decl);
  const std::optional<FeatureBits> wanted = features_of(other);
  return own && wanted && ((*wanted)[0] & ~(*own)[0]) == 0 && ((*wanted)[1] & ~(*own)[1]) == 0;
}

bool is_tried_before(tree first, tree second) {
  return targetm.compare_version_priority(first, second) > 0;
}

Then test_result(tree chosen, tree other) {
  if (names_a_model(target_of(other)))
    return names_a_model(target_of(chosen)) ? Then::fails : Then::unknown;
  return has_features_of(chosen, other) ? Then::passes : Then::unknown;
}

std::vector<cgraph_node *> dispatchers_of(cgraph_node *resolver) {
  std::vector<cgraph_node *> found;
  const std::function<void(cgraph_node *)> add_aliases = [&](cgraph_node *node) {
    ipa_ref *reference = nullptr;
    FOR_EACH_ALIAS(node, reference) {
      auto *alias = dyn_cast<cgraph_node *>(reference->referring);
      if (node != resolver || alias->ifunc_resolver) {
        found.push_back(alias);
        add_aliases(alias);
      }
    }
  };
  add_aliases(resolver);
  return found;
}

std::string attribute_text(const std::vector<std::string> &targets) {
  return fmt::format(R"(target_clones("default", "{}"))", fmt::join(targets, R"(", ")"));
}

} // namespace superopt::clones
