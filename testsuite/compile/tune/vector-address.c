// After ivopts, forwprop splits these loads through addresses that crash value numbering.
// RUN: echo 'superopt-plan 1 function * { before sink2 { fre } }' > %t.plan
// RUN: %gcc -Os -fplugin-arg-superopt-plan=%t.plan %dump -c %s -o %t.o | FileCheck %s
// RUN: echo 'superopt-plan 1 function * { before fre5 { forwprop } }' > %t.plan
// RUN: %gcc -Os -fplugin-arg-superopt-plan=%t.plan %dump -c %s -o %t.o | FileCheck %s
// CHECK: PLAN: shuffle:

typedef unsigned long long Pair __attribute__((vector_size(16)));
Pair in[8], mask[8], out[8];

int shuffle(void) {
  for (int i = 0; i < 8; ++i) {
    Pair result = __builtin_shuffle(in[i], mask[i]);
    if (__builtin_memcmp(&result, &out[i], sizeof result) != 0)
      __builtin_abort();
  }
  return 0;
}
