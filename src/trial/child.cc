#include "trial/child.h"

#include <array>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <filesystem>
#include <numeric>
#include <optional>
#include <utility>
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

/// Goes before a message, so that one cut short is never taken for a whole one.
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
    // One beyond the limit cannot be replaced. It is that of a tool such as valgrind.
    else if (!belongs_to_library && dup2(sink, descriptor) < 0 && errno != EBADF)
      give_up();
  }
  close(sink);
}

void become_child(pid_t parent, int pipe) noexcept {
  // The pipe may have the number of a closed standard stream, to which GCC still prints.
  answer_pipe = pipe > STDERR_FILENO ? pipe : fcntl(pipe, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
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

Outcome failure_to_start(const char *call) {
  return {Fault::not_started, fmt::format("{} failed: {}", call, std::strerror(errno))};
}

/// In nanoseconds.
std::optional<std::int64_t> cpu_time_of(pid_t process) {
  clockid_t clock = 0;
  timespec used{};
  if (clock_getcpuclockid(process, &clock) != 0 || clock_gettime(clock, &used) != 0)
    return std::nullopt;
  return used.tv_sec * std::nano::den + used.tv_nsec;
}

/// Takes the first message from `received`, if all of it is there.
std::optional<std::string> take_message(std::string &received) {
  Length length = 0;
  if (received.size() < sizeof length)
    return std::nullopt;
  std::memcpy(&length, received.data(), sizeof length);
  if (received.size() - sizeof length < length)
    return std::nullopt;
  std::string message = received.substr(sizeof length, length);
  received.erase(0, sizeof length + length);
  return message;
}

} // namespace

Child::Child() : parent_depth_(forks) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) {
    failure_ = failure_to_start("pipe");
    return;
  }
  pipe_ = ends[0];
  const pid_t parent = getpid();
  // Until the child is set up, a signal would run the parent's handler and flush its files.
  sigset_t all;
  sigset_t former;
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, &all, &former);
  id_ = fork();
  if (id_ < 0)
    failure_ = failure_to_start("fork");
  if (id_ == 0)
    become_child(parent, ends[1]);
  else
    close(ends[1]);
  sigprocmask(SIG_SETMASK, &former, nullptr);
}

Child::~Child() {
  if (forks != parent_depth_)
    return;
  if (id_ > 0) {
    kill(id_, SIGKILL);
    while (waitpid(id_, nullptr, 0) < 0 && errno == EINTR) {
    }
  }
  if (pipe_ >= 0)
    close(pipe_);
}

Outcome Child::receive(Patience patience) {
  if (id_ < 0)
    return failure_;
  // Waiting is counted in short steps, so a build that was suspended does not look hung.
  constexpr std::chrono::milliseconds step{50};
  std::array<char, 4096> buffer{};
  Patience left = patience;
  std::optional<std::int64_t> worked;
  while (left.in_all.count() > 0 && left.while_idle.count() > 0) {
    if (std::optional<std::string> message = take_message(unread_))
      return {Fault::none, std::move(*message)};
    pollfd request{.fd = pipe_, .events = POLLIN};
    if (poll(&request, 1, int(step.count())) <= 0) {
      // A child that waits for a child of its own wakes at each step, and so is not idle.
      const std::optional<std::int64_t> before = std::exchange(worked, cpu_time_of(id_));
      left.while_idle = worked && worked == before ? left.while_idle - step : patience.while_idle;
      left.in_all -= step;
      continue;
    }
    const ssize_t size = read(pipe_, buffer.data(), buffer.size());
    if (size > 0)
      unread_.append(buffer.data(), size);
    else if (size == 0 || errno != EINTR)
      return {Fault::died, "it ended without an answer"};
  }
  return {Fault::hung, "it did not finish and was stopped"};
}

bool in_child() { return forks > 0; }

unsigned depth() { return forks; }

void tell(const std::string &text) {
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
}

void answer(const std::string &text) {
  tell(text);
  _exit(EXIT_SUCCESS);
}

} // namespace superopt::trial
