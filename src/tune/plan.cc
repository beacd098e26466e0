#include "tune/plan.h"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace superopt::tune {
namespace {

std::size_t shared_ending(const std::filesystem::path &a, const std::filesystem::path &b) {
  std::size_t parts = 0;
  for (auto in_a = a.end(), in_b = b.end(); in_a != a.begin() && in_b != b.begin(); ++parts)
    if (*--in_a != *--in_b)
      break;
  return parts;
}

void add_orders(const Sequence &chosen, const Sequence &left, std::vector<Sequence> &orders) {
  orders.push_back(chosen);
  for (std::size_t i = 0; i < left.size(); ++i) {
    Sequence longer = chosen;
    longer.push_back(left[i]);
    Sequence fewer = left;
    fewer.erase(fewer.begin() + std::ptrdiff_t(i));
    add_orders(longer, fewer, orders);
  }
}

bool contradict(const Edit &a, const Edit &b) {
  if (a.verb == Verb::before || b.verb == Verb::before)
    return false;
  if (a.verb == Verb::set && b.verb == Verb::set)
    return flag_family(a.subject.text) == flag_family(b.subject.text);
  return a.subject.text == b.subject.text;
}

} // namespace

std::string Mistake::in(const std::filesystem::path &file) const {
  return fmt::format("{}:{}:{}: {}", file.string(), line, column, what());
}

const UnitEntry *find_unit(const Plan &plan, const std::filesystem::path &source) {
  const std::filesystem::path whole = std::filesystem::absolute(source).lexically_normal();
  const UnitEntry *best = nullptr;
  // Of "util.c" and "b/util.c", the first suits "a/util.c" better: all of it matches.
  std::pair<std::size_t, bool> longest{1, false};
  for (const UnitEntry &unit : plan.units) {
    const std::filesystem::path name = unit.name.text;
    const std::size_t parts = shared_ending(name, whole);
    const std::pair match{parts, std::cmp_equal(parts, std::distance(name.begin(), name.end()))};
    if (match >= longest) {
      best = &unit;
      longest = match;
    }
  }
  return best;
}

std::vector<Sequence> alternatives_of(const Step &step) {
  if (step.construct == Construct::best_sequence)
    return step.parts;
  std::vector<Sequence> orders;
  add_orders({}, step.parts[0], orders);
  // Of equally good ones the first is taken, which should be the shortest.
  std::ranges::stable_sort(orders, {}, &Sequence::size);
  return orders;
}

Recipe with_edit(Recipe recipe, const Edit &edit) {
  std::erase_if(recipe, [&](const Edit &other) { return contradict(edit, other); });
  recipe.push_back(edit);
  return recipe;
}

std::string flag_family(std::string_view flag) {
  std::string family(flag.substr(0, flag.rfind('=')));
  if (family.size() > 5 && family.compare(2, 3, "no-") == 0)
    family.erase(2, 3);
  return family;
}

} // namespace superopt::tune
