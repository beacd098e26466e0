// On x86 an offset takes one byte up to 127, and four beyond. So a pointer to a large structure is
// better kept pointing into its middle:
//
//   mov %rdi, %rbx                  lea 0x70(%rdi), %rbx
//   mov 0x10(%rbx), %eax      =>    mov -0x60(%rbx), %eax
//   add 0xac(%rbx), %eax            add 0x3c(%rbx), %eax
//
// The new pointer is set right after the only instruction that sets the old one, so the two always
// differ by the same amount. It replaces the old one, or else stands beside it where a register is
// free.
#include "compact/displacements.h"

#include "plugin/findings.h"
#include "plugin/passes/compact/compact.h"

namespace superopt::compact {
namespace {

std::optional<unsigned> last_changed;

} // namespace

void keep_origins(void *gate, void * /*user*/) {
  if (reload_completed && cfun && last_changed == DECL_UID(cfun->decl) &&
      std::string_view(current_pass->name) == "late_combine")
    *static_cast<bool *>(gate) = false;
}

#ifndef TARGET_64BIT

unsigned move_origins(function * /*fn*/) { return 0; }

#else
namespace {

/// Offsets are also added to symbols, whose relocations have only so much room.
constexpr std::int64_t farthest_offset = 1 << 24;
/// An `lea` without its offset.
constexpr int addition_bytes = 3;
/// The allocator's luck varies by about this much.
constexpr int least_saving = 3;
/// A second pointer may cost a push, a pop, and prefixes for the value that it displaces.
constexpr int second_pointer_bytes = 5;

struct Use {
  rtx_insn *insn;
  std::optional<std::int64_t> offset; ///< None unless the pointer is only the base of a sum.
};

bool is_pointer_sized_pseudo(const_rtx part) {
  return REG_P(part) && !HARD_REGISTER_P(part) && GET_MODE(part) == Pmode;
}

std::optional<std::int64_t> offset_in_sum(rtx sum, const_rtx pointer) {
  poly_int64 offset = 0;
  rtx rest = strip_offset(sum, &offset);
  const bool is_base =
      rest == pointer ||
      (GET_CODE(rest) == PLUS && (XEXP(rest, 0) == pointer) != (XEXP(rest, 1) == pointer) &&
       count_occurrences(rest, pointer, 1) == 1);
  return is_base ? std::optional(offset.to_constant()) : std::nullopt;
}

std::optional<std::int64_t> offset_in(rtx_insn *insn, const_rtx pointer) {
  std::optional<std::int64_t> offset;
  int explained = 0;
  const auto explain = [&](rtx sum) {
    if (const auto found = offset_in_sum(sum, pointer)) {
      offset = found;
      ++explained;
    }
  };
  if (rtx set = single_set(insn); set && REG_P(SET_DEST(set)))
    explain(SET_SRC(set));
  subrtx_var_iterator::array_type stack;
  FOR_EACH_SUBRTX_VAR(at, stack, PATTERN(insn), NONCONST) {
    if (MEM_P(*at))
      explain(XEXP(*at, 0));
  }
  return explained == count_occurrences(PATTERN(insn), pointer, 1) ? offset : std::nullopt;
}

/// The instruction that alone sets all of the pointer, if another can follow it.
rtx_insn *sole_setter(rtx pointer) {
  df_ref definition = DF_REG_DEF_CHAIN(REGNO(pointer));
  if (DF_REG_DEF_COUNT(REGNO(pointer)) != 1 || DF_REF_IS_ARTIFICIAL(definition))
    return nullptr;
  rtx_insn *insn = DF_REF_INSN(definition);
  rtx set = single_set(insn);
  const bool is_plain = NONJUMP_INSN_P(insn) && set && SET_DEST(set) == pointer &&
                        !control_flow_insn_p(insn) && !reg_mentioned_p(pointer, SET_SRC(set));
  // The allocator folds an address on the stack into the instructions that use it.
  return is_plain && !reg_mentioned_p(frame_pointer_rtx, SET_SRC(set)) ? insn : nullptr;
}

/// In the order of the instructions' numbers, which is the same with and without -g.
std::vector<Use> uses_of(rtx pointer) {
  std::map<int, rtx_insn *> users;
  for (df_ref use = DF_REG_USE_CHAIN(REGNO(pointer)); use; use = DF_REF_NEXT_REG(use))
    if (!DF_REF_IS_ARTIFICIAL(use))
      users.emplace(DF_REF_INSN_UID(use), DF_REF_INSN(use));
  std::vector<Use> uses;
  for (const auto &[number, insn] : users)
    uses.push_back({insn, DEBUG_INSN_P(insn) ? std::nullopt : offset_in(insn, pointer)});
  return uses;
}

/// How many more values fit into the general registers, wherever a given one is live.
class Room {
public:
  int beside(rtx pointer) {
    if (spare_.empty())
      measure();
    int least = INT_MAX;
    basic_block block = nullptr;
    FOR_EACH_BB_FN(block, cfun) {
      if (holds(block, pointer))
        least = std::min(least, spare_[block->index]);
    }
    return least - taken;
  }

  int taken = 0;

private:
  static bool holds(basic_block block, rtx pointer) {
    const df_ref definition = DF_REG_DEF_CHAIN(REGNO(pointer));
    return DF_REF_BB(definition) == block || bitmap_bit_p(DF_LR_IN(block), REGNO(pointer));
  }

