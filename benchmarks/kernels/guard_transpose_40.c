/* A transpose of 40 by 40 floats. */
#ifndef N
#define N 40
#endif
enum { REPETITIONS = 1 + 40000000 / N / N };
#include "transpose.h"
