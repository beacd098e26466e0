// A password is accepted only from the environment, and no message repeats it.
// RUN: %fresh && export XDG_CACHE_HOME=%t/home
// RUN: not %gcc -fplugin-arg-superopt-cache=redis://:hunter2@127.0.0.1:1 -c %s 2>&1 \
// RUN:   | FileCheck --check-prefix=ARGUMENT --implicit-check-not=hunter2 %s
// ARGUMENT: error: {{.*}} must not hold a password{{.*}}SUPEROPT_REDIS_PASSWORD
// RUN: for url in rediss://:hunter2@127.0.0.1 redis:/:hunter2@127.0.0.1 redis://127.0.0.1?password=hunter2; do \
// RUN:   not env SUPEROPT_CACHE=$url %gcc -c %s 2>&1 \
// RUN:   | FileCheck --check-prefix=INVALID --implicit-check-not=hunter2 %s || exit 1; done
// INVALID: error: superopt: invalid URL for the cache: expected redis://
// RUN: ls | count 0
int unit;
