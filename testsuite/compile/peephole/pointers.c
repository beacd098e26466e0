// Pointer comparisons are decided, but a pointer is never replaced by one that is equal to it, and
// an integer never takes on another object's address.
// RUN: %gcc -O2 %dump -c %s -o %t.o | FileCheck --implicit-check-not=REWRITE %s
#include <stdint.h>
void report(void);
extern volatile int sink;

// CHECK: REWRITE: ordered: {{.*}} => {{true|false}}
void ordered(char *p, char *q, char *r) {
  if (p < q && sink && q < r && sink && (uintptr_t)r - (uintptr_t)p == 1)
    report();
}

char *same_place(char *p, char *q) {
  if (((uintptr_t)p + 1 ^ (uintptr_t)q) == 0 && sink)
    return q - 1 + sink;
  return p;
}
