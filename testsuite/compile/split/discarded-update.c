// GCC drops the guard, so the update overflows in a valid program, just where a test discards it.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=split %s -o %t && %run %t
#include <limits.h>

__attribute__((noipa)) int climb(const int *a, int n) {
  int x = 0, sum = 0;
  for (int i = 0; i < n; i++) {
    if (a[i] == 5)
      x = INT_MAX;
    else if (a[i] == 6)
      x = 0;
    if (x == INT_MAX)
      sum += 3;
    else
      sum ^= i;
    if (a[i + 1] != INT_MIN && a[i + 1] > x + 7)
      x += 7;
  }
  return sum;
}

int main(void) {
  int a[201];
  for (int i = 0; i < 201; i++)
    a[i] = i == 100 ? 5 : INT_MIN;
  return climb(a, 200) != 300;
}
