// Seeded expressions and operands for property tests.
#pragma once

#include "ir/graph.h"
#include "support/random.h"

namespace superopt::test {

/// Every value of a small width, and those at the edges of a large one.
inline std::vector<ir::Bits> operands_of(unsigned width, unsigned exhaustive_width) {
  std::vector<ir::Bits> values;
  if (width <= exhaustive_width) {
    for (ir::Bits value = 0; value <= ir::all_ones(width); ++value)
      values.push_back(value);
    return values;
  }
  const ir::Bits sign = ir::sign_bit(width);
  const ir::Bits half = ir::Bits(1) << width / 2;
  const ir::Bits mixed = ir::Bits(0x0123456789abcdef) << 64 | 0xf0e1d2c3b4a59687;
  for (const ir::Bits value : {ir::Bits(0), ir::Bits(1), ir::Bits(3), ir::Bits(width - 1),
                               ir::Bits(width), half, sign - 1, sign, ~ir::Bits(0), -half, mixed})
    values.push_back(value & ir::all_ones(width));
  return values;
}

/// Adds `count` operations over two inputs of `width` bits, and returns the last of that width.
inline ir::Value add_random_operations(ir::Graph &graph, unsigned width, unsigned count,
                                       Random &random) {
  std::vector<ir::Value> words{graph.input(width), graph.input(width)};
  const auto word = [&] {
    return words[words.size() - 1 - random.below(std::min<std::size_t>(words.size(), 4))];
  };
  const auto operand = [&] {
    return random.one_in(4) ? graph.constant(width, random.next() >> random.below(64)) : word();
  };
  while (count > 0) {
    const auto op = ir::Op(random.below(ir::op_count));
    const ir::Value a = word();
    const ir::Value b = operand();
    switch (info(op).shape) {
    case ir::Shape::leaf: continue;
    case ir::Shape::unary: words.push_back(graph.make(op, a)); break;
    case ir::Shape::cast:
      words.push_back(graph.resize(graph.resize(a, width / 2), width, op == ir::Op::sext));
      break;
    case ir::Shape::predicate: words.push_back(graph.resize(graph.make(op, a, b), width)); break;
    case ir::Shape::select: {
      const ir::Value condition = graph.make(ir::Op::ult, word(), a);
      words.push_back(graph.make(op, condition, a, b));
      break;
    }
    default: words.push_back(graph.make(op, a, b));
    }
    --count;
  }
  return words.back();
}

} // namespace superopt::test
