// The operations of the IR and their shapes. semantics.h says what each one computes.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace superopt::ir {

// clang-format off
enum class Op : std::uint8_t {
  input, constant,
  bit_not, neg, abs, popcount, clz, ctz, bswap,
  zext, sext, trunc,
  add, sub, mul, umulh, smulh, udiv, sdiv, urem, srem,
  bit_and, bit_or, bit_xor, umin, umax, smin, smax,
  shl, lshr, ashr, rotl, rotr,
  eq, ne, ult, ule, slt, sle,
  uaddo, saddo, ssubo, umulo, smulo,
  select,
};
// clang-format on

inline constexpr std::size_t op_count = std::size_t(Op::select) + 1;

enum class Shape : std::uint8_t {
  leaf,
  unary,     ///< w -> w
  cast,      ///< w -> another width
  binary,    ///< w, w -> w
  shift,     ///< w, a count of any width -> w
  predicate, ///< w, w -> 1
  select,    ///< 1, w, w -> w
};

struct OpInfo {
  std::string_view name;
  Shape shape;
  bool commutes = false;
};

inline constexpr std::array<OpInfo, op_count> op_infos = {{
    {"input", Shape::leaf},
    {"const", Shape::leaf},
    {"not", Shape::unary},
    {"neg", Shape::unary},
    {"abs", Shape::unary},
    {"popcount", Shape::unary},
    {"clz", Shape::unary},
    {"ctz", Shape::unary},
    {"bswap", Shape::unary},
    {"zext", Shape::cast},
    {"sext", Shape::cast},
    {"trunc", Shape::cast},
    {"add", Shape::binary, true},
    {"sub", Shape::binary},
    {"mul", Shape::binary, true},
    {"umulh", Shape::binary, true},
    {"smulh", Shape::binary, true},
    {"udiv", Shape::binary},
    {"sdiv", Shape::binary},
    {"urem", Shape::binary},
    {"srem", Shape::binary},
    {"and", Shape::binary, true},
    {"or", Shape::binary, true},
    {"xor", Shape::binary, true},
    {"umin", Shape::binary, true},
    {"umax", Shape::binary, true},
    {"smin", Shape::binary, true},
    {"smax", Shape::binary, true},
    {"shl", Shape::shift},
    {"lshr", Shape::shift},
    {"ashr", Shape::shift},
    {"rotl", Shape::shift},
    {"rotr", Shape::shift},
    {"eq", Shape::predicate, true},
    {"ne", Shape::predicate, true},
    {"ult", Shape::predicate},
    {"ule", Shape::predicate},
    {"slt", Shape::predicate},
    {"sle", Shape::predicate},
    {"uaddo", Shape::predicate, true},
    {"saddo", Shape::predicate, true},
    {"ssubo", Shape::predicate},
    {"umulo", Shape::predicate, true},
    {"smulo", Shape::predicate, true},
    {"select", Shape::select},
}};

constexpr const OpInfo &info(Op op) { return op_infos[std::size_t(op)]; }

constexpr unsigned arity(Op op) {
  switch (info(op).shape) {
  case Shape::leaf: return 0;
  case Shape::unary:
  case Shape::cast: return 1;
  case Shape::select: return 3;
  default: return 2;
  }
}

constexpr bool is_division(Op op) { return op >= Op::udiv && op <= Op::srem; }
constexpr bool is_comparison(Op op) { return op >= Op::eq && op <= Op::sle; }
constexpr bool is_overflow_check(Op op) { return op >= Op::uaddo && op <= Op::smulo; }
constexpr bool is_min_or_max(Op op) { return op >= Op::umin && op <= Op::smax; }
constexpr bool is_multiplication(Op op) {
  return (op >= Op::mul && op <= Op::smulh) || op == Op::umulo || op == Op::smulo;
}

} // namespace superopt::ir
