#include "ir/bits.h"

#include <fmt/format.h>

namespace superopt::ir {

std::string to_string(Bits bits, unsigned width) {
  constexpr int small = 1024;
  const SignedBits number = as_signed(bits, width);
  if (width > 8 && number < 0 && number >= -small)
    return fmt::format("{}", int(number));
  return bits <= small ? fmt::format("{}", int(bits)) : fmt::format("{:#x}", bits);
}

} // namespace superopt::ir
