#include "tune/tool/plan_file.h"

#include <algorithm>

#include "support/files.h"

namespace superopt::tune {
namespace {

template <class Entries> auto find_named(Entries &entries, const std::string &name) {
  return std::ranges::find_if(entries, [&](const Entry &entry) { return entry.name.text == name; });
}

} // namespace

PlanFile::PlanFile(std::filesystem::path path, std::filesystem::path root)
    : path_(std::move(path)), root_(std::move(root)) {
  try {
    if (std::filesystem::exists(path_) && !std::filesystem::is_empty(path_))
      plan_ = parse_plan(read_file(path_));
    else
      write(); // Better to learn now than after the search that it cannot be done.
  } catch (const Mistake &mistake) {
    throw std::runtime_error(mistake.in(path_));
  }
}

UnitEntry PlanFile::unit_for(const std::filesystem::path &source) const {
  const std::lock_guard lock(mutex_);
  // The plugin matches the end of a path, so steps up from the root say nothing.
  std::filesystem::path name;
  for (const auto &part : source.lexically_normal().lexically_proximate(root_))
    if (part != "..")
      name /= part;
  UnitEntry unit;
  if (const auto found = find_named(plan_.units, name); found != plan_.units.end())
    unit = *found;
  unit.name.text = name;
  if (const auto anywhere = find_named(plan_.units, ""); anywhere != plan_.units.end())
    for (const FunctionEntry &function : anywhere->functions)
      if (find_named(unit.functions, function.name.text) == unit.functions.end())
        unit.functions.push_back(function);
  return unit;
}

void PlanFile::update(const UnitEntry &unit) {
  const std::lock_guard lock(mutex_);
  std::erase_if(plan_.units, [&](const Entry &entry) { return entry.name.text == unit.name.text; });
  plan_.units.push_back(unit);
  has_news_ = true;
  if (std::chrono::steady_clock::now() - written_ > std::chrono::seconds(1))
    write();
}

void PlanFile::save() {
  const std::lock_guard lock(mutex_);
  if (has_news_)
    write();
}

void PlanFile::write() {
  // In one order however the jobs finish.
  std::ranges::stable_sort(plan_.units, {}, [](const Entry &entry) { return entry.name.text; });
  replace_file(path_, print(plan_));
  written_ = std::chrono::steady_clock::now();
}

FunctionEntry &entry_for(UnitEntry &unit, const std::string &function) {
  if (const auto found = find_named(unit.functions, function); found != unit.functions.end())
    return *found;
  FunctionEntry entry;
  entry.name.text = function;
  if (const FunctionEntry *general = find_function(unit, function))
    entry.recipe = general->recipe;
  return unit.functions.emplace_back(std::move(entry));
}

const FunctionEntry *find_function(const UnitEntry &unit, const std::string &function) {
  for (const char *name : {function.c_str(), any_function})
    if (const auto found = find_named(unit.functions, name); found != unit.functions.end())
      return &*found;
  return nullptr;
}

} // namespace superopt::tune
