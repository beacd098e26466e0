// The cache is on by default, in the XDG folder. A missing home folder is not created.
// RUN: %fresh && mkdir home
// RUN: env -u SUPEROPT_CACHE XDG_CACHE_HOME=%t/xdg %gcc -O2 -c %s
// RUN: test -s xdg/superopt/results.sqlite
// RUN: env -u SUPEROPT_CACHE -u XDG_CACHE_HOME HOME=%t/home %gcc -O2 -c %s
// RUN: test -s home/.cache/superopt/results.sqlite
// RUN: env -u SUPEROPT_CACHE -u XDG_CACHE_HOME HOME=%t/nonexistent %gcc -O2 -Werror %dump -c %s | FileCheck %s
// RUN: not test -e nonexistent
// CHECK: REWRITE: parts
// RUN: env SUPEROPT_CACHE=x SUPEROPT_CACHE_SIZE=lots not %gcc -O2 -c %s 2>&1 | FileCheck --check-prefix=SIZE %s
// SIZE: invalid value 'lots' for SUPEROPT_CACHE_SIZE
unsigned parts(unsigned a, unsigned m) { return (a & m) + (a & ~m); }
