// A forked copy of this process, which leaves no trace but its answer.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace superopt::trial {

enum class Fault : std::uint8_t { none, not_started, died, hung };

struct Outcome {
  Fault fault = Fault::none;
  std::string text; ///< The answer, or else what went wrong.
};

/// Forks. Returns nothing in the child, which must end by calling answer(). In the parent, waits
/// for that answer.
///
/// The child's output to inherited descriptors is lost, and its reads move no file position of
/// the parent's. Only a read-write descriptor that is closed on exec, which is how libraries open
/// their own files, is left as it is. The child runs no destructor and no exit handler, dumps no
/// core, and dies with its parent. It is killed once `patience` has passed, and is always gone
/// when this returns. A child may start children.
std::optional<Outcome> fork_child(std::chrono::milliseconds patience);

/// The same for `count` children that run at once. Each child gets its index, and the parent gets
/// their outcomes.
std::variant<std::size_t, std::vector<Outcome>> fork_children(std::size_t count,
                                                              std::chrono::milliseconds patience);

/// Whether this process is such a child.
bool in_child();

/// How many such forks lie between the first process and this one.
unsigned depth();

/// In a child: sends the answer and exits.
[[noreturn]] void answer(const std::string &text);

} // namespace superopt::trial
