#pragma once

#include "report/view/build.h"

namespace superopt::report {

/// One page that needs no other file. It holds the source lines around each finding, as they are
/// on disk now.
std::string html_page(const Build &build);

} // namespace superopt::report
