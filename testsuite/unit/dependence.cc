#include <catch2/catch.hpp>

#include "locality/dependence.h"
#include "support/random.h"

using namespace superopt;
using namespace superopt::locality;

namespace {

constexpr Symbol pitch = most_loops;
constexpr std::int64_t count = 4;
/// Wide enough to keep rows apart.
constexpr std::int64_t row_bytes = 4096;

const Polynomial j = Polynomial::of(0);
const Polynomial i = Polynomial::of(1);
const Polynomial n = Polynomial::of(pitch);

using Counters = std::array<std::int64_t, 3>;

std::int64_t value_of(Polynomial polynomial, const Counters &counters) {
  for (Symbol counter = 0; counter < counters.size(); ++counter)
    polynomial = polynomial.with(counter, counters[counter]);
  return polynomial.with(pitch, row_bytes).constant().value();
}

Polynomial random_subscript(Random &random, const std::vector<Symbol> &loops) {
  Polynomial subscript = std::int64_t(random.below(3)) - 1;
  for (const Symbol counter : loops)
    if (random.one_in(2))
      subscript = subscript + Polynomial::of(counter) * (random.one_in(4) ? -1 : 1);
  return subscript;
}

/// In a nest of three loops, one inside the other, whose segments are ranked 0 to 4.
Reference random_reference(Random &random) {
  Reference reference;
  reference.segment = random.below(5);
  for (Symbol counter = 0; counter <= std::min(reference.segment, 4 - reference.segment); ++counter)
    reference.loops.push_back(counter);
  reference.size = random.one_in(2) ? 4 : 8;
  reference.address = random_subscript(random, reference.loops) * n +
                      random_subscript(random, reference.loops) * 8 +
                      (reference.size == 4 && random.one_in(2) ? 4 : 0);
  return reference;
}

struct Execution {
  std::int64_t address;
  std::int64_t outer;
  std::vector<std::int64_t> time; ///< Within one iteration of the outer loop.
};

std::vector<Execution> executions_of(const Reference &reference) {
  std::vector<Execution> all;
  const std::size_t depth = reference.loops.size();
  for (std::int64_t point = 0; point < (depth == 1   ? count
                                        : depth == 2 ? count * count
                                                     : count * count * count);
       ++point) {
    const Counters counters{point % count, point / count % count, point / count / count};
    std::vector<std::int64_t> time(counters.begin() + 1, counters.begin() + std::ptrdiff_t(depth));
    time.push_back(reference.segment < 2 ? -1 : count);
    all.push_back({value_of(reference.address, counters), counters[0], time});
  }
  return all;
}

Dependence between(const Polynomial &a, const Polynomial &b) {
  const std::vector<Reference> both{{a, 1, {0, 1}, 1}, {b, 1, {0, 1}, 1}};
  return dependence_between(both, grid_of(both).value(), 0, 1);
}

} // namespace

TEST_CASE("Polynomials compute as integers do") {
  Random random;
  for (int round = 0; round < 100; ++round) {
    const Polynomial a = random_reference(random).address;
    const Polynomial b = random_reference(random).address;
    const Counters at{random.below(9), random.below(9), random.below(9)};
    REQUIRE(value_of(a * b - a, at) == value_of(a, at) * value_of(b, at) - value_of(a, at));
    REQUIRE(a == a.origin() + a.stride(0) * j + a.stride(1) * i + a.stride(2) * Polynomial::of(2));
  }
  CHECK_FALSE((i * j).is_affine());
  CHECK((n * 6 + 3).divided_by(3) == n * 2 + 1);
  CHECK_FALSE((n * 6 + 2).divided_by(3));
}

TEST_CASE("Flat addresses are read as subscripts") {
  CHECK_FALSE(between(i * n + j, i * n + j - n).crosses_outer);
  CHECK_FALSE(between(i * n + j, i * n + j - n - 1).is_reversed);
  CHECK(between(i * n + j, i * n + j + n - 1).is_reversed);
  CHECK(between(i * 100 + j, i * 100 + j + 99).is_reversed);
  CHECK(between(i * n + j, j * n + i).is_reversed);
  const std::vector<Reference> unrelated{{i * n + j, 1, {0, 1}, 1},
                                         {i * n + j + n * n, 1, {0, 1}, 1}};
  CHECK_FALSE(grid_of(unrelated));
}

TEST_CASE("No dependence that enumeration finds is missed") {
  Random random;
  int harmless = 0;
  int reversed = 0;
  for (int round = 0; round < 4000; ++round) {
    const std::vector<Reference> both{random_reference(random), random_reference(random)};
    const auto grid = grid_of(both);
    const auto is_separate = [](const Polynomial &axis) { return axis == n || axis == 8; };
    if (!grid || grid->bytes > 8 || !std::ranges::all_of(grid->axes, is_separate))
      continue;
    Dependence real;
    const std::vector<Execution> others = executions_of(both[1]);
    for (const Execution &a : executions_of(both[0]))
      for (const Execution &b : others)
        if (a.address < b.address + both[1].size && b.address < a.address + both[0].size &&
            a.outer != b.outer) {
          real.crosses_outer = true;
          real.is_reversed |= a.time != b.time && (a.time < b.time) != (a.outer < b.outer);
        }
    const Dependence found = dependence_between(both, *grid, 0, 1);
    REQUIRE(found.crosses_outer >= real.crosses_outer);
    REQUIRE(found.is_reversed >= real.is_reversed);
    harmless += int(found.crosses_outer && !found.is_reversed);
    reversed += int(real.is_reversed);
  }
  CHECK(harmless > 10);
  CHECK(reversed > 100);
}
