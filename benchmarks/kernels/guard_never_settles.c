/* A running total that never reaches its mark. */
enum { N = 4000, REPETITIONS = 120000, LENGTH = N, MARK = 1 << 30 };
#include "running_total.h"
