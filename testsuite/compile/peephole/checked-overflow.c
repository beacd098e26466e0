// A trap or a sanitizer's report must stay even if its result is not needed.
// RUN: %gcc -O2 %details -c %s -o %t.o | FileCheck --check-prefix=PLAIN %s
// RUN: %gcc -O2 -ftrapv %details -c %s -o %t.o | FileCheck --implicit-check-not=REWRITE %s
// RUN: %gcc -O2 -fsanitize=signed-integer-overflow %details -c %s -o %t.o \
// RUN:   | FileCheck --implicit-check-not=REWRITE %s
// PLAIN: REWRITE: unused_sum
// CHECK: DECLINED: unused_sum: {{.*}} signed overflow is checked
unsigned unused_sum(int a, int b) {
  unsigned sum = a + b;
  return sum * (sum + 1) & 1;
}
