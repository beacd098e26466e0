// Another order would put the labels too far apart for a byte.
// REQUIRES: x86_64
// RUN: %gcc -Os -fplugin-arg-superopt-only=compact %dump -DT=char -c %s -o %t.o \
// RUN:   | FileCheck --allow-empty --check-prefix=NARROW %s
// NARROW-NOT: COMPACT
// RUN: %gcc -Os -fplugin-arg-superopt-only=compact %dump -DT=int -c %s -o %t.o | FileCheck %s
// CHECK: COMPACT: run: {{.*}}another order of blocks

int done(int);
void work(int, int, int);
#define WORK(n) work(x, n, 0), work(x, n, 1), work(x, n, 2), work(x, n, 3), work(x, n, 4)
#define NEXT goto *(&&add + offsets[*code++])

int run(const unsigned char *code, int x) {
  static const signed T offsets[] = {0, &&subtract - &&add, &&triple - &&add, &&flip - &&add};
  NEXT;
add:
  x++;
  goto first;
subtract:
  if (--x & 4)
    goto second;
  goto third;
triple:
  x *= 3;
  if (x > 9)
    goto third;
  goto fourth;
flip:
  x ^= 5;
  goto second;
first:
  WORK(1), WORK(5);
  if (done(x))
    return x + 1;
  NEXT;
second:
  WORK(2), WORK(6);
  if (done(x))
    return x + 2;
  goto fourth;
third:
  WORK(3);
  if (done(x))
    return x + 3;
  NEXT;
fourth:
  WORK(4);
  if (done(x))
    return x + 4;
  goto first;
}
