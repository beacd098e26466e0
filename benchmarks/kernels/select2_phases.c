/* A filter whose data is predictable only in its first half. */
enum { N = 1 << 17, REPETITIONS = 400, LIMIT = 500 };
#define ELEMENT(i) (i < N / 2 ? 999 : rnd() % 1000)
#include "filter.h"
