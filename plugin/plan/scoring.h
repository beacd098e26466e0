// Scores candidate recipes for the current function in trial compiles.
//
// Candidates share a process for as long as their recipes agree, so the passes before their first
// difference run once. A candidate stops as soon as its code, with the edits still to come, is one
// that an earlier request finished. Those of one request never stop each other, which keeps the
// verdicts independent of the number of jobs.
#pragma once

#include "plugin/plan/follow.h"

#include "tune/protocol.h"

namespace superopt::plan {

/// What a trial says of one candidate.
struct Scored {
  std::size_t candidate = 0;
  tune::Verdict verdict;
  std::vector<std::uint64_t> states; ///< Those that it went through.
  std::set<location_t> branches;     ///< The source positions of its conditional jumps.
};

class Scorer {
public:
  /// Make it before the function's first pass.
  Scorer();

  /// Gives nothing in a child, which must return to GCC so that the passes run.
  std::optional<std::vector<tune::Verdict>> score(const tune::Request &request);

private:
  using Group = std::vector<std::size_t>;

  /// Returns false in a child.
  bool score_groups(const std::vector<Group> &groups, std::vector<Scored> &results);
  void learn(Scored &scored);

  std::unordered_map<std::uint64_t, tune::Verdict> seen_;
  std::set<location_t> allowed_branches_;
  std::vector<std::size_t> needless_; ///< Passes that a mere score does without.
  bool has_baseline_ = false;
  tune::Request request_;
  std::vector<std::vector<PlacedEdit>> candidates_;

  friend class Walk;
};

} // namespace superopt::plan
