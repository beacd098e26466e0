#include "synth/pool.h"

#include <utility>

#include "support/random.h"

namespace superopt::synth {

using ir::Op;

namespace {

constexpr std::size_t most_hints = 8;
constexpr std::size_t most_entries = 20000;

void suggest(std::vector<Lane> &hints, Lane bits) {
  if (hints.size() < most_hints && std::ranges::count(hints, bits) == 0)
    hints.push_back(bits);
}

std::uint64_t hash_of(const Signature &values, unsigned width) {
  static constexpr Signature weights = [] {
    Signature odd{};
    for (std::size_t lane = 0; lane < signature_lanes; ++lane)
      odd[lane] = scramble(lane + 1) | 1;
    return odd;
  }();
  std::uint64_t sum = width;
  for (std::size_t lane = 0; lane < signature_lanes; ++lane)
    sum += values[lane] * weights[lane];
  return scramble(sum);
}

bool has_zero(const Entry &entry) { return std::ranges::count(entry.values, 0) != 0; }

} // namespace

Hints::Hints(const ir::Problem &problem) {
  const ir::Graph &graph = problem.graph;
  const std::vector<bool> used = graph.reachable_from({&problem.source, 1});
  for (ir::Value value = graph.size(); value-- > 0;) {
    const ir::Node &node = graph[value];
    if (!used[value])
      continue;
    multiplies |= is_multiplication(node.op);
    divides |= is_division(node.op);
    selects |= node.width == 1 || is_min_or_max(node.op) || node.op == Op::ashr;
    for (const ir::Value operand : node.operands()) {
      const ir::Node &known = graph[operand];
      if (known.op != Op::constant || known.width == 1 || known.width > sim::lane_width)
        continue;
      const Lane bits = sign_extended(Lane(known.bits), known.width);
      if (info(node.op).shape == ir::Shape::shift) {
        suggest(counts, bits);
      } else if (is_division(node.op)) {
        if (!divisors.empty())
          suggest(divisors, divisors.front() * bits);
        suggest(divisors, bits);
        suggest(addends, bits - 1);
      } else if (node.op >= Op::bit_and && node.op <= Op::bit_xor) {
        suggest(masks, bits);
      } else if (is_comparison(node.op) || is_min_or_max(node.op)) {
        suggest(bounds, bits);
      } else {
        suggest(addends, node.op == Op::sub ? -bits : bits);
      }
    }
  }
}

Pool::Pool(const ir::Problem &problem, const Costs &costs, const Hints &hints)
    : problem_(problem), costs_(costs), hints_(hints) {}

const Pool::Entries &Pool::entries(unsigned width, unsigned operations) const {
  static const Entries none;
  const auto group = std::ranges::find(groups_, width, &Group::width);
  return group == groups_.end() || operations >= group->by_operations.size()
             ? none
             : group->by_operations[operations];
}

std::size_t Pool::slot_of(const Signature &values, unsigned width, std::uint64_t hash) const {
  for (std::size_t at = hash;; ++at) {
    const Slot &slot = slots_[at & (slots_.size() - 1)];
    if (!slot.entry ||
        (slot.hash == hash && slot.entry->term.width == width && slot.entry->values == values))
      return at & (slots_.size() - 1);
  }
}

const Entry *Pool::find(const Signature &values, unsigned width) const {
  return slots_[slot_of(values, width, hash_of(values, width))].entry;
}

Entry &Pool::scratch() {
  const std::size_t block_size = std::tuple_size_v<decltype(blocks_)::value_type::element_type>;
  if (size_ == blocks_.size() * block_size)
    blocks_.push_back(std::make_unique_for_overwrite<std::array<Entry, block_size>>());
  ++steps_;
  return (*blocks_[size_ / block_size])[size_ % block_size];
}

/// Makes the scratch entry part of the pool, unless it is constant or no better than another.
const Entry *Pool::keep(Entry &entry) {
  const unsigned width = entry.term.width;
  Lane all_bits = ~Lane(0);
  entry.any_bits = 0;
  for (const Lane value : entry.values) {
    entry.any_bits |= value;
    all_bits &= value;
  }
  if (entry.any_bits == all_bits || size_ >= most_entries)
    return nullptr;
  const std::uint64_t hash = hash_of(entry.values, width);
  Slot &slot = slots_[slot_of(entry.values, width, hash)];
  if (slot.entry && slot.entry->cost <= entry.cost)
    return nullptr;
  if (slot.entry && slot.entry->operations == entry.operations && entry.operations > 0) {
    slot.entry->term = entry.term;
    slot.entry->cost = entry.cost;
    return slot.entry;
  }
  slot = {hash, &entry};
  entry.truth = 0;
  if (width == 1)
    for (std::size_t lane = 0; lane < signature_lanes; ++lane)
      entry.truth |= LaneSet(entry.values[lane]) << lane;

  auto group = std::ranges::find(groups_, width, &Group::width);
  (group == groups_.end() ? groups_.emplace_back(Group{width}) : *group)
      .by_operations[entry.operations]
      .push_back(&entry);
  if (2 * ++size_ > slots_.size()) {
    const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(4 * slots_.size()));
    for (const Slot &moved : old)
      if (moved.entry)
        slots_[slot_of(moved.entry->values, moved.entry->term.width, moved.hash)] = moved;
  }
  return &entry;
}

