#include <catch2/catch.hpp>

#include <numeric>

#include "compact/block_order.h"
#include "support/random.h"

namespace superopt::compact {
namespace {

constexpr JumpSizes sizes = {.near = 2, .far_branch = 6, .far_jump = 5, .reach = 126};

} // namespace

TEST_CASE("a block that is jumped to and back from moves between its neighbours") {
  const std::vector<Block> blocks = {
      {.bytes = 4, .next = 2}, {.bytes = 1}, {.bytes = 4, .next = 1}};
  CHECK(jump_bytes(blocks, {0, 1, 2}, sizes) == 4);
  CHECK(best_order(blocks, sizes) == Order{0, 2, 1});
}

TEST_CASE("an order holds each block once, keeps the entry and never costs more") {
  Random random(1);
  int gains = 0;
  for (int round = 0; round < 200; ++round) {
    std::vector<Block> blocks(2 + random.below(30));
    for (Block &block : blocks) {
      block.bytes = int(random.below(60));
      block.next = random.one_in(8) ? nowhere : int(random.below(blocks.size()));
      if (block.next != nowhere && random.one_in(2))
        block.branch = int(random.below(blocks.size()));
    }
    Order given(blocks.size());
    std::iota(given.begin(), given.end(), 0);
    const Order order = best_order(blocks, sizes);
    REQUIRE(order[0] == 0);
    REQUIRE(std::ranges::is_permutation(order, given));
    REQUIRE(jump_bytes(blocks, order, sizes) <= jump_bytes(blocks, given, sizes));
    gains += order != given ? 1 : 0;
  }
  CHECK(gains > 150);
}

} // namespace superopt::compact
