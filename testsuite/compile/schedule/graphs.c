// Dependence graphs reach the dump, Graphviz files and the report, and change no code.
// RUN: %fresh
// RUN: %gcc -O2 -fno-tree-vectorize -fplugin-arg-superopt-only=schedule %details \
// RUN:   -fplugin-arg-superopt-graphs=graphs -fplugin-arg-superopt-report=reports -S %s -o out.s \
// RUN:   | FileCheck %s
// RUN: %stock -O2 -fno-tree-vectorize -S %s -o - | diff - out.s
// RUN: FileCheck %s --check-prefix=DOT < graphs/out.c.fnv.1.dot
// RUN: %superopt report reports --html page.html && FileCheck %s --check-prefix=PAGE < page.html
// RUN: %gcc -O2 -Werror -fplugin-arg-superopt-graphs=out.s/graphs -S %s -o %t.s 2>&1 \
// RUN:   | FileCheck %s --check-prefix=UNWRITABLE

// CHECK: LOOP: fnv: {{.*}}graphs.c:{{.*}} bound by latency; in cycles, recurrence {{.*}} critical path
// CHECK-NEXT: critical path: {{[0-9]+ -> [0-9]+}}
// CHECK-NEXT: recurrence: {{[0-9]+ -> [0-9]+}}
// CHECK-DAG: true register latency {{[0-9]+}} carried deciding
// CHECK-DAG: anti register
// CHECK-DAG: output register
// DOT: digraph dependences {
// DOT: carried", style=solid, color=red
// PAGE: "graphs":[{"bound":"latency","dependences":["
// UNWRITABLE: note: superopt: no graph was written
unsigned long fnv(const unsigned char *p, long n) {
  unsigned long h = 1;
  for (long i = 0; i < n; i++)
    h = (h ^ p[i]) * 1099511628211;
  return h;
}

// CHECK-LABEL: LOOP: add: {{.*}} bound by throughput
// CHECK: true possible-memory {{.*}} carried
void add(int *out, const int *a, const int *b, long n) {
  for (long i = 0; i < n; i++)
    out[i] = a[i] + b[i];
}

// CHECK-LABEL: LOOP: in_memory: {{.*}} bound by latency
// CHECK: true memory {{.*}} carried deciding
void in_memory(volatile unsigned *h, long n) {
  for (long i = 0; i < n; i++)
    *h = *h * *h + 1;
}

// CHECK-LABEL: BLOCK: straight: {{.*}} bound by latency
long straight(long a, long b) { return ((a * b + 1) * a + 2) * b; }