const Entry *Pool::add(Op op, const Entry &a, const Entry *b) {
  const unsigned width = a.term.width;
  const unsigned cost = a.cost + (b ? b->cost : 0) + costs_.of(op, width);
  if (cost >= cost_limit_ || !costs_.allows(op, width))
    return nullptr;
  Entry &entry = scratch();
  const unsigned result = info(op).shape == ir::Shape::predicate ? 1 : width;
  entry.term = {op, result, {use(a.term), b ? use(b->term) : Operand{}}};
  entry.operations = a.operations + (b ? b->operations : 0) + 1;
  entry.cost = cost;
  sim::apply_lanes({op, result, {width, b ? b->term.width : 1, 1}}, signature_lanes,
                   entry.values.data(), a.values.data(), b ? b->values.data() : nullptr);
  return keep(entry);
}

const Entry *Pool::add_cast(Op op, const Entry &a, unsigned width, unsigned operations) {
  const unsigned cost =
      a.cost + (a.term.width == 1 ? costs_.flag_to_register + costs_.flag_extension
                                  : costs_.of(op, width) / 2);
  if (cost >= cost_limit_)
    return nullptr;
  Entry &entry = scratch();
  entry.term = {op, width, {use(a.term)}};
  entry.operations = operations;
  entry.cost = cost;
  sim::apply_lanes({op, width, {a.term.width, 1, 1}}, signature_lanes, entry.values.data(),
                   a.values.data());
  return keep(entry);
}

void Pool::add_with_constant(Op op, const Entry &a, Lane bits) {
  const unsigned width = a.term.width;
  const Operand operand = constant(bits, width);
  const unsigned cost = a.cost + costs_.of(op, width, operand.bits);
  const bool is_undefined = (info(op).shape == ir::Shape::shift && operand.bits >= width) ||
                            (is_division(op) && operand.bits == 0);
  if (cost >= cost_limit_ || !costs_.allows(op, width) || is_undefined)
    return;
  Entry &entry = scratch();
  const unsigned result = info(op).shape == ir::Shape::predicate ? 1 : width;
  entry.term = {op, result, {use(a.term), operand}};
  entry.operations = a.operations + 1;
  entry.cost = cost;
  Signature repeated;
  repeated.fill(operand.bits);
  sim::apply_lanes({op, result, {width, width, 1}}, signature_lanes, entry.values.data(),
                   a.values.data(), repeated.data());
  keep(entry);
}

void Pool::reset(const Samples &samples, const std::array<std::size_t, signature_lanes> &lanes,
                 std::span<const ir::Available> leaves, unsigned cost_limit) {
  size_ = 0;
  grown_ = 0;
  cost_limit_ = cost_limit;
  groups_.clear();
  slots_.assign(512, {});
  Entries kept;
  for (const ir::Available &leaf : leaves) {
    if (leaf.cost >= cost_limit)
      continue;
    Entry &entry = scratch();
    entry.term = {Op::input, problem_.graph.width(leaf.value), {}, leaf.value};
    entry.operations = 0;
    entry.cost = leaf.cost;
    for (std::size_t lane = 0; lane < signature_lanes; ++lane)
      entry.values[lane] = samples.batch().low(leaf.value)[lanes[lane]];
    if (keep(entry))
      kept.push_back(&entry);
  }

  // A test's operands meet in the widest width that the available values have.
  unsigned meeting = problem_.graph.width(problem_.source);
  if (meeting == 1)
    for (const Entry *leaf : kept)
      meeting = std::max(meeting, leaf->term.width);
  for (const Entry *leaf : kept) {
    if (leaf->term.width > meeting) {
      add_cast(Op::trunc, *leaf, meeting, 0);
    } else if (leaf->term.width < meeting) {
      add_cast(Op::zext, *leaf, meeting, 0);
      if (leaf->term.width > 1)
        add_cast(Op::sext, *leaf, meeting, 0);
    }
  }
}

