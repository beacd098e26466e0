#include "trial/child.h"

#include <array>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <numeric>
#include <vector>

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

namespace superopt::trial {
namespace {

/// Goes before the answer, so that one cut short is never taken for a whole one.
using Length = std::uint64_t;

int answer_pipe = -1;
unsigned forks = 0;

[[noreturn]] void give_up() { _exit(EXIT_FAILURE); }

std::vector<int> open_descriptors() {
  std::vector<int> descriptors;
  std::error_code no_proc;
  for (const auto &entry : std::filesystem::directory_iterator("/proc/self/fd", no_proc))
    descriptors.push_back(std::stoi(entry.path().filename()));
  if (no_proc) {
    descriptors.resize(FD_SETSIZE);
    std::iota(descriptors.begin(), descriptors.end(), 0);
  }
  return descriptors;
}

/// Gives the child its own position in a file that the parent may be reading too.
void unshare_position(int descriptor) {
  struct stat status {};
  if (fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode))
    return;
  const int copy = open(fmt::format("/proc/self/fd/{}", descriptor).c_str(), O_RDONLY);
  if (copy < 0)
    return;
  lseek(copy, lseek(descriptor, 0, SEEK_CUR), SEEK_SET);
  dup2(copy, descriptor);
  close(copy);
}

void isolate_descriptors() {
  const int sink = open("/dev/null", O_WRONLY);
  if (sink < 0)
    give_up();
  for (const int descriptor : open_descriptors()) {
    const int flags = fcntl(descriptor, F_GETFL);
    if (flags < 0 || descriptor == sink || descriptor == answer_pipe)
      continue;
    const int access = flags & O_ACCMODE;
    const bool belongs_to_library = access == O_RDWR && (fcntl(descriptor, F_GETFD) & FD_CLOEXEC);
    if (access == O_RDONLY)
      unshare_position(descriptor);
    else if (!belongs_to_library && dup2(sink, descriptor) < 0)
      give_up();
  }
  close(sink);
}

void become_child(pid_t parent, int pipe) noexcept {
  answer_pipe = pipe;
  ++forks;
  // The parent may have died before the request was made.
  if (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent)
    give_up();
  for (const int crash : {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP})
    std::signal(crash, [](int) { give_up(); });
  // Exit handlers run last first, so this one keeps all of the parent's from running.
  std::atexit(give_up);
  std::set_terminate(give_up);
  isolate_descriptors();
}

Outcome receive(int pipe, std::chrono::milliseconds patience) {
  // Waiting is counted in short steps, so a build that was suspended does not look hung.
  constexpr std::chrono::milliseconds step{50};
  std::string received;
  std::array<char, 16384> buffer{};
  while (patience.count() > 0) {
    pollfd request{.fd = pipe, .events = POLLIN};
    if (poll(&request, 1, int(step.count())) <= 0) {
      patience -= step;
      continue;
    }
    const ssize_t size = read(pipe, buffer.data(), buffer.size());
    if (size < 0 && errno == EINTR)
      continue;
    if (size <= 0)
      return {Fault::died, "it ended without an answer"};
    received.append(buffer.data(), size);
    Length length = 0;
    if (received.size() < sizeof length)
      continue;
    std::memcpy(&length, received.data(), sizeof length);
    if (received.size() - sizeof length == length)
      return {Fault::none, received.substr(sizeof length)};
  }
  return {Fault::hung, "it did not finish and was stopped"};
}

Outcome failure_to_start(const char *call) {
  return {Fault::not_started, fmt::format("{} failed: {}", call, std::strerror(errno))};
}

struct Started {
  pid_t child = -1;
  int pipe = -1;
  Outcome failure;
};

Started start() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0)
    return {.failure = failure_to_start("pipe")};
  const auto [read_end, write_end] = ends;
  const pid_t parent = getpid();
  // Until the child is set up, a signal would run the parent's handler and flush its files.
  sigset_t all;
  sigset_t former;
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, &all, &former);
  Started started{fork(), read_end};
  if (started.child == 0)
    become_child(parent, write_end);
  sigprocmask(SIG_SETMASK, &former, nullptr);
  if (started.child == 0)
    return started;
  if (started.child < 0) {
    started.failure = failure_to_start("fork");
    close(read_end);
  }
  close(write_end);
  return started;
}

Outcome finish(const Started &started, std::chrono::milliseconds patience) {
  if (started.child < 0)
    return started.failure;
  Outcome outcome = receive(started.pipe, patience);
  if (outcome.fault == Fault::hung)
    kill(started.child, SIGKILL);
  while (waitpid(started.child, nullptr, 0) < 0 && errno == EINTR) {
  }
  close(started.pipe);
  return outcome;
}

} // namespace

std::variant<std::size_t, std::vector<Outcome>> fork_children(std::size_t count,
                                                              std::chrono::milliseconds patience) {
  std::vector<Started> children;
  for (std::size_t index = 0; index < count; ++index)
    if (children.emplace_back(start()).child == 0)
      return index;
  std::vector<Outcome> outcomes;
  outcomes.reserve(count);
  for (const Started &child : children)
    outcomes.push_back(finish(child, patience));
  return outcomes;
}

std::optional<Outcome> fork_child(std::chrono::milliseconds patience) {
  auto forked = fork_children(1, patience);
  if (auto *outcomes = std::get_if<std::vector<Outcome>>(&forked))
    return std::move(outcomes->front());
  return std::nullopt;
}

bool in_child() { return forks > 0; }

unsigned depth() { return forks; }

void answer(const std::string &text) {
  const Length length = text.size();
  std::string message(sizeof length, '\0');
  std::memcpy(message.data(), &length, sizeof length);
  message += text;
  for (std::string_view rest = message; !rest.empty();) {
    const ssize_t written = write(answer_pipe, rest.data(), rest.size());
    if (written >= 0)
      rest.remove_prefix(written);
    else if (errno != EINTR)
      give_up();
  }
  _exit(EXIT_SUCCESS);
}

} // namespace superopt::trial
