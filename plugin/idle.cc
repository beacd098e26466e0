#include "plugin/idle.h"

#include "plugin/findings.h"
#include "plugin/lto.h"

namespace superopt {
namespace {

std::set<Pass> passes_run;

/// The unit's optimization level if that may leave a pass out, or else null.
const char *restrictive_level() {
  const cl_optimization *flags = TREE_OPTIMIZATION(optimization_default_node);
  if (flags->x_optimize_debug)
    return "-Og";
  if (flags->x_optimize_size)
    return flags->x_optimize_size > 1 ? "-Oz" : "-Os";
  return flags->x_optimize == 0 ? "-O0" : flags->x_optimize == 1 ? "-O1" : nullptr;
}

std::string why_idle(Pass pass) {
  if (options().disabled.contains(pass))
    return "did not run: an argument turns it off";
  if (code_awaits_link())
    return "waits for the link, which must load the plugin too (-flto)";
  // clones works at every level, and has a line for each function that it applies to.
  if (pass == Pass::clones || passes_run.contains(pass) || !restrictive_level())
    return {};
  return fmt::format("did not run at {}", restrictive_level());
}

} // namespace

void mark_as_run(Pass pass) { passes_run.insert(pass); }

void note_idle_passes() {
  if (!defines_functions())
    return;
  for (std::size_t pass = 0; pass < pass_names.size(); ++pass)
    if (const std::string reason = why_idle(Pass(pass)); !reason.empty())
      note(Pass(pass), NULL_TREE, reason);
}

} // namespace superopt
