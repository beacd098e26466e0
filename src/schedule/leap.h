// Plans how a recurrence gets across a block of iterations in one step.
#pragma once

#include "schedule/recurrence.h"

namespace superopt::schedule {

/// All values are in the recurrence's terms.
struct Leap {
  /// A value that each iteration computes, and the inputs that stand for it after the block.
  struct Collected {
    ir::Value each = 0;
    std::vector<ir::Value> inputs;
  };
  /// A sum or product over the block, and the input that stands for it afterwards.
  struct Total {
    ir::Op op = ir::Op::add;
    ir::Value each = 0;
    ir::Value input = 0;
  };
  /// An input that stands for another constant in each iteration.
  struct Table {
    ir::Value input = 0;
    std::vector<ir::Bits> entries;
  };
  /// What to use in place of one of `state` or `next`: a value for each iteration, or one that
  /// reads the tables.
  struct Supplied {
    ir::Value replaced = 0;
    std::vector<ir::Value> values;
  };

  std::vector<ir::Value> start; ///< Inputs: the state before the block.
  std::vector<ir::Value> end;   ///< The state after it.
  std::vector<Collected> collected;
  std::vector<Total> totals;
  std::vector<Table> tables;
  std::vector<Supplied> supplied;
  /// Partial results that must not be regrouped, or the long chain would come back.
  std::vector<ir::Value> barriers;
};

/// For an unrolled block, whose length is a power of two. Steps are composed in pairs, the pairs
/// in pairs and so on, none of which waits for the state.
Leap unrolled_leap(Recurrence &recurrence, unsigned length);

/// For a block that stays a loop, with only plain sums or products left for the vectorizer.
std::optional<Leap> vector_leap(Recurrence &recurrence, unsigned length);

struct Latencies {
  double addition = 1;
  double multiplication = 3;
};

struct Work {
  double operations = 0;
  double multiplications = 0; ///< Turns of the one multiplier.
  double latency = 0;         ///< From the state to the last result.
};

/// What it takes to compute `results`, invariants aside.
Work work_of(Recurrence &recurrence, std::span<const ir::Value> results, Latencies latencies);
/// The same for one block, with what remains of the source's own chain.
Work work_of(Recurrence &recurrence, const Leap &leap, unsigned length, Latencies latencies);

} // namespace superopt::schedule
