/* A product of 4 by 4 matrices in flat arrays. */
#ifndef N
#define N 4
#endif
#include "matmul.h"
