// On x86-64, r12 to r15 cost a prefix where rbx and rbp do not, and r12, r13 and rbp cost a byte in
// some addresses. The allocator does not weigh this. All six are kept across calls, so they can be
// exchanged throughout a function, unless something outside its instructions knows one by name.
#include "plugin/findings.h"
#include "plugin/gcc/trial.h"
#include "plugin/passes/compact/compact.h"

namespace superopt::compact {

#ifndef TARGET_64BIT

unsigned exchange_registers(function * /*fn*/) { return 0; }

#else
namespace {

constexpr std::array<unsigned, 6> saved = {BX_REG, BP_REG, R12_REG, R13_REG, R14_REG, R15_REG};
/// For each of `saved`, by index, the one that takes its place.
using Exchange = std::array<std::size_t, saved.size()>;
using Set = unsigned;

std::optional<std::size_t> index_of(const_rtx part) {
  if (!part || !REG_P(part))
    return std::nullopt;
  const auto *found = std::ranges::find(saved, REGNO(part));
  return found == saved.end() ? std::nullopt : std::optional(found - saved.begin());
}

Set saved_among(unsigned first, unsigned end) {
  Set set = 0;
  for (std::size_t i = 0; i < saved.size(); ++i)
    set |= first <= saved[i] && saved[i] < end ? 1U << i : 0;
  return set;
}

/// Whether a value in several registers, which have to be neighbours, lies in one that moves.
bool parts_a_pair(const_rtx whole, const Exchange &exchange) {
  subrtx_iterator::array_type stack;
  FOR_EACH_SUBRTX(at, stack, whole, NONCONST) {
    if (!*at || !REG_P(*at) || REG_NREGS(*at) == 1)
      continue;
    const Set set = saved_among(REGNO(*at), END_REGNO(*at));
    for (std::size_t i = 0; i < saved.size(); ++i)
      if (exchange[i] != i && (set >> i & 1) != 0)
        return true;
  }
  return false;
}

/// Whether the prologue saves whichever of the six are used, at the same cost in stack, and no
/// argument arrives in one.
bool has_plain_convention(const function *fn) {
#if SUPEROPT_GCC_MAJOR >= 14
  if (fn->machine->call_saved_registers != TYPE_DEFAULT_CALL_SAVED_REGISTERS)
    return false;
#endif
  return !fn->machine->call_ms2sysv;
}

/// How the function's instructions use the saved registers.
class Uses {
public:
  Uses() {
    for (std::size_t i = 0; i < saved.size(); ++i)
      if (fixed_regs[saved[i]] || global_regs[saved[i]] ||
          crtl->abi->clobbers_at_least_part_of_reg_p(saved[i]) ||
          (saved[i] == HARD_FRAME_POINTER_REGNUM && frame_pointer_needed))
        pinned_ |= 1U << i;
    for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
      if (NONDEBUG_INSN_P(insn))
        add(insn);
  }

  [[nodiscard]] bool allows(const Exchange &exchange) const {
    for (std::size_t i = 0; i < saved.size(); ++i)
      if (exchange[i] != i && (pinned_ >> i & 1) != 0)
        return false;
    return true;
  }

  [[nodiscard]] bool is_used(std::size_t i) const { return (used_ >> i & 1) != 0; }

  /// The bytes that depend on the choice.
  [[nodiscard]] int bytes(const Exchange &exchange) const {
    int total = 0;
    Set prefixed = 0;
    for (std::size_t i = 0; i < saved.size(); ++i) {
      const unsigned reg = saved[exchange[i]];
      const bool is_high = reg != BX_REG && reg != BP_REG;
      prefixed |= is_high ? 1U << i : 0;
      total += is_high && is_used(i) ? 2 : 0; // Its push and its pop.
      total += reg == R12_REG ? lone_bases_[i] : 0;
      total += reg == BP_REG || reg == R13_REG ? bare_bases_[i] : 0;
      total += reg == BP_REG ? byte_uses_[i] : 0;
    }
    for (const auto &[set, count] : unprefixed_)
      total += (set & prefixed) != 0 ? count : 0;
    return total;
  }

private:
  struct Instruction {
    Set set = 0;
    bool has_prefix = false;
    bool is_particular = false; ///< It may work with some registers only.
  };

