// The selects reach the assembly as conditional moves, and nothing is written outside the stack.
// RUN: %gcc -O3 -fplugin-arg-superopt-only=select -S %s -o %t.s
// RUN: FileCheck %s --implicit-check-not=.bss --implicit-check-not=.comm --implicit-check-not=.data < %t.s
// RUN: %stock -O3 -S %s -o - | not grep -E 'cmov|csel'

// A conditional move, and then a store with no jump or label between.
// CHECK-LABEL: filter:
// CHECK: {{cmov|csel}}{{.*([[:space:]]+[^.jb[:space:]].*)*[[:space:]]+(movl.*\)$|str)}}
int filter(const int *a, int *o, int n, int limit) {
  int k = 0;
  for (int i = 0; i < n; i++)
    if (a[i] < limit)
      o[k++] = a[i];
  return k;
}

// CHECK-LABEL: at_most:
// CHECK: {{(comis|fcmp).*([[:space:]]+[^.jb[:space:]].*)*[[:space:]]+(cmov|csel)}}
void at_most(const double *a, int *o, int n) {
  for (int i = 0; i < n; i++)
    if (a[i] <= 3.5)
      *o++ = i;
}

void use(int *);

// CHECK-LABEL: local:
// CHECK-NOT: {{^[[:space:]]+(j[a-ln-z]|b\.?(ge|gt|le|lt))}}
// CHECK: {{cmov|csel|smin}}
void local(int k, int b) {
  int a[2] = {5, 9};
  if (b < a[k])
    a[k] = b;
  use(a);
}
