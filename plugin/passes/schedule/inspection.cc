// Says what bounds each innermost loop of the finished code. It runs only if someone will read it.
#include "plugin/findings.h"
#include "plugin/gcc/trial.h"
#include "plugin/pass.h"
#include "plugin/passes/schedule/machine_graph.h"
#include "plugin/passes/schedule/parts.h"

#include "schedule/graph_views.h"
#include "support/files.h"

namespace superopt::schedule {
namespace {

/// The block that takes most of the time, if it is of a size worth drawing.
std::vector<Trace> busiest_block(function *fn) {
  constexpr std::size_t least_instructions = 4;
  constexpr std::size_t most_instructions = 300;
  std::vector<Trace> busiest;
  double most = 0;
  basic_block block = nullptr;
  FOR_EACH_BB_FN(block, fn) {
    Trace trace{instructions_of(block)};
    const std::size_t size = trace.instructions.size();
    const double weight =
        double(size) * block->count.to_sreal_scale(ENTRY_BLOCK_PTR_FOR_FN(fn)->count).to_double();
    if (weight > most && size >= least_instructions && size <= most_instructions) {
      most = weight;
      busiest = {std::move(trace)};
    }
  }
  return busiest;
}

void write_graph(function *fn, std::size_t number, const std::string &text) {
  constexpr std::size_t longest_name = 150;
  const std::filesystem::path folder = options().graphs;
  std::string name = fmt::format("{}.{}", lbasename(dump_base_name ? dump_base_name : "unit"),
                                 symbol_name(fn->decl));
  if (name.size() > longest_name)
    name = fmt::format("{}-{}", name.substr(0, longest_name), fn->funcdef_no);
  std::ranges::replace(name, '/', '_');
  try {
    std::filesystem::create_directories(folder);
    replace_file(folder / fmt::format("{}.{}.dot", name, number), text);
  } catch (const std::exception &failure) {
    // Not a warning, which -Werror would turn into a broken build.
    static bool has_told = false;
    if (!std::exchange(has_told, true))
      inform(UNKNOWN_LOCATION, "superopt: no graph was written: %s", failure.what());
  }
}

unsigned inspect(function *fn) {
  const bool draws = !options().graphs.empty();
  std::vector<Trace> traces = loop_traces();
  if (traces.empty() && (draws || wants_details()))
    traces = busiest_block(fn);
  if (traces.empty())
    return 0;
  MachineModel model;
  std::size_t number = 0;
  for (const Trace &trace : traces) {
    const DependenceGraph graph = model.graph_of(trace);
    const Bounds bounds = bounds_of(graph, model.pipeline_for(trace), trace.is_loop);
    const location_t location = location_of(trace.instructions);
    if (wants_findings())
      record(Pass::schedule, fn->decl, location, describe(graph, bounds));
    if (draws)
      write_graph(
          fn, ++number,
          graphviz(graph, bounds,
                   fmt::format("{}, line {}", symbol_name(fn->decl), LOCATION_LINE(location))));
  }
  return 0;
}

bool has_reader(function *fn) {
  return optimize >= 2 && optimize_function_for_speed_p(fn) && !in_trial_child() &&
         (wants_findings() || !options().graphs.empty());
}

} // namespace

void register_inspection() {
  add_pass({.owner = Pass::schedule,
            .name = "superopt_graphs",
            .type = RTL_PASS,
            .position = {PASS_POS_INSERT_AFTER, "sched2"},
            .gate = has_reader,
            .execute = inspect});
}

} // namespace superopt::schedule
