// Branches that stay, and why.
// RUN: %gcc -O2 -fopenmp-simd -fplugin-arg-superopt-only=select %details -S %s -o %t.s > %t.dump
// RUN: FileCheck %s --implicit-check-not=SELECT: < %t.dump
// RUN: %stock -O2 -fopenmp-simd -S %s -o - | diff - %t.s
#define LOOP(name, ...)                                                                            \
  void name(const int *a, int *o, int n) {                                                         \
    for (int i = 0; i < n; i++)                                                                    \
      __VA_ARGS__;                                                                                 \
  }

void call(void);
struct flags {
  unsigned low : 3, high : 5;
};
struct node {
  struct node *next;
  int value;
};

// CHECK-DAG: DECLINED: divides: {{.*}}an operation that may trap
LOOP(divides, if (a[i] > 3) o[i] = 1000 / a[i])
// CHECK-DAG: DECLINED: calls: {{.*}}an arm has a call, an asm or a volatile access
LOOP(calls, if (a[i] > 3) o[i] = 1, call())
// CHECK-DAG: DECLINED: is_volatile: {{.*}}an arm has a call, an asm or a volatile access
LOOP(is_volatile, if (a[i] > 3)((volatile int *)o)[i] = 1)
// CHECK-DAG: DECLINED: synchronizes: {{.*}}the loop has a call, an asm or a volatile access
LOOP(synchronizes, if (__atomic_load_n(a + i, __ATOMIC_ACQUIRE) > a[i + 1]) o[i] = 1)
// CHECK-DAG: DECLINED: bit_field: {{.*}}a bit-field
LOOP(bit_field, if (a[i] > 3)((struct flags *)o)[i].high = 1)
// CHECK-DAG: DECLINED: hinted: {{.*}}the profile or a hint says that the branch is predictable
LOOP(hinted, if (__builtin_expect(a[i] > 3, 0)) o[i] = 1)
// CHECK-DAG: DECLINED: by_index: {{.*}}follows the loop's index
LOOP(by_index, if (i % 3 == 0) o[i] = 1)
// CHECK-DAG: DECLINED: few: {{.*}}too short to learn
LOOP(few, { if (i == 40) break; if (a[i] > 3) o[i] = 1; })

// CHECK-DAG: DECLINED: list: {{.*}}of unknown length and scans no array
void list(struct node *node) {
  for (; node; node = node->next)
    if (node->value > 3)
      node->value = 3;
}

// CHECK-DAG: DECLINED: pointer: {{.*}}the memory may be shared or read-only
void pointer(int *a, int k, int b) {
  if (b < a[k])
    a[k] = b;
}

// Another thread may be in the same function, and only read.
static int table[64];
// CHECK-DAG: DECLINED: is_static: {{.*}}the memory may be shared or read-only
int is_static(int k, int b) {
  if (b < table[k])
    table[k] = b;
  return table[0] + table[1];
}

struct large {
  int values[20];
};
// CHECK-DAG: DECLINED: copies: {{.*}}an arm copies a large object
LOOP(copies, if (a[i] > 3)((struct large *)o)[i] = ((const struct large *)a)[i])

// CHECK-DAG: DECLINED: wide: {{.*}}the target cannot select a value
__int128 wide(const int *a, int *o, int n, __int128 sum) {
  for (int i = 0; i < n; i++)
    if (a[i] > 3)
      o[i] = 1, sum += a[i];
  return sum;
}

// CHECK-DAG: DECLINED: unset: {{.*}}a value may be uninitialised
void unset(const int *a, int *o, int n) {
  int last;
  for (int i = 0; i < n; i++)
    if (a[i] > 3)
      o[i] = last, last = a[i + 1];
}

// The front end folds the mask into a `?:`, and the sample would branch on its outcomes.
// CHECK-DAG: DECLINED: masked: {{.*}}the source may not branch here
LOOP(masked, if (a[i] > 3) {
  int x = a[i + 1] * 5, y = a[i + 2] * 3, z = a[i + 3];
  o[i] = y ^ ((x ^ y) & -(z < n));
})

// CHECK-DAG: DECLINED: lanes: {{.*}}the loop has a simd pragma
void lanes(const int *a, int *o, int n) {
#pragma omp simd
  for (int i = 0; i < n; i++)
    if (a[i] > 0)
      o[a[i]] = i;
}
