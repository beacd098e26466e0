#include "locality/polynomial.h"

#include <algorithm>
#include <iterator>
#include <set>

namespace superopt::locality {

Polynomial::Polynomial(std::int64_t constant) { add({}, std::uint64_t(constant)); }

Polynomial Polynomial::of(Symbol symbol) {
  Polynomial result;
  result.add({symbol}, 1);
  return result;
}

void Polynomial::add(const Monomial &monomial, std::uint64_t amount) {
  std::int64_t &sum = terms_[monomial];
  sum = std::int64_t(std::uint64_t(sum) + amount);
  if (sum == 0)
    terms_.erase(monomial);
}

Polynomial operator+(Polynomial a, const Polynomial &b) {
  for (const auto &[monomial, factor] : b.terms_)
    a.add(monomial, std::uint64_t(factor));
  return a;
}

Polynomial operator*(const Polynomial &a, const Polynomial &b) {
  Polynomial product;
  for (const auto &[left, left_factor] : a.terms_)
    for (const auto &[right, right_factor] : b.terms_) {
      Polynomial::Monomial both;
      std::ranges::merge(left, right, std::back_inserter(both));
      product.add(both, std::uint64_t(left_factor) * std::uint64_t(right_factor));
    }
  return product;
}

std::int64_t Polynomial::coefficient(const Monomial &monomial) const {
  const auto found = terms_.find(monomial);
  return found == terms_.end() ? 0 : found->second;
}

std::optional<std::int64_t> Polynomial::constant() const {
  return degree() == 0 ? std::optional(coefficient({})) : std::nullopt;
}

std::size_t Polynomial::degree() const {
  std::size_t most = 0;
  for (const auto &[monomial, factor] : terms_)
    most = std::max(most, monomial.size());
  return most;
}

std::vector<Symbol> Polynomial::symbols() const {
  std::set<Symbol> found;
  for (const auto &[monomial, factor] : terms_)
    found.insert(monomial.begin(), monomial.end());
  return {found.begin(), found.end()};
}

Polynomial Polynomial::with(Symbol symbol, const Polynomial &value) const {
  Polynomial sum;
  for (const auto &[monomial, factor] : terms_) {
    Monomial rest = monomial;
    std::size_t power = std::erase(rest, symbol);
    Polynomial term;
    term.add(rest, std::uint64_t(factor));
    for (; power > 0; --power)
      term = term * value;
    sum = std::move(sum) + term;
  }
  return sum;
}

std::optional<Polynomial> Polynomial::divided_by(std::int64_t divisor) const {
  Polynomial quotient = *this;
  for (auto &[monomial, factor] : quotient.terms_) {
    if (factor % divisor != 0)
      return std::nullopt;
    factor /= divisor;
  }
  return quotient;
}

bool Polynomial::is_affine() const {
  return std::ranges::none_of(
      terms_, [](const auto &term) { return term.first.size() > 1 && term.first[1] < most_loops; });
}

Polynomial Polynomial::origin() const {
  Polynomial rest = *this;
  std::erase_if(rest.terms_,
                [](const auto &term) { return !term.first.empty() && term.first[0] < most_loops; });
  return rest;
}

} // namespace superopt::locality
