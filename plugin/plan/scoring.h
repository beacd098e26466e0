// Scores candidate recipes for the current function in trial compiles, and remembers where they
// led.
//
// A candidate stops as soon as its code, with the edits still to come, is one that an earlier
// candidate finished.
#pragma once

#include "plugin/plan/walk.h"

namespace superopt::plan {

class Scorer {
public:
  /// Make it before the function's first pass.
  Scorer();

  /// Gives nothing in a child, which must return to GCC so that the passes run.
  std::optional<std::vector<tune::Verdict>> score(const tune::Request &request);

private:
  /// The traced recipe that the candidates follow for longest.
  [[nodiscard]] const Track *nearest_track() const;
  void learn(Scored &scored);

  Course course_;
  std::list<Track> tracks_;
  std::set<location_t> source_branches_;
};

} // namespace superopt::plan
