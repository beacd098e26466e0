// The sizes of what an ELF object file holds.
#pragma once

#include <map>

#include "tune/measures.h"

namespace superopt::tune {

struct ObjectSizes {
  Measures whole; ///< Only the bytes are set.
  std::map<std::string, std::int64_t> functions;
};

/// Throws std::runtime_error unless `object` is an ELF file in this machine's byte order.
ObjectSizes measure_object(std::string_view object);

} // namespace superopt::tune
