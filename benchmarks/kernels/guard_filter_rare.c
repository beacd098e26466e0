/* A filter that keeps one element in 50. */
enum { N = 1 << 17, REPETITIONS = 2000, LIMIT = 20 };
#define ELEMENT(i) (rnd() % 1000)
#include "filter.h"
