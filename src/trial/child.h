// A forked copy of this process, which leaves no trace but its answer.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>

#include <sys/types.h>

namespace superopt::trial {

enum class Fault : std::uint8_t { none, not_started, died, hung };

struct Outcome {
  Fault fault = Fault::none;
  std::string text; ///< The message, or else what went wrong.
};

/// How long to wait for a child.
struct Patience {
  std::chrono::milliseconds in_all;
  /// While it uses no CPU time, as when it is stopped or waits for a lock that nobody will release.
  std::chrono::milliseconds while_idle;
};

/// The child's output to inherited descriptors is lost, and its reads move no file position of
/// the parent's. Only a read-write descriptor that is closed on exec, which is how libraries open
/// their own files, is left as it is. The child runs no destructor and no exit handler, dumps no
/// core, and dies with its parent. A child may start children.
class Child {
public:
  /// Forks, and so returns twice. The child must end by calling answer().
  Child();
  /// In the parent, ends the child if it still runs, and waits until it is gone.
  ~Child();
  Child(const Child &) = delete;
  Child &operator=(const Child &) = delete;

  [[nodiscard]] bool is_this_process() const { return id_ == 0; }

  /// Waits for the child's next message.
  Outcome receive(Patience patience);

private:
  pid_t id_ = -1;
  int pipe_ = -1;
  unsigned parent_depth_;
  Outcome failure_;
  std::string unread_;
};

/// Whether this process is such a child.
bool in_child();

/// How many such forks lie between the first process and this one.
unsigned depth();

/// In a child: sends a message.
void tell(const std::string &text);

/// In a child: sends the last message and exits.
[[noreturn]] void answer(const std::string &text);

} // namespace superopt::trial
