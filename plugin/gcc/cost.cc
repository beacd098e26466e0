#include "plugin/gcc/cost.h"

#include "plugin/gcc/lower.h"

namespace superopt {

using ir::Op;
using synth::instruction;

namespace {

/// Where functions need no alignment, instructions differ in length.
bool has_byte_encoding() { return FUNCTION_BOUNDARY == BITS_PER_UNIT; }

/// Asks the target about operations on the registers of one mode.
class ModeCosts {
public:
  ModeCosts(scalar_int_mode mode, bool speed)
      : mode_(mode), speed_(speed), a_(gen_raw_REG(mode, LAST_VIRTUAL_REGISTER + 1)),
        b_(gen_raw_REG(mode, LAST_VIRTUAL_REGISTER + 2)),
        addition_(std::max(1, set_src_cost(gen_rtx_PLUS(mode, a_, b_), mode, speed))) {}

  [[nodiscard]] unsigned of(Op op) const {
    // Where lengths differ, 16 and 64 bits take a prefix.
    const unsigned width = GET_MODE_BITSIZE(mode_);
    const bool has_prefix = !speed_ && has_byte_encoding() && (width == 16 || width == 64);
    const unsigned cost = without_prefix(op);
    return cost + (has_prefix && cost != 0 ? unsigned(1 / bytes_per_cost()) : 0);
  }

  [[nodiscard]] unsigned without_prefix(Op op) const {
    // A conditional move is a little longer than an addition where lengths differ.
    const unsigned select = instruction + (!speed_ && has_byte_encoding() ? instruction / 2 : 0);
    // With two-operand instructions, one that reads an operand twice needs a copy.
    const unsigned copy = !has_byte_encoding() ? 0 : speed_ ? instruction / 2 : instruction;
    switch (op) {
    case Op::input:
    case Op::constant:
    case Op::trunc: return 0;
    case Op::bit_not: return unary(NOT);
    case Op::neg: return unary(NEG);
    case Op::abs: return unary(NEG) + select;
    case Op::popcount: return unary(POPCOUNT);
    case Op::clz: return unary(CLZ);
    case Op::ctz: return unary(CTZ);
    case Op::bswap: return unary(BSWAP);
    case Op::zext: return extension(ZERO_EXTEND);
    case Op::sext: return extension(SIGN_EXTEND);
    case Op::sub:
    case Op::ssubo: return binary(MINUS);
    case Op::mul:
    case Op::smulo: return binary(MULT);
    case Op::umulh:
    case Op::smulh: // Below a word, it is a product of extended operands and a shift.
      return binary(MULT) +
             (mode_ == word_mode ? instruction : 2 * extension(SIGN_EXTEND) + shift(LSHIFTRT));
    case Op::umulo: return binary(MULT) + instruction;
    case Op::udiv: return binary(UDIV) + instruction;
    case Op::sdiv: return binary(DIV) + instruction;
    case Op::urem: return binary(UMOD) + instruction;
    case Op::srem: return binary(MOD) + instruction;
    case Op::bit_and: return binary(AND);
    case Op::bit_or: return binary(IOR);
    case Op::bit_xor: return binary(XOR);
    case Op::shl: return shift(ASHIFT);
    case Op::lshr: return shift(LSHIFTRT);
    case Op::ashr: return shift(ASHIFTRT);
    case Op::rotl:
    case Op::rotr: return shift(ROTATERT);
    case Op::select: return select;
    default: return is_min_or_max(op) ? instruction + select + copy : instruction;
    }
  }

  /// What it adds to an addition that its operand is a constant of `bits` bits.
  [[nodiscard]] unsigned of_constant(unsigned bits) const {
    const auto value = HOST_WIDE_INT(0x5a5a5a5a5a5a5a5aULL >> (64 - bits));
    if (!speed_ && has_byte_encoding())
      return unsigned((bits <= 8 ? 1 : bits <= 32 ? 4 : 10) / bytes_per_cost());
    const unsigned total = scaled(gen_rtx_PLUS(mode_, a_, gen_int_mode(value, mode_)));
    return std::min(std::max(total - instruction, bits > 32 ? instruction : 0), 4 * instruction);
  }

private:
  [[nodiscard]] unsigned scaled(rtx operation) const {
    constexpr int dearest = 25 * instruction;
    const int cost = set_src_cost(operation, mode_, speed_) * int(instruction) / addition_;
    return std::clamp(cost, int(instruction), dearest);
  }
  [[nodiscard]] unsigned unary(rtx_code code) const {
    return scaled(gen_rtx_fmt_e(code, mode_, a_));
  }
  [[nodiscard]] unsigned binary(rtx_code code) const {
    return scaled(gen_rtx_fmt_ee(code, mode_, a_, b_));
  }
  [[nodiscard]] unsigned shift(rtx_code code) const {
    return scaled(gen_rtx_fmt_ee(code, mode_, a_, GEN_INT(5)));
  }
  [[nodiscard]] unsigned extension(rtx_code code) const {
    if (mode_ == QImode)
      return instruction;
    return scaled(gen_rtx_fmt_e(code, mode_, gen_raw_REG(QImode, LAST_VIRTUAL_REGISTER + 1)));
  }

  scalar_int_mode mode_;
  bool speed_;
  rtx a_;
  rtx b_;
  int addition_;
};

} // namespace

double bytes_per_cost() { return (has_byte_encoding() ? 2.0 : 4.0) / instruction; }

synth::Costs target_costs(bool speed) {
  synth::Costs costs;
  for (std::size_t size = 0; size < synth::Costs::width_classes; ++size) {
    const unsigned width = 8U << size;
    const ModeCosts mode(int_mode_for_size(width, 0).require(), speed);
    for (std::size_t op = 0; op < ir::op_count; ++op) {
      costs.on_registers[op][size] = std::uint8_t(mode.of(Op(op)));
      if (lowers_inline(Op(op), width))
        costs.usable[op] |= 1U << size;
    }
  }
  const ModeCosts word(word_mode, speed);
  for (std::size_t index = 0; index < costs.constants.size(); ++index)
    costs.constants[index] = std::uint8_t(word.of_constant(synth::Costs::constant_classes[index]));
  if (!speed && has_byte_encoding())
    costs.small_constant_load = std::uint8_t(5 / bytes_per_cost());
  costs.flag_to_register = std::uint8_t(word.without_prefix(Op::select));
  // Such targets set only the low byte from a flag.
  costs.flag_extension = has_byte_encoding() ? costs.flag_to_register : 0;
  return costs;
}

} // namespace superopt
