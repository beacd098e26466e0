#include <algorithm>

#include "schedule/ring.h"

namespace superopt::schedule {

using ir::Bits;
using ir::Op;
using ir::Value;

namespace {

class BitwiseRing : public Ring {
public:
  BitwiseRing(Terms &terms, unsigned width) : Ring(terms, Kind::bitwise, width) {}

  [[nodiscard]] std::string name() const override { return "over GF(2)"; }
  Coefficient zero() override { return rotation(0, 0); }
  Coefficient one() override { return rotation(0, ones()); }

  Coefficient plus(Coefficient a, Coefficient b) override {
    Map total{};
    std::ranges::transform(maps_[a], maps_[b], total.begin(), std::bit_xor());
    return number_of(total);
  }

  Coefficient times(Coefficient a, Coefficient b) override {
    Map total{};
    for (unsigned i = 0; i < width(); ++i)
      for (unsigned j = 0; maps_[a][i] != 0 && j < width(); ++j) {
        const Bits moved = Bits(maps_[b][j]) << i;
        total[(i + j) % width()] ^= maps_[a][i] & std::uint64_t(moved | moved >> width());
      }
    return number_of(total);
  }

  Value add(Value a, Value b) override {
    return terms().is(a, 0) ? b : terms().is(b, 0) ? a : terms().make(Op::bit_xor, a, b);
  }

  Value scale(Coefficient factor, Value a) override {
    Value total = terms().constant(width(), 0);
    for (unsigned count = 0; count < width() && !terms().is(a, 0); ++count)
      if (const std::uint64_t mask = maps_[factor][count]; mask != 0)
        total = add(total, masked_rotation(a, count, mask));
    return total;
  }

private:
  /// Any linear map is the exclusive or of rotations to the left, each under a mask.
  using Map = std::array<std::uint64_t, 64>;

  [[nodiscard]] std::uint64_t ones() const { return std::uint64_t(ir::all_ones(width())); }

  Coefficient number_of(const Map &map) {
    const auto number = Coefficient(std::ranges::find(maps_, map) - maps_.begin());
    if (number == maps_.size())
      maps_.push_back(map);
    return number;
  }

  Coefficient rotation(unsigned count, std::uint64_t mask) {
    Map map{};
    map[count % width()] = mask & ones();
    return number_of(map);
  }

  Value masked_rotation(Value a, unsigned count, std::uint64_t mask) {
    if (count != 0 && mask == (ones() << count & ones()))
      return terms().with_constant(Op::shl, a, count);
    if (mask == ir::all_ones(count))
      return terms().with_constant(Op::lshr, a, width() - count);
    const Value rotated = count == 0 ? a : terms().with_constant(Op::rotl, a, count);
    return mask == ones() ? rotated : terms().with_constant(Op::bit_and, rotated, mask);
  }

  std::optional<Form> form_of_operation(Value value) override {
    const ir::Node node = terms()[value];
    if (node.width != width() || terms().width(node.operand[0]) != width())
      return std::nullopt;
    const std::optional<Form> a = form(node.operand[0]);
    if (node.op == Op::bit_not)
      return added(a, form(terms().constant(width(), ones())));
    if (node.op == Op::bit_xor)
      return added(a, form(node.operand[1]));
    const auto constant =
        arity(node.op) == 2 ? terms().constant_value(node.operand[1]) : std::nullopt;
    if (constant && node.op == Op::bit_and)
      return scaled(rotation(0, std::uint64_t(*constant)), a);
    if (!constant || *constant >= width())
      return std::nullopt;
    const auto count = unsigned(*constant);
    switch (node.op) {
    case Op::shl: return scaled(rotation(count, ones() << count), a);
    case Op::lshr: return scaled(rotation(width() - count, ones() >> count), a);
    case Op::rotl: return scaled(rotation(count, ones()), a);
    case Op::rotr: return scaled(rotation(width() - count, ones()), a);
    default: return std::nullopt;
    }
  }

  std::vector<Map> maps_;
};

} // namespace

std::unique_ptr<Ring> bitwise_ring(Terms &terms, unsigned width) {
  return std::make_unique<BitwiseRing>(terms, width);
}

} // namespace superopt::schedule
