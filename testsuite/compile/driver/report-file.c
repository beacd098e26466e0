// One JSON file per unit, which a rebuild replaces, however many run at once.
// RUN: %fresh && export SUPEROPT_REPORT=reports
// RUN: for i in 1 2 3 4; do %gcc -O2 -c %s -o one.o & done; wait
// RUN: ls reports | count 1
// RUN: %python -m json.tool reports/*.json | FileCheck %s
// RUN: %gcc -O2 -fPIC -c %s -o two.o && ls reports | count 2
// RUN: %gcc -E %s -o /dev/null && ls reports | count 2
// CHECK: "format": 1,
// CHECK: "source": "{{.*}}report-file.c",
// CHECK: "solver_queries": {{[1-9]}}
// CHECK: "tag": "REWRITE",
// CHECK-NEXT: "function": "odd_square",
// CHECK: "line": [[#@LINE+1]],
unsigned odd_square(unsigned x) { return ((x | 1) * (x | 1)) & 6; }
