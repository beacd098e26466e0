// GCC's own slsr runs after _BitInt is lowered, and crashes on one that is not.
// REQUIRES: x86_64
// RUN: echo 'superopt-plan 1 function * { before fre3 { slsr } }' > %t.plan
// RUN: %gcc -O2 -fplugin-arg-superopt-plan=%t.plan %dump -c %s -o %t.o | FileCheck %s
// CHECK: PLAN: scale:

#ifdef __BITINT_MAXWIDTH__
typedef _BitInt(300) Wide;
#else
typedef long Wide;
#endif

void scale(Wide *x, int i) { *x = *x * 3 + i; }
