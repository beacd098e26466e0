/* A loop that would be split, run for four iterations. */
enum { N = 4000, REPETITIONS = 60000000, LENGTH = 4, MARK = 300 };
#include "running_total.h"
