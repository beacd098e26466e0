// The kinds of arithmetic in which a recurrence can be affine.
#pragma once

#include <memory>
#include <string>

#include "schedule/terms.h"

namespace superopt::schedule {

/// What multiplies a value. Only its ring can read it.
using Coefficient = std::uint32_t;

/// The sum of `offset` and of each variable of the state times its coefficient.
struct Form {
  std::vector<Coefficient> coefficients;
  ir::Value offset = 0;
};

/// A form for each variable of the state.
using AffineMap = std::vector<Form>;

class Ring {
public:
  enum class Kind : std::uint8_t { wrapping, modular, bitwise };

  Ring(Terms &terms, Kind kind, unsigned width) : terms_(terms), kind_(kind), width_(width) {}
  virtual ~Ring() = default;
  Ring(const Ring &) = delete;
  Ring &operator=(const Ring &) = delete;

  [[nodiscard]] Kind kind() const { return kind_; }
  /// Other than in the bitwise ring, a coefficient is a value.
  [[nodiscard]] bool has_numbers() const { return kind_ != Kind::bitwise; }
  [[nodiscard]] virtual std::string name() const = 0;

  /// The ring's element for a variable's value, and the variable's value for an element.
  virtual ir::Value enter(ir::Value variable) { return variable; }
  virtual ir::Value leave(ir::Value element) { return element; }

  /// `value` as a form in `state`, if the ring's laws make it one.
  std::optional<Form> form_of(ir::Value value, std::span<const ir::Value> state);
  /// The variable's value that `form` gives for the variables' values `state`.
  ir::Value apply(const Form &form, std::span<const ir::Value> state);
  /// `first` and then `second`.
  AffineMap compose(const AffineMap &first, const AffineMap &second);
  AffineMap identity(std::size_t size);

  virtual Coefficient zero() { return terms_.constant(width_, 0); }
  virtual Coefficient one() { return terms_.constant(width_, 1); }
  virtual Coefficient plus(Coefficient a, Coefficient b) { return add(a, b); }
  virtual Coefficient times(Coefficient a, Coefficient b) { return scale(a, b); }
  virtual ir::Value add(ir::Value a, ir::Value b) = 0;
  virtual ir::Value scale(Coefficient factor, ir::Value a) = 0;

protected:
  /// The form of an operation that depends on the state. Operands' forms come from `form`.
  virtual std::optional<Form> form_of_operation(ir::Value value) = 0;
  std::optional<Form> form(ir::Value value);
  std::optional<Form> scaled(Coefficient factor, std::optional<Form> a);
  std::optional<Form> added(std::optional<Form> a, const std::optional<Form> &b);
  /// The form of a sum, of a product with one factor free of the state, or of a constant shift.
  std::optional<Form> form_of_arithmetic(const ir::Node &node);
  [[nodiscard]] Terms &terms() const { return terms_; }
  [[nodiscard]] unsigned width() const { return width_; }

private:
  Terms &terms_;
  Kind kind_;
  unsigned width_;
  std::span<const ir::Value> state_;
  std::unordered_map<ir::Value, std::optional<Form>> forms_;
};

/// Integers modulo 2 to the power of `bits`, in variables of `width` bits.
std::unique_ptr<Ring> wrapping_ring(Terms &terms, unsigned width, unsigned bits);
/// Integers modulo a number below 2 to the power of 32. The source's arithmetic must not wrap.
std::unique_ptr<Ring> modular_ring(Terms &terms, unsigned width, std::uint32_t modulus);
/// Words under exclusive or. Coefficients are linear maps over GF(2).
std::unique_ptr<Ring> bitwise_ring(Terms &terms, unsigned width);

} // namespace superopt::schedule
