// Runs each optimized function beside its unoptimized twin, which traps where it is undefined.
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>

#define PAIR(type, name, parameters, arguments)                                                    \
  type src_##name parameters, plain_src_##name parameters;
#include "pairs.inc"
#undef PAIR

static sigjmp_buf undefined;
static uint64_t seed = 88172645463325252u, in[8];

static uint64_t next(void) {
  seed ^= seed << 13, seed ^= seed >> 7, seed ^= seed << 17;
  return seed;
}

static uint64_t choose(int index) {
  const uint64_t nudge = next() % 5 - 2;
  switch (next() % 6) {
  case 0: return nudge;
  case 1: return ((uint64_t)1 << next() % 64) + nudge;
  case 2: return next() % 300;
  case 3: return in[index ? index - 1 : 0] + nudge;
  case 4: return -(next() >> next() % 64);
  default: return next();
  }
}

static void skip(int signal) { siglongjmp(undefined, signal); }

int main(void) {
  const struct sigaction action = {.sa_handler = skip, .sa_flags = SA_NODEFER};
  sigaction(SIGILL, &action, NULL);
  sigaction(SIGTRAP, &action, NULL);
  for (volatile int round = 0; round < 4000; round++) {
    for (int index = 0; index < 8; index++)
      in[index] = choose(index);
#define PAIR(type, name, parameters, arguments)                                                    \
  if (!sigsetjmp(undefined, 0)) {                                                                  \
    const type expected = plain_src_##name arguments;                                              \
    if (src_##name arguments != expected)                                                          \
      return printf("%s on %#lx %#lx %#lx\n", #name, in[0], in[1], in[2]), 1;                      \
  }
#include "pairs.inc"
  }
}
