// Recovers subscripts from flat addresses, and tells which iterations of a nest touch the same
// bytes.
//
// GCC's analysis needs constant strides, so it cannot tell `a[i * n + j]` from `a[i * n + j + n]`.
// Here each distinct stride is an axis of a grid. If the axes are *separate*, which the caller
// tests at run time, two references meet only where all their subscripts are equal. An axis is
// separate if its stride is at least the cell's bytes plus the distance travelled on all axes of no
// larger stride.
#pragma once

#include "locality/polynomial.h"

#include <array>
#include <span>

namespace superopt::locality {

struct Reference {
  Polynomial address; ///< Affine, in bytes.
  std::int64_t size = 0;
  std::vector<Symbol> loops; ///< The counters of the loops around it, from the outermost, 0.
  unsigned segment = 0;      ///< The rank in the source of its stretch of code between loops.
};

/// A constant plus or minus some counters.
struct Subscript {
  std::int64_t offset = 0;
  std::array<int, most_loops> signs{};
};

/// A reference's address is the grid's origin, plus each axis times its subscript, plus `byte`.
struct Place {
  std::vector<Subscript> subscripts;
  std::int64_t byte = 0;
};

struct Grid {
  Polynomial origin;
  std::vector<Polynomial> axes;
  std::vector<Place> places; ///< One for each reference.
  std::int64_t first_byte = 0;
  std::int64_t bytes = 0; ///< From `first_byte`, these hold every reference's part of a cell.
};

/// No offset, byte or constant stride of a grid is larger.
inline constexpr std::int64_t most_grid_constant = 1 << 27;

/// Empty unless the references start a constant number of strides apart.
std::optional<Grid> grid_of(std::span<const Reference> references);

/// What may hold of two executions that touch the same byte.
struct Dependence {
  bool crosses_outer = false; ///< They are in different iterations of loop 0.
  bool crosses_inner = false; ///< They are in different iterations of another loop around both.
  bool is_reversed = false;   ///< They change places if loop 0 is moved inside all the others.
  bool is_possible = false;   ///< There may be two such executions at all.
};

/// For references `a` and `b`, which may be the same, of a grid whose axes are separate.
Dependence dependence_between(std::span<const Reference> references, const Grid &grid,
                              std::size_t a, std::size_t b);

} // namespace superopt::locality
