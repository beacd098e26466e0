// Questions about declarations of functions, and the calls between them.
#pragma once

#include "plugin/gcc/gcc.h"

namespace superopt {

bool has_attribute(tree decl, const char *name);

std::vector<tree> parameters_of(tree function_decl);

/// The strongly connected components of the call graph. A function in no cycle is alone in one.
std::vector<std::vector<cgraph_node *>> call_graph_components();

} // namespace superopt
