// What GCC knows about a variant's target, and about how a resolver chooses among them.
#pragma once

#include "plugin/gcc/gcc.h"

#include "clones/dispatch.h"

namespace superopt::clones {

/// The target as written in the attribute, such as "avx2" or "default".
std::string target_of(tree function_decl);

/// Whether every instruction that `other` may use is allowed in `function_decl` too.
bool has_features_of(tree function_decl, tree other);

/// Whether the resolver tests for `first` before `second`.
bool is_tried_before(tree first, tree second);

/// What a CPU that the resolver would give `chosen` does on the test for `other`.
Then test_result(tree chosen, tree other);

/// The ifunc symbols that lead to `resolver`, and their own aliases.
std::vector<cgraph_node *> dispatchers_of(cgraph_node *resolver);

/// The attribute for these targets and the default, as it is written in source.
std::string attribute_text(const std::vector<std::string> &targets);

} // namespace superopt::clones
