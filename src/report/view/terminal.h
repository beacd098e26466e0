#pragma once

#include "report/view/build.h"

namespace superopt::report {

/// The summary of a build as plain text, with at most `most_rows` rows in each table.
std::string terminal_summary(const Build &build, std::size_t most_rows);

/// What to tell the user about Build::never_linked, or empty.
std::string link_warning(const Build &build);

} // namespace superopt::report
