// vector: hands GCC's vectorizer work that it would miss.
//
//   s = a[0]*b[0] + a[1]*b[1] + ... + a[39]*b[39];   =>   for (k = 0; k < 40; k++) s += a[k]*b[k];
//
// A sum that the source has unrolled is rolled up again (sums.cc). At -O2, a nest's inner loop that
// computes on consecutive elements may have the remainder and the overlap tests that only -O3
// allows (streams.cc). Either happens only if a trial compile shows that the loop then vectorizes.
#include "plugin/pass.h"
#include "plugin/passes/passes.h"
#include "plugin/passes/vector/parts.h"

namespace superopt {
namespace {

bool may_vectorize(function *fn) {
  return may_restructure(fn) && flag_tree_loop_vectorize && flag_tree_loop_optimize &&
         !fn->has_simduid_loops;
}

} // namespace

void register_vector(const char * /*plugin_name*/) {
  // Later passes regroup sums, and move their loads out of loops.
  add_pass({.owner = Pass::vector,
            .name = "superopt_sums",
            .position = {PASS_POS_INSERT_BEFORE, "reassoc"},
            .gate = may_vectorize,
            .execute = vector::roll_sums});
  add_pass({.owner = Pass::vector,
            .name = "superopt_streams",
            .position = {PASS_POS_INSERT_AFTER, "ch_vect"},
            .gate = may_vectorize,
            .execute = vector::request_streams});
}

} // namespace superopt
