// One loop for each kind of pass, over `a` and `b` of type T. `*cell` is a C that they may overlap.
// Define those two types first. Each loop comes with its reference.
#include "trap.h"

enum { SIDE = 96, LENGTH = SIDE * SIDE };
#ifndef ATTRIBUTES
#define ATTRIBUTES
#endif
#ifndef BODY
#define BODY(...) __VA_ARGS__
#endif
#define SHAPE(name, ...)                                                                           \
  ATTRIBUTES TESTED T name(T *a, T *b, C *cell, int n, T x) BODY(__VA_ARGS__)                      \
      REFERENCE T name##_reference(T *a, T *b, C *cell, int n, T x) BODY(__VA_ARGS__)

SHAPE(settles, {
  T sum = 0;
  for (int i = 0; i < n * n; i++) {
    if (!*cell)
      *cell = 1, sum += x;
    b[i] = a[i];
  }
  return sum;
})

SHAPE(saturates, {
  T level = x;
  for (int i = 0; i < n * n; i++) {
    level += x;
    if (level > 1000)
      level = 1000;
    b[i] = a[i] * level;
  }
  return level;
})

SHAPE(finds, {
  int found = 0;
  for (int i = 0; i < n * n; i++)
    if (a[i] * x > 5)
      found = 1;
  return found;
})

SHAPE(has_edges, {
  for (int i = 0; i < n * n; i++)
    b[i] = i == 0 || i + x > n ? x : a[i] + a[i - 1] + *cell;
  return 0;
})

SHAPE(filters, {
  int count = 0;
  for (int i = 0; i < n * n; i++)
    if (a[i] > *cell)
      b[count++] = a[i] + x;
  return count;
})

SHAPE(bubbles, {
  for (int i = 0; i + 1 < n * n; i++)
    if (b[i] > b[i + 1] + *cell) {
      T first = b[i];
      b[i] = b[i + 1], b[i + 1] = first;
    }
  return 0;
})

SHAPE(recurs, {
  T sum = 1;
  for (int i = 0; i < n * n; i++)
    b[i] = sum = sum * x + a[i] + *cell;
  return sum;
})

SHAPE(transposes, {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      b[j * n + i] = a[i * n + j] * x + *cell;
  return 0;
})

SHAPE(multiplies, {
  for (int i = 0; i < n; i++)
    for (int j = 0; j < n; j++)
      for (int k = 0; k < n; k++)
        b[i * n + j] += a[i * n + k] * a[k * n + j] * *cell;
  return 0;
})

ATTRIBUTES static __attribute__((noinline)) T scaled(T *a, int n, T by, int depth) {
  T sum = 0;
  for (int i = 0; i < n; i++)
    sum += a[i] * by;
  return depth == 0 ? sum : sum + scaled(a, n, by * (T)-2147483 / 7, depth - 1);
}
REFERENCE T scaled_reference(T *a, int n, T by, int depth) {
  T sum = 0;
  for (int i = 0; i < n; i++)
    sum += a[i] * by;
  return depth == 0 ? sum : sum + scaled_reference(a, n, by * (T)-2147483 / 7, depth - 1);
}
ATTRIBUTES TESTED T passes_on(T *a, T *b, C *cell, int n, T x) { return scaled(a, n, 7777, 3); }
REFERENCE T passes_on_reference(T *a, T *b, C *cell, int n, T x) {
  return scaled_reference(a, n, 7777, 3);
}

typedef T Shape(T *, T *, C *, int, T);
#define ENTRY(name)                                                                                \
  {                                                                                                \
#name, { name, name##_reference }                                                              \
  }
static const struct {
  const char *name;
  Shape *version[2];
} shapes[] = {ENTRY(settles),    ENTRY(saturates), ENTRY(finds),  ENTRY(has_edges),
              ENTRY(filters),    ENTRY(bubbles),   ENTRY(recurs), ENTRY(transposes),
              ENTRY(multiplies), ENTRY(passes_on)};

// `attempt` calls a loop, and gives a hash of all that the loop did.
static void compare_shapes(unsigned long (*attempt)(Shape *, int), int variants) {
  for (unsigned shape = 0; shape < sizeof shapes / sizeof *shapes; shape++)
    for (int variant = 0; variant < variants; variant++)
      if (attempt(shapes[shape].version[0], variant) !=
          attempt(shapes[shape].version[1], variant)) {
        fprintf(stderr, "%s differs in variant %d\n", shapes[shape].name, variant);
        abort();
      }
}

REFERENCE unsigned long hash_of(unsigned long hash, const void *data, unsigned long size) {
  for (const unsigned char *byte = (const unsigned char *)data; size--; byte++)
    hash = hash * 1000003 + *byte;
  return hash;
}
