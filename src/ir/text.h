// The IR's text form. docs/ir.md has the grammar.
//
//   %x = input i32
//   %low = and %x, 1
//   %twice = add %x, %x
//   %odd = and %twice, 1
//   source %odd
//   target 0
#pragma once

#include <functional>
#include <stdexcept>

#include "ir/problem.h"

namespace superopt::ir {

/// The name of each value, without its '%'. A value with none is given a number.
using Names = std::vector<std::string>;

struct SyntaxError : std::runtime_error {
  SyntaxError(unsigned line, unsigned column, const std::string &message)
      : std::runtime_error(message), line(line), column(column) {}
  unsigned line;
  unsigned column;
};

struct ParsedProblem {
  Problem problem;
  Names names;
};

/// Throws SyntaxError.
ParsedProblem parse(std::string_view text);

/// Text that parses to the same problem.
std::string print(const Problem &problem, const Names &names = {});

/// `value` as a one-line expression in the style of C. Where `name_of` gives a name, that stands
/// for the whole operand. Parts past a fixed length are left out.
std::string infix(const Graph &graph, Value value,
                  const std::function<std::string(Value)> &name_of);

} // namespace superopt::ir
