#include "plugin/passes/locality/stack.h"

#include "plugin/gcc/functions.h"
#include "plugin/gcc/statements.h"

namespace superopt::locality {
namespace {

constexpr std::int64_t most_buffer_bytes = 16384;

/// The DECL_UID of each function that is in a cycle with others.
std::unordered_set<unsigned> in_cycles;

/// The DECL_UID of each buffer.
std::unordered_set<unsigned> buffers;

void find_cycles(void * /*event*/, void * /*user*/) {
  for (const std::vector<cgraph_node *> &members : call_graph_components())
    if (members.size() > 1)
      for (const cgraph_node *member : members)
        in_cycles.insert(DECL_UID((member->inlined_to ? member->inlined_to : member)->decl));
}

bool may_call_itself(gimple *statement) {
  if (!is_gimple_call(statement) || gimple_call_internal_p(statement))
    return false;
  tree callee = gimple_call_fndecl(statement);
  return !callee || recursive_call_p(current_function_decl, callee);
}

bool may_recur() {
  return any_statement(cfun, may_call_itself) ||
         in_cycles.contains(DECL_UID(current_function_decl));
}

/// The variables that are clobbered on some path from `start`, or on one to it.
std::unordered_set<tree> clobbered_around(basic_block start, bool is_after) {
  std::unordered_set<basic_block> reached{start};
  for (std::vector<basic_block> open{start}; !open.empty();) {
    const basic_block block = open.back();
    open.pop_back();
    for (edge way : is_after ? block->succs : block->preds)
      if (basic_block other = is_after ? way->dest : way->src; reached.insert(other).second)
        open.push_back(other);
  }
  std::unordered_set<tree> clobbered;
  for (gimple *statement : statements_that(cfun, [](gimple *any) { return gimple_clobber_p(any); }))
    if (reached.contains(gimple_bb(statement)))
      if (tree base = get_base_address(gimple_assign_lhs(statement)); base && VAR_P(base))
        clobbered.insert(base);
  return clobbered;
}

/// The objects whose address is in an SSA name, or will be once an index becomes a pointer.
std::unordered_set<tree> reached_through_names() {
  using Objects = std::unordered_set<tree>;
  const auto note_index = [](gimple * /*statement*/, tree /*base*/, tree reference, void *found) {
    if (poly_int64 offset; !get_addr_base_and_unit_offset(reference, &offset))
      static_cast<Objects *>(found)->insert(get_base_address(reference));
    return false;
  };
  const auto note_address = [](gimple *statement, tree object, tree /*address*/, void *found) {
    if (name_defined_by(statement) && !gimple_vuse(statement))
      static_cast<Objects *>(found)->insert(get_base_address(object));
    return false;
  };
  Objects objects;
  basic_block block = nullptr;
  FOR_EACH_BB_FN(block, cfun) {
    for (gimple *statement : statements_of(block))
      walk_stmt_load_store_addr_ops(statement, &objects, note_index, note_index, note_address);
  }
  return objects;
}

} // namespace

bool may_overlay_a_variable(const class loop *nest) {
  if (SUPEROPT_GCC_MAJOR >= 15)
    return false;
  const std::unordered_set<tree> before = clobbered_around(nest->header, false);
  const std::unordered_set<tree> after = clobbered_around(nest->header, true);
  return std::ranges::any_of(reached_through_names(), [&](tree object) {
    return before.contains(object) && after.contains(object) && !buffers.contains(DECL_UID(object));
  });
}

void note_buffer(tree buffer) { buffers.insert(DECL_UID(buffer)); }

std::int64_t buffer_budget() {
  if (flag_conserve_stack || warn_frame_larger_than_size < HOST_WIDE_INT_MAX ||
      warn_stack_usage < HOST_WIDE_INT_MAX || warn_larger_than_size < most_buffer_bytes ||
      may_recur())
    return 0;
  return std::min<std::int64_t>(most_buffer_bytes, std::int64_t(param_l1_cache_size) * 1024 / 2);
}

void register_cycle_finder(const char *plugin_name) {
  register_callback(plugin_name, PLUGIN_ALL_IPA_PASSES_END, find_cycles, nullptr);
}

} // namespace superopt::locality
