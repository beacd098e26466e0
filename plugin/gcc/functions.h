// Questions about declarations of functions, and the calls between them.
#pragma once

#include "plugin/gcc/gcc.h"

namespace superopt {

bool has_attribute(tree decl, const char *name);

/// Without `__builtin_`. Empty for any other function.
std::string_view name_of_builtin(tree decl);

std::vector<tree> parameters_of(tree function_decl);

std::vector<cgraph_node *> callers_of(cgraph_node *node);

std::vector<cgraph_node *> callees_of(cgraph_node *node);

using CallGraphStep = std::function<std::vector<cgraph_node *>(cgraph_node *)>;

/// `start` and all that repeated steps lead to, each once and the nearest first.
std::vector<cgraph_node *> reached_from(std::vector<cgraph_node *> start,
                                        const CallGraphStep &step);

/// `start` and all that they call, at any depth and under any name.
std::vector<cgraph_node *> with_callees(std::vector<cgraph_node *> start);

/// Has `inherit` called for each function whose body GCC copies into the current one, once the
/// early passes are over.
void watch_inliner(const char *plugin_name, void (*inherit)(tree callee_decl));

/// The strongly connected components of the call graph. A function in no cycle is alone in one.
std::vector<std::vector<cgraph_node *>> call_graph_components();

} // namespace superopt
