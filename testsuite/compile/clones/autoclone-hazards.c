// Functions that would gain from a clone, and that a clone would break.
// REQUIRES: x86_64
// RUN: %gcc -O2 -Wno-psabi -fplugin-arg-superopt-autoclone=avx2 %details %s -o %t | FileCheck --implicit-check-not=AUTOCLONE %s
// RUN: %new_cpu %t

#define COUNT_BITS(total) for (int i = 0; i < count; i++) total += __builtin_popcount(i)

typedef int eight __attribute__((vector_size(32)));
struct wrapped { eight lanes; };

// CHECK-DAG: DECLINED: takes: {{.*}} a clone would pass wide vectors in other registers
__attribute__((noinline)) int takes(struct wrapped value, int count) {
  COUNT_BITS(value.lanes[1]);
  return value.lanes[1];
}

// CHECK-DAG: DECLINED: passes: {{.*}} a clone would pass wide vectors in other registers
int passes(int count) {
  struct wrapped value = {{0}};
  COUNT_BITS(value.lanes[1]);
  return takes(value, count);
}

// CHECK-DAG: DECLINED: allocated: {{.*}} a clone would need wide vectors to be more aligned
void allocated(eight *from_malloc, int count) {
  for (int i = 0; i < count; i++)
    from_malloc[i] *= from_malloc[i];
}

// CHECK-DAG: DECLINED: replaceable: {{.*}} another file may define it too
__attribute__((weak)) int replaceable(int count) {
  int total = 0;
  COUNT_BITS(total);
  return total;
}

// CHECK-DAG: DECLINED: placed: {{.*}} it cannot be copied as it is
__attribute__((section(".text.special"))) int placed(int count) {
  int total = 0;
  COUNT_BITS(total);
  return total;
}

// CHECK-DAG: DECLINED: renamed: {{.*}} it is not called by its name alone
int renamed(int count) {
  int total = 0;
  COUNT_BITS(total);
  return total;
}
int other_name(int) __attribute__((alias("renamed")));

// CHECK-DAG: DECLINED: labelled: {{.*}} a clone would repeat an asm statement
int labelled(int count) {
  int total = 0;
  __asm__ volatile("only_once: nop");
  COUNT_BITS(total);
  return total;
}

// CHECK-DAG: DECLINED: foreign: {{.*}} it cannot be copied as it is
__attribute__((ms_abi)) int foreign(int count) {
  int total = 0;
  COUNT_BITS(total);
  return total;
}

// CHECK-DAG: DECLINED: variadic: {{.*}} its variable arguments cannot be passed on
int variadic(int count, ...) {
  int total = 0;
  COUNT_BITS(total);
  return total;
}

// CHECK-DAG: DECLINED: wished: {{.*}} it is declared inline
static inline int wished(int count) {
  int total = 0;
  COUNT_BITS(total);
  return total;
}
int (*wish)(int) = wished;

// CHECK-DAG: DECLINED: probe: {{.*}} an ifunc resolver calls it
__attribute__((noinline)) int probe(int count) {
  int total = 0;
  COUNT_BITS(total);
  return total;
}
static volatile int probes = 4;
static int one(void) { return 1; }
static int (*choose(void))(void) { return probe(probes) ? one : 0; }
int chosen(void) __attribute__((ifunc("choose")));

int main(void) { return passes(4) + chosen() + other_name(4) + placed(4) + replaceable(4) != 21; }
