// SUPEROPT_OFF keeps every pass out of a function's code, wherever GCC would put that code.
// RUN: %gcc -O2 -I%checkout/driver -Wall -Wextra -Winline -Werror %dump %s -o %t | FileCheck %s
// RUN: %run %t
// RUN: %gxx -O3 -I%checkout/driver -xc++ -Wall -Winline -Werror %dump -c %s -o %t.o | FileCheck %s
// RUN: rm -rf %t.report && env SUPEROPT_REPORT=%t.report %gcc -O2 -flto -I%checkout/driver %s -o %t
// RUN: grep -h '"function": "[a-z]' %t.report/*.json | sort -u | FileCheck --check-prefix=LTO %s
// CHECK-NOT: {{^[A-Z]+}}: {{[^:]*}}{{shielded|calls_}}
// CHECK: REWRITE: {{[^:]*}}open
// CHECK-NOT: {{^[A-Z]+}}: {{[^:]*}}{{shielded|calls_}}
// LTO-NOT: {{shielded|calls_}}
// LTO: "open"
// LTO-NOT: shielded
//
// Without the plugin the macro is empty.
// RUN: %stock -O2 -I%checkout/driver -std=c99 -pedantic -Wall -Wundef -Werror -c %s -o %t.o
// RUN: %stock -O2 -I%checkout/driver -DSUPEROPT_H -DSUPEROPT_OFF= -std=c99 -c %s -o %t.empty.o
// RUN: cmp %t.o %t.empty.o
#include <superopt.h>

#define PARTS (a & m) + (a & ~m)
#define APART __attribute__((noipa))

APART unsigned open(unsigned a, unsigned m) { return PARTS; }

APART SUPEROPT_OFF unsigned shielded(unsigned a, unsigned m) { return PARTS; }

SUPEROPT_OFF unsigned shielded_by_declaration(unsigned a, unsigned m);
APART unsigned shielded_by_declaration(unsigned a, unsigned m) { return PARTS; }

SUPEROPT_OFF static inline unsigned shielded_inline(unsigned a, unsigned m) { return PARTS; }
APART unsigned calls_inline(unsigned a, unsigned m) { return shielded_inline(a, m); }

SUPEROPT_OFF __attribute__((always_inline)) static inline unsigned shielded_always(unsigned a,
                                                                                   unsigned m) {
  return PARTS;
}
static inline unsigned calls_always(unsigned a, unsigned m) { return shielded_always(a, m); }
APART unsigned calls_in_turn(unsigned a, unsigned m) { return calls_always(a, m); }

int main(void) {
  return open(1, 3) + shielded(2, 3) + shielded_by_declaration(3, 5) + calls_inline(4, 6) +
             calls_in_turn(5, 9) !=
         15;
}
