#include "plugin/solving.h"

#include "cache/open.h"
#include "plugin/findings.h"
#include "plugin/time_report.h"

namespace superopt {
namespace {

// Never destroyed: GCC may exit from anywhere, a forked child included.
cache::Cache *the_cache;
prove::Prover *the_prover;
const TimeReportRow *solver_row;

void time_solver(bool solving) {
  static std::optional<TimeReportRow::Open> timing;
  if (solving)
    timing.emplace(*solver_row);
  else
    timing.reset();
}

void flush_cache(void * /*event*/, void * /*user*/) {
  if (const std::string failure = the_cache->flush(); !failure.empty())
    note(Pass::peephole, nullptr, "the cache was not used: " + failure);
  if (the_cache->lies() != 0)
    note(Pass::peephole, nullptr,
         fmt::format("the shared cache gave {} wrong answers, none of them used",
                     the_cache->lies()));
  const prove::Prover::Statistics &solver = the_prover->statistics();
  if (solver.faults != 0)
    note(Pass::peephole, nullptr,
         fmt::format("the solver failed {} times: {}", solver.faults, solver.last_fault));
  count("solver_queries", std::int64_t(solver.queries));
  count("solver_microseconds", solver.time / std::chrono::microseconds(1));
  count("cache_hits", std::int64_t(the_cache->hits()));
  count("shared_cache_hits", std::int64_t(the_cache->shared_hits()));
  count("cache_misses", std::int64_t(the_cache->misses()));
}

} // namespace

void register_solving(const char *plugin_name) {
  the_cache = new cache::Cache();
  try {
    *the_cache = cache::open_cache(options().cache);
  } catch (const std::invalid_argument &mistake) {
    error("superopt: %s", mistake.what());
  }
  solver_row = new TimeReportRow("superopt_solver");
  the_prover = new prove::Prover(*the_cache, time_solver);
  register_callback(plugin_name, PLUGIN_FINISH_UNIT, flush_cache, nullptr);
}

cache::Cache &shared_cache() { return *the_cache; }
prove::Prover &shared_prover() { return *the_prover; }

} // namespace superopt
