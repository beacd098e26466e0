#include "clones/pairs.h"

namespace superopt::clones {

Judgement judge_by_text(const Listing *left, const Listing *right) {
  if (!left || !right || left->text != right->text)
    return {};
  return {true, left, right};
}

bool holds_throughout(VariantId left, VariantId right,
                      const std::function<Judgement(VariantId, VariantId)> &judge) {
  using Pair = std::pair<VariantId, VariantId>;
  std::set<Pair> seen;
  std::vector<Pair> waiting = {{left, right}};
  while (!waiting.empty()) {
    const Pair pair = waiting.back();
    waiting.pop_back();
    if (pair.first == pair.second || !seen.insert(pair).second)
      continue;
    const Judgement judgement = judge(pair.first, pair.second);
    if (!judgement.holds)
      return false;
    if (judgement.left)
      for (std::size_t at = 0; at < judgement.left->callees.size(); ++at)
        waiting.emplace_back(judgement.left->callees[at], judgement.right->callees.at(at));
  }
  return true;
}

} // namespace superopt::clones
