/* A filter on the same 1000 random elements each time, which the processor learns. */
enum { N = 1000, REPETITIONS = 200000, LIMIT = 500 };
#define ELEMENT(i) (rnd() % 1000)
#include "filter.h"
