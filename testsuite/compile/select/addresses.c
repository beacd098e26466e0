// Stores to memory that others may see: their addresses are selected, in one version of the loop.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=select %dump %s -o %t | FileCheck %s
// RUN: %run %t
// RUN: %gcc -O3 -g -fcompare-debug -Wall -Werror %s -o %t && %run %t
#include "Inputs/data.h"

// CHECK-DAG: SELECT: filter: {{.*}}: 1 store selected by address; the loop chooses between branches and selects as it runs
LOOP(filter, {
  int k = 0;
  for (int i = 0; i < n; i++)
    if (a[i] < 50)
      o[k++] = a[i];
  return k;
})

// CHECK-DAG: SELECT: two_arms: {{.*}}the loop chooses
LOOP(two_arms, {
  int *low = o, *high = o + n;
  for (int *p = a; p != a + n; p++)
    if (*p & 1)
      *low++ = *p;
    else
      *--high = *p / 2;
  return low - o;
})

// CHECK-DAG: SELECT: clamp: {{.*}}the loop chooses
LOOP(clamp, {
  for (int i = 0; i < n; i++)
    if (f[i] < 30)
      f[i] = 30;
    else if (f[i] > 70)
      f[i] = 70;
  return 0;
})

// CHECK-DAG: SELECT: bubble: {{.*}}2 stores selected by address
LOOP(bubble, {
  for (int i = n % 200; i > 0; i--)
    for (int j = 0; j < i; j++)
      if (a[j] > a[j + 1]) {
        int t = a[j];
        a[j] = a[j + 1];
        a[j + 1] = t;
      }
  return 0;
})

// The store through `p` overlaps what the next iteration loads, so that load must stay.
// CHECK-DAG: SELECT: overlapping: {{.*}}3 stores selected by address
LOOP(overlapping, {
  char *p = (char *)(n < SIZE ? a : o);
  for (int j = 0; j < n; j++)
    if (a[j] > a[j + 1]) {
      int t = a[j];
      a[j] = a[j + 1];
      a[j + 1] = t;
      p[4 * j + 4] = t / 2;
    }
  return 0;
})

// a[5] stays in a register, and one iteration's second store goes to it too.
// CHECK-DAG: SELECT: exchange: {{.*}}2 stores selected by address
LOOP(exchange, {
  for (int j = 0; j < n; j++)
    if (a[j] <= a[5]) {
      int t = a[5];
      a[5] = a[j];
      a[j] = t + 40;
    }
  return 0;
})

// The second load may read what the first store wrote.
// CHECK-DAG: SELECT: load_after_store: {{.*}}2 stores selected by address
LOOP(load_after_store, {
  for (int i = 0; i < n; i++)
    if (a[i] & 1) {
      o[a[i] & 2] = i;
      d[i].weight = o[i & 2];
    }
  return 0;
})

// CHECK-DAG: SELECT: structs: {{.*}}1 store selected by address
LOOP(structs, {
  int k = 0;
  for (int i = 0; i < n; i++)
    if (s[i].weight >= 50)
      d[k++] = s[i];
  return k;
})

// CHECK-DAG: SELECT: until_mark: {{.*}}1 store selected by address
LOOP(until_mark, {
  int *start = o;
  for (; *a >= 0; a++)
    if (*a > 20 && *a % 4 != 0)
      *o++ = *a;
  return o - start;
})

// CHECK-DAG: SELECT: two_exits: {{.*}}1 store selected by address
LOOP(two_exits, {
  int i, k = 0;
  for (i = 0; i < n && k < 3000; i++)
    if (a[i] < 50)
      o[k++] = i;
  return i;
})

// CHECK-DAG: SELECT: merge: {{.*}}the loop chooses
LOOP(merge, {
  int i = 0, j = n / 2, k = 0;
  while (i < n / 2 && j < n)
    if (a[i] + i * 50 <= a[j] + (j - n / 2) * 50)
      o[k++] = a[i++];
    else
      o[k++] = a[j++];
  return k;
})
