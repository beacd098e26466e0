// The object is the same whatever state the cache is in, and a warm cache needs no solver.
// RUN: %fresh
// RUN: %gcc -O2 -c %s -o absent.o
// RUN: env SUPEROPT_CACHE=cache SUPEROPT_REPORT=cold %gcc -O2 -c %s -o cold.o
// RUN: env SUPEROPT_CACHE=cache SUPEROPT_REPORT=warm %gcc -O2 -c %s -o warm.o
// RUN: cmp absent.o cold.o && cmp absent.o warm.o
// RUN: not grep '"solver_queries": 0' cold/*.json
// RUN: grep '"solver_queries": 0' warm/*.json && grep '"cache_misses": 0' warm/*.json
//
// The same problem under other names is a hit.
// RUN: env SUPEROPT_CACHE=cache SUPEROPT_REPORT=other %gcc -O2 -Dparts=pieces -Da=whole -c %s -o other.o
// RUN: grep '"cache_misses": 0' other/*.json
//
// RUN: dd if=/dev/zero of=cache/results.sqlite bs=100 seek=1 count=90 conv=notrunc
// RUN: env SUPEROPT_CACHE=cache %gcc -O2 -Werror -c %s -o corrupt.o && cmp absent.o corrupt.o
// RUN: env SUPEROPT_CACHE=absent.o/cache %gcc -O2 -Werror %dump -c %s -o blocked.o | FileCheck %s
// CHECK: NOTE: {{.*}}the cache was not used
// RUN: cmp absent.o blocked.o
unsigned parts(unsigned a, unsigned m) { return (a & m) + (a & ~m); }
unsigned round_up(unsigned x) { return x & 15 ? (x | 15) + 1 : x; }
