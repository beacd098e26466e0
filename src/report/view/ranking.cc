#include "report/view/ranking.h"

#include <algorithm>

#include <fmt/format.h>

#include "support/hash.h"

namespace superopt::report {

std::string rewrite_id(const Finding &finding) {
  const auto shape = fact<std::string>(finding, "shape");
  return shape.empty() ? "" : fmt::format("{:010x}", hash_bytes(shape) >> 24);
}

std::vector<Rewrite> rank_rewrites(const Build &build, Order order) {
  const auto executions = [](const Result &result) {
    return fact<std::int64_t>(result.finding, "executions");
  };
  std::vector<Rewrite> ranked;
  std::map<std::string, std::size_t> positions;
  for (const Result &result : build.results) {
    const std::string id = rewrite_id(result.finding);
    if (id.empty())
      continue;
    const auto [position, is_new] = positions.try_emplace(id, ranked.size());
    if (is_new)
      ranked.push_back({id, &result});
    Rewrite &rewrite = ranked[position->second];
    ++rewrite.occurrences;
    rewrite.executions += executions(result);
    if (executions(result) > executions(*rewrite.example))
      rewrite.example = &result;
  }
  std::ranges::stable_sort(ranked, std::greater(), [&](const Rewrite &rewrite) {
    return order == Order::occurrences ? std::pair(rewrite.occurrences, rewrite.executions)
                                       : std::pair(rewrite.executions, rewrite.occurrences);
  });
  return ranked;
}

} // namespace superopt::report