  void add(rtx_insn *insn) {
    Instruction seen;
    walk(PATTERN(insn), !CALL_P(insn) && !JUMP_P(insn), seen);
    if (asm_noperands(PATTERN(insn)) >= 0 || GET_CODE(PATTERN(insn)) == ASM_INPUT ||
        extract_asm_operands(PATTERN(insn)))
      pinned_ = ~0U;
    if (CALL_P(insn)) {
      Instruction passed;
      walk(CALL_INSN_FUNCTION_USAGE(insn), false, passed);
      pinned_ |= passed.set;
      for (std::size_t i = 0; i < saved.size(); ++i)
        pinned_ |= insn_callee_abi(insn).clobbers_at_least_part_of_reg_p(saved[i]) ? 1U << i : 0;
    }
    used_ |= seen.set;
    pinned_ |= seen.is_particular ? seen.set : 0;
    if (seen.set != 0 && !seen.has_prefix && is_instruction(insn))
      ++unprefixed_[seen.set];
  }

  void add_address(const_rtx address) {
    const bool has_offset = GET_CODE(address) == PLUS && CONSTANT_P(XEXP(address, 1));
    const_rtx rest = has_offset ? XEXP(address, 0) : address;
    const bool has_index = GET_CODE(rest) == PLUS;
    if (const auto base = index_of(has_index ? XEXP(rest, REG_P(XEXP(rest, 0)) ? 0 : 1) : rest)) {
      lone_bases_[*base] += has_index ? 0 : 1;
      bare_bases_[*base] += has_offset ? 0 : 1;
    }
  }

  /// The width of an address says nothing of the operation's, so there `is_operand` is false.
  void walk(const_rtx pattern, bool is_operand, Instruction &seen) {
    subrtx_iterator::array_type stack;
    FOR_EACH_SUBRTX(at, stack, pattern, NONCONST) {
      const_rtx part = *at;
      if (!part)
        continue;
      const rtx_code code = GET_CODE(part);
      // A high byte, as in %ah, cannot be encoded beside a prefix.
      if (code == ZERO_EXTRACT || code == SIGN_EXTRACT || code == UNSPEC_VOLATILE)
        seen.is_particular = true;
      // GCC names this register itself, and may share the clobber with other functions.
      if (code == CLOBBER && REG_P(XEXP(part, 0)) &&
          HARD_REGISTER_NUM_P(ORIGINAL_REGNO(XEXP(part, 0))))
        pinned_ |= saved_among(REGNO(XEXP(part, 0)), END_REGNO(XEXP(part, 0)));
      if (code == ZERO_EXTEND && is_operand) {
        at.skip_subrtxes();
        walk(XEXP(part, 0), true, seen);
      } else if (is_operand && (code == REG || code == MEM) && GET_MODE(part) == DImode) {
        seen.has_prefix = true;
      }
      if (code == MEM) {
        at.skip_subrtxes();
        add_address(XEXP(part, 0));
        walk(XEXP(part, 0), false, seen);
      } else if (code == REG) {
        add_register(part, seen);
      }
    }
  }

  void add_register(const_rtx reg, Instruction &seen) {
    const Set set = saved_among(REGNO(reg), END_REGNO(reg));
    seen.set |= set;
    if (REG_NREGS(reg) > 1)
      pinned_ |= set;
    if (set == 0 && REX_INT_REGNO_P(REGNO(reg)))
      seen.has_prefix = true;
    if (const auto index = index_of(reg); index && GET_MODE(reg) == QImode)
      ++byte_uses_[*index];
  }

