#include "plugin/gcc/alignment.h"

#include "plugin/gcc/trial.h"
#include "plugin/pass.h"

namespace superopt {
namespace {

/// By DECL_UID.
std::unordered_map<unsigned, Padding> paddings;
align_flags usual_alignment;
std::vector<std::pair<edge, profile_probability>> saved_odds;

/// The bytes of the longest loop that is one block and fits in `limit`, or zero.
int longest_tight_loop(function *fn, int limit) {
  int longest = 0;
  basic_block block = nullptr;
  FOR_EACH_BB_FN(block, fn) {
    if (!find_edge(block, block))
      continue;
    const int bytes = least_bytes(block);
    longest = bytes <= limit ? std::max(longest, bytes) : longest;
  }
  return longest;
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

/// GCC aligns only a loop that it expects to repeat often. It expects that of none of those that
/// jump threading makes for the states of a switch.
void hide_ways_into_tight_loops(function *fn) {
  basic_block block = nullptr;
  FOR_EACH_BB_FN(block, fn) {
    if (edge entry = find_fallthru_edge(block->preds); entry && starts_tight_loop(block))
      saved_odds.emplace_back(entry,
                              std::exchange(entry->probability, profile_probability::never()));
  }
}

unsigned choose_alignment(function *fn) {
  constexpr int log_of_line = 6;
  constexpr int small_loop = 28;
  usual_alignment = align_loops;
  const align_flags_tuple usual = align_loops.levels[0];
  const Padding padding = paddings.at(DECL_UID(fn->decl));
  const bool has_byte_encoding = FUNCTION_BOUNDARY == BITS_PER_UNIT;
  if (OPTION_SET_P(str_align_loops) || usual.log < 4)
    return 0;
  if (padding == Padding::every_small_loop && usual.log == 4) {
    align_loops = align_flags(5, 31);
    hide_ways_into_tight_loops(fn);
  } else if (padding == Padding::line_ends && has_byte_encoding) {
    align_loops = align_flags(log_of_line, small_loop - 1);
  } else if (const int bytes = longest_tight_loop(fn, 48);
             bytes > 16 && usual.log == 4 && has_byte_encoding) {
    // The usual alignment follows, and must not push the loop over the line after all.
    align_loops =
        align_flags(log_of_line, ROUND_UP(bytes, 1 << usual.log) - 1, usual.log, usual.maxskip);
  }
  return 0;
}

unsigned restore_alignment(function * /*fn*/) {
  align_loops = usual_alignment;
  for (const auto &[entry, odds] : std::exchange(saved_odds, {}))
    entry->probability = odds;
  return 0;
}

} // namespace

void register_alignment() {
  for (const auto side : {PASS_POS_INSERT_BEFORE, PASS_POS_INSERT_AFTER})
    add_pass({.name = "*superopt_align",
              .type = RTL_PASS,
              .position = {side, "alignments"},
              .gate = [](function *fn) { return paddings.contains(DECL_UID(fn->decl)); },
              .execute = side == PASS_POS_INSERT_BEFORE ? choose_alignment : restore_alignment});
}

void pad_loops(Padding padding) {
  Padding &most = paddings[DECL_UID(cfun->decl)];
  most = std::max(most, padding);
}

} // namespace superopt
