// Names and places in the source, for findings.
#pragma once

#include "plugin/gcc/gcc.h"

namespace superopt {

/// An operand or a reference in the source's names, as far as they survive.
std::string source_text(tree operand);

/// The place of the loop's test: that at its bottom, or else that of another exit.
location_t loop_location(class loop *loop);

} // namespace superopt
