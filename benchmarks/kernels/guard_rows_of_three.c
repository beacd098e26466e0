/* Rows of 3 elements, which no vector holds. */
#define N 3
#include "rows.h"