void Pool::add_unary(const Entry &a) {
  for (const Op op : {Op::bit_not, Op::neg, Op::abs, Op::bswap, Op::popcount})
    add(op, a);
  if (!has_zero(a))
    for (const Op op : {Op::clz, Op::ctz})
      add(op, a);
}

void Pool::add_with_hints(const Entry &a) {
  const unsigned width = a.term.width;
  for (const Lane addend : hints_.addends)
    add_with_constant(Op::add, a, addend);
  for (const Lane mask : hints_.masks)
    for (const Op op : {Op::bit_and, Op::bit_or, Op::bit_xor})
      add_with_constant(op, a, mask);
  for (const Op op : {Op::shl, Op::lshr, Op::ashr}) {
    for (const Lane count : hints_.counts)
      add_with_constant(op, a, count);
    add_with_constant(op, a, width - 1);
  }
  for (const Lane divisor : hints_.divisors)
    for (const Op op : {Op::udiv, Op::sdiv, Op::urem, Op::srem})
      add_with_constant(op, a, divisor);
  for (const Lane bound : hints_.bounds) {
    for (const Op op : {Op::eq, Op::ne, Op::slt, Op::sle, Op::ult, Op::ule})
      add_with_constant(op, a, bound);
    if (hints_.selects)
      for (const Op op : {Op::umin, Op::umax, Op::smin, Op::smax})
        add_with_constant(op, a, bound);
  }
}

void Pool::add_binary(const Entry &a, const Entry &b) {
  for (const Op op : {Op::add, Op::bit_and, Op::bit_or, Op::bit_xor, Op::eq, Op::ne})
    add(op, a, &b);
  for (const Op op : {Op::sub, Op::ult, Op::ule, Op::slt, Op::sle}) {
    add(op, a, &b);
    add(op, b, &a);
  }
  if (hints_.selects)
    for (const Op op : {Op::umin, Op::umax, Op::smin, Op::smax})
      add(op, a, &b);
  if (hints_.multiplies || hints_.divides)
    for (const Op op : {Op::mul, Op::umulh, Op::smulh, Op::umulo, Op::smulo})
      add(op, a, &b);
  for (const Op op : {Op::uaddo, Op::saddo, Op::ssubo})
    add(op, a, &b);
  add(Op::ssubo, b, &a);
}

void Pool::add_shifts(const Entry &a, const Entry &count) {
  if (count.any_bits < a.term.width && count.term.width > 1)
    for (const Op op : {Op::shl, Op::lshr, Op::ashr, Op::rotl, Op::rotr})
      add(op, a, &count);
}

void Pool::grow_first_level() {
  // Groups that appear on the way hold no available values.
  const std::size_t group_count = groups_.size();
  for (std::size_t index = 0; index < group_count; ++index) {
    const Entries &leaves = groups_[index].by_operations[0];
    if (groups_[index].width == 1)
      continue;
    for (std::size_t first = 0; first < leaves.size(); ++first) {
      const Entry &a = *leaves[first];
      add_unary(a);
      add_with_hints(a);
      if (hints_.multiplies)
        add(Op::mul, a, &a);
      for (std::size_t second = 0; second < first; ++second)
        add_binary(*leaves[second], a);
      for (std::size_t other = 0; other < group_count; ++other)
        for (const Entry *count : groups_[other].by_operations[0])
          add_shifts(a, *count);
    }
  }
  // A test's result as a number. Conversions are not counted as operations.
  const unsigned width = problem_.graph.width(problem_.source);
  if (width > 1)
    for (const Entry *flag : entries(1, 1))
      add_cast(Op::zext, *flag, width, 1);
}

void Pool::grow_second_level() {
  for (const Group &group : groups_) {
    if (group.width == 1)
      continue;
    for (const Entry *a : group.by_operations[1]) {
      add(Op::bit_not, *a);
      add(Op::neg, *a);
      for (const Entry *b : group.by_operations[0]) {
        for (const Op op : {Op::add, Op::sub, Op::bit_and, Op::bit_or, Op::bit_xor})
          add(op, *a, b);
        add(Op::sub, *b, a);
        add_shifts(*b, *a);
      }
    }
  }
}

void Pool::grow(unsigned operations, unsigned cost_limit) {
  cost_limit_ = cost_limit;
  for (; grown_ < operations; ++grown_)
    grown_ == 0 ? grow_first_level() : grow_second_level();
}

} // namespace superopt::synth
