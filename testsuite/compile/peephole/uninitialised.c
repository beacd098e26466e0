// Nothing is assumed of a value that may be uninitialised, not even that it equals itself.
// RUN: %gcc -O2 -w %dump -c %s -o %t.o | FileCheck --implicit-check-not=REWRITE %s
int get(void);

// CHECK: REWRITE: initialised:
unsigned initialised(int c, unsigned y) {
  unsigned x = 1;
  while (get())
    x = get();
  return (x & y) + (x & ~y);
}

unsigned maybe_not(int c, unsigned y) {
  unsigned x;
  while (get())
    x = get();
  return (x & y) + (x & ~y);
}
