// The loop around a loop's versions, which picks one of them for each stretch of iterations.
//
//   dispatch:  state = phi(first, from the last stretch)
//              if (guards) version; else original;      each for a stretch
//              if (the loop's own test) goto dispatch;
#pragma once

#include "plugin/gcc/loop_copy.h"

namespace superopt::split {

class Dispatcher {
public:
  /// Puts the dispatcher's header in front of `original`, which is to be copied afterwards.
  explicit Dispatcher(class loop *original);

  /// A value that one stretch hands to the next, besides the loop's own state.
  tree add_variable(tree first);

  /// A version or the original, once it is complete.
  struct Member {
    class loop *loop;
    gcond *exit = nullptr;       ///< The branch at its bottom, if it runs in stretches.
    tree repeats = nullptr;      ///< The length of its stretch. Null to run to the end.
    std::vector<tree> variables; ///< Their values after the stretch.
  };
  void add(Member member) { members_.push_back(std::move(member)); }

  /// Ends each member's stretch with a way back. The original comes last: if it has no stretch, it
  /// goes back after each iteration. The loop tree is then repaired and the CFG cleaned up.
  void close();

private:
  edge end_stretch(const Member &member, profile_probability share_of_entries);
  void recount();

  class loop *original_;
  basic_block header_;
  basic_block latch_ = nullptr;
  /// The results of its phis: one for each of the original's, in order, and then the variables.
  std::vector<tree> phis_;
  std::vector<Member> members_;
};

} // namespace superopt::split
