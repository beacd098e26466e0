#include "plugin/passes/locality/fence.h"

#include "plugin/gcc/statements.h"
#include "plugin/pass.h"

namespace superopt::locality {
namespace {

/// It assembles to nothing, should the user turn off the loop passes, and no user would write it.
constexpr std::string_view fence_text = " \t  \t\t   \t";

/// The DECL_UID of the last function that was given fences.
std::optional<unsigned> fenced;

bool is_fence(gimple *statement) {
  const auto *text = dyn_cast<gasm *>(statement);
  return text && gimple_asm_string(text) == fence_text;
}

unsigned remove_fences(function *fn) {
  for (gimple *fence : statements_that(fn, is_fence)) {
    gimple_stmt_iterator at = gsi_for_stmt(fence);
    gsi_remove(&at, true);
  }
  return 0;
}

bool was_fenced(function *fn) { return fenced == DECL_UID(fn->decl); }

} // namespace

void register_fences() {
  add_pass({.name = "*superopt_unfence",
            .position = {PASS_POS_INSERT_BEFORE, "ch_vect"},
            .gate = was_fenced,
            .execute = remove_fences});
}

gimple *new_fence() {
  fenced = DECL_UID(cfun->decl);
  gasm *fence = gimple_build_asm_vec(fence_text.data(), nullptr, nullptr, nullptr, nullptr);
  gimple_asm_set_volatile(fence, true);
  return fence;
}

} // namespace superopt::locality
