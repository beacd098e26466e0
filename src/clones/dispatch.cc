#include "clones/dispatch.h"

namespace superopt::clones {

std::vector<std::size_t> needed_tests(const std::vector<std::size_t> &code,
                                      const std::function<Then(std::size_t, std::size_t)> &then) {
  const std::size_t fallback = code.size() - 1;
  std::vector<std::size_t> kept = {fallback};
  const auto falls_to_same_code = [&](std::size_t test) {
    for (const std::size_t later : kept) {
      const Then result = later == fallback ? Then::passes : then(test, later);
      if (result != Then::fails && code[later] != code[test])
        return false;
      if (result == Then::passes)
        break;
    }
    return true;
  };
  for (std::size_t test = fallback; test-- > 0;)
    if (!falls_to_same_code(test))
      kept.insert(kept.begin(), test);
  return kept;
}

} // namespace superopt::clones
