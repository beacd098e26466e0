/* A filter whose outcomes repeat with a period of 7. */
enum { N = 1 << 17, REPETITIONS = 2000, LIMIT = 3 };
#define ELEMENT(i) (i % 7 * 3 % 7)
#include "filter.h"
