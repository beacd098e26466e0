// A wrong key or value is an error that names it and lists the valid ones.
// RUN: not %gcc -fplugin-arg-superopt-colour=red -fsyntax-only %s 2>&1 | FileCheck --check-prefix=KEY %s
// KEY: error: superopt: unknown argument {{.*}}colour{{.*}} only, disable, effort
// RUN: not %gcc -fplugin-arg-superopt-only=split,peep -fsyntax-only %s 2>&1 | FileCheck --check-prefix=PASS %s
// PASS: error: superopt: invalid value {{.*}}peep{{.*}}only{{.*}} peephole, clones, split
// RUN: not %gcc -fplugin-arg-superopt-effort -fsyntax-only %s 2>&1 | FileCheck --check-prefix=EFFORT %s
// EFFORT: error: superopt: invalid value {{.*}} low, default, max
// RUN: not %gcc -fplugin-arg-superopt-limit=-1 -fsyntax-only %s 2>&1 | FileCheck --check-prefix=LIMIT %s
// LIMIT: error: superopt: invalid value {{.*}}-1{{.*}} a whole number
// RUN: not %gcc -fplugin-arg-superopt-limit=a=b=c -fsyntax-only %s 2>&1 | FileCheck --check-prefix=WHOLE %s
// WHOLE: error: superopt: invalid value {{.*}}a=b=c
// RUN: %gcc -fplugin-arg-superopt-help -fsyntax-only %s | FileCheck --check-prefix=HELP %s
// HELP: -fplugin-arg-superopt-effort=low|default|max
int unit;
