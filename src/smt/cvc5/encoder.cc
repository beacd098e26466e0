#include "smt/cvc5/encoder.h"

#include <fmt/format.h>

#include "ir/semantics.h"

namespace superopt::smt {

constexpr unsigned most_narrowing_depth = 5;

namespace {

/// For a remainder a % b: the operation of a division for which b * (a / b) is in use too.
std::optional<ir::Op> division_multiplied_back(const ir::Graph &graph,
                                               const std::vector<bool> &used,
                                               const ir::Node &node) {
  if (node.op != ir::Op::urem && node.op != ir::Op::srem)
    return std::nullopt;
  const ir::Op division = node.op == ir::Op::urem ? ir::Op::udiv : ir::Op::sdiv;
  const auto is_pair = [&](ir::Value quotient, ir::Value factor) {
    return factor == node.operand[1] && graph[quotient].op == division &&
           graph[quotient].operand == node.operand;
  };
  for (ir::Value value = 0; value < graph.size(); ++value)
    if (const auto [a, b, unused] = graph[value].operand;
        used[value] && graph[value].op == ir::Op::mul && (is_pair(a, b) || is_pair(b, a)))
      return division;
  return std::nullopt;
}

} // namespace

Encoder::Encoder(cvc5::Solver &solver, const ir::Graph &graph, std::span<const ir::Value> roots)
    : solver_(solver), words_(graph.size()) {
  const std::vector<bool> used = graph.reachable_from(roots);
  for (ir::Value value = 0; value < graph.size(); ++value) {
    const ir::Node &node = graph[value];
    const auto [a, b, c] = node.operand;
    if (!used[value])
      continue;
    if (node.op == ir::Op::input) {
      const cvc5::Sort sort =
          node.width == 1 ? solver.getBooleanSort() : solver.mkBitVectorSort(node.width);
      words_[value] = {solver.mkConst(sort, fmt::format("x{}", node.bits)), node.width};
    } else if (node.op == ir::Op::constant) {
      words_[value] = constant(node.width, node.bits);
    } else if (const auto division = division_multiplied_back(graph, used, node)) {
      // a % b is a - b * (a / b) for all a and b, which takes the solver seconds to find out.
      const Word quotient =
          ir::Semantics(*this).apply(*division, node.width, words_[a], words_[b], words_[c]);
      words_[value] = sub(words_[a], mul(words_[b], quotient));
    } else {
      words_[value] =
          ir::Semantics(*this).apply(node.op, node.width, words_[a], words_[b], words_[c]);
    }
  }
}

Encoder::Word Encoder::constant(unsigned width, ir::Bits bits) {
  return {width == 1 ? solver_.mkBoolean(bits != 0)
                     : solver_.mkBitVector(width, fmt::format("{:x}", bits), 16),
          width};
}

cvc5::Term Encoder::vector(const Word &a) {
  return a.width == 1 ? a.term.iteTerm(solver_.mkBitVector(1, 1), solver_.mkBitVector(1, 0))
                      : a.term;
}

Encoder::Word Encoder::word(const cvc5::Term &vector, unsigned width) {
  return {width == 1 ? vector.eqTerm(solver_.mkBitVector(1, 1)) : vector, width};
}

cvc5::Term Encoder::indexed(cvc5::Kind kind, const std::vector<std::uint32_t> &indices,
                            const cvc5::Term &operand) {
  return solver_.mkTerm(solver_.mkOp(kind, indices), {operand});
}

Encoder::Word Encoder::binary(cvc5::Kind kind, const Word &a, const Word &b) {
  return word(solver_.mkTerm(kind, {vector(a), vector(b)}), a.width);
}

Encoder::Word Encoder::compare(cvc5::Kind kind, const Word &a, const Word &b) {
  return {solver_.mkTerm(kind, {vector(a), vector(b)}), 1};
}

Encoder::Word Encoder::logic(cvc5::Kind on_booleans, cvc5::Kind on_vectors, const Word &a,
                             const Word &b) {
  return {solver_.mkTerm(a.width == 1 ? on_booleans : on_vectors, {a.term, b.term}), a.width};
}

Encoder::Word Encoder::sub(const Word &a, const Word &b) {
  return binary(cvc5::BITVECTOR_SUB, a, b);
}

Encoder::Word Encoder::bit_and(const Word &a, const Word &b) {
  return logic(cvc5::AND, cvc5::BITVECTOR_AND, a, b);
}

Encoder::Word Encoder::bit_not(const Word &a) {
  return {solver_.mkTerm(a.width == 1 ? cvc5::NOT : cvc5::BITVECTOR_NOT, {a.term}), a.width};
}

Encoder::Word Encoder::mul_high(const Word &a, const Word &b) {
  const cvc5::Term product = mul(resize(a, 2 * a.width), resize(b, 2 * a.width)).term;
  return word(indexed(cvc5::BITVECTOR_EXTRACT, {2 * a.width - 1, a.width}, product), a.width);
}

Encoder::Word Encoder::select(const Word &condition, const Word &a, const Word &b) {
  return {condition.term.iteTerm(a.term, b.term), a.width};
}

/// The low bits of a sum or product come from those of its operands, which CVC5 does not use.
cvc5::Term Encoder::low_bits(const cvc5::Term &term, unsigned width, unsigned depth) {
  const cvc5::Kind kind = term.getKind();
  if (depth == 0 ||
      (kind != cvc5::BITVECTOR_ADD && kind != cvc5::BITVECTOR_SUB && kind != cvc5::BITVECTOR_MULT))
    return indexed(cvc5::BITVECTOR_EXTRACT, {width - 1, 0}, term);
  return solver_.mkTerm(kind,
                        {low_bits(term[0], width, depth - 1), low_bits(term[1], width, depth - 1)});
}

Encoder::Word Encoder::resize(const Word &a, unsigned width) {
  if (width == a.width)
    return a;
  if (a.width == 1)
    return select(a, constant(width, 1), constant(width, 0));
  return word(width < a.width ? low_bits(a.term, width, most_narrowing_depth)
                              : indexed(cvc5::BITVECTOR_ZERO_EXTEND, {width - a.width}, a.term),
              width);
}

Encoder::Word Encoder::sign_extend(const Word &a, unsigned width) {
  return {indexed(cvc5::BITVECTOR_SIGN_EXTEND, {width - a.width}, vector(a)), width};
}

} // namespace superopt::smt
