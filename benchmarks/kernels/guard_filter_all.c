/* A filter that keeps everything, in runs of 1000. */
enum { N = 1000, REPETITIONS = 256000, LIMIT = 1000 };
#define ELEMENT(i) (rnd() % 1000)
#include "filter.h"
