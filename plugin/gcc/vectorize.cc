// The one setting that GCC keeps for each loop is the mark of `#pragma omp simd`, which selects a
// second cost model. So requests set that mark, and that model is made the usual dynamic one while
// the vectorizer runs. The mark claims nothing about dependences: `safelen` does that.
#include "plugin/gcc/vectorize.h"

#include "plugin/pass.h"

namespace superopt {
namespace {

/// The DECL_UID of the function whose marked loops are all ours.
std::optional<unsigned> requester;
/// That of the function that has any request, even if GCC needed none.
std::optional<unsigned> hopeful;
align_flags saved_alignment;
std::vector<std::pair<edge, profile_probability>> saved_odds;
vect_cost_model saved_model;
int saved_warning;

bool has_requests(function *fn) { return requester == DECL_UID(fn->decl); }

unsigned borrow_simd_settings(function * /*fn*/) {
  saved_model = std::exchange(flag_simd_cost_model, VECT_COST_MODEL_DYNAMIC);
  saved_warning = std::exchange(warn_openmp_simd, 0);
  return 0;
}

unsigned return_simd_settings(function * /*fn*/) {
  flag_simd_cost_model = saved_model;
  warn_openmp_simd = saved_warning;
  requester.reset();
  return 0;
}

/// Whether `top`, or a block laid out just after it, jumps back to it.
bool starts_tight_loop(basic_block top) {
  constexpr unsigned most_blocks = 3;
  basic_block block = top;
  for (unsigned i = 0; block && i < most_blocks; ++i, block = block->next_bb)
    if (find_edge(block, top))
      return true;
  return false;
}

/// A small loop that straddles a cache line runs at half speed, and x86's usual 16 bytes leave
/// that to chance.
unsigned widen_alignment(function *fn) {
  saved_alignment = align_loops;
  if (align_loops.levels[0].log != 4 || OPTION_SET_P(str_align_loops))
    return 0;
  align_loops = align_flags(5, 31);
  // GCC aligns only a loop that it expects to repeat often. It expects that of none of those that
  // jump threading makes for the states of a switch, so hide the way into them.
  basic_block block = nullptr;
  FOR_EACH_BB_FN(block, fn) {
    if (edge entry = find_fallthru_edge(block->preds); entry && starts_tight_loop(block))
      saved_odds.emplace_back(entry,
                              std::exchange(entry->probability, profile_probability::never()));
  }
  return 0;
}

unsigned restore_alignment(function * /*fn*/) {
  align_loops = saved_alignment;
  for (const auto &[entry, odds] : std::exchange(saved_odds, {}))
    entry->probability = odds;
  return 0;
}

} // namespace

void register_vectorize_requests() {
  const auto is_hopeful = [](function *fn) { return hopeful == DECL_UID(fn->decl); };
  add_pass({.name = "*superopt_align",
            .type = RTL_PASS,
            .position = {PASS_POS_INSERT_BEFORE, "alignments"},
            .gate = is_hopeful,
            .execute = widen_alignment});
  add_pass({.name = "*superopt_aligned",
            .type = RTL_PASS,
            .position = {PASS_POS_INSERT_AFTER, "alignments"},
            .gate = is_hopeful,
            .execute = restore_alignment});
  add_pass({.name = "*superopt_vectorize",
            .position = {PASS_POS_INSERT_BEFORE, "ifcvt"},
            .gate = has_requests,
            .execute = borrow_simd_settings});
  add_pass({.name = "*superopt_vectorized",
            .position = {PASS_POS_INSERT_AFTER, "vect"},
            .gate = has_requests,
            .execute = return_simd_settings});
}

void request_loop_alignment() { hopeful = DECL_UID(cfun->decl); }

void request_vectorization(class loop *loop) {
  request_loop_alignment();
  if (!flag_tree_loop_vectorize || loop->dont_vectorize || loop->inner ||
      flag_vect_cost_model != VECT_COST_MODEL_VERY_CHEAP || OPTION_SET_P(flag_vect_cost_model) ||
      (cfun->has_force_vectorize_loops && !has_requests(cfun)))
    return;
  requester = DECL_UID(cfun->decl);
  cfun->has_force_vectorize_loops = true;
  loop->force_vectorize = true;
}

} // namespace superopt
