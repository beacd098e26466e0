// Polynomials in numbered symbols, modulo 2^64: the form in which addresses are compared.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

namespace superopt::locality {

/// The first `most_loops` symbols are the counters of a nest's loops, each of which starts at zero.
using Symbol = unsigned;
inline constexpr Symbol most_loops = 8;

class Polynomial {
public:
  /// A product of symbols, in ascending order.
  using Monomial = std::vector<Symbol>;

  Polynomial(std::int64_t constant = 0); // NOLINT(google-explicit-constructor)
  static Polynomial of(Symbol symbol);

  friend Polynomial operator+(Polynomial a, const Polynomial &b);
  friend Polynomial operator*(const Polynomial &a, const Polynomial &b);
  friend Polynomial operator-(const Polynomial &a, const Polynomial &b) { return a + b * -1; }
  bool operator==(const Polynomial &) const = default;

  /// No coefficient is zero.
  [[nodiscard]] const std::map<Monomial, std::int64_t> &terms() const { return terms_; }
  [[nodiscard]] std::int64_t coefficient(const Monomial &monomial) const;
  [[nodiscard]] std::optional<std::int64_t> constant() const;
  [[nodiscard]] std::size_t degree() const;
  /// Each symbol once, in ascending order.
  [[nodiscard]] std::vector<Symbol> symbols() const;
  [[nodiscard]] Polynomial with(Symbol symbol, const Polynomial &value) const;
  /// Empty unless the positive `divisor` divides every coefficient.
  [[nodiscard]] std::optional<Polynomial> divided_by(std::int64_t divisor) const;

  /// Whether no term has two counters, so that this is `origin() + sum of stride(c) * c`.
  [[nodiscard]] bool is_affine() const;
  [[nodiscard]] Polynomial origin() const;
  [[nodiscard]] Polynomial stride(Symbol counter) const {
    return with(counter, 1) - with(counter, 0);
  }

private:
  void add(const Monomial &monomial, std::uint64_t amount);

  std::map<Monomial, std::int64_t> terms_;
};

} // namespace superopt::locality
