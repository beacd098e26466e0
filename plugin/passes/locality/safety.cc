#include "plugin/passes/locality/safety.h"

#include "plugin/gcc/overlap.h"

namespace superopt::locality {
namespace {

/// Within these limits no sum of distances overflows, whether or not the accesses really run.
constexpr std::int64_t most_repeats = (1 << 26) - 1;
constexpr std::int64_t most_stride = (1LL << 31) - 1;
constexpr std::size_t most_axes = 4;
constexpr unsigned most_overlap_tests = 24;

/// Accesses to one object at a constant number of strides from each other, or else a lone access.
struct Array {
  std::vector<const Access *> accesses;
  std::vector<Reference> references;
  std::optional<Grid> grid;
  bool is_written = false;
};

/// The bytes that a grid's references may touch, as sizetype expressions.
struct Extent {
  tree start;
  tree length;
  std::vector<tree> travels; ///< Along each axis.
};

/// Whether the references are to different arrays in one structure. It only guides their grouping.
bool are_other_members(tree a, tree b) {
  const auto member = [](tree reference) {
    for (; handled_component_p(reference); reference = TREE_OPERAND(reference, 0))
      if (TREE_CODE(reference) == COMPONENT_REF && TREE_CODE(TREE_TYPE(reference)) == ARRAY_TYPE)
        return TREE_OPERAND(reference, 1);
    return NULL_TREE;
  };
  return member(a) != member(b);
}

bool are_same_place(const Access &a, const Access &b) {
  return a.where.address == b.where.address &&
         types_compatible_p(TREE_TYPE(a.reference), TREE_TYPE(b.reference)) &&
         get_alias_set(a.reference) == get_alias_set(b.reference);
}

/// The vectorizer gathers interleaved accesses into one. In a loop that is marked parallel it moves
/// them past any access whose relation to them it cannot work out, even within an iteration.
bool may_be_regrouped(const Access &a, const Access &b, const Dependence &dependence) {
  if (dependence.crosses_inner) // Jamming puts them in one iteration.
    return !a.is_contiguous_in(0) || !b.is_contiguous_in(0);
  return dependence.is_possible && !are_same_place(a, b);
}

class SafetyProver {
public:
  explicit SafetyProver(const Nest &nest) : nest_(nest) {}
  Safety run();

private:
  void require(tree test, const char *otherwise);
  Extent extent_of(const Grid &grid);
  void require(const Range &range);
  void require_separate_axes(const Grid &grid);
  void add_to_array(const Access &access);
  [[nodiscard]] bool keep_their_order(const Access &a, const Access &b) const;
  void check_within(const Array &array);
  void find_cells(const Array &array);
  bool must_be_apart(const Array &written, const Array &other);
  void require_apart(const Array &written, const Array &other);
  void check_errno();

