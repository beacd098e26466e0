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

/// `make` builds a subtraction, a comparison or a conjunction.
template <class Make> tree apart(const Extent &one, const Extent &other, const Make &make) {
  // Distances modulo 2^64 stay right where an extent wraps round the address space.
  const auto starts_past = [&](const Extent &later, const Extent &earlier) {
    return make(GE_EXPR, make(MINUS_EXPR, later.low, earlier.low), earlier.length);
  };
  tree is_past = starts_past(one, other);
  return make(BIT_AND_EXPR, is_past, starts_past(other, one));
}

} // namespace

std::optional<ReferenceParts> take_apart(tree reference) {
  ReferenceParts parts{};
  poly_int64 position;
  machine_mode mode = VOIDmode;
  int is_unsigned = 0;
  int is_reversed = 0;
  int is_volatile = 0;
  parts.base = get_inner_reference(reference, &parts.size, &position, &parts.offset, &mode,
                                   &is_unsigned, &is_reversed, &is_volatile);
  parts.is_reversed = is_reversed != 0;
  if (!position.is_constant(&parts.position) ||
      !ADDR_SPACE_GENERIC_P(TYPE_ADDR_SPACE(TREE_TYPE(parts.base))))
    return std::nullopt;
  return parts;
}

std::optional<Bytes> bytes_of(tree reference) {
  const std::optional<ReferenceParts> parts = take_apart(reference);
  HOST_WIDE_INT size = 0;
  if (!parts || !parts->size.is_constant(&size) || size <= 0 ||
      size / BITS_PER_UNIT > most_sweep_step)
    return std::nullopt;
  tree base = parts->base;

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
  if (parts->offset)
    add(parts->offset);
  add(size_int(parts->position >> LOG2_BITS_PER_UNIT));
  return Bytes{address, CEIL((parts->position & (BITS_PER_UNIT - 1)) + size, BITS_PER_UNIT)};
}

bool can_test_overlap() { return TYPE_PRECISION(sizetype) == 64 && POINTER_SIZE == 64; }

tree emit_apart(const Prelude &prelude, const Sweep &a, const Sweep &b) {
  const Extent one = extent_of(prelude, a);
  return apart(one, extent_of(prelude, b), [&](tree_code code, tree left, tree right) {
    return code == GE_EXPR ? prelude.test(code, left, right) : prelude.make(code, left, right);
  });
}

tree are_apart(tree start, tree length, tree other_start, tree other_length) {
  return apart(
      {start, length}, {other_start, other_length}, [](tree_code code, tree left, tree right) {
        return fold_build2(code, code == MINUS_EXPR ? sizetype : boolean_type_node, left, right);
      });
}

} // namespace superopt
