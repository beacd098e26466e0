// Versions of an inner loop change how GCC addresses the outer loop's arrays, and so whether it
// warns of one that may be unset.
// RUN: %gcc -O2 -Wall -Werror -fplugin-arg-superopt-only=select %dump -S %s -o %t > %t.dump
// RUN: FileCheck %s < %t.dump

// CHECK: SELECT: release:
int release(int n, int rounds, const int *in) {
  char wanted[30], busy[30], held[30];
  int owner[30];
  int freed = 0;
  for (int i = 0; i < n; i++)
    owner[i] = in[i], busy[i] = in[i] > 3, held[i] = in[i] > 5;
  for (int round = 0; round < rounds; round++)
    for (int i = 0; i < n; i++)
      if (wanted[i] && (busy[i] || held[i]))
        for (int j = 0; j < n; j++)
          if (owner[j] == i && held[j]) {
            busy[j] = 0;
            held[j] = 0;
            freed++;
          }
  return freed;
}
