// Straight code in the rare arm would let GCC turn the saturation into conditional moves, on the
// loop's critical path. Outside a loop the rewrite is made.
// Later versions of GCC have removed the inner branch by then.
// REQUIRES: gcc12, x86_64
// RUN: %gcc -O2 %dump -c %s -o %t.o | FileCheck --implicit-check-not='REWRITE: in_loop' %s
static inline short saturate(long sum) {
  return (unsigned long)(sum + 32768) > 65535 ? (sum > 0 ? 32767 : -32768) : sum;
}

// CHECK: REWRITE: once
short once(short a, short b) { return saturate((long)a + b); }

short in_loop(const short *values, int count) {
  short total = 0;
  for (int i = 0; i < count; i++)
    total = saturate((long)total + values[i]);
  return total;
}
