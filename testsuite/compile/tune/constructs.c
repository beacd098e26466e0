// With its own passes skipped, GCC leaves work that shows which added passes ran.
// RUN: %fresh
// RUN: try() { printf 'superopt-plan 1\nfunction f {\n skip ldist skip sccp skip ivopts\n before simduid1 { %%s }\n}\n' "$1" > p; \
// RUN:   %gcc -Os -fplugin-arg-superopt-plan=p -fdump-tree-cselim -fdump-tree-backprop -fdump-tree-sink2 %s -o program; %run ./program; \
// RUN:   for pass in backprop cselim; do grep -c 'Function f ' *.$pass; done | xargs echo runs; }
// RUN: { try ''; try 'backprop cselim backprop'; \
// RUN:   try 'if-changes ch backprop else cselim'; try 'if-changes phiprop backprop else cselim'; \
// RUN:   try 'if-changes { phiprop } { backprop }'; \
// RUN:   try 'while-changes phiprop { backprop }'; try 'do-while-changes { backprop }'; \
// RUN:   try 'select-best-sequence { { backprop } { cselim } }'; \
// RUN:   try 'select-best-combination { backprop cselim }'; } | FileCheck %s
// CHECK: runs 1 1
// CHECK-NEXT: runs 3 2
// CHECK-NEXT: runs {{2 1|1 2}}
// CHECK-NEXT: runs 1 2
// CHECK-NEXT: runs 1 1
// CHECK-NEXT: runs 1 1
// CHECK-NEXT: runs 2 1
// CHECK-NEXT: runs 2 1
// CHECK-NEXT: runs 1 1

__attribute__((noipa)) int f(const int *a, int n) {
  int sum = 0;
  for (int i = 0; i < n; i++)
    sum += a[i];
  return sum;
}

int main(void) { return f((int[]){1, 2, 3}, 3) != 6; }
