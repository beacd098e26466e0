#include <catch2/catch.hpp>

#include "schedule/graph_views.h"
#include "support/random.h"

using namespace superopt;
using namespace superopt::schedule;

namespace {

DependenceGraph random_graph(Random &random) {
  DependenceGraph graph;
  graph.instructions.resize(1 + random.below(7), {"", 1});
  for (std::size_t to = 0; to < graph.instructions.size(); ++to)
    for (std::size_t from = 0; from < graph.instructions.size(); ++from)
      if (random.one_in(4))
        graph.dependences.push_back(
            {from, to, random.one_in(5) ? Dependence::Kind::anti : Dependence::Kind::flow,
             1 + random.below(6), from >= to || random.one_in(4)});
  return graph;
}

struct Longest {
  double path = 0;
  double cycle = 0;
};

/// Tries every simple path.
void search(const DependenceGraph &graph, std::vector<std::size_t> path, double cycles,
            unsigned iterations, Longest &longest) {
  if (iterations == 0)
    longest.path = std::max(longest.path, cycles + 1);
  for (const Dependence &edge : graph.dependences) {
    if (!edge.binds() || edge.from != path.back())
      continue;
    const unsigned spanned = iterations + (edge.is_carried ? 1 : 0);
    if (edge.to == path.front()) {
      longest.cycle = std::max(longest.cycle, (cycles + edge.latency) / spanned);
    } else if (std::ranges::count(path, edge.to) == 0) {
      path.push_back(edge.to);
      search(graph, path, cycles + edge.latency, spanned, longest);
      path.pop_back();
    }
  }
}

Pipeline unlimited_units(unsigned width) {
  return {width, [] {}, [](std::size_t) { return true; }, [] {}};
}

} // namespace

TEST_CASE("critical paths and recurrences are the longest there are") {
  for (std::uint64_t seed = 0; seed < 2000; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const DependenceGraph graph = random_graph(random);
    Longest longest;
    for (std::size_t start = 0; start < graph.instructions.size(); ++start)
      search(graph, {start}, 0, 0, longest);
    const Bounds bounds = bounds_of(graph, unlimited_units(2), true);
    REQUIRE(bounds.critical.cycles == longest.path);
    REQUIRE(bounds.recurrence.cycles == Approx(longest.cycle));
    REQUIRE(bounds.throughput == double(graph.instructions.size()) / 2);
    // A few iterations are timed, so their average may be a little off.
    REQUIRE(in_order_cycles(graph, unlimited_units(2)) >=
            0.75 * std::max(longest.cycle, bounds.throughput));
  }
}

TEST_CASE("an in-order core stalls unless other work comes between a result and its use") {
  const std::vector<Instruction> four(4);
  const auto flow = Dependence::Kind::flow;
  CHECK(in_order_cycles({four, {{0, 1, flow, 2}, {2, 3, flow, 2}}}, unlimited_units(1)) == 6);
  CHECK(in_order_cycles({four, {{0, 2, flow, 2}, {1, 3, flow, 2}}}, unlimited_units(1)) == 4);
}

TEST_CASE("Graphviz text is quoted") {
  const DependenceGraph graph{{{"say \"a\\b\"", 1}}, {}};
  CHECK_THAT(graphviz(graph, {}, "f"), Catch::Contains(R"(n0 [label="0: say \"a\\b\""];)"));
}
