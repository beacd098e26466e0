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

bool wants_size(function * /*fn*/) { return optimize_size != 0; }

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
