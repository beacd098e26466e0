/* A product of 12 by 12 matrices in flat arrays. */
#ifndef N
#define N 12
#endif
#include "matmul.h"
