/* Drops the digits of a string, whose length is not known. */
enum { N = 1 << 17, REPETITIONS = 400, LOWEST = '0' };
#include "digits.h"
