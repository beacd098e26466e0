// A local search. Each jump suggests a few moves of the blocks around its two ends, which make it a
// fall or bring it within reach.
#include "compact/block_order.h"

#include <algorithm>
#include <numeric>

namespace superopt::compact {
namespace {

struct Jump {
  int from; ///< A position in the order.
  int to;   ///< A block.
  int bytes;
  int far_bytes;
};

class Layout {
public:
  Layout(const std::vector<Block> &blocks, const JumpSizes &sizes)
      : blocks_(blocks), sizes_(sizes), start_(blocks.size()) {}

  /// Sizes the jumps as an assembler would, and returns their sum.
  int lay(const Order &order) {
    list_jumps(order);
    // A jump that grows can push others out of reach, but seldom more than once.
    for (int round = 0; round < 2 && lengthen_far_jumps(order); ++round) {
    }
    int total = 0;
    for (const Jump &jump : jumps_)
      total += jump.bytes;
    return total;
  }

  [[nodiscard]] const std::vector<Jump> &jumps() const { return jumps_; }

private:
  void list_jumps(const Order &order) {
    jumps_.clear();
    for (int at = 0; at < std::ssize(order); ++at) {
      const Block &block = blocks_[order[at]];
      const int following = at + 1 < std::ssize(order) ? order[at + 1] : nowhere;
      const bool is_swapped = block.branch != nowhere && block.branch == following;
      if (block.branch != nowhere)
        jumps_.push_back(
            {at, is_swapped ? block.next : block.branch, sizes_.near, sizes_.far_branch});
      if (block.next != nowhere && block.next != following && !is_swapped)
        jumps_.push_back({at, block.next, sizes_.near, sizes_.far_jump});
    }
  }

  bool lengthen_far_jumps(const Order &order) {
    int address = 0;
    auto jump = jumps_.begin();
    for (int at = 0; at < std::ssize(order); ++at) {
      start_[order[at]] = address;
      address += blocks_[order[at]].bytes;
      for (; jump != jumps_.end() && jump->from == at; ++jump)
        address += jump->bytes;
    }
    bool has_grown = false;
    for (Jump &each : jumps_) {
      const int end = each.from + 1 < std::ssize(order) ? start_[order[each.from + 1]] : address;
      if (each.bytes < each.far_bytes && std::abs(start_[each.to] - end) > sizes_.reach) {
        each.bytes = each.far_bytes;
        has_grown = true;
      }
    }
    return has_grown;
  }

  const std::vector<Block> &blocks_;
  const JumpSizes &sizes_;
  std::vector<int> start_;
  std::vector<Jump> jumps_;
};

class Search {
public:
  Search(const std::vector<Block> &blocks, const JumpSizes &sizes)
      : blocks_(blocks), sizes_(sizes), layout_(blocks, sizes), order_(blocks.size()) {
    std::iota(order_.begin(), order_.end(), 0);
    bytes_ = layout_.lay(order_);
    jumps_ = layout_.jumps();
  }

  Order run() {
    // Round and round the jumps, until a whole turn brings nothing.
    for (std::size_t i = 0, idle = 0; idle < jumps_.size() && moves_left_ > 0; ++i)
      idle = improve(jumps_[i % jumps_.size()]) ? 0 : idle + 1;
    return order_;
  }

private:
  [[nodiscard]] bool falls(int at) const {
    const Block &block = blocks_[order_[at]];
    return at + 1 < std::ssize(order_) &&
           (block.next == order_[at + 1] || block.branch == order_[at + 1]);
  }

  /// A run is a stretch of blocks that fall into each other.
  [[nodiscard]] int run_start(int at) const {
    while (at > 0 && falls(at - 1))
      --at;
    return at;
  }

  [[nodiscard]] int run_end(int at) const {
    while (falls(at))
      ++at;
    return at + 1;
  }

  bool improve(Jump jump) {
    const int from = jump.from;
    const int to = int(std::ranges::find(order_, jump.to) - order_.begin());
    const bool is_far = jump.bytes > sizes_.near;
    if (!is_far && falls(from) && to > 0 && falls(to - 1))
      return false;
    if (try_move(to, run_end(to), from + 1) || try_move(run_start(from), from + 1, to))
      return true;
    return is_far && (try_move(run_start(to), run_end(to), run_end(from)) ||
                      try_move(run_start(to), run_end(to), run_start(from)) ||
                      try_move(run_start(from), run_end(from), run_end(to)) ||
                      try_move(run_start(from), run_end(from), run_start(to)));
  }

  /// Moves the positions from `first` up to `end` before position `gap`, if that saves bytes.
  bool try_move(int first, int end, int gap) {
    if (first == 0 || gap == 0 || (first <= gap && gap <= end))
      return false;
    --moves_left_;
    moved_ = order_;
    const auto at = [&](int position) { return moved_.begin() + position; };
    if (gap < first)
      std::rotate(at(gap), at(first), at(end));
    else
      std::rotate(at(first), at(end), at(gap));
    const int bytes = layout_.lay(moved_);
    if (bytes >= bytes_)
      return false;
    bytes_ = bytes;
    order_.swap(moved_);
    jumps_ = layout_.jumps();
    return true;
  }

  const std::vector<Block> &blocks_;
  const JumpSizes &sizes_;
  Layout layout_;
  Order order_;
  Order moved_;
  std::vector<Jump> jumps_;
  int bytes_ = 0;
  int moves_left_ = 1500; ///< Each costs a walk over the blocks.
};

} // namespace

int jump_bytes(const std::vector<Block> &blocks, const Order &order, const JumpSizes &sizes) {
  return Layout(blocks, sizes).lay(order);
}

Order best_order(const std::vector<Block> &blocks, const JumpSizes &sizes) {
  return Search(blocks, sizes).run();
}

} // namespace superopt::compact
