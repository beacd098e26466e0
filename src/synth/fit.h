// Works out the constants with which a term meets a goal, without trying each in turn.
#pragma once

#include <optional>

#include "synth/term.h"

namespace superopt::synth {

/// The numbers from `start` up to but not including `end`, which may wrap round. The samples leave
/// some freedom: each end could lie up to its slack further out.
struct Interval {
  Lane start;
  Lane end;
  Lane start_slack;
  Lane end_slack;
};

/// The interval that holds `values` in the goal's set lanes and not in its clear ones. The goal
/// must have lanes of both kinds.
std::optional<Interval> fit_interval(const Signature &values, unsigned width, FlagGoal goal);

/// The number with the most trailing zeros among `low` and the `slack` numbers after it.
Lane roundest(Lane low, Lane slack, unsigned width);

struct BitPattern {
  Lane mask;
  Lane bits;
};

/// A pattern that `values` match in the goal's set lanes and not in its clear ones.
std::optional<BitPattern> fit_pattern(const Signature &values, unsigned width, FlagGoal goal);

/// Of the constants that agree with `bits` under `fixed`, one that is short to encode.
Lane shortest(Lane bits, Lane fixed, unsigned width);

/// The constant c with values * c == the goal, judged by the low bits that it cares about.
std::optional<Lane> fit_factor(const Signature &values, const WordGoal &goal);

} // namespace superopt::synth
