#include <map>

#include <catch2/catch.hpp>

#include "schedule/leap.h"
#include "sim/batch.h"
#include "support/random.h"

using namespace superopt;
using namespace superopt::schedule;
using ir::Bits;
using ir::Op;
using ir::Value;

namespace {

/// Random recurrences of one or two variables, most of them affine in some ring.
class Maker {
public:
  Maker(Recurrence &recurrence, Random &random) : terms_(recurrence.terms), random_(random) {
    const unsigned width = 8U << random.below(4);
    const unsigned family = random.below(width >= 32 ? 3 : 2);
    for (unsigned count = 1 + random.below(2); count > 0; --count) {
      leaves_.push_back(recurrence.state.emplace_back(terms_.unknown(width, Varies::with_state)));
      recurrence.first.push_back(terms_.constant(width, 1));
    }
    const Value byte = terms_.unknown(8, Varies::by_iteration);
    others_ = {terms_.constant(width, random.next() >> random.below(64)),
               terms_.constant(width, 31), terms_.resized(byte, width, random.one_in(3)),
               random.one_in(2) ? terms_.unknown(width, Varies(random.below(2)))
                                : terms_.constant(width, 5)};
    const Bits modulus = std::array<Bits, 3>{255, 65521, 4294967291}.at(random.below(3));
    for (std::size_t i = 0; i < leaves_.size(); ++i) {
      Value next = expression(family, 1 + random.below(3));
      if (family == 2)
        next = terms_.with_constant(random.one_in(4) ? Op::srem : Op::urem, next, modulus);
      else if (random.one_in(5))
        next = terms_.with_constant(Op::bit_and, next, ir::all_ones(width - 1));
      recurrence.next.push_back(next);
    }
    recurrence.shows_next = random.one_in(3);
    recurrence.shows_state = random.one_in(4);
  }

private:
  Value expression(unsigned family, unsigned depth) {
    constexpr std::array<std::array<Op, 5>, 3> operations = {
        {{Op::add, Op::sub, Op::mul, Op::mul, Op::shl},
         {Op::bit_xor, Op::rotl, Op::lshr, Op::shl, Op::bit_and},
         {Op::add, Op::add, Op::mul, Op::add, Op::shl}}};
    if (depth == 0)
      return leaves_[random_.below(leaves_.size())];
    const Op op =
        operations.at(random_.one_in(20) ? random_.below(3) : family).at(random_.below(5));
    const Value left = expression(family, depth - 1);
    if (info(op).shape == ir::Shape::shift)
      return terms_.with_constant(op, left, random_.below(terms_.width(left)));
    return terms_.make(op, left,
                       random_.one_in(4) ? expression(family, depth - 1)
                                         : others_[random_.below(others_.size())]);
  }

  Terms &terms_;
  Random &random_;
  std::vector<Value> leaves_;
  std::vector<Value> others_;
};

/// Runs one block both ways.
class Block {
public:
  Block(Recurrence &recurrence, const Leap &leap, Random &random)
      : recurrence_(recurrence), terms_(recurrence.terms), leap_(leap), random_(random),
        inputs_(terms_.inputs().size()) {
    for (const Value input : terms_.inputs())
      randomize(input);
    for (std::size_t i = 0; i < leap.start.size(); ++i)
      at(leap.start[i]) = at(recurrence.state[i]);
    for (const Leap::Total &total : leap.totals)
      at(total.input) = total.op == Op::add ? 0 : 1;
  }

  bool agrees(unsigned length) {
    bool all = true;
    for (unsigned iteration = 0; iteration < length; ++iteration)
      all &= iterate(iteration);
    const std::vector<Bits> values = sim::evaluate(terms_, inputs_);
    for (std::size_t i = 0; i < leap_.end.size(); ++i)
      all &= values[leap_.end[i]] == at(recurrence_.state[i]);
    return all;
  }

private:
  Bits &at(Value input) { return inputs_[std::size_t(terms_[input].bits)]; }
  void randomize(Value input) {
    const Bits most = terms_.most(input);
    at(input) = random_.one_in(3) ? most : random_.next() % (most + 1);
  }

  bool iterate(unsigned iteration) {
    for (const Value input : terms_.inputs())
      if (input < leap_.start[0] && terms_.varies(input) == Varies::by_iteration)
        randomize(input);
    for (const Leap::Table &table : leap_.tables)
      at(table.input) = table.entries[iteration];
    const std::vector<Bits> values = sim::evaluate(terms_, inputs_);
    for (const Leap::Collected &collected : leap_.collected)
      at(collected.inputs[iteration]) = values[collected.each];
    for (const auto &[op, each, input] : leap_.totals)
      at(input) = (op == Op::add ? at(input) + values[each] : at(input) * values[each]) &
                  ir::all_ones(terms_.width(input));
    for (std::size_t i = 0; i < recurrence_.state.size(); ++i)
      at(recurrence_.state[i]) = values[recurrence_.next[i]];
    return std::ranges::all_of(leap_.supplied, [&](const Leap::Supplied &supplied) {
      return values[supplied.values[iteration % supplied.values.size()]] ==
             values[supplied.replaced];
    });
  }

  Recurrence &recurrence_;
  Terms &terms_;
  const Leap &leap_;
  Random &random_;
  sim::Assignment inputs_;
};

} // namespace

TEST_CASE("a leap gives what its iterations would") {
  std::map<Ring::Kind, unsigned> found;
  unsigned vectors = 0;
  for (std::uint64_t seed = 0; seed < 1500; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Recurrence recurrence;
    const Maker maker(recurrence, random);
    if (!find_step(recurrence))
      continue;
    ++found[recurrence.ring->kind()];
    if (const std::optional<Leap> leap =
            random.one_in(2) ? vector_leap(recurrence, 32) : std::nullopt) {
      ++vectors;
      REQUIRE(Block(recurrence, *leap, random).agrees(32));
    } else {
      const unsigned length = 2U << random.below(3);
      REQUIRE(Block(recurrence, unrolled_leap(recurrence, length), random).agrees(length));
    }
  }
  CHECK(vectors > 50);
  CHECK(found[Ring::Kind::wrapping] > 200);
  CHECK(found[Ring::Kind::bitwise] > 100);
  CHECK(found[Ring::Kind::modular] > 30);
}

TEST_CASE("a leap waits for the state only once") {
  Recurrence recurrence;
  Terms &terms = recurrence.terms;
  recurrence.state = {terms.unknown(64, Varies::with_state)};
  const Value product = terms.make(Op::mul, recurrence.state[0], terms.input(64));
  recurrence.next = {terms.make(Op::add, product, terms.unknown(64, Varies::by_iteration))};
  REQUIRE(find_step(recurrence));
  const Work work = work_of(recurrence, unrolled_leap(recurrence, 8), 8, {});
  CHECK(work.latency == work_of(recurrence, recurrence.next, {}).latency);
  CHECK(work.multiplications == 8);
}
