// Records that GCC 12.2's vectorizer gets wrong, once a division or a flag is out of its way.
// REQUIRES: x86_64, native
// RUN: %gcc -O2 %s -o %t
// RUN: %run %t
// RUN: %gcc -O3 %s -o %t
// RUN: %run %t

#include <sys/mman.h>

#define KERNEL __attribute__((noipa, target("avx2")))

struct cell {
  unsigned level;
  long other;
} cells[91];

// PR116125
KERNEL void decay(struct cell *to, struct cell *from, int n, unsigned d) {
  for (int i = 0; i < n; i++)
    to[i].level = from[i].level / d + 5000;
}

int present[400], values[400], lefts[200], rights[200];
unsigned shares[100];

// PR114375
KERNEL void deal(int *restrict from, int n, unsigned d) {
  for (int i = 0; i < n; i++) {
    int x = -1, y = -1;
    if (present[4 * i + 1])
      x = from[4 * i];
    if (present[4 * i])
      y = from[4 * i + 2];
    lefts[2 * i] = y;
    lefts[2 * i + 1] = x;
    if (present[4 * i + 2])
      x = from[4 * i + 1];
    if (present[4 * i + 3])
      y = from[4 * i + 3];
    rights[2 * i] = y;
    rights[2 * i + 1] = x;
    shares[i] /= d;
  }
}

int has_begun;
double mirrored[160];

// PR107451
KERNEL void mirror(double *restrict to, const double *pair, int n, int is_first) {
  for (int i = 0; i < n; i++, pair -= 2, to += 4) {
    if (is_first) {
      has_begun = 1;
      is_first = 0;
    }
    to[0] += pair[0];
    to[1] += pair[1];
    to[2] += pair[1];
    to[3] += pair[0];
  }
}

int main(void) {
  if (!__builtin_cpu_supports("avx2"))
    return 0;

  decay(cells + 1, cells, 90, 3);
  for (int i = 0; i < 90; i++)
    if (cells[i + 1].level != cells[i].level / 3 + 5000)
      return 1;

  for (int i = 0; i < 400; i++)
    present[i] = 1, values[i] = i;
  deal(values, 100, 1);
  if (lefts[8] != 18 || rights[9] != 17)
    return 2;

  char *pages = mmap(0, 8192, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  mprotect(pages, 4096, PROT_NONE);
  for (int n = 1; n < 40; n++)
    mirror(mirrored, (double *)(pages + 4096) + 2 * n - 2, n, 1);
  return 0;
}