  Set used_ = 0;
  Set pinned_ = 0;
  std::map<Set, int> unprefixed_; ///< Instructions that need no prefix for anything else.
  std::array<int, saved.size()> lone_bases_{}; ///< Addresses with no index.
  std::array<int, saved.size()> bare_bases_{}; ///< Addresses with no offset.
  std::array<int, saved.size()> byte_uses_{};
};

/// Swaps pairs for as long as that pays.
Exchange best_exchange(const Uses &uses, Exchange best) {
  int least = uses.bytes(best);
  for (int before = INT_MAX; least < std::exchange(before, least);)
    for (std::size_t a = 0; a < saved.size(); ++a)
      for (std::size_t b = 0; b < a; ++b) {
        Exchange other = best;
        std::swap(other[a], other[b]);
        if (uses.allows(other) && uses.bytes(other) < least) {
          least = uses.bytes(other);
          best = other;
        }
      }
  return best;
}

/// Queues the changes to one part of `insn`.
void rename_in(rtx_insn *insn, rtx *part, const Exchange &exchange) {
  subrtx_ptr_iterator::array_type stack;
  FOR_EACH_SUBRTX_PTR(at, stack, part, NONCONST) {
    rtx old = **at;
    const std::optional<std::size_t> index = index_of(old);
    if (!index || exchange[*index] == *index)
      continue;
    rtx renamed = gen_raw_REG(GET_MODE(old), saved[exchange[*index]]);
    if (!HARD_REGISTER_NUM_P(ORIGINAL_REGNO(old)))
      ORIGINAL_REGNO(renamed) = ORIGINAL_REGNO(old);
    REG_ATTRS(renamed) = REG_ATTRS(old);
    REG_POINTER(renamed) = REG_POINTER(old);
    validate_change(insn, *at, renamed, true);
  }
}

/// Returns false, with nothing changed, if some instruction does not take its new registers.
bool apply(const Exchange &exchange, const Uses &uses) {
  // Notes and debug locations still name pairs whose instructions have been split into halves.
  std::vector<rtx_insn *> lost_locations;
  std::vector<std::pair<rtx_insn *, rtx>> lost_notes;
  for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn)) {
    if (!INSN_P(insn))
      continue;
    if (DEBUG_BIND_INSN_P(insn) && parts_a_pair(PATTERN(insn), exchange))
      lost_locations.push_back(insn);
    else
      rename_in(insn, &PATTERN(insn), exchange);
    for (rtx note = REG_NOTES(insn); note; note = XEXP(note, 1))
      if (GET_CODE(note) == EXPR_LIST && parts_a_pair(XEXP(note, 0), exchange))
        lost_notes.emplace_back(insn, note);
      else if (GET_CODE(note) == EXPR_LIST)
        rename_in(insn, &XEXP(note, 0), exchange);
  }
  if (!verify_changes(0) || !claim_change()) {
    cancel_changes(0);
    return false;
  }
  confirm_change_group();
  for (rtx_insn *insn : lost_locations)
    validate_change(insn, &INSN_VAR_LOCATION_LOC(insn), gen_rtx_UNKNOWN_VAR_LOC(), false);
  for (const auto &[insn, note] : lost_notes)
    remove_note(insn, note);
  std::array<bool, saved.size()> was_live{};
  for (std::size_t i = 0; i < saved.size(); ++i)
    was_live[i] = uses.is_used(i) || df_regs_ever_live_p(saved[i]);
  df_process_deferred_rescans();
  for (std::size_t i = 0; i < saved.size(); ++i) {
    if (exchange[i] == i)
      continue;
    df_set_regs_ever_live(saved[exchange[i]], was_live[i]);
    // GCC's count can include uses that are gone. It would then save the emptied register too, for
    // which the frame has no room.
    if (!was_live[i])
      df->hard_regs_live_count[saved[exchange[i]]] = 0;
  }
  df_analyze();
  return true;
}

} // namespace

unsigned exchange_registers(function *fn) {
  if (!TARGET_64BIT || fn->calls_setjmp || fn->has_nonlocal_label || crtl->has_nonlocal_goto ||
      crtl->saves_all_registers || crtl->calls_eh_return || crtl->drap_reg || crtl->profile ||
      flag_split_stack || ix86_cmodel == CM_LARGE_PIC || !has_plain_convention(fn) ||
      std::ranges::none_of(saved, [](unsigned reg) { return df_regs_ever_live_p(reg); }))
    return 0;
  const Uses uses;
  Exchange given;
  std::iota(given.begin(), given.end(), 0);
  const Exchange exchange = best_exchange(uses, given);
  const std::int64_t bytes = uses.bytes(given) - uses.bytes(exchange);
  if (bytes > 0 && apply(exchange, uses))
    record_saving(fn, bytes, "other saved registers save");
  return 0;
}

#endif

} // namespace superopt::compact
