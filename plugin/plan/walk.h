// The children that take a request's candidates through the pipeline.
//
// Candidates mostly differ from a traced recipe, the track, in a few passes. A guide follows the
// track, and forks a scout where a candidate leaves it, so the passes before that run once. If the
// candidate leaves the code as it is on the track, its scout takes up the next one and saves a
// fork. Otherwise it finishes that candidate, while the guide goes on.
#pragma once

#include "plugin/plan/follow.h"

#include "tune/protocol.h"

namespace superopt::plan {

/// A recipe that was compiled in full.
struct Track {
  std::vector<PlacedEdit> edits;
  std::map<std::size_t, std::uint64_t> codes; ///< The hash of the code before each pass.
  tune::Verdict verdict;
};

/// What a trial says of one candidate.
struct Scored {
  std::size_t candidate = 0;
  tune::Verdict verdict;
  std::vector<std::uint64_t> states;          ///< Those that it went through.
  std::map<std::size_t, std::uint64_t> codes; ///< If it was traced, as in Track.
  std::set<location_t> branches;              ///< The source positions of its conditional jumps.
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Scored, candidate, verdict, states, codes, branches)

/// All that a walk needs to know.
struct Course {
  tune::Request request;
  std::map<std::size_t, std::vector<PlacedEdit>> candidates; ///< By their index in the request.
  const Track *track = nullptr; ///< Without one, each candidate walks alone from the start.
  std::unordered_map<std::uint64_t, tune::Verdict> seen; ///< Where each known state led.
  std::vector<std::size_t> needless;                     ///< Passes that a mere score does without.
  /// Where a candidate may have conditional jumps. None if anywhere.
  std::optional<std::set<location_t>> allowed_branches;

  /// Notes where the candidate's states led. Returns the verdict for those that meet them.
  tune::Verdict remember(const Scored &scored);
};

/// The stretch of the pipeline outside which two recipes act alike.
tune::Span difference(const std::vector<PlacedEdit> &a, const std::vector<PlacedEdit> &b);

/// Makes this child the guide. As GCC's passes go by it tells its parent a Scored for each
/// candidate that does not crash, and in the end answers with null.
void start_walk(Course &course);

} // namespace superopt::plan
