// REQUIRES: x86_64
// RUN: %gcc -Os -g -fcompare-debug -fplugin-arg-superopt-only=compact -c %s -o %t.o
// RUN: %gcc -Os -fno-toplevel-reorder -fplugin-arg-superopt-only=compact %dump -c %s -o %t.o | FileCheck %s --implicit-check-not='the middle'
// RUN: %gcc -Os -fplugin-arg-superopt-only=compact -DPLAIN -S %s -o - | FileCheck %s --check-prefix=MOVED
// RUN: %stock -Os -DPLAIN -S %s -o - | not grep -E -e '-[0-9]+\(%%r'
// RUN: %stock -Os -c %s -o %t.stock.o
// RUN: test $(size -A %t.o | awk '/^.text /{print $2}') -lt $(size -A %t.stock.o | awk '/^.text /{print $2}')
// RUN: %stock %t.stock.o -o %t && %run %t > %t.expected
// RUN: %stock %t.o -o %t && %run %t | diff %t.expected -
// RUN: %gcc -O2 %dump -c %s -o %t.o | not grep COMPACT

// A load that may throw ends its block, so nothing can follow it there.
// RUN: %gcc -Os -fexceptions -fnon-call-exceptions -g -fcompare-debug %s -o %t && %run %t | diff %t.expected -

struct big {
  unsigned near[40];
  unsigned a, b, c, d, e, f, g, h;
  struct big *next;
};

#define UPDATE(p) (p->a += x, p->b ^= x, p->c |= x, p->d -= x, p->e &= x, p->f += x, p->g ^= x)

// CHECK: COMPACT: plain: {{.*}}pointers into the middle of structures save about
// MOVED-LABEL: plain:
// MOVED: {{addq|leaq}} {{\$?}}57
// MOVED: addl %esi, 103(%r
__attribute__((noipa)) void plain(struct big *p, unsigned x) { UPDATE(p); }

#ifndef PLAIN
static struct big first, second;

__attribute__((noipa)) void touch(struct big *p) { p->near[0] += p->a + 1; }

// A call, a store and a comparison need the pointer as it was.
// CHECK: COMPACT: whole: {{.*}}the middle
__attribute__((noipa)) int whole(struct big *p, struct big *q, unsigned x) {
  UPDATE(p), touch(p), UPDATE(p), q->next = p, UPDATE(p);
  return p == q;
}

// The near fields keep the old pointer, and the far ones get a second.
// CHECK: COMPACT: two_ends: {{.*}}the middle
__attribute__((noipa)) void two_ends(unsigned *p, unsigned x) {
  p[0] += x, p[1] ^= x, p[2] -= x, p[3] |= x, p[4] += x, p[5] ^= x, p[6] -= x, p[7] |= x;
  p[500] += x, p[501] ^= x, p[502] -= x, p[503] |= x, p[504] += x, p[505] ^= x, p[506] -= x;
}

// The outputs of an asm must go on sharing one list of inputs.
// CHECK: COMPACT: two_outputs: {{.*}}the middle
__attribute__((noipa)) unsigned two_outputs(struct big *p, unsigned x) {
  unsigned one, other;
  UPDATE(p);
  __asm__("movl %2, %0; movl %3, %1" : "=&r"(one), "=r"(other) : "m"(p->a), "m"(p->b));
  return one - other;
}

// A second pointer would miss the step to the next structure.
__attribute__((noipa)) void set_twice(struct big *p, unsigned x) {
  do
    UPDATE(p);
  while ((p = p->next));
}

// Nothing can follow a jump in its block.
__attribute__((noipa)) void set_by_jump(struct big *q, unsigned x) {
  struct big *p;
  __asm__ goto("movq %1, %0" : "=r"(p) : "r"(q) : : out);
  UPDATE(p);
out:;
}

static void release(int *guard) { touch(&first); }

// CHECK: COMPACT: loaded: {{.*}}the middle
__attribute__((noipa)) void loaded(struct big *q, unsigned x) {
  __attribute__((cleanup(release))) int guard;
  struct big *p = q->next;
  UPDATE(p);
}

// No instruction could add an origin this large.
__attribute__((noipa)) void beyond_reach(unsigned long n, volatile unsigned long *out) {
  n += 1ul << 32;
  *out = n + 1, *out = n + 2, *out = n + 3, *out = n + 4, *out = n + 5, *out = n + 6;
}

__attribute__((noipa)) void show(const unsigned *words, int count) {
  unsigned sum = 0;
  while (count--)
    sum = sum * 31 + *words++;
  __builtin_printf("%x\n", sum);
}

int main(void) {
  static unsigned row[512];
  unsigned long last;
  plain(&first, 3);
  __builtin_printf("%d\n", whole(&second, &first, 5));
  two_ends(row, 7);
  __builtin_printf("%u\n", two_outputs(&first, 11));
  set_twice(&first, 13), set_by_jump(&second, 17), loaded(&first, 19), beyond_reach(23, &last);
  show((unsigned *)&first, 48), show((unsigned *)&second, 48), show(row, 512);
  __builtin_printf("%lx\n", last);
}
#endif
