// Runs a piece of work in a forked copy of this process, which leaves no trace but its answer.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <string>

namespace superopt::trial {

enum class Fault : std::uint8_t { none, not_started, died, hung };

struct Outcome {
  Fault fault = Fault::none;
  std::string text; ///< The answer, or else what went wrong.
};

/// Runs `work` in a child and returns what it returned, or what it passed to answer().
///
/// The child's output to inherited descriptors is lost, and its reads move no file position of
/// the parent's. Only a read-write descriptor that is closed on exec, which is how libraries open
/// their own files, is left as it is. The child runs no destructor and no exit handler, dumps no
/// core, and dies with its parent. It is killed once `patience` has passed, and is always gone
/// when this returns. A child may start children.
Outcome run_in_child(const std::function<std::string()> &work, std::chrono::milliseconds patience);

/// Whether this process was started by run_in_child.
bool in_child();

/// In a child: sends the answer and exits.
[[noreturn]] void answer(const std::string &text);

} // namespace superopt::trial
