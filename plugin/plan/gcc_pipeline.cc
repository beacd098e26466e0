#include "plugin/plan/gcc_pipeline.h"

namespace superopt::plan {
namespace {

struct Passes {
  std::vector<opt_pass *> in_order;
  std::unordered_map<const opt_pass *, std::size_t> places;

  void add(opt_pass *first) {
    for (opt_pass *pass = first; pass; pass = pass->next) {
      places.emplace(pass, in_order.size());
      in_order.push_back(pass);
      add(pass->sub);
    }
  }
};

const Passes &passes() {
  static const Passes all = [] {
    Passes found;
    found.add(g->get_passes()->all_passes);
    return found;
  }();
  return all;
}

std::string name_in_plans(const opt_pass *pass) {
  if (pass->name[0] == '*')
    return pass->name;
  // Where it never runs, it bars no step.
  if (!AUTO_INC_DEC && std::string_view(pass->name) == "auto_inc_dec")
    return "*auto_inc_dec";
  const std::string name = g->get_dumps()->get_dump_file_info(pass->static_pass_number)->swtch;
  return name.starts_with("tree-") ? name.substr(5) : name;
}

} // namespace

const tune::Pipeline &pipeline() {
  static const tune::Pipeline named = [] {
    std::vector<std::string> names;
    std::ranges::transform(passes().in_order, std::back_inserter(names), name_in_plans);
    return tune::Pipeline(std::move(names));
  }();
  return named;
}

opt_pass *pass_at(std::size_t place) { return passes().in_order[place]; }

std::optional<std::size_t> place_of(const opt_pass *pass) {
  const auto found = passes().places.find(pass);
  return found == passes().places.end() ? std::nullopt : std::optional(found->second);
}

} // namespace superopt::plan
