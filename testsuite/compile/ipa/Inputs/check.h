#include <stdio.h>
#include <stdlib.h>

#define TESTED __attribute__((noipa))
#define CALLED static __attribute__((noinline))
#define EXPECT(condition)                                                                          \
  ((condition) ? (void)0 : (printf("line %d: %s\n", __LINE__, #condition), exit(1)))

/* Hides a value from every pass. */
TESTED static long opaque(long value) { return value; }
