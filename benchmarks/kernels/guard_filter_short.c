/* A filter on a few elements, which the processor learns. */
enum { N = 12, REPETITIONS = 20000000, LIMIT = 500 };
#define ELEMENT(i) (rnd() % 1000)
#include "filter.h"
