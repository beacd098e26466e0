#include "plugin/gcc/loops.h"

#include "plugin/gcc/flow.h"

namespace superopt {

std::vector<basic_block> blocks_in(class loop *loop) {
  std::vector<basic_block> blocks{loop->header};
  auto_bitmap seen;
  bitmap_set_bit(seen, loop->header->index);
  for (std::size_t next = 0; next < blocks.size(); ++next)
    for (edge out : blocks[next]->succs)
      if (flow_bb_inside_loop_p(loop, out->dest) && bitmap_set_bit(seen, out->dest->index))
        blocks.push_back(out->dest);
  return blocks;
}

location_t location_of(class loop *loop) {
  location_t found = UNKNOWN_LOCATION;
  for (edge exit : get_loop_exit_edges(loop))
    if (gimple *test = last_real_statement(exit->src);
        test && gimple_location(test) != UNKNOWN_LOCATION &&
        (found == UNKNOWN_LOCATION || find_edge(exit->src, loop->latch)))
      found = gimple_location(test);
  return found;
}

bool is_shorter_than(class loop *loop, HOST_WIDE_INT least) {
  const HOST_WIDE_INT most = get_likely_max_loop_iterations_int(loop);
  const HOST_WIDE_INT expected = get_estimated_loop_iterations_int(loop);
  return (most >= 0 && most < least) || (expected >= 0 && expected < least);
}

} // namespace superopt
