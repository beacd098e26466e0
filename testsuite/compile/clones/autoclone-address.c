// A function that autoclone clones keeps its one address, and can still be interposed.
// REQUIRES: x86_64
// RUN: %fresh && %stock -O2 -fPIC -DOTHER -c %s -o other.o
// RUN: %gcc -O2 -fplugin-arg-superopt-autoclone=avx2 %dump -c %s | FileCheck %s
// RUN: for flags in "-fPIE -pie" "-fno-pie -no-pie" "-fPIC -g -fcompare-debug" "-flto -flto-partition=max" \
// RUN:     "-fPIC -mcmodel=large"; do \
// RUN:   %gcc -O2 -fplugin-arg-superopt-autoclone=avx2 $flags %s other.o -o same && \
// RUN:   %old_cpu ./same && %new_cpu ./same || exit 1; done

// RUN: %gcc -O2 -fplugin-arg-superopt-autoclone=avx2 -fPIC -shared %s other.o -o libcount.so
// RUN: %stock -DINTERPOSE %s ./libcount.so -o interposed && %new_cpu ./interposed

#define COUNT_BITS(total) for (int i = 0; i < count; i++) total += __builtin_popcount(i)

typedef int counter(int);
counter visible, calls_visible;
__attribute__((visibility("hidden"))) counter hidden;
int differ_elsewhere(counter *, counter *);

#if defined OTHER
int differ_elsewhere(counter *one, counter *two) { return one != visible || two != hidden; }
#elif defined INTERPOSE
int visible(int count) { return 100; }
int main(void) { return calls_visible(4) != 104; }
#else
// CHECK-DAG: AUTOCLONE: visible:
int visible(int count) {
  int total = 0;
  COUNT_BITS(total);
  return total;
}

// CHECK-DAG: AUTOCLONE: calls_visible:
int calls_visible(int count) {
  int total = visible(count);
  COUNT_BITS(total);
  return total;
}

// CHECK-DAG: AUTOCLONE: hidden:
int hidden(int count) {
  int total = 1;
  COUNT_BITS(total);
  return total;
}

// CHECK-DAG: AUTOCLONE: internal:
static int internal(int count) {
  int total = 2;
  COUNT_BITS(total);
  return total;
}

counter *volatile table[] = {visible, hidden, internal};

int main(void) {
  return table[0] != visible || table[1] != hidden || table[2] != internal ||
         differ_elsewhere(visible, hidden) || differ_elsewhere(table[0], table[1]) ||
         table[0](4) + table[1](4) + table[2](4) + calls_visible(4) != 23;
}
#endif
