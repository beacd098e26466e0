#include "plugin/gcc/alignment.h"

#include "plugin/gcc/trial.h"
#include "plugin/pass.h"

namespace superopt {
namespace {

bool is_wanted;
bool were_moved;
align_flags usual;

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

/// A loop that runs a few times pays for all padding before it. So this pads only where a small
/// loop would cross into the next line.
unsigned pad_near_line_ends(function *fn) {
  constexpr int line = 6;
  constexpr int small_loop = 28;
  usual = align_loops;
  if (OPTION_SET_P(str_align_loops) || usual.levels[0].log < 4 ||
      FUNCTION_BOUNDARY != BITS_PER_UNIT)
    return 0;
  if (is_wanted)
    align_loops = align_flags(line, small_loop - 1);
  else if (const int bytes = longest_tight_loop(fn, 48); bytes > 16 && usual.levels[0].log == 4)
    // The usual alignment follows, and must not push the loop over the line after all.
    align_loops = align_flags(line, ROUND_UP(bytes, 1 << usual.levels[0].log) - 1,
                              usual.levels[0].log, usual.levels[0].maxskip);
  return 0;
}

unsigned restore(function * /*fn*/) {
  align_loops = usual;
  is_wanted = were_moved = false;
  return 0;
}

} // namespace

void register_alignment() {
  for (const auto side : {PASS_POS_INSERT_BEFORE, PASS_POS_INSERT_AFTER})
    add_pass({.name = "*superopt_keep_in_line",
              .type = RTL_PASS,
              .position = {side, "alignments"},
              .gate = [](function *) { return is_wanted || were_moved; },
              .execute = side == PASS_POS_INSERT_BEFORE ? pad_near_line_ends : restore});
}

void keep_loops_in_line() { is_wanted = true; }

void keep_moved_loops_in_line() { were_moved = true; }

} // namespace superopt
