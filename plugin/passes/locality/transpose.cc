#include "plugin/passes/locality/transpose.h"

#include "plugin/passes/locality/nest.h"

namespace superopt::locality {
namespace {

tree element_of(std::int64_t size) {
  return build_nonstandard_integer_type(size * BITS_PER_UNIT, 1);
}
tree vector_of(std::int64_t size) {
  return build_vector_type(element_of(size), vector_bytes / size);
}

/// Takes elements from the lower or the upper halves of two vectors in turn.
tree interleaved(const Builder &builder, tree a, tree b, unsigned length, bool upper) {
  vec_perm_builder picks(length, length, 1);
  for (unsigned i = 0; i < length; ++i)
    picks.quick_push(i / 2 + (upper ? length / 2 : 0) + i % 2 * length);
  tree result = make_ssa_name(TREE_TYPE(a));
  builder.append(gimple_build_assign(result, VEC_PERM_EXPR, a, b,
                                     vec_perm_indices_to_tree(build_vector_type(ssizetype, length),
                                                              vec_perm_indices(picks, 2, length))));
  return result;
}

/// A perfect shuffle, done once for each bit of the length, transposes a square.
std::vector<tree> transposed(const Builder &builder, std::vector<tree> square) {
  const unsigned length = square.size();
  for (unsigned done = 1; done < length; done *= 2) {
    std::vector<tree> shuffled;
    for (unsigned i = 0; i < length; ++i)
      shuffled.push_back(
          interleaved(builder, square[i / 2], square[(i + length) / 2], length, i % 2 != 0));
    square = std::move(shuffled);
  }
  return square;
}

/// Runs `body` at the start of each block of `length`. The last overlaps the one before it.
void for_each_block(Builder &builder, tree total, std::int64_t length,
                    const std::function<void(tree)> &body) {
  tree last = builder.compute(arithmetic(MINUS_EXPR, total, size_int(length)));
  class loop *loop = builder.repeat(size_zero_node, total, 4, [&](tree at) {
    body(builder.compute(arithmetic(MIN_EXPR, at, last)));
    return size_int(length);
  });
  loop->unroll = 1;
  loop->dont_vectorize = true;
}

} // namespace

bool can_transpose(std::int64_t size) { return VECTOR_MODE_P(TYPE_MODE(vector_of(size))); }

tree staged_reference(tree type, tree pointer, std::int64_t size) {
  return build2(MEM_REF, build_aligned_type(type, size * BITS_PER_UNIT), pointer,
                build_int_cst(build_pointer_type(char_type_node), 0));
}

void emit_transposed(Builder &builder, const Tile &tile, tree buffer, std::int64_t most_lanes) {
  const std::int64_t size = std::abs(tile.row_stride);
  const std::int64_t length = vector_bytes / size;
  const bool descends = tile.row_stride < 0;
  tree type = vector_of(size);
  const auto plus = [](tree a, std::int64_t b) { return arithmetic(PLUS_EXPR, a, size_int(b)); };
  const auto times = [](tree a, std::int64_t b) { return arithmetic(MULT_EXPR, a, size_int(b)); };

  for_each_block(builder, tile.lanes, length, [&](tree lane) {
    for_each_block(builder, tile.rows, length, [&](tree row) {
      tree from = builder.compute(
          offset_by(offset_by(tile.start, arithmetic(MULT_EXPR, lane, tile.lane_stride)),
                    times(plus(row, descends ? length - 1 : 0), tile.row_stride)));
      std::vector<tree> square;
      for (std::int64_t i = 0; i < length; ++i) {
        square.push_back(
            builder.name(reference_like(tile.like, build_aligned_type(type, BITS_PER_UNIT), from)));
        from = builder.compute(offset_by(from, tile.lane_stride));
      }
      square = transposed(builder, std::move(square));
      if (descends)
        std::ranges::reverse(square);
      tree to = builder.compute(
          offset_by(buffer, times(arithmetic(PLUS_EXPR, times(row, most_lanes), lane), size)));
      for (std::int64_t i = 0; i < length; ++i)
        builder.store(
            staged_reference(type, builder.compute(offset_by(to, size_int(i * most_lanes * size))),
                             size),
            square[i]);
    });
  });
}

} // namespace superopt::locality
