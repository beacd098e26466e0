// REQUIRES: x86_64
// RUN: %gcc -Os -g -fcompare-debug -fplugin-arg-superopt-only=compact -c %s -o %t.o
// RUN: %gcc -Os -fplugin-arg-superopt-only=compact %dump -c %s -o %t.o | FileCheck %s
// RUN: %stock -Os -c %s -o %t.stock.o
// RUN: test $(size -A %t.o | awk '/^.text /{print $2}') -lt $(size -A %t.stock.o | awk '/^.text /{print $2}')
// RUN: %stock %t.o -o %t && %run %t
// RUN: %gcc -Os -fno-reorder-blocks %dump -c %s -o %t.o | not grep 'order of blocks'
// CHECK: COMPACT: check: {{.*}}another order of blocks saves about

volatile int sink[40];
#define FILL(n) sink[n] = 1, sink[n + 1] = 2, sink[n + 2] = 3, sink[n + 3] = 4, sink[n + 4] = 5

// GCC puts the way out at the end, out of a short jump's reach from each test.
__attribute__((noipa)) int check(const int *v) {
  if (v[0] == 3)
    goto fail;
  sink[30] = 1;
  if (v[1] == 5)
    goto fail;
  sink[31] = 1;
  if (v[2] == 7)
    goto fail;
  FILL(0), FILL(5), FILL(10), FILL(15);
  return sink[3];
fail:
  sink[39] = 9;
  return -1;
}

int main(void) {
  return check((int[]){1, 1, 1, 1}) != 4 || check((int[]){1, 1, 7, 1}) != -1 || sink[39] != 9;
}
