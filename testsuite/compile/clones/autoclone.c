// autoclone keeps a clone only where it pays, and changes neither results nor visibility.
// REQUIRES: x86_64
// RUN: %gcc -O3 -fplugin-arg-superopt-autoclone=sse3,arch=x86-64-v3 %details -Werror %s -o %t | FileCheck %s
// RUN: %stock -O3 %s -o %t.stock && %run %t.stock > %t.expected
// RUN: %old_cpu %t | diff - %t.expected && %new_cpu %t | diff - %t.expected
// RUN: objdump -d %t > %t.code && grep vmulpd %t.code && not grep vfm %t.code
// RUN: %gcc -O3 -fplugin-arg-superopt-autoclone=arch=x86-64-v3 -fvisibility=hidden -g -fcompare-debug -c %s -o %t.o
// RUN: readelf --syms --wide %t.o | grep 'FUNC *GLOBAL *HIDDEN .* count_bits$'
// RUN: %gcc -O3 -fplugin-arg-superopt-autoclone=arch=x86-64-v3 -flto %s -o %t && %new_cpu %t | diff - %t.expected

// RUN: %gcc -Os -fplugin-arg-superopt-autoclone=avx2 -c %s -o %t.o && not grep resolver %t.o
// RUN: not %gcc -O2 -fplugin-arg-superopt-autoclone=avx2,avx9 -c %s -o %t.o 2>&1 | FileCheck --check-prefix=WRONG %s
// RUN: not %gcc -O2 -fplugin-arg-superopt-autoclone=avx2,lzcnt -c %s -o %t.o 2>&1 | FileCheck --check-prefix=UNTESTABLE %s
// UNTESTABLE: error: superopt: invalid value {{.*}}lzcnt{{.*}}autoclone
// WRONG: error: superopt: invalid value {{.*}}avx9{{.*}}autoclone
#include <stdio.h>

// CHECK-DAG: AUTOCLONE: count_bits: {{.*}}: target_clones("default", "arch=x86-64-v3"): arch=x86-64-v3 runs
// CHECK-DAG: DECLINED: count_bits: {{.*}} autoclone: sse3 runs
int count_bits(const unsigned long *words, int count) {
  int total = 0;
  for (int i = 0; i < count; i++)
    total += __builtin_popcountl(words[i]);
  return total;
}

// A fused multiply-add would leave a residue.
// CHECK-DAG: AUTOCLONE: residues:
void residues(double *restrict out, const double *restrict x, const double *restrict rounded) {
  for (int i = 0; i < 1024; i++)
    out[i] = x[i] * x[i] - rounded[i];
}

// CHECK-DAG: DECLINED: length: {{.*}} autoclone: arch=x86-64-v3 runs
struct node { struct node *next; };
int length(const struct node *node) {
  int count = 0;
  for (; node; node = node->next)
    count++;
  return count;
}

double out[1024], x[1024] = {0.1}, rounded[1024] = {0.1 * 0.1};
unsigned long words[] = {7, 255, 1};

int main(void) {
  residues(out, x, rounded);
  printf("%d %g %d\n", count_bits(words, 3), out[0], length(0));
}
