#pragma once

#include "cache/cache.h"

namespace superopt::cache {

/// The cache for a `cache=` value: a folder, a Redis URL, "off", or empty for the default folder.
/// Throws std::invalid_argument for a wrong value, here or in the environment.
Cache open_cache(const std::string &choice);

} // namespace superopt::cache
