// A pass that did not run says so, in the dump and in the report.
// RUN: %fresh && env SUPEROPT_REPORT=reports %gcc -O0 %dump -c %s | FileCheck --check-prefix=O0 %s
// RUN: %superopt report reports | FileCheck --check-prefix=O0 %s
// O0: peephole: did not run at -O0
// O0: split: did not run at -O0
// RUN: %gcc -Os %dump -c %s | FileCheck --check-prefix=SIZE --implicit-check-not=peephole: %s
// SIZE: NOTE: split: did not run at -Os
// RUN: %gcc -O2 -fplugin-arg-superopt-disable=clones %dump -c %s | FileCheck --check-prefix=OFF --implicit-check-not=NOTE %s
// OFF: NOTE: clones: did not run: an argument turns it off
// RUN: %gcc -O2 %dump -c %s | count 0
int same(int x) { return x; }
