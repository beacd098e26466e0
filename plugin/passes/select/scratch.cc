#include "plugin/passes/select/scratch.h"

#include "plugin/pass.h"

namespace superopt::select {
namespace {

constexpr std::string_view scratch_name = "superopt_scratch";

tree scratch_of(function *fn) {
  unsigned i = 0;
  tree local = NULL_TREE;
  FOR_EACH_LOCAL_DECL(fn, i, local) {
    if (DECL_ARTIFICIAL(local) && DECL_NAME(local) &&
        IDENTIFIER_POINTER(DECL_NAME(local)) == scratch_name)
      return local;
  }
  return NULL_TREE;
}

/// GCC may take a variable for dead while an address still leads to it (PR90348), and give its
/// place to the scratch memory. What is named on entry and never clobbered shares no place.
unsigned name_scratch_on_entry(function *fn) {
  tree address = build_fold_addr_expr(scratch_of(fn));
  gsi_insert_on_edge_immediate(single_succ_edge(ENTRY_BLOCK_PTR_FOR_FN(fn)),
                               gimple_build_assign(make_ssa_name(TREE_TYPE(address)), address));
  return 0;
}

} // namespace

tree scratch_address(unsigned bytes) {
  tree scratch = scratch_of(cfun);
  if (!scratch) {
    scratch = create_tmp_var(build_array_type_nelts(uint64_type_node, bytes / 8));
    DECL_NAME(scratch) = get_identifier(scratch_name.data());
    TREE_ADDRESSABLE(scratch) = true;
    suppress_warning(scratch);
  }
  return build_fold_addr_expr(scratch);
}

// No pass that removes dead statements may follow.
void register_scratch() {
  add_pass({.name = "*superopt_scratch",
            .position = {PASS_POS_INSERT_AFTER, "optimized"},
            .gate = [](function *fn) { return scratch_of(fn) != NULL_TREE; },
            .execute = name_scratch_on_entry});
}

} // namespace superopt::select
