// The power is 0 or 1, but the solver would abort on writing out its billion factors.
// RUN: %gcc -O2 %details -c %s -o %t.o | FileCheck %s
// CHECK-DAG: DECLINED: wide: {{.*}}not proved within the limit
#define FIVE(step) step, step, step, step, step
#define THIRTY(step) FIVE(step), FIVE(step), FIVE(step), FIVE(step), FIVE(step), FIVE(step)

unsigned wide(unsigned x) {
  THIRTY(x *= x);
  return x;
}

unsigned short narrow(unsigned short x) {
  THIRTY(x *= 1u * x);
  return x;
}
