#include "schedule/ring.h"

#include <algorithm>

#include <fmt/format.h>

namespace superopt::schedule {

using ir::Bits;
using ir::Op;
using ir::Value;

std::optional<Form> Ring::form_of(Value value, std::span<const Value> state) {
  state_ = state;
  return form(value);
}

std::optional<Form> Ring::form(Value value) {
  if (const auto known = forms_.find(value); known != forms_.end())
    return known->second;
  std::optional<Form> found = Form{std::vector(state_.size(), zero()), terms_.constant(width_, 0)};
  if (const auto variable = std::ranges::find(state_, value); variable != state_.end())
    found->coefficients[variable - state_.begin()] = one();
  else if (terms_.varies(value) != Varies::with_state)
    found->offset = terms_.resized(value, width_);
  else
    found = form_of_operation(value);
  return forms_[value] = found;
}

std::optional<Form> Ring::scaled(Coefficient factor, std::optional<Form> a) {
  if (a) {
    for (Coefficient &coefficient : a->coefficients)
      coefficient = times(factor, coefficient);
    a->offset = scale(factor, a->offset);
  }
  return a;
}

std::optional<Form> Ring::added(std::optional<Form> a, const std::optional<Form> &b) {
  if (!a || !b)
    return std::nullopt;
  for (std::size_t i = 0; i < a->coefficients.size(); ++i)
    a->coefficients[i] = plus(a->coefficients[i], b->coefficients[i]);
  a->offset = add(a->offset, b->offset);
  return a;
}

std::optional<Form> Ring::form_of_arithmetic(const ir::Node &node) {
  Value a = node.operand[0];
  Value b = node.operand[1];
  if (node.op == Op::add) {
    const std::optional<Form> left = form(a);
    return added(left, form(b));
  }
  if (node.op == Op::shl) {
    const Bits count = terms_.constant_value(b).value_or(node.width);
    if (count >= node.width)
      return std::nullopt;
    b = terms_.constant(width_, Bits(1) << count);
  } else if (terms_.varies(b) == Varies::with_state) {
    std::swap(a, b);
  }
  if (terms_.varies(b) == Varies::with_state)
    return std::nullopt;
  const Value factor = terms_.resized(b, width_);
  return scaled(factor, form(a));
}

Value Ring::apply(const Form &form, std::span<const Value> state) {
  Value total = form.offset;
  for (std::size_t i = 0; i < state.size(); ++i)
    total = add(scale(form.coefficients[i], enter(state[i])), total);
  return leave(total);
}

AffineMap Ring::compose(const AffineMap &first, const AffineMap &second) {
  AffineMap both;
  for (const Form &row : second) {
    std::optional<Form> total = Form{std::vector(first.size(), zero()), row.offset};
    for (std::size_t i = 0; i < first.size(); ++i)
      total = added(scaled(row.coefficients[i], first[i]), total);
    both.push_back(total.value_or(Form{}));
  }
  return both;
}

AffineMap Ring::identity(std::size_t size) {
  AffineMap map(size, {std::vector(size, zero()), terms_.constant(width_, 0)});
  for (std::size_t i = 0; i < size; ++i)
    map[i].coefficients[i] = one();
  return map;
}

namespace {

class WrappingRing : public Ring {
public:
  WrappingRing(Terms &terms, unsigned width, unsigned bits)
      : Ring(terms, Kind::wrapping, width), bits_(bits) {}

  [[nodiscard]] std::string name() const override { return fmt::format("modulo 2^{}", bits_); }
  Value add(Value a, Value b) override { return terms().sum(a, b); }
  Value scale(Coefficient factor, Value a) override { return terms().product(a, factor); }
  Value leave(Value element) override {
    return bits_ == width() ? element
                            : terms().with_constant(Op::bit_and, element, ir::all_ones(bits_));
  }

private:
  // No low bit of these operations depends on a higher bit of an operand.
  std::optional<Form> form_of_operation(Value value) override {
    const ir::Node node = terms()[value];
    const Value a = node.operand[0];
    const Value minus_one = terms().constant(width(), ~Bits(0));
    if (node.width < bits_ || terms().width(a) < bits_)
      return std::nullopt;
    switch (node.op) {
    case Op::add:
    case Op::mul:
    case Op::shl: return form_of_arithmetic(node);
    case Op::zext:
    case Op::sext:
    case Op::trunc: return form(a);
    case Op::neg: return scaled(minus_one, form(a));
    case Op::sub:
    case Op::bit_not: {
      const bool is_sub = node.op == Op::sub;
      const std::optional<Form> left = form(is_sub ? a : minus_one);
      return added(left, scaled(minus_one, form(is_sub ? node.operand[1] : a)));
    }
    case Op::bit_and:
      if ((~terms().constant_value(node.operand[1]).value_or(0) & ir::all_ones(bits_)) == 0)
        return form(a);
      [[fallthrough]];
    default: return std::nullopt;
    }
  }

