#include "schedule/dependence_graph.h"

#include <algorithm>
#include <limits>
#include <list>
#include <optional>

namespace superopt::schedule {
namespace {

/// Simulations run so many iterations to fill the pipeline, and so many more to be timed.
constexpr unsigned iterations = 4;
/// An instruction that finds no units for so long is let through.
constexpr unsigned most_stalls = 200;

constexpr double never = -std::numeric_limits<double>::infinity();

/// When an instruction can start, and for which dependence it waits.
struct Start {
  double cycle = never;
  const Dependence *cause = nullptr;
};
using Starts = std::vector<Start>;

/// Follows the binding dependences into one iteration, from itself and from the one before.
void propagate(const DependenceGraph &graph, const Starts *before, Starts &starts) {
  for (const Dependence &edge : graph.dependences) {
    const Starts *source = edge.is_carried ? before : &starts;
    if (edge.binds() && source && (*source)[edge.from].cycle + edge.latency > starts[edge.to].cycle)
      starts[edge.to] = {(*source)[edge.from].cycle + edge.latency, &edge};
  }
}

std::vector<std::size_t> trace_back(const std::vector<Starts> &rounds, std::size_t last) {
  std::vector<std::size_t> path{last};
  for (std::size_t round = rounds.size() - 1;
       const Dependence *cause = rounds[round][last].cause;) {
    round -= cause->is_carried ? 1 : 0;
    path.push_back(last = cause->from);
  }
  std::ranges::reverse(path);
  return path;
}

} // namespace

Path critical_path(const DependenceGraph &graph) {
  std::vector rounds(1, Starts(graph.instructions.size(), {0}));
  propagate(graph, nullptr, rounds[0]);
  Path longest;
  for (std::size_t i = 0; i < graph.instructions.size(); ++i)
    if (const double end = rounds[0][i].cycle + graph.instructions[i].latency; end > longest.cycles)
      longest = {end, trace_back(rounds, i)};
  return longest;
}

Path longest_recurrence(const DependenceGraph &graph) {
  std::vector<std::size_t> entries;
  for (const Dependence &edge : graph.dependences)
    if (edge.binds() && edge.is_carried && (entries.empty() || entries.back() != edge.to))
      entries.push_back(edge.to);
  // A simple cycle enters each iteration at another instruction, which bounds how many it spans.
  Path longest;
  for (const std::size_t entry : entries) {
    std::vector rounds(1, Starts(graph.instructions.size()));
    rounds[0][entry].cycle = 0;
    propagate(graph, nullptr, rounds[0]);
    for (std::size_t span = 1; span <= entries.size(); ++span) {
      rounds.emplace_back(graph.instructions.size());
      propagate(graph, &rounds[span - 1], rounds[span]);
      if (const double cycles = rounds[span][entry].cycle / double(span); cycles > longest.cycles) {
        longest = {cycles, trace_back(rounds, entry)};
        longest.instructions.pop_back();
      }
    }
  }
  return longest;
}

double throughput_cycles(const DependenceGraph &graph, const Pipeline &pipeline) {
  constexpr unsigned window = 16;
  const std::size_t size = graph.instructions.size();
  std::list<std::size_t> waiting;
  for (std::size_t i = 0; i < 2 * size * iterations; ++i)
    waiting.push_back(i % size);
  pipeline.reset();
  unsigned cycles = 0;
  for (unsigned stalls = 0; !waiting.empty(); ++cycles, pipeline.advance()) {
    unsigned started = 0;
    auto next = waiting.begin();
    for (unsigned seen = 0; seen < window && started < pipeline.width && next != waiting.end();
         ++seen)
      if (pipeline.try_to_start(*next) || stalls > most_stalls) {
        next = waiting.erase(next);
        ++started;
      } else {
        ++next;
      }
    stalls = started == 0 ? stalls + 1 : 0;
  }
  return cycles / (2.0 * iterations);
}

double in_order_cycles(const DependenceGraph &graph, const Pipeline &pipeline) {
  // Until an instruction runs again, it holds its cycle of the iteration before.
  std::vector<double> started_at(graph.instructions.size(), never);
  double cycle = 0;
  double halfway = 0;
  unsigned started = 0;
  pipeline.reset();
  for (unsigned iteration = 0; iteration < 2 * iterations; ++iteration) {
    halfway = iteration == iterations ? cycle : halfway;
    const std::vector<double> before = started_at;
    auto edge = graph.dependences.begin();
    for (std::size_t i = 0; i < graph.instructions.size(); ++i) {
      double ready = cycle;
      for (; edge != graph.dependences.end() && edge->to == i; ++edge)
        if (edge->is_certain)
          ready =
              std::max(ready, (edge->is_carried ? before : started_at)[edge->from] + edge->latency);
      while (cycle < ready || started == pipeline.width ||
             (!pipeline.try_to_start(i) && cycle < ready + most_stalls)) {
        pipeline.advance();
        ++cycle;
        started = 0;
      }
      started_at[i] = cycle;
      ++started;
    }
  }
  return (cycle - halfway) / iterations;
}

} // namespace superopt::schedule
