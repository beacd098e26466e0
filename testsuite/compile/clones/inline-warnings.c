// Stock GCC inlines no function with clones, so its callers' constants never reach it.
// REQUIRES: x86_64
// RUN: %stock -O2 -Wall -Werror -c %s -o %t.o
// RUN: %gcc -O2 -Wall -Werror %dump -c %s -o %t.o | FileCheck %s
#define CLONED __attribute__((target_clones("default", "popcnt")))

int table[4];
// CHECK: DIRECT: look_up: {{.*}} it can be inlined
CLONED static int look_up(int wanted, int index) { return wanted ? table[index] : 0; }
int past_the_end(int wanted) { return look_up(wanted, 7); }

void too_large(void) __attribute__((error("too large")));
CLONED static int checked(int d) {
  if (__builtin_constant_p(d) && d > 5)
    too_large();
  return d + 1;
}
int large(void) { return checked(7); }
