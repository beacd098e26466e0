// Early passes are off and the plan skips the rest, so the repeated call is left for the steps.
// RUN: %fresh
// RUN: try() { printf 'superopt-plan 1\nfunction * {\n skip fre3 skip dom2 skip pre skip fre5 skip dom3 skip superopt_peephole\n before tailc { %%s }\n}\n' "$1" > p; \
// RUN:   %gcc -Os -fdisable-tree-fre1 -fplugin-arg-superopt-plan=p -fdump-tree-optimized=optimized -fdump-tree-backprop=ran %s -o program 2>/dev/null; %run ./program; \
// RUN:   echo calls $(grep -c '= get (' optimized) backprop $(grep -c 'Function f ' ran); }
// RUN: { try ''; try 'if-changes fre backprop'; try 'if-changes phiprop backprop else fre'; try 'while-changes fre backprop'; try 'do-while-changes { fre backprop }'; \
// RUN:   try 'select-best-sequence { backprop { fre dce } }'; try 'select-best-combination { backprop fre }'; } | FileCheck %s
// CHECK: calls 2 backprop 1
// CHECK-NEXT: calls 1 backprop 2
// CHECK-NEXT: calls 1 backprop 1
// CHECK-NEXT: calls 1 backprop 2
// CHECK-NEXT: calls 1 backprop 3
// CHECK-NEXT: calls 1 backprop 1
// CHECK-NEXT: calls 1 backprop 1

__attribute__((noipa, pure)) int get(const int *p) { return *p; }

__attribute__((noipa)) int f(const int *p, int k) {
  int first = get(p);
  if (k > 3)
    k = k * k + 7;
  return get(p) * first + k;
}

int main(void) { return f((int[]){5}, 4) != 48; }
