// Where the machine's operations fall short of the IR's total ones.
#pragma once

#include "ir/graph.h"

namespace superopt::ir {

/// One bit that is set where computing `value` from its operands is undefined on the machine:
/// a shift or rotate by the width or more, a division by zero or of the smallest number by -1,
/// a count of the zeros of zero.
Value undefined_when(Graph &graph, Value value);

/// One bit that is set where the signed add, sub, mul, neg or abs `value` overflows.
Value signed_overflow_when(Graph &graph, Value value);

/// One bit that is set where `low` <= `value` <= `high`. The range may wrap round.
Value in_range(Graph &graph, Value value, Bits low, Bits high);

} // namespace superopt::ir