  static int values_in(bitmap live) {
    int values = 0;
    unsigned number = 0;
    bitmap_iterator at;
    EXECUTE_IF_SET_IN_BITMAP(live, FIRST_PSEUDO_REGISTER, number, at) {
      values += SCALAR_INT_MODE_P(GET_MODE(regno_reg_rtx[number])) ? 1 : 0;
    }
    return values;
  }

  void measure() {
    df_analyze();
    const int usable = TARGET_64BIT ? 14 : 5;
    const int kept_across_calls = TARGET_64BIT ? 6 : 3;
    spare_.assign(last_basic_block_for_fn(cfun), usable);
    auto_bitmap live;
    basic_block block = nullptr;
    FOR_EACH_BB_FN(block, cfun) {
      bitmap_copy(live, DF_LR_OUT(block));
      rtx_insn *insn = nullptr;
      FOR_BB_INSNS_REVERSE(block, insn) {
        if (!NONDEBUG_INSN_P(insn))
          continue;
        df_simulate_one_insn_backwards(block, insn, live);
        spare_[block->index] = std::min(
            spare_[block->index], (CALL_P(insn) ? kept_across_calls : usable) - values_in(live));
      }
    }
  }

  std::vector<int> spare_;
};

/// A use that GCC does not accept in its new form keeps the old pointer.
void count_from(const Use &use, rtx pointer, rtx moved, std::int64_t origin) {
  rtx value = plus_constant(Pmode, moved, -origin);
  if (DEBUG_BIND_INSN_P(use.insn)) {
    rtx *location = &INSN_VAR_LOCATION_LOC(use.insn);
    validate_change(use.insn, location, simplify_replace_rtx(*location, pointer, value), false);
  } else if (use.offset) {
    rtx pattern = simplify_replace_rtx(copy_rtx(PATTERN(use.insn)), pointer, value);
    validate_change(use.insn, &PATTERN(use.insn), pattern, false);
  } else if (rtx restored = gen_reg_rtx(Pmode); validate_replace_rtx(pointer, restored, use.insn)) {
    emit_insn_before(gen_rtx_SET(restored, value), use.insn);
  }
}

/// After allocation GCC folds an addition into its uses, if all follow it closely and read it once.
bool would_be_undone(rtx_insn *setter, const std::vector<Use> &uses) {
  auto left = std::ranges::count_if(uses, [](const Use &use) { return NONDEBUG_INSN_P(use.insn); });
  const rtx_insn *end = NEXT_INSN(BB_END(BLOCK_FOR_INSN(setter)));
  for (rtx_insn *insn = NEXT_INSN(setter); left > 0 && insn != end && !CALL_P(insn);
       insn = NEXT_INSN(insn))
    if (NONDEBUG_INSN_P(insn) &&
        count_occurrences(PATTERN(insn), SET_DEST(single_set(setter)), 1) == 1)
      --left;
  return left <= 0;
}

/// Returns the bytes saved.
int move_origin(rtx pointer, rtx_insn *setter, Room &room) {
  const std::vector<Use> uses = uses_of(pointer);
  Offsets offsets;
  int restorations = 0;
  for (const Use &use : uses)
    if (!NONDEBUG_INSN_P(use.insn))
      continue;
    else if (use.offset)
      ++offsets[*use.offset];
    else
      ++restorations;
  if (offsets.empty() || offsets.begin()->first < 0 || offsets.rbegin()->first <= INT8_MAX ||
      offsets.rbegin()->first > farthest_offset || would_be_undone(setter, uses))
    return 0;
  // A copy and the addition become one instruction.
  const int additions = REG_P(SET_SRC(single_set(setter))) ? 0 : 1;
  Origin origin = best_sole_origin(offsets, restorations + 1);
  origin.bytes_saved -= (restorations + additions) * addition_bytes;
  Origin second = best_second_origin(offsets);
  second.bytes_saved -= addition_bytes + second_pointer_bytes;
  const bool keeps_old =
      second.bytes_saved > std::max(origin.bytes_saved, least_saving) && room.beside(pointer) > 0;
  origin = keeps_old ? second : origin;
  if (origin.bytes_saved <= least_saving || !claim_change())
    return 0;

  room.taken += keeps_old ? 1 : 0;
  rtx moved = gen_reg_rtx(Pmode);
  REG_POINTER(moved) = REG_POINTER(pointer);
  for (const Use &use : uses)
    if (!keeps_old || (use.offset && displacement_bytes(*use.offset - origin.offset) <
                                         displacement_bytes(*use.offset)))
      count_from(use, pointer, moved, origin.offset);
  emit_insn_after(gen_rtx_SET(moved, plus_constant(Pmode, pointer, origin.offset)), setter);
  return origin.bytes_saved;
}

} // namespace

unsigned move_origins(function *fn) {
  constexpr unsigned fewest_uses = 2;
  if (TARGET_X32 || fn->calls_setjmp)
    return 0;
  df_grow_reg_info();
  Room room;
  std::int64_t bytes = 0;
  const int pseudos = max_reg_num();
  for (int number = LAST_VIRTUAL_REGISTER + 1; number < pseudos; ++number)
    if (rtx pointer = regno_reg_rtx[number];
        pointer && is_pointer_sized_pseudo(pointer) && DF_REG_USE_COUNT(number) >= fewest_uses)
      if (rtx_insn *setter = sole_setter(pointer); setter && pointer != pic_offset_table_rtx)
        bytes += move_origin(pointer, setter, room);
  if (bytes > 0) {
    record_saving(fn, bytes, "pointers into the middle of structures save");
    last_changed = DECL_UID(fn->decl);
  }
  return 0;
}

#endif

} // namespace superopt::compact
