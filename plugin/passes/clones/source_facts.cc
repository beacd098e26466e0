#include "plugin/passes/clones/source_facts.h"

#include "plugin/gcc/functions.h"

namespace superopt::clones {

bool has_own_target(const cgraph_node *node) {
  return has_attribute(node->decl, "target_clones") || has_attribute(node->decl, "target") ||
         has_attribute(node->decl, "target_version");
}

bool uses_profile() {
  return profile_arc_flag || flag_test_coverage || flag_branch_probabilities || flag_auto_profile;
}

} // namespace superopt::clones
