// Which rewrites matter most. Each is an optimization that GCC lacks.
#pragma once

#include "report/view/build.h"

namespace superopt::report {

/// All the places where one rewrite was made.
struct Rewrite {
  std::string id;                  ///< The same in every build.
  const Result *example = nullptr; ///< The place that ran most often, or else the first.
  std::int64_t occurrences = 0;
  std::int64_t executions = 0; ///< Zero without profile feedback.
};

enum class Order : std::uint8_t { occurrences, executions };

/// The rewrite's id, or empty if the finding is no rewrite.
std::string rewrite_id(const Finding &finding);

/// Most important first. The result points into `build`.
std::vector<Rewrite> rank_rewrites(const Build &build, Order order);

} // namespace superopt::report
