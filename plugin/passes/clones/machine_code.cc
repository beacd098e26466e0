#include "plugin/passes/clones/machine_code.h"

#include "plugin/findings.h"
#include "plugin/gcc/trial.h"

namespace superopt::clones {
namespace {

void for_each_operand(const std::function<void(const_rtx)> &visit) {
  subrtx_iterator::array_type scratch;
  for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
    if (is_instruction(insn))
      FOR_EACH_SUBRTX(part, scratch, PATTERN(insn), ALL) {
        if (*part)
          visit(*part);
      }
}

/// The bytes of the constant that `symbol` labels, if it is one and holds no address.
std::optional<std::string> constant_content(const_rtx symbol) {
  if (CONSTANT_POOL_ADDRESS_P(symbol)) {
    const machine_mode mode = get_pool_mode(symbol);
    std::uint64_t size = 0;
    if (!poly_uint64(GET_MODE_SIZE(mode)).is_constant(&size))
      return std::nullopt;
    auto_vec<target_unit> bytes(size);
    if (!native_encode_rtx(mode, get_pool_constant(symbol), bytes, 0, size))
      return std::nullopt;
    return fmt::format("{:02x}", fmt::join(bytes.begin(), bytes.end(), ""));
  }
  if (!TREE_CONSTANT_POOL_ADDRESS_P(symbol))
    return std::nullopt;
  tree value = DECL_INITIAL(SYMBOL_REF_DECL(symbol));
  if (TREE_CODE(value) != STRING_CST ||
      int_size_in_bytes(TREE_TYPE(value)) != TREE_STRING_LENGTH(value))
    return std::nullopt;
  std::string text = "\"";
  for (const unsigned char byte :
       std::string_view(TREE_STRING_POINTER(value), TREE_STRING_LENGTH(value)))
    text += ISPRINT(byte) && byte != '\\' && byte != '"' ? std::string(1, char(byte))
                                                         : fmt::format("\\{:03o}", byte);
  return text + '"';
}

/// Gives a variable another value for as long as the object lives.
template <class Value> class Override {
public:
  Override(Value &variable, Value value)
      : variable_(variable), saved_(std::exchange(variable, value)) {}
  ~Override() { variable_ = saved_; }
  Override(const Override &) = delete;
  Override &operator=(const Override &) = delete;

private:
  Value &variable_;
  Value saved_;
};

/// Whether the instruction is an `asm` whose text depends on how many were printed before it.
bool has_unique_text(const rtx_insn *insn) {
  const_rtx operands = NONDEBUG_INSN_P(insn) ? extract_asm_operands(PATTERN(insn)) : nullptr;
  return operands && strstr(ASM_OPERANDS_TEMPLATE(operands), "%=");
}

bool calls_itself(const rtx_insn *call) {
  return get_call_fndecl(call) == current_function_decl &&
         decl_binds_to_current_def_p(current_function_decl);
}

void rehearse_insn(rtx_insn *insn) {
  int seen = 0;
  if (NOTE_P(insn) && NOTE_KIND(insn) == NOTE_INSN_SWITCH_TEXT_SECTIONS) {
    fputs("\t.cold_part\n", asm_out_file);
  } else if (NOTE_P(insn) && NOTE_KIND(insn) == NOTE_INSN_DELETED_LABEL) {
    final_scan_insn(insn, asm_out_file, optimize, 0, &seen);
  } else if (LABEL_P(insn) && jump_table_for_label(as_a<rtx_code_label *>(insn))) {
    // Printing the table would change sections, which GCC remembers.
    targetm.asm_out.internal_label(asm_out_file, "L", CODE_LABEL_NUMBER(insn));
    fputs("\t.jump_table\n", asm_out_file);
  } else if (has_unique_text(insn)) {
    fputs("\t.numbered_asm\n", asm_out_file);
  } else if (LABEL_P(insn) || is_instruction(insn)) {
    final_scan_insn(insn, asm_out_file, optimize, 0, &seen);
  }
}

} // namespace

Listing list_current_function(std::string_view assembly) {
  std::map<std::string, std::string, std::less<>> constants;
  for_each_operand([&](const_rtx operand) {
    if (SYMBOL_REF_P(operand))
      if (std::optional<std::string> content = constant_content(operand))
        constants[targetm.strip_name_encoding(XSTR(operand, 0))] = *std::move(content);
  });
  const auto meaning_of = [&](std::string_view word) -> Meaning {
    if (const auto constant = constants.find(word); constant != constants.end())
      return constant->second;
    if (const std::optional<VariantId> variant = unit().variant_named(word))
      return *variant;
    return {};
  };
  return list_assembly(assembly, symbol_name(current_function_decl),
                       {ASM_COMMENT_START, ASM_APP_ON, ASM_APP_OFF}, meaning_of);
}

Listing rehearse() {
  app_disable();
  AssemblyCapture capture;
  // Neither the debug nor the unwind information may hear of these instructions.
  const bool was_ignored = DECL_IGNORED_P(current_function_decl);
  DECL_IGNORED_P(current_function_decl) = true;
  const Override no_unwinding(flag_asynchronous_unwind_tables, 0);
  const Override as_in_final(volatile_ok, 1);

  for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn))
    rehearse_insn(insn);
  app_disable();
  if (crtl->uses_eh_lsda)
    fputs("\t.exception_table\n", asm_out_file);
  if (crtl->profile)
    fputs("\t.profiler_call\n", asm_out_file);
  if (crtl->patch_area_size != 0)
    fprintf(asm_out_file, "\t.patch_area %d,%d\n", crtl->patch_area_size, crtl->patch_area_entry);

  DECL_IGNORED_P(current_function_decl) = was_ignored;
  return list_current_function(capture.finish());
}

void measure(Measures &measures) {
  measures.bytes = estimated_bytes();
  for_each_operand([&](const_rtx operand) {
    if (!REG_P(operand))
      return;
    // Block copies move wide integers through vector registers.
    const machine_mode mode = GET_MODE(operand);
    const poly_uint64 bits = GET_MODE_BITSIZE(mode);
    const unsigned bits_each =
        constant_lower_bound(bits) / std::max(1U, unsigned(REG_NREGS(operand)));
    if (!VECTOR_MODE_P(mode) && !(SCALAR_INT_MODE_P(mode) && bits_each > BITS_PER_WORD))
      return;
    measures.vector_bits = std::max(measures.vector_bits, bits_each);
    measures.scalable |= !bits.is_constant();
  });
}

HARD_REG_SET clobbered_registers() {
  HARD_REG_SET clobbered = fixed_reg_set;
  for (rtx_insn *insn = get_insns(); insn; insn = NEXT_INSN(insn)) {
    if (!NONDEBUG_INSN_P(insn))
      continue;
    HARD_REG_SET written;
    find_all_hard_reg_sets(insn, &written, false);
    clobbered |= written;
    if (CALL_P(insn) && !calls_itself(insn))
      clobbered |= insn_callee_abi(insn).full_and_partial_reg_clobbers();
  }
  return clobbered & crtl->abi->full_and_partial_reg_clobbers();
}

} // namespace superopt::clones
