// Preloaded into the compiler: fork() fails, or with KILL defined its child is killed at once.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <signal.h>
#include <string.h>
#include <unistd.h>

pid_t fork(void) {
  pid_t (*real_fork)(void) = (pid_t(*)(void))dlsym(RTLD_NEXT, "fork");
  if (strcmp(program_invocation_short_name, "cc1") != 0)
    return real_fork();
#ifdef KILL
  pid_t child = real_fork();
  if (child == 0)
    raise(SIGKILL);
  return child;
#else
  errno = EAGAIN;
  return -1;
#endif
}
