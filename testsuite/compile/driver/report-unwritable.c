// A report that cannot be written is noted, and the build goes on, even with -Werror.
// RUN: %fresh && touch file
// RUN: env SUPEROPT_REPORT=file/reports %gcc -O2 -Werror %dump -c %s -o unit.o 2>&1 | FileCheck %s
// RUN: test -s unit.o
// CHECK: NOTE: no report was written: {{.*}}file/reports
int unit;
