// compact: makes the same instructions take fewer bytes, in code that is optimized for size.
//
//   push %r12            41 54          push %rbx           53
//   mov  %edi, %r12d     41 89 fc   =>  mov  %edi, %ebx     89 fb
//   jne  .Lfar           0f 85 ....     jne  .Lnear         75 ..
//
// No change touches what is computed, so there is nothing to prove beyond the conditions that each
// file lists. Functions that are split into hot and cold parts keep their order.
#include "plugin/pass.h"
#include "plugin/findings.h"
#include "plugin/passes/compact/compact.h"
#include "plugin/passes/passes.h"

namespace superopt {
namespace {

/// Finds the address of a label within a number narrower than 32 bits.
tree find_narrowed_label(tree *part, int * /*walk_subtrees*/, void * /*data*/) {
  const auto find_label = [](tree *inner, int *, void *) {
    return TREE_CODE(*inner) == LABEL_DECL ? *inner : NULL_TREE;
  };
  const bool is_narrow =
      EXPR_P(*part) && INTEGRAL_TYPE_P(TREE_TYPE(*part)) && TYPE_PRECISION(TREE_TYPE(*part)) < 32;
  return is_narrow ? walk_tree(part, +find_label, nullptr, nullptr) : NULL_TREE;
}

/// Distances such as `(char)(&&a - &&b)` fit only as the code lies now. One that has outgrown its
/// place fails to assemble, or silently changes its sign.
bool stores_short_distances(function *fn) {
  if (vec_safe_is_empty(forced_labels))
    return false;
  varpool_node *variable = nullptr;
  FOR_EACH_DEFINED_VARIABLE(variable) {
    tree decl = variable->decl;
    if (!DECL_IN_CONSTANT_POOL(decl) && decl_function_context(decl) != fn->decl)
      continue;
    tree initial = variable->get_constructor();
    if (walk_tree(&initial, find_narrowed_label, nullptr, nullptr))
      return true;
  }
  return false;
}

bool wants_size(function *fn) { return optimize_size != 0 && !stores_short_distances(fn); }

} // namespace

void compact::record_saving(function *fn, std::int64_t bytes, std::string_view what) {
  record(Pass::compact, fn->decl, UNKNOWN_LOCATION,
         {.tag = "COMPACT",
          .message = fmt::format("{} about {} bytes", what, bytes),
          .facts = {{"bytes_saved", bytes}}});
}

void register_compact(const char *plugin_name) {
  if (SUPEROPT_GCC_MAJOR >= 15)
    register_callback(plugin_name, PLUGIN_OVERRIDE_GATE, compact::keep_origins, nullptr);
  // No pass that would fold the offsets again comes between this and the allocator.
  add_pass({.owner = Pass::compact,
            .name = "superopt_origins",
            .type = RTL_PASS,
            .position = {PASS_POS_INSERT_BEFORE, "ira"},
            .gate = wants_size,
            .execute = compact::move_origins});
  // The prologue, which comes next, then saves the registers that are used afterwards.
  add_pass({.owner = Pass::compact,
            .name = "superopt_registers",
            .type = RTL_PASS,
            .position = {PASS_POS_INSERT_BEFORE, "pro_and_epilogue"},
            .gate = wants_size,
            .execute = compact::exchange_registers});
  add_pass({.owner = Pass::compact,
            .name = "superopt_order",
            .type = RTL_PASS,
            .position = {PASS_POS_INSERT_AFTER, "bbro"},
            .gate = wants_size,
            .execute = compact::order_blocks});
  // Other passes understand copies better, so this comes after them.
  add_pass({.owner = Pass::compact,
            .name = "superopt_swaps",
            .type = RTL_PASS,
            .position = {PASS_POS_INSERT_AFTER, "sched2"},
            .gate = wants_size,
            .execute = compact::swap_for_copies});
}

} // namespace superopt
