#include "plugin/passes/split/report.h"

#include "plugin/gcc/source.h"

namespace superopt::split {
namespace {

std::string condition_of(const Version &version) {
  std::vector<std::string> parts;
  for (const Guard &guard : version.guards)
    parts.push_back(describe(guard.test));
  for (gphi *phi : version.repeating)
    parts.push_back(source_text(gimple_phi_result(phi)) + " repeats");
  return parts.empty() ? "no index wraps" : fmt::format("{}", fmt::join(parts, " && "));
}

std::string reason_of(const Version &version) {
  if (version.needs_solver)
    return "proved by induction";
  if (!version.repeating.empty())
    return "its update depends on itself alone";
  return version.overlaps.empty() ? "nothing then changes it"
                                  : "nothing then changes it, given an overlap test";
}

} // namespace

report::Finding finding_for(const Subject &subject, const Plan &plan) {
  std::vector<std::string> conditions;
  std::string details;
  for (const Version &version : plan.versions) {
    conditions.push_back(condition_of(version));
    details += fmt::format(
        "where {}: {} of {} statements remain, taking {}% of the time; {} loads held, {} overlap "
        "tests\n",
        conditions.back(), version.remains.needed.size(), subject.remains.needed.size(),
        version.time_after * 100 / std::max<std::int64_t>(version.time_before, 1),
        version.held.size(), version.overlaps.size());
  }
  const Version &best = plan.versions.front();
  std::string message;
  if (best.span == Span::one_range) {
    message = fmt::format("a loop for each range of the index where {}",
                          fmt::join(conditions, ", or where "));
  } else {
    message = fmt::format("once {}, it stays so ({}); {}", conditions[0], reason_of(best),
                          best.remains.is_idle ? "the loop stops there" : "a simpler loop goes on");
    if (conditions.size() > 1)
      message += fmt::format("; likewise once {}",
                             fmt::join(std::span(conditions).subspan(1), ", or once "));
  }
  return {.tag = "SPLIT",
          .message = message,
          .details = details,
          .facts = {{"conditions", conditions}}};
}

} // namespace superopt::split
