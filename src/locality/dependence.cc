#include "locality/dependence.h"

#include <algorithm>
#include <numeric>

namespace superopt::locality {
namespace {

bool is_modest(std::int64_t value) {
  return value >= -most_grid_constant && value <= most_grid_constant;
}

const auto &leading_term(const Polynomial &axis) {
  return *std::ranges::max_element(axis.terms(), {},
                                   [](const auto &term) { return term.first.size(); });
}

/// The distinct strides, made positive, with those that look larger first.
std::optional<std::vector<Polynomial>> axes_of(std::span<const Reference> references) {
  std::vector<Polynomial> axes;
  for (const Reference &reference : references)
    for (Symbol counter = 0; counter < most_loops; ++counter) {
      const Polynomial stride = reference.address.stride(counter);
      if (stride == 0)
        continue;
      if (!is_modest(leading_term(stride).second))
        return std::nullopt;
      const Polynomial axis = stride * (leading_term(stride).second < 0 ? -1 : 1);
      if (std::ranges::find(axes, axis) == axes.end())
        axes.push_back(axis);
    }
  std::ranges::stable_sort(axes, std::greater(), [](const Polynomial &axis) {
    return std::pair(axis.degree(), leading_term(axis).second);
  });
  return axes;
}

std::optional<Place> place_of(const Reference &reference, const Grid &grid) {
  Place place;
  Polynomial rest = reference.address.origin() - grid.origin;
  for (const Polynomial &axis : grid.axes) {
    const auto &[monomial, unit] = leading_term(axis);
    const std::int64_t amount = rest.coefficient(monomial);
    if (!is_modest(amount))
      return std::nullopt;
    // Rounding to the nearest row reads a[i][j - 1] as that, and not as the end of the row before.
    const std::int64_t biased = amount + (&axis == &grid.axes.back() ? 0 : unit / 2);
    Subscript subscript{.offset = biased / unit - (biased % unit < 0 ? 1 : 0)};
    rest = rest - axis * subscript.offset;
    for (Symbol counter = 0; counter < most_loops; ++counter) {
      const Polynomial stride = reference.address.stride(counter);
      subscript.signs[counter] = int(stride == axis) - int(stride == axis * -1);
    }
    place.subscripts.push_back(subscript);
  }
  const auto byte = rest.constant();
  if (!byte || !is_modest(*byte))
    return std::nullopt;
  place.byte = *byte;
  return place;
}

/// Known differences between zero and the counters of two executions.
class Differences {
public:
  static constexpr unsigned zero = 2 * most_loops;

  Differences() { std::iota(class_.begin(), class_.end(), 0U); }

  [[nodiscard]] std::optional<std::int64_t> between(unsigned a, unsigned b) const {
    return class_[a] == class_[b] ? std::optional(value_[b] - value_[a]) : std::nullopt;
  }

  /// Adds that `b - a == difference`. Returns false if that cannot be.
  bool add(unsigned a, unsigned b, std::int64_t difference) {
    if (const auto known = between(a, b))
      return *known == difference;
    const unsigned merged = class_[b];
    const std::int64_t shift = value_[a] + difference - value_[b];
    for (unsigned i = 0; i <= zero; ++i)
      if (class_[i] == merged) {
        class_[i] = class_[a];
        value_[i] += shift;
      }
    return true;
  }

private:
  std::array<unsigned, zero + 1> class_{};
  std::array<std::int64_t, zero + 1> value_{};
};

/// Adds that the subscripts are equal, if that is a difference. Returns false if they cannot be.
bool equate(Differences &known, const Subscript &a, const Subscript &b) {
  std::vector<unsigned> added;
  std::vector<unsigned> subtracted;
  for (Symbol counter = 0; counter < most_loops; ++counter) {
    if (a.signs[counter] != 0)
      (a.signs[counter] > 0 ? added : subtracted).push_back(counter);
    if (b.signs[counter] != 0)
      (b.signs[counter] < 0 ? added : subtracted).push_back(most_loops + counter);
  }
  if (added.size() > 1 || subtracted.size() > 1)
    return true;
  return known.add(subtracted.empty() ? Differences::zero : subtracted[0],
                   added.empty() ? Differences::zero : added[0], b.offset - a.offset);
}

} // namespace

std::optional<Grid> grid_of(std::span<const Reference> references) {
  auto axes = axes_of(references);
  if (!axes)
    return std::nullopt;
  Grid grid;
  grid.origin = references[0].address.origin();
  grid.axes = std::move(*axes);
  std::int64_t end = 0;
  for (const Reference &reference : references) {
    const auto place = place_of(reference, grid);
    if (!place || !is_modest(reference.size))
      return std::nullopt;
    grid.places.push_back(*place);
    grid.first_byte = std::min(grid.first_byte, place->byte);
    end = std::max(end, place->byte + reference.size);
  }
  grid.bytes = end - grid.first_byte;
  return grid;
}

Dependence dependence_between(std::span<const Reference> references, const Grid &grid,
                              std::size_t a, std::size_t b) {
  const Reference &one = references[a];
  const Reference &other = references[b];
  const Place &here = grid.places[a];
  const Place &there = grid.places[b];
  if (here.byte + one.size <= there.byte || there.byte + other.size <= here.byte)
    return {};
  Differences known;
  for (std::size_t axis = 0; axis < grid.axes.size(); ++axis)
    if (!equate(known, here.subscripts[axis], there.subscripts[axis]))
      return {};
  const auto distance = [&](Symbol counter) {
    return known.between(counter, most_loops + counter);
  };

  // Positive if `b` comes later once loop 0 is innermost, and zero if that loop decides.
  std::optional<std::int64_t> order = 0;
  const std::size_t depth = std::min(one.loops.size(), other.loops.size());
  for (std::size_t i = 1; i < depth && one.loops[i] == other.loops[i] && order == 0; ++i)
    order = distance(one.loops[i]);
  Dependence result{
      .crosses_outer = distance(0) != 0, .crosses_inner = order != 0, .is_possible = true};
  if (order == 0)
    order = std::int64_t(other.segment) - one.segment;
  const auto outer = distance(0);
  result.is_reversed =
      result.crosses_outer && order != 0 && (!outer || !order || (*outer > 0) != (*order > 0));
  return result;
}

} // namespace superopt::locality
