#pragma once

#include <csignal>

namespace superopt {

/// While it lives, a write that would raise the signal fails instead of killing the compiler:
/// SIGXFSZ past `ulimit -f`, or SIGPIPE on a closed connection.
class SignalIgnored {
public:
  explicit SignalIgnored(int signal) : signal_(signal), previous_(std::signal(signal, SIG_IGN)) {}
  ~SignalIgnored() { (void)std::signal(signal_, previous_); }
  SignalIgnored(const SignalIgnored &) = delete;
  SignalIgnored &operator=(const SignalIgnored &) = delete;

private:
  int signal_;
  void (*previous_)(int);
};

} // namespace superopt
