// The algebra of ir/semantics.h on CVC5's terms.
#pragma once

#include <cvc5/cvc5.h>

#include "ir/graph.h"

namespace superopt::smt {

class Encoder {
public:
  /// One-bit words are Booleans, which the solver simplifies best.
  struct Word {
    cvc5::Term term;
    unsigned width = 0;
  };

  /// Encodes all that `roots` are computed from.
  Encoder(cvc5::Solver &solver, const ir::Graph &graph, std::span<const ir::Value> roots);

  /// Null for a value that was not encoded.
  [[nodiscard]] const cvc5::Term &term(ir::Value value) const { return words_[value].term; }

  static unsigned width(const Word &a) { return a.width; }
  Word constant(unsigned width, ir::Bits bits);
  Word add(const Word &a, const Word &b) { return binary(cvc5::BITVECTOR_ADD, a, b); }
  Word sub(const Word &a, const Word &b);
  Word mul(const Word &a, const Word &b) { return binary(cvc5::BITVECTOR_MULT, a, b); }
  Word mul_high(const Word &a, const Word &b);
  Word udiv(const Word &a, const Word &b) { return binary(cvc5::BITVECTOR_UDIV, a, b); }
  Word urem(const Word &a, const Word &b) { return binary(cvc5::BITVECTOR_UREM, a, b); }
  Word bit_and(const Word &a, const Word &b);
  Word bit_or(const Word &a, const Word &b) { return logic(cvc5::OR, cvc5::BITVECTOR_OR, a, b); }
  Word bit_xor(const Word &a, const Word &b) { return logic(cvc5::XOR, cvc5::BITVECTOR_XOR, a, b); }
  Word bit_not(const Word &a);
  Word shl(const Word &a, const Word &b) { return binary(cvc5::BITVECTOR_SHL, a, b); }
  Word lshr(const Word &a, const Word &b) { return binary(cvc5::BITVECTOR_LSHR, a, b); }
  Word ashr(const Word &a, const Word &b) { return binary(cvc5::BITVECTOR_ASHR, a, b); }
  Word eq(const Word &a, const Word &b) { return {a.term.eqTerm(b.term), 1}; }
  Word ult(const Word &a, const Word &b) { return compare(cvc5::BITVECTOR_ULT, a, b); }
  Word slt(const Word &a, const Word &b) { return compare(cvc5::BITVECTOR_SLT, a, b); }
  Word select(const Word &condition, const Word &a, const Word &b);
  Word resize(const Word &a, unsigned width);
  Word sign_extend(const Word &a, unsigned width);

private:
  cvc5::Term vector(const Word &a);
  Word word(const cvc5::Term &vector, unsigned width);
  cvc5::Term indexed(cvc5::Kind kind, const std::vector<std::uint32_t> &indices,
                     const cvc5::Term &operand);
  cvc5::Term low_bits(const cvc5::Term &term, unsigned width, unsigned depth);
  Word binary(cvc5::Kind kind, const Word &a, const Word &b);
  Word compare(cvc5::Kind kind, const Word &a, const Word &b);
  Word logic(cvc5::Kind on_booleans, cvc5::Kind on_vectors, const Word &a, const Word &b);

  cvc5::Solver &solver_;
  std::vector<Word> words_;
};

} // namespace superopt::smt
