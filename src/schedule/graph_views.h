// A dependence graph as text for the dump, as facts for the report, and for Graphviz.
#pragma once

#include "report/finding.h"
#include "schedule/dependence_graph.h"

namespace superopt::schedule {

struct Bounds {
  bool is_loop = false;
  Path critical;
  Path recurrence;
  double throughput = 0;

  /// A loop's iterations overlap, so only its recurrences can hold it up.
  [[nodiscard]] const Path &deciding_path() const { return is_loop ? recurrence : critical; }
  [[nodiscard]] bool is_latency_bound() const { return deciding_path().cycles > throughput; }
};

Bounds bounds_of(const DependenceGraph &graph, const Pipeline &pipeline, bool is_loop);

/// A note with the tag LOOP or BLOCK.
report::Finding describe(const DependenceGraph &graph, const Bounds &bounds);

std::string graphviz(const DependenceGraph &graph, const Bounds &bounds, const std::string &title);

} // namespace superopt::schedule
