// The assembly's jump reaches only 127 bytes, and another order would put its label beyond that.
// REQUIRES: x86_64
// RUN: %gcc -Os -fplugin-arg-superopt-only=compact -c %s -o %t.o
// RUN: %gcc -Os -fplugin-arg-superopt-only=compact %dump -DPLAIN -c %s -o %t.o | FileCheck %s
// CHECK: COMPACT: walk: {{.*}}another order of blocks

volatile int sink[14];
#define FOUR(i, n) sink[i] = n, sink[i + 1] = n, sink[i + 2] = n, sink[i + 3] = n
#define FILL(n) FOUR(0, n), FOUR(4, n), FOUR(8, n), sink[12] = n, sink[13] = n

int walk(const int *v, long count) {
  sink[0] = 0;
  if (v[0] == 0)
    goto second;
first:
  FILL(1);
  if (v[1])
    return 1;
second:
  sink[0] = 2;
  if (v[2] == 2)
    goto third;
  FILL(3);
#ifdef PLAIN
  if (count == 0)
    goto empty;
#else
  asm goto("jrcxz %l1" : : "c"(count) : : empty);
#endif
  sink[1] = 0;
  if (v[9])
    goto last;
empty:
  sink[2] = 0;
  if (v[3] == 3)
    goto second;
third:
  sink[0] = 4, sink[1] = 4;
  if (v[4] == 4)
    goto first;
last:
  sink[0] = 5, sink[1] = 5;
  if (v[5] == 5)
    goto second;
  return 0;
}
