// What is known about the memory that a conditional access touches.
#pragma once

#include "plugin/gcc/loop_body.h"
#include "plugin/gcc/stray_bits.h"

namespace superopt::select {

/// The size of a reference in bytes, or -1 if it varies.
inline std::int64_t size_of(tree reference) { return int_size_in_bytes(TREE_TYPE(reference)); }

/// Whether an access through the address of `reference` would do the same. GCC's own test does not
/// look at the complex number that a real or imaginary part belongs to.
inline bool has_plain_address(tree reference) {
  const bool is_half =
      TREE_CODE(reference) == REALPART_EXPR || TREE_CODE(reference) == IMAGPART_EXPR;
  return !may_be_nonaddressable_p(is_half ? TREE_OPERAND(reference, 0) : reference);
}

/// Unlike gimple_assign_load_p, this counts an element of a string literal.
inline bool is_load(gimple *statement) {
  return gimple_assign_single_p(statement) && gimple_vuse(statement) &&
         (DECL_P(gimple_assign_rhs1(statement)) ||
          REFERENCE_CLASS_P(gimple_assign_rhs1(statement)));
}

/// What a load or a store accesses. Of a copy, the destination.
inline tree place_of(gimple *access) {
  return gimple_store_p(access) ? gimple_assign_lhs(access) : gimple_assign_rhs1(access);
}

/// Whether two references plainly name the same bytes, and claim the same of them: their type,
/// their alignment and the bounds of their array.
bool is_same_place(tree a, tree b);

/// How many bytes `to` lies after `from`, if that is constant whenever both are evaluated.
std::optional<std::int64_t> distance(tree from, tree to);

/// Whether `statement` might free memory, change its protection or synchronize with a thread,
/// or uses an address space in which addresses cannot be compared with others.
bool is_barrier(gimple *statement);

/// How a place is used on every way to the end of a block, with no barrier since.
enum class Touch : std::uint8_t { none, read, written };
Touch touched_before(tree reference, basic_block block);

/// An object that this call of the function made.
struct FreshObject {
  tree root; ///< A local variable, or the result of an allocation.
  tree size; ///< In bytes, as an expression.
};

/// The object that `reference` is part of, if it is writable and its address cannot have left the
/// function by the end of `block`. No other thread and no signal handler can then see it.
std::optional<FreshObject> private_object(tree reference, basic_block block);

/// Whether `object` may be an array of variable length whose scope has ended before `block`.
bool may_be_popped(const FreshObject &object, basic_block block);

/// The address of a reference that moves by a constant step in each iteration.
struct Stride {
  tree first; ///< An expression.
  std::int64_t step;
};
std::optional<Stride> stride_of(tree reference, gimple *statement);

} // namespace superopt::select