  const Nest &nest_;
  std::vector<Array> arrays_;
  Safety safety_;
};

void SafetyProver::require(tree test, const char *otherwise) {
  if (integer_zerop(test))
    throw Refusal{otherwise};
  const auto is_same = [&](tree known) { return operand_equal_p(known, test, 0); };
  if (!integer_onep(test) && std::ranges::none_of(safety_.tests, is_same))
    safety_.tests.push_back(test);
}

Extent SafetyProver::extent_of(const Grid &grid) {
  if (grid.axes.size() > most_axes)
    throw Refusal{"an array has too many strides"};
  Extent extent{nest_.expression(grid.origin + grid.first_byte), size_int(grid.bytes), {}};
  for (std::size_t axis = 0; axis < grid.axes.size(); ++axis) {
    // For each way of moving along the axis, the least and greatest offset.
    std::map<std::array<int, most_loops>, std::pair<std::int64_t, std::int64_t>> offsets;
    for (const Place &place : grid.places) {
      const auto &[offset, signs] = place.subscripts[axis];
      auto &[least, most] = offsets.try_emplace(signs, offset, offset).first->second;
      least = std::min(least, offset);
      most = std::max(most, offset);
    }
    tree low = nullptr;
    tree high = nullptr;
    const auto widen = [&](tree &bound, tree_code code, const Polynomial &value) {
      tree added = fold_convert(ssizetype, nest_.expression(value));
      bound = bound ? fold_build2(code, ssizetype, bound, added) : added;
    };
    for (const auto &[signs, bounds] : offsets) {
      Polynomial least = bounds.first;
      Polynomial most = bounds.second;
      for (Symbol level = 0; level < nest_.levels.size(); ++level) {
        Polynomial &end = signs[level] < 0 ? least : most;
        end = end + nest_.levels[level].repeats * signs[level];
      }
      widen(low, MIN_EXPR, least);
      widen(high, MAX_EXPR, most);
    }
    low = fold_convert(sizetype, low);
    tree stride = nest_.expression(grid.axes[axis]);
    require(comparison(LE_EXPR, stride, size_int(most_stride)), "a stride is too large");
    extent.travels.push_back(
        arithmetic(MULT_EXPR, arithmetic(MINUS_EXPR, fold_convert(sizetype, high), low), stride));
    extent.start = arithmetic(PLUS_EXPR, extent.start, arithmetic(MULT_EXPR, low, stride));
    extent.length = arithmetic(PLUS_EXPR, extent.length, extent.travels.back());
  }
  return extent;
}

void SafetyProver::require(const Range &range) {
  const char *const wraps = "an index wraps";
  const Reference value{.address = range.value - range.low, .size = 1};
  const auto grid = grid_of({&value, 1});
  if (!grid)
    throw Refusal{wraps};
  const Extent extent = extent_of(*grid);
  tree room = size_int(range.high - range.low + 1);
  require(comparison(LE_EXPR, extent.length, room), wraps);
  require(comparison(LE_EXPR, extent.start, arithmetic(MINUS_EXPR, room, extent.length)), wraps);
}

void SafetyProver::require_separate_axes(const Grid &grid) {
  const Extent extent = extent_of(grid);
  for (std::size_t axis = 0; axis < grid.axes.size(); ++axis) {
    tree stride = nest_.expression(grid.axes[axis]);
    tree inside = size_int(grid.bytes);
    // Any ranking of the axes is sound. Where their form suggests none, their values decide.
    for (std::size_t other = 0; other < grid.axes.size(); ++other) {
      tree is_inner = size_int(other > axis);
      if (other != axis && grid.axes[other].degree() == grid.axes[axis].degree())
        is_inner =
            fold_convert(sizetype, comparison(LE_EXPR, nest_.expression(grid.axes[other]), stride));
      inside =
          arithmetic(PLUS_EXPR, inside, arithmetic(MULT_EXPR, is_inner, extent.travels[other]));
    }
    require(comparison(GE_EXPR, stride, inside), "the rows of an array overlap");
  }
}

void SafetyProver::add_to_array(const Access &access) {
  if (access.writes && !access.is_bounded)
    throw Refusal{"a store's address is not affine"};
  const auto try_to_add = [&](Array &array) {
    std::vector<Reference> references = array.references;
    references.push_back(access.where);
    auto grid = access.is_bounded ? grid_of(references) : std::nullopt;
    if (!grid && !array.accesses.empty())
      return false;
    array.accesses.push_back(&access);
    array.references = std::move(references);
    array.grid = std::move(grid);
    array.is_written |= access.writes;
    return true;
  };
  for (Array &array : arrays_)
    if (array.grid && !access.is_moved && !array.accesses[0]->is_moved &&
        !are_other_members(access.reference, array.accesses[0]->reference) && try_to_add(array))
      return;
  try_to_add(arrays_.emplace_back());
}

/// A segment of the outer loop itself becomes one loop, which runs it in the same order.
bool SafetyProver::keep_their_order(const Access &a, const Access &b) const {
  return a.where.segment == b.where.segment && nest_.segments[a.where.segment].level == 0 &&
         !a.is_moved && !b.is_moved;
}

void SafetyProver::check_within(const Array &array) {
  if (!array.grid)
    throw Refusal{"a stride is too large"};
  require_separate_axes(*array.grid);
  for (std::size_t a = 0; a < array.accesses.size(); ++a)
    for (std::size_t b = a; b < array.accesses.size(); ++b) {
      if (!array.accesses[a]->writes && !array.accesses[b]->writes)
        continue;
      const Dependence dependence = dependence_between(array.references, *array.grid, a, b);
      if (dependence.is_reversed)
        throw Refusal{"a dependence forbids another order"};
      const bool is_fragile = may_be_regrouped(*array.accesses[a], *array.accesses[b], dependence);
      if ((dependence.crosses_outer || is_fragile) &&
          array.references[a].segment == array.references[b].segment)
        safety_.serial_segments.insert(array.references[a].segment);
      safety_.is_parallel &= !dependence.crosses_outer && !dependence.crosses_inner;
    }
}

void SafetyProver::find_cells(const Array &array) {
  for (const Access *access : array.accesses) {
    const Reference &here = access->where;
    const auto is_same = [&](const Access *other) { return are_same_place(*other, *access); };
    // A cell is always stored, which is a new store unless the source always makes one somewhere.
    const bool is_always_stored = std::ranges::any_of(array.accesses, [&](const Access *other) {
      return other->writes && !other->is_conditional && is_same(other);
    });
    const auto is_alike = [&](const Access *other) {
      return other->where.segment != here.segment || is_same(other);
    };
    if (is_always_stored && here.loops.size() > 1 && here.address.stride(here.loops.back()) == 0 &&
        is_gimple_reg_type(TREE_TYPE(access->reference)) &&
        std::ranges::all_of(array.accesses, is_alike))
      safety_.cells.insert(access);
  }
}

bool SafetyProver::must_be_apart(const Array &written, const Array &other) {
  bool must = false;
  for (const Access *a : written.accesses)
    for (const Access *b : other.accesses) {
      if ((!a->writes && !b->writes) || are_distinct(*a, *b))
        continue;
      if (b->is_moved && nest_.role(gimple_assign_lhs(b->statement)) == Role::invariant &&
          !may_change(*a, *b))
        continue;
      if (keep_their_order(*a, *b))
        safety_.serial_segments.insert(a->where.segment);
      else
        must = true;
    }
  return must;
}

void SafetyProver::require_apart(const Array &written, const Array &other) {
  const char *const overlap = "a store may overlap another access";
  if (++safety_.overlap_tests > most_overlap_tests)
    throw Refusal{"too many arrays may overlap"};
  const Extent stores = extent_of(*written.grid);
  if (other.grid) {
    const Extent extent = extent_of(*other.grid);
    return require(are_apart(stores.start, stores.length, extent.start, extent.length), overlap);
  }
  const Access &load = *other.accesses[0];
  if (!load.is_affine) {
    // An entry of a table could be any of them.
    tree table = get_base_address(load.reference);
    if (!VAR_P(table) || TREE_CODE(TREE_TYPE(table)) != ARRAY_TYPE ||
        !tree_fits_shwi_p(DECL_SIZE_UNIT(table)) || DECL_COMMON(table) || DECL_WEAK(table) ||
        DECL_NONALIASED(table) || !ADDR_SPACE_GENERIC_P(TYPE_ADDR_SPACE(TREE_TYPE(table))))
      throw Refusal{overlap};
    return require(are_apart(stores.start, stores.length,
                             fold_convert(sizetype, build_fold_addr_expr(table)),
                             DECL_SIZE_UNIT(table)),
                   overlap);
  }
  const auto step = load.where.address.stride(0).constant();
  if (!step || *step < -most_stride || *step > most_stride)
    throw Refusal{overlap};
  const Polynomial &repeats = nest_.levels[0].repeats;
  Inspection inspection{.start = load.where.address.with(0, *step < 0 ? repeats : 0),
                        .length = nest_.expression(repeats * std::abs(*step) + load.where.size),
                        .store_start = stores.start,
                        .store_length = stores.length};
  for (Symbol level = 1; level < nest_.levels.size(); ++level)
    if (nest_.varies_in(inspection.start) & only(level))
      inspection.loops.push_back(level);
  // A loop that has ended gives only its last value, and the others may lead to no row.
  for (const Symbol level : inspection.loops)
    if (std::ranges::count(load.where.loops, level) == 0)
      throw Refusal{overlap};
  safety_.inspections.push_back(std::move(inspection));
}

/// The last error must stay the last, and no access may be to errno itself.
void SafetyProver::check_errno() {
  const auto segment_of = [&](gcall *call) {
    return std::ranges::find_if(nest_.segments, [&](const Segment &segment) {
      return std::ranges::count(segment.needed, call) != 0;
    });
  };
  const auto is_square_root = [](gcall *call) {
    return associated_internal_fn(gimple_call_fndecl(call)) == IFN_SQRT;
  };
  for (gcall *call : nest_.errno_calls) {
    if (!std::ranges::all_of(nest_.errno_calls, is_square_root) &&
        (segment_of(call)->level != 0 || segment_of(call) != segment_of(nest_.errno_calls[0])))
      throw Refusal{"calls that set errno would change places"};
    for (const Access &access : nest_.accesses)
      if ((access.is_conditional || !access.is_affine ||
           access.where.address.stride(0).constant().value_or(0) == 0) &&
          call_may_clobber_ref_p(call, access.reference))
        throw Refusal{"an access may be to errno"};
    safety_.is_parallel = false;
  }
}

Safety SafetyProver::run() {
  for (const Level &level : nest_.levels)
    require(comparison(LE_EXPR, nest_.expression(level.repeats), size_int(most_repeats)),
            "a loop is too long");
  for (const Range &range : nest_.ranges)
    require(range);
  for (const Access &access : nest_.accesses)
    add_to_array(access);
  for (const Array &array : arrays_)
    if (array.is_written) {
      check_within(array);
      find_cells(array);
    } else {
      safety_.read_only.insert(array.accesses.begin(), array.accesses.end());
    }
  // In the source's order, so that a row's pointer is known to be sound before it is followed.
  for (const Array &other : arrays_)
    for (const Array &written : arrays_)
      if (written.is_written && (!other.is_written || &written < &other) &&
          must_be_apart(written, other))
        require_apart(written, other);
  check_errno();
  return std::move(safety_);
}

} // namespace

Safety prove_safe(const Nest &nest) { return SafetyProver(nest).run(); }

} // namespace superopt::locality
