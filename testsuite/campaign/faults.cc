// Preloaded into the compiler, this makes the call that $FAULT names fail, from its ($SPARED + 1)th
// use on. When it does, it makes the file "injected".
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <cstring>
#include <new>
#include <stdexcept>

#include <dlfcn.h>
#include <fcntl.h>
#include <poll.h>
#include <pthread.h>
#include <unistd.h>

namespace {

bool child_spins;
bool crashes;

bool strikes(const char *fault) {
  static long uses;
  const char *chosen = std::getenv("FAULT");
  const char *spared = std::getenv("SPARED");
  if (!chosen || !spared || std::strcmp(chosen, fault) != 0 ||
      std::strcmp(program_invocation_short_name, "cc1") != 0 || uses++ < std::atol(spared))
    return false;
  close(creat("injected", 0644));
  return true;
}

int fail_with(int error) {
  errno = error;
  return -1;
}

template <class Function> Function *real(Function * /*ours*/, const char *name) {
  return reinterpret_cast<Function *>(dlsym(RTLD_NEXT, name));
}

} // namespace

extern "C" pid_t fork() {
  if (strikes("failed-fork"))
    return fail_with(EAGAIN);
  const bool is_killed = strikes("killed-child");
  const bool will_crash = strikes("crashed-child");
  const bool is_stopped = strikes("stopped-child");
  child_spins = strikes("spinning-child");
  const pid_t child = real(fork, "fork")();
  if (child == 0 && (is_killed || is_stopped))
    raise(is_killed ? SIGKILL : SIGSTOP);
  crashes = child == 0 && will_crash;
  while (child == 0 && child_spins)
    sched_yield();
  return child;
}

// A child crashes with its work done, half way through its answer.
extern "C" ssize_t write(int fd, const void *buf, size_t n) {
  const ssize_t written = real(write, "write")(fd, buf, crashes ? n / 2 : n);
  if (crashes)
    raise(SIGSEGV);
  return written;
}

// Minutes of waiting for a child that spins pass at once.
extern "C" int poll(pollfd *fds, nfds_t nfds, int timeout) {
  return real(poll, "poll")(fds, nfds, child_spins && timeout > 0 ? 0 : timeout);
}

extern "C" int pipe2(int pipedes[2], int flags) {
  return strikes("no-descriptors") ? fail_with(EMFILE) : real(pipe2, "pipe2")(pipedes, flags);
}

extern "C" int pthread_create(pthread_t *newthread, const pthread_attr_t *attr,
                              void *(*start_routine)(void *), void *arg) {
  if (strikes("no-threads"))
    return EAGAIN;
  return real(pthread_create, "pthread_create")(newthread, attr, start_routine, arg);
}

// Only SQLite writes this way.
extern "C" ssize_t pwrite64(int fd, const void *buf, size_t n, off64_t offset) {
  return strikes("full-cache-disk") ? fail_with(ENOSPC)
                                    : real(pwrite64, "pwrite64")(fd, buf, n, offset);
}

// Stands for cvc5::Result, which is returned through a hidden pointer as this is.
struct Answer {
  Answer(const Answer &);
};

// cvc5::Solver::checkSat
#define CHECK_SAT "_ZNK4cvc56Solver8checkSatEv"
Answer check_sat(const void *solver) __asm__(CHECK_SAT);
Answer check_sat(const void *solver) {
  if (strikes("solver-exception"))
    throw std::logic_error("an injected fault");
  if (strikes("solver-out-of-memory"))
    throw std::bad_alloc();
  // The plugin loads CVC5 out of the global scope's sight.
  void *cvc5 = dlopen("libcvc5.so.1", RTLD_LAZY | RTLD_NOLOAD);
  return reinterpret_cast<decltype(&check_sat)>(dlsym(cvc5, CHECK_SAT))(solver);
}
