/* Drops the digits of a string that has none. */
enum { N = 1 << 17, REPETITIONS = 2000, LOWEST = 'a' };
#include "digits.h"
