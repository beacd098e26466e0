#include "plugin/gcc/overlap.h"

namespace superopt {
namespace {

struct Extent {
  tree low;
  tree length;
};

Extent extent_of(const Prelude &prelude, const Sweep &sweep) {
  tree start = prelude.convert(sizetype, sweep.first.address);
  tree travel = sweep.step == 0 ? size_zero_node
                                : prelude.make(MULT_EXPR, prelude.convert(sizetype, sweep.repeats),
                                               std::abs(sweep.step));
  return {sweep.step < 0 ? prelude.make(MINUS_EXPR, start, travel) : start,
          prelude.make(PLUS_EXPR, travel, sweep.first.size)};
}

} // namespace

std::optional<Bytes> bytes_of(tree reference) {
  poly_int64 any_size;
  poly_int64 any_position;
  tree offset = nullptr;
  machine_mode mode = VOIDmode;
  int is_unsigned = 0;
  int is_reversed = 0;
  int is_volatile = 0;
  tree base = get_inner_reference(reference, &any_size, &any_position, &offset, &mode, &is_unsigned,
                                  &is_reversed, &is_volatile);
  HOST_WIDE_INT size = 0;
  HOST_WIDE_INT position = 0;
  if (!any_size.is_constant(&size) || !any_position.is_constant(&position) || size <= 0 ||
      size / BITS_PER_UNIT > most_sweep_step ||
      !ADDR_SPACE_GENERIC_P(TYPE_ADDR_SPACE(TREE_TYPE(base))))
    return std::nullopt;

  // Nothing is folded: fold would distribute conversions over sums that may wrap.
  tree address = nullptr;
  const auto add = [&](tree term) {
    term = build1(NOP_EXPR, sizetype, term);
    address = address ? build2(PLUS_EXPR, sizetype, address, term) : term;
  };
  if (TREE_CODE(base) == MEM_REF) {
    add(TREE_OPERAND(base, 0));
    add(fold_convert(sizetype, TREE_OPERAND(base, 1)));
  } else if (VAR_P(base) && may_be_aliased(base) && !DECL_HARD_REGISTER(base)) {
    add(build_fold_addr_expr(base));
  } else {
    return std::nullopt;
  }
  if (offset)
    add(offset);
  add(size_int(position >> LOG2_BITS_PER_UNIT));
  return Bytes{address, CEIL((position & (BITS_PER_UNIT - 1)) + size, BITS_PER_UNIT)};
}

bool can_test_overlap() { return TYPE_PRECISION(sizetype) == 64 && POINTER_SIZE == 64; }

tree emit_apart(const Prelude &prelude, const Sweep &a, const Sweep &b) {
  // Distances modulo 2^64 stay right where an extent wraps round the address space.
  const auto starts_past = [&](const Extent &later, const Extent &earlier) {
    return prelude.test(GE_EXPR, prelude.make(MINUS_EXPR, later.low, earlier.low), earlier.length);
  };
  const Extent one = extent_of(prelude, a);
  const Extent other = extent_of(prelude, b);
  tree is_past = starts_past(one, other);
  return prelude.make(BIT_AND_EXPR, is_past, starts_past(other, one));
}

} // namespace superopt
