// The one cache and the one prover that all passes share.
#pragma once

#include "plugin/gcc/gcc.h"

#include "prove/prover.h"

namespace superopt {

/// Call after register_findings(). GCC runs later callbacks first, so the counters reach the
/// report.
void register_solving(const char *plugin_name);

cache::Cache &shared_cache();
prove::Prover &shared_prover();

} // namespace superopt
