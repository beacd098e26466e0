#include "tune/catalogue.h"

#include <algorithm>

namespace superopt::tune {
namespace {

// Before "cunrolli" GCC works out object sizes and warns, and after "tailc" calls are marked as
// jumps. Loops' own passes keep a state that others would break, so they are stepped over.
constexpr Stretch all_stretches[] = {
    {Stage::gimple, "cunrolli", "fix_loops", "on GIMPLE"},
    {Stage::gimple, "simduid1", "tailc", "on GIMPLE"},
    {Stage::rtl, "rtl-subreg2", "rtl-jump_after_combine", "before register allocation"},
    {Stage::allocated, "rtl-gcse2", "rtl-pro_and_epilogue", "after register allocation"},
    {Stage::framed, "rtl-jump2", "rtl-split3", "after the prologue is made"},
};

constexpr AddablePass all_addable[] = {
    {"backprop", Stage::gimple, "backprop"},
    {"ccp", Stage::gimple, "ccp3"},
    {"cddce", Stage::gimple, "cddce3"},
    {"ch", Stage::gimple, "ch2"},
    {"copyprop", Stage::gimple, "copyprop2"},
    {"cselim", Stage::gimple, "cselim"},
    {"dce", Stage::gimple, "dce3"},
    {"dom", Stage::gimple, "dom3"},
    {"dse", Stage::gimple, "dse3"},
    {"forwprop", Stage::gimple, "forwprop3"},
    {"fre", Stage::gimple, "fre3"},
    {"ifcombine", Stage::gimple, "ifcombine"},
    {"lim", Stage::gimple, "lim2"},
    {"mergephi", Stage::gimple, "mergephi3"},
    {"phiopt", Stage::gimple, "phiopt3"},
    {"phiprop", Stage::gimple, "phiprop"},
    {"pre", Stage::gimple, "pre"},
    {"reassoc", Stage::gimple, "reassoc2"},
    {"sink", Stage::gimple, "sink2"},
    {"slsr", Stage::gimple, "slsr"},
    {"sra", Stage::gimple, "sra"},
    {"thread", Stage::gimple, "thread2"},
    {"threadfull", Stage::gimple, "threadfull2"},
    {"vrp", Stage::gimple, "vrp2"},
    {"superopt_peephole", Stage::gimple, "superopt_peephole"},
    {"rtl-ce", Stage::rtl, "rtl-ce1"},
    {"rtl-combine", Stage::rtl, "rtl-combine"},
    {"rtl-cprop", Stage::rtl, "rtl-cprop3"},
    {"rtl-cse", Stage::rtl, "rtl-cse2"},
    {"rtl-dse", Stage::rtl, "rtl-dse1"},
    {"rtl-fwprop", Stage::rtl, "rtl-fwprop1"},
    {"rtl-hoist", Stage::rtl, "rtl-hoist"},
    {"rtl-pre", Stage::rtl, "rtl-pre"},
    {"rtl-ud_dce", Stage::rtl, "rtl-ud_dce"},
    {"rtl-web", Stage::rtl, "rtl-web", "-fweb"},
    {"rtl-postreload", Stage::allocated, "rtl-postreload"},
    {"rtl-cprop_hardreg", Stage::allocated, "rtl-cprop_hardreg"},
    {"rtl-dce", Stage::allocated, "rtl-rtl_dce"},
    {"rtl-jump", Stage::allocated, "rtl-jump2"},
    {"rtl-ce", Stage::framed, "rtl-ce3"},
    {"rtl-cprop_hardreg", Stage::framed, "rtl-cprop_hardreg"},
    {"rtl-dce", Stage::framed, "rtl-rtl_dce"},
    {"rtl-jump", Stage::framed, "rtl-jump2"},
    {"rtl-peephole2", Stage::framed, "rtl-peephole2"},
    {"rtl-rnreg", Stage::framed, "rtl-rnreg", "-frename-registers"},
};

// Some flags are listed one way only: a build may forbid jump tables or need frame pointers.
constexpr FunctionFlag all_function_flags[] = {
    {"--param=max-jump-thread-duplication-stmts=", "threadfull1", "threadfull2"},
    {"--param=logical-op-non-short-circuit=", "ifcombine"},
    {"--param=max-stores-to-sink=", "cselim"},
    {"--param=max-loop-header-insns=", "ch2"},
    {"--param=lim-expensive=", "lim2", "lim4"},
    {"-fno-move-loop-stores", "lim2", "lim4"},
    {"-fno-code-hoisting", "pre"},
    {"-fno-tree-pre", "pre"},
    {"-fno-tree-tail-merge", "pre"},
    {"-ftree-partial-pre", "pre"},
    {"--param=max-tail-merge-comparisons=", "pre"},
    {"--param=sink-frequency-threshold=", "sink1", "sink2"},
    {"-funswitch-loops", "unswitch"},
    {"--param=max-unswitch-insns=", "unswitch"},
    {"-fsplit-loops", "lsplit"},
    {"-fpredictive-commoning", "pcom"},
    {"-fvect-cost-model=", "vect"},
    {"-ftree-slp-vectorize", "slp1", "slp2"},
    {"--param=max-completely-peel-times=", "cunrolli", "cunroll"},
    {"--param=max-completely-peeled-insns=", "cunrolli", "cunroll"},
    {"--param=avg-loop-niter=", "ivopts"},
    {"--param=iv-consider-all-candidates-bound=", "ivopts"},
    {"--param=iv-always-prune-cand-set-bound=", "ivopts"},
    {"-fno-jump-tables", "switchlower1"},
    {"-fno-bit-tests", "switchlower1"},
    {"--param=case-values-threshold=", "switchlower1"},
    {"--param=jump-table-max-growth-ratio-for-size=", "switchlower1"},
    {"-fsplit-paths", "split-paths"},
    {"-ftracer", "tracer"},
    {"--param=tracer-dynamic-coverage-feedback=", "tracer"},
    {"-foptimize-strlen", "strlen1"},
    {"-fno-tree-ter", "rtl-expand"},
    {"-fno-tree-coalesce-vars", "rtl-expand"},
    {"-fno-omit-frame-pointer", "rtl-expand", "rtl-dfinish"},
    {"-mbranch-cost=", "rtl-expand", "rtl-ce3"},
    {"-fno-expensive-optimizations", "rtl-ira", "rtl-reload"},
    {"-fno-cse-follow-jumps", "rtl-cse1", "rtl-cse2"},
    {"-fgcse-las", "rtl-pre", "rtl-hoist"},
    {"-fno-ira-hoist-pressure", "rtl-hoist"},
    {"--param=gcse-cost-distance-ratio=", "rtl-hoist"},
    {"--param=gcse-unrestricted-cost=", "rtl-hoist"},
    {"--param=max-rtl-if-conversion-predictable-cost=", "rtl-ce1", "rtl-ce2"},
    {"--param=max-rtl-if-conversion-unpredictable-cost=", "rtl-ce1", "rtl-ce2"},
    {"-fira-loop-pressure", "rtl-loop2", "rtl-loop2_done"},
    {"-funroll-loops", "rtl-loop2", "rtl-loop2_done"},
    {"--param=max-unroll-times=", "rtl-loop2_unroll"},
    {"--param=max-average-unrolled-insns=", "rtl-loop2_unroll"},
    {"-fweb", "rtl-web"},
    {"--param=max-combine-insns=", "rtl-combine"},
    {"-flive-range-shrinkage", "rtl-lr_shrinkage"},
    {"-fschedule-insns", "rtl-sched1"},
    {"-fsched-pressure", "rtl-sched1"},
    {"--param=sched-pressure-algorithm=", "rtl-sched1"},
    {"-fira-algorithm=", "rtl-ira", "rtl-reload"},
    {"-fira-region=", "rtl-ira", "rtl-reload"},
    {"-fno-caller-saves", "rtl-ira", "rtl-reload"},
    {"-fno-ira-share-spill-slots", "rtl-ira", "rtl-reload"},
    {"--param=ira-consider-dup-in-all-alts=", "rtl-ira", "rtl-reload"},
    {"-fno-lra-remat", "rtl-reload"},
    {"--param=lra-inheritance-ebb-probability-cutoff=", "rtl-reload"},
    {"-fgcse-after-reload", "rtl-gcse2"},
    {"-fno-shrink-wrap", "rtl-ira", "rtl-pro_and_epilogue"},
    {"-fno-crossjumping", "rtl-pro_and_epilogue", "rtl-bbro"},
    {"--param=min-crossjump-insns=", "rtl-pro_and_epilogue", "rtl-bbro"},
    {"--param=max-crossjump-edges=", "rtl-pro_and_epilogue", "rtl-bbro"},
    {"--param=max-goto-duplication-insns=", "rtl-compgotos"},
    {"-frename-registers", "rtl-rnreg"},
    {"-freorder-blocks-algorithm=", "rtl-bbro"},
    {"--param=max-grow-copy-bb-insns=", "rtl-bbro"},
};

constexpr UnitFlag all_unit_flags[] = {
    {"-fno-inline-functions-called-once"},
    {"-fno-inline-functions"},
    {"-fno-ipa-cp"},
    {"-fno-ipa-sra"},
    {"-fipa-cp-clone"},
    {"--param=max-inline-insns-auto="},
    {"--param=max-inline-insns-single="},
    {"--param=inline-unit-growth="},
    {"--param=large-function-growth="},
    {"--param=uninlined-function-insns=", true},
    {"--param=max-inline-insns-size=", true},
    {"--param=early-inlining-insns=", true},
    {"-fno-early-inlining", true},
    {"-fno-partial-inlining", true},
    {"-fno-tree-switch-conversion", true},
    {"-fno-guess-branch-probability", true},
    {"-fno-thread-jumps", true},
    {"-fno-tree-sra", true},
};

// Each has a -fno- flag of its own, so GCC is tested without it. Tail calls are left out: a program
// may need them to stay within its stack.
constexpr std::string_view skippable[] = {
    "backprop", "bswap", "ccp", "cddce", "ch", "copyprop", "cselim", "cunroll", "cunrolli", "dce",
    "dom", "dse", "forwprop", "fre", "ifcombine", "ivcanon", "ivopts", "ldist", "lim", "lsplit",
    "pcom", "phiopt", "phiprop", "pre", "reassoc", "sccp", "sink", "slp", "slsr", "split-paths",
    "sra", "store-merging", "strlen", "thread", "threadfull", "tracer", "unswitch", "vrp",
    "widening_mul", "superopt_peephole", "superopt_split", "superopt_select", "superopt_schedule",
    "superopt_locality", "rtl-superopt_order", "rtl-superopt_registers", "rtl-ce", "rtl-cmpelim", "rtl-combine", "rtl-cprop", "rtl-cprop_hardreg",
    "rtl-csa", "rtl-cse", "rtl-dse", "rtl-fwprop", "rtl-gcse", "rtl-hoist", "rtl-late_combine",
    "rtl-loop2_invariant", "rtl-loop2_unroll", "rtl-postreload", "rtl-pre", "rtl-ree", "rtl-rnreg",
    "rtl-sched", "rtl-stv", "rtl-web"};

constexpr std::string_view steerable[] = {
    "ch", "cunroll", "cunrolli", "dom", "ifcombine", "ivopts", "ldist", "phiopt", "pre", "reassoc",
    "slsr", "strlen", "switchlower", "thread", "threadfull", "superopt_peephole", "rtl-bbro",
    "rtl-ce", "rtl-combine", "rtl-cprop", "rtl-cse", "rtl-expand", "rtl-fwprop", "rtl-ira",
    "rtl-jump", "rtl-loop2_invariant", "rtl-postreload", "rtl-pre", "rtl-pro_and_epilogue",
    "rtl-reload"};

std::string_view without_number(std::string_view pass) {
  return pass.substr(0, pass.find_last_not_of("0123456789") + 1);
}

} // namespace

std::span<const Stretch> stretches() { return all_stretches; }
std::span<const AddablePass> addable_passes() { return all_addable; }
std::span<const FunctionFlag> function_flags() { return all_function_flags; }
std::span<const UnitFlag> unit_flags() { return all_unit_flags; }

bool may_skip(std::string_view pass) {
  // The object sizes behind _FORTIFY_SOURCE are worked out from what ccp2 leaves.
  return pass != "ccp2" && std::ranges::count(skippable, without_number(pass)) != 0;
}

bool may_steer(std::string_view pass) {
  return std::ranges::count(steerable, without_number(pass)) != 0;
}

bool is_spelled(std::string_view flag, std::string_view spelling) {
  return spelling.ends_with('=') ? flag.starts_with(spelling) && flag != spelling : flag == spelling;
}

} // namespace superopt::tune