  unsigned bits_;
};

/// Elements have 64 bits, and are reduced only when the next operation might overflow.
class ModularRing : public Ring {
public:
  ModularRing(Terms &terms, unsigned width, std::uint32_t modulus)
      : Ring(terms, Kind::modular, 64), variable_width_(width), modulus_(modulus) {}

  [[nodiscard]] std::string name() const override { return fmt::format("modulo {}", modulus_); }
  Value enter(Value variable) override { return terms().resized(variable, width()); }
  Value leave(Value element) override { return terms().resized(reduced(element), variable_width_); }
  Coefficient plus(Coefficient a, Coefficient b) override { return reduced(add(a, b)); }
  Coefficient times(Coefficient a, Coefficient b) override {
    return terms().is(a, 1) ? b : terms().is(b, 1) ? a : reduced(scale(a, b));
  }

  Value add(Value a, Value b) override {
    make_room(a, b, std::plus());
    return terms().sum(a, b);
  }
  Value scale(Coefficient factor, Value a) override {
    make_room(a, factor, std::multiplies());
    return terms().product(a, factor);
  }

private:
  Value reduced(Value a) {
    if (const auto constant = terms().constant_value(a))
      return terms().constant(width(), *constant % modulus_);
    return terms().most(a) < modulus_ ? a : terms().with_constant(Op::urem, a, modulus_);
  }

  template <class Operation> void make_room(Value &a, Value &b, Operation operation) {
    while (operation(terms().most(a), terms().most(b)) > ir::all_ones(width())) {
      Value &larger = terms().most(a) > terms().most(b) ? a : b;
      larger = reduced(larger);
    }
  }

  // Each operation must give the same as on unbounded integers.
  std::optional<Form> form_of_operation(Value value) override {
    const ir::Node node = terms()[value];
    const Value a = node.operand[0];
    const Bits left = terms().most(a);
    const Bits right = arity(node.op) == 2 ? terms().most(node.operand[1]) : 0;
    const Bits limit = ir::all_ones(node.width);
    const bool is_natural = left < ir::sign_bit(terms().width(a));
    const bool reduces = arity(node.op) == 2 && terms().is(node.operand[1], modulus_);
    bool is_exact = false;
    switch (node.op) {
    case Op::add: return left + right <= limit ? form_of_arithmetic(node) : std::nullopt;
    case Op::mul: return left * right <= limit ? form_of_arithmetic(node) : std::nullopt;
    case Op::shl:
      return right < node.width && left << right <= limit ? form_of_arithmetic(node) : std::nullopt;
    case Op::zext:
    case Op::trunc: is_exact = left <= limit; break;
    case Op::sext: is_exact = is_natural; break;
    case Op::urem: is_exact = reduces; break;
    case Op::srem: is_exact = reduces && is_natural && modulus_ < ir::sign_bit(node.width); break;
    default: break;
    }
    return is_exact ? form(a) : std::nullopt;
  }

  unsigned variable_width_;
  std::uint32_t modulus_;
};

} // namespace

std::unique_ptr<Ring> wrapping_ring(Terms &terms, unsigned width, unsigned bits) {
  return std::make_unique<WrappingRing>(terms, width, bits);
}

std::unique_ptr<Ring> modular_ring(Terms &terms, unsigned width, std::uint32_t modulus) {
  return std::make_unique<ModularRing>(terms, width, modulus);
}

} // namespace superopt::schedule
