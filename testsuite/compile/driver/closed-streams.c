// With the standard streams closed, a trial's warnings stay out of its answer.
// UNSUPPORTED: emulated
// RUN: %fresh
// RUN: env SUPEROPT_REPORT=report %gcc -O2 -fplugin-arg-superopt-effort=max -Wstack-usage=0 -c %s <&- >&- 2>&-
// RUN: cat report/*.json | FileCheck --implicit-check-not="no answer" %s
// CHECK: "trial compiles"
unsigned parts(unsigned a, unsigned m) {
  volatile unsigned stacked = a;
  return (a & m) + (a & ~m);
}
