#include "plugin/gcc/loops.h"

#include "plugin/gcc/statements.h"

namespace superopt {

std::vector<basic_block> blocks_in(const class loop *loop) {
  std::vector<basic_block> blocks{loop->header};
  auto_bitmap seen;
  bitmap_set_bit(seen, loop->header->index);
  for (std::size_t next = 0; next < blocks.size(); ++next)
    for (edge out : blocks[next]->succs)
      if (flow_bb_inside_loop_p(loop, out->dest) && bitmap_set_bit(seen, out->dest->index))
        blocks.push_back(out->dest);
  return blocks;
}

bool holds(const class loop *loop, bool (*is_wanted)(gimple *)) {
  return std::ranges::any_of(blocks_in(loop), [&](basic_block block) {
    return std::ranges::any_of(statements_of(block), is_wanted);
  });
}

bool repeats_fewer_than(class loop *loop, std::int64_t least) {
  const auto is_fewer = [&](HOST_WIDE_INT repeats) { return repeats >= 0 && repeats < least; };
  return is_fewer(get_likely_max_loop_iterations_int(loop)) ||
         is_fewer(get_estimated_loop_iterations_int(loop));
}

} // namespace superopt
