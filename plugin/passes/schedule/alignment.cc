#include "plugin/passes/schedule/alignment.h"

#include "plugin/pass.h"

namespace superopt::schedule {
namespace {

bool is_wanted;
align_flags usual;

/// A loop that runs a few times pays for all padding before it. So this pads only where a small
/// loop would cross into the next line.
unsigned pad_near_line_ends(function * /*fn*/) {
  constexpr int line = 6;
  constexpr int small_loop = 28;
  usual = align_loops;
  if (!OPTION_SET_P(str_align_loops) && align_loops.levels[0].log >= 4 &&
      FUNCTION_BOUNDARY == BITS_PER_UNIT)
    align_loops = align_flags(line, small_loop - 1);
  return 0;
}

unsigned restore(function * /*fn*/) {
  align_loops = usual;
  is_wanted = false;
  return 0;
}

} // namespace

void register_alignment() {
  for (const auto side : {PASS_POS_INSERT_BEFORE, PASS_POS_INSERT_AFTER})
    add_pass({.name = "*superopt_schedule_align",
              .type = RTL_PASS,
              .position = {side, "alignments"},
              .gate = [](function *) { return is_wanted; },
              .execute = side == PASS_POS_INSERT_BEFORE ? pad_near_line_ends : restore});
}

void keep_loops_in_line() { is_wanted = true; }

} // namespace superopt::schedule
