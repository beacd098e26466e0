// Transposes a tile of an array into a buffer, with vector shuffles.
#pragma once

#include "plugin/passes/locality/builder.h"

namespace superopt::locality {

/// The side of the blocks that are transposed in registers. Every vector unit has this width.
inline constexpr std::int64_t vector_bytes = 16;

/// Whether the target has vectors for elements of `size` bytes, a power of two.
bool can_transpose(std::int64_t size);

/// The tile's element in lane `l` and row `r` is at `start + l * lane_stride + r * row_stride`.
struct Tile {
  tree like;               ///< The source's reference to an element.
  tree start;              ///< A pointer.
  tree lane_stride;        ///< A sizetype value.
  std::int64_t row_stride; ///< Plus or minus the size of an element.
  tree lanes;              ///< These two are each at least the length of a vector.
  tree rows;
};

/// Copies the tile to the pointer `buffer`, row after row, with room for `most_lanes` in each.
void emit_transposed(Builder &builder, const Tile &tile, tree buffer, std::int64_t most_lanes);

/// A reference to a `type` in such a buffer.
tree staged_reference(tree type, tree pointer, std::int64_t size);

} // namespace superopt::locality
