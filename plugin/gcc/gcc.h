// The only file that includes GCC's headers. It owns their order and the differences between
// versions.
#pragma once

// GCC's system.h redefines names that the standard library uses, so these come first.
#include <algorithm>
#include <array>
#include <bit>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <filesystem>
#include <fstream>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <set>
#include <span>
#include <sstream>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <variant>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

// clang-format off
#pragma GCC visibility push(default)
#include <gcc-plugin.h>
#include <bversion.h>
#include <backend.h>
#include <target.h>
#include <rtl.h>
#include <tree.h>
#include <gimple.h>
#include <cfghooks.h>
#include <predict.h>
#include <df.h>
#include <memmodel.h>
#include <tm_p.h>
#include <stringpool.h>
#include <attribs.h>
#include <ssa.h>
#include <insn-config.h>
#include <expmed.h>
#include <regs.h>
#include <emit-rtl.h>
#include <recog.h>
#include <cgraph.h>
#include <diagnostic.h>
#include <tree-pass.h>
#include <context.h>
#include <pass_manager.h>
#include <dumpfile.h>
#include <gimple-pretty-print.h>
#include <fold-const.h>
#include <stor-layout.h>
#include <varasm.h>
#include <calls.h>
#include <cfganal.h>
#include <cfgloop.h>
#include <cfgloopmanip.h>
#include <gimple-iterator.h>
#include <gimple-fold.h>
#include <gimple-walk.h>
#include <gimplify.h>
#include <gimplify-me.h>
#include <tree-eh.h>
#include <tree-cfg.h>
#include <tree-cfgcleanup.h>
#include <tree-dfa.h>
#include <tree-inline.h>
#include <tree-into-ssa.h>
#include <tree-ssa.h>
#include <tree-ssa-dce.h>
#include <tree-ssa-propagate.h>
#include <tree-ssa-loop.h>
#include <tree-ssa-loop-manip.h>
#include <tree-ssa-loop-niter.h>
#include <tree-ssa-loop-ivopts.h>
#include <tree-chrec.h>
#include <tree-scalar-evolution.h>
#include <value-query.h>
#include <internal-fn.h>
#include <builtins.h>
#include <asan.h>
#include <output.h>
#include <opts.h>
#include <toplev.h>
#include <langhooks.h>
#include <timevar.h>
#include <sreal.h>
#include <debug.h>
#include <except.h>
#include <flags.h>
#include <rtl-iter.h>
#include <tree-pretty-print.h>
#include <function-abi.h>
#include <alias.h>
#include <cfgrtl.h>
#include <cfgcleanup.h>
#include <explow.h>
#include <expr.h>
#include <insn-attr.h>
#include <ira.h>
#include <tree-affine.h>
#include <tree-data-ref.h>
#include <tree-ssa-address.h>
#include <gimple-range.h>
#include <alloc-pool.h>
#include <symbol-summary.h>
#include <symtab-clones.h>
#if BUILDING_GCC_VERSION >= 14000
#include <ipa-cp.h>
#endif
#include <ipa-prop.h>
#include <ipa-fnsummary.h>
#include <ipa-utils.h>
#include <attr-fnspec.h>
#include <vec-perm-indices.h>
#include <print-rtl.h>
#include <cpplib.h>
#pragma GCC visibility pop
// clang-format on

#define SUPEROPT_GCC_MAJOR (BUILDING_GCC_VERSION / 1000)

// Exported, but declared in headers that GCC 12 does not install, or not whole.
#pragma GCC visibility push(default)
bool can_conditionally_move_p(machine_mode mode);
bool expand_vec_cmp_expr_p(tree values, tree mask, tree_code code);
void deps_add_dep(class mkdeps *dependencies, const char *file);
#pragma GCC visibility pop

namespace superopt {

/// What a one-argument count of leading or trailing zeros gives for zero. Only the internal
/// functions of GCC 12 and 13 give anything: later ones take the value as a second argument.
inline std::optional<int> implicit_count_at_zero([[maybe_unused]] const gcall *call,
                                                 [[maybe_unused]] bool leading) {
#if SUPEROPT_GCC_MAJOR < 14
  [[maybe_unused]] const auto mode = SCALAR_INT_TYPE_MODE(TREE_TYPE(gimple_call_arg(call, 0)));
  int value = 0;
  if (gimple_call_internal_p(call) && (leading ? CLZ_DEFINED_VALUE_AT_ZERO(mode, value)
                                               : CTZ_DEFINED_VALUE_AT_ZERO(mode, value)) == 2)
    return value;
#endif
  return std::nullopt;
}

/// The switch behind -w.
inline bool &warnings_inhibited() {
#if SUPEROPT_GCC_MAJOR < 14
  return global_dc->dc_inhibit_warnings;
#else
  return global_dc->m_inhibit_warnings;
#endif
}

} // namespace superopt
