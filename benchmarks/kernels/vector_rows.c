/* Rows of 203 elements. */
#define N 203
#include "rows.h"
