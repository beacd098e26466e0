// Looks for the cheapest expression that equals the source on all samples.
//
// The search meets in the middle. From below, a pool holds every term of one or two operations.
// From above, the goal is taken apart: if it is to be u + something, then something must be
// goal - u, which is looked up in the pool or taken apart again. Constants are solved for.
#pragma once

#include "synth/pool.h"

namespace superopt::synth {

struct SearchLimits {
  unsigned operations;
  std::uint64_t steps;
};

class Search {
public:
  /// Candidates are added to the problem's graph.
  Search(ir::Problem &problem, const Samples &samples, const Costs &costs, SearchLimits limits);

  /// The cheapest match that costs less than `budget`, within the steps that are left.
  std::optional<ir::Value> run(unsigned budget);
  /// Makes a lane of the samples part of the signatures.
  void attend_to(std::size_t lane);

  /// From now on, looks only for fewer operations than `candidate` has. Returns whether that leaves
  /// any.
  bool keep_below(ir::Value candidate);

  [[nodiscard]] std::uint64_t steps() const { return steps_ + pool_.steps(); }

private:
  /// A place in the candidate that is yet to be filled.
  struct Hole {
    Operand &operand;
    unsigned operations; ///< How many it may take.
    unsigned spent;      ///< The cost of the rest of the candidate, or a little less.
  };
  using Values = std::array<Lane, Samples::lanes>;

  // search.cc: the driver, and checking a complete candidate.
  [[nodiscard]] bool gives_flag() const;
  void search_with(unsigned operations);
  [[nodiscard]] bool must_stop() const { return misled_ || steps() >= limits_.steps; }
  [[nodiscard]] bool affords(const Hole &hole, unsigned cost) const {
    return hole.spent + cost < limit_ && !must_stop();
  }
  void offer(const Hole &hole, const Operand &filling, unsigned cost);
  /// Offers `op` on a term and a constant, in that order unless `swapped`.
  void offer(const Hole &hole, ir::Op op, const Operand &a, Lane bits, unsigned cost,
             bool swapped = false);
  /// Fills the hole with `term`, and returns its operand `index` as the next hole.
  static Hole open(const Hole &hole, Term &term, unsigned index, unsigned operations,
                   unsigned cost);
  void evaluate(const Operand &operand, Values &values);
  ir::Value build(const Operand &operand);

  // search_word.cc
  void solve(const WordGoal &goal, const Hole &hole);
  void match(const WordGoal &goal, const Hole &hole);
  void fit_constants(const WordGoal &goal, const Hole &hole, const Entry &entry, unsigned pivot);
  void peel_conversion(const WordGoal &goal, const Hole &hole);
  void peel_constant(const WordGoal &goal, const Hole &hole);
  void peel_term(const WordGoal &goal, const Hole &hole, const Entry &entry);
  void peel_select(const WordGoal &goal, const Hole &hole);

  // search_flag.cc
  void solve(FlagGoal goal, const Hole &hole);
  void fit_test(FlagGoal goal, const Hole &hole, const Entry &entry);
  void fit_comparison(FlagGoal goal, const Hole &hole, const Entry &a, const Entry &b);
  void peel_logic(FlagGoal goal, const Hole &hole, const Entry &entry);

  ir::Problem &problem_;
  const Samples &samples_;
  const Costs &costs_;
  SearchLimits limits_;
  Hints hints_;
  Pool pool_;
  std::array<std::size_t, signature_lanes> lanes_{};
  std::size_t lanes_replaced_ = 0;
  std::uint64_t steps_ = 0;

  Operand candidate_;
  std::optional<ir::Value> best_;
  unsigned limit_ = 0; ///< The cost to beat.
  /// Samples on which a match of the signature failed. Enough of them start the search again.
  std::vector<std::size_t> revealing_lanes_;
  bool misled_ = false;
};

/// What computing `target` costs, available values included.
unsigned replacement_cost(const ir::Problem &problem, const Costs &costs, ir::Value target);

} // namespace superopt::synth
