// autoclone on AArch64, where GCC warns of multiversioning that the source did not ask for.
// REQUIRES: aarch64, clones
// RUN: %gcc -O2 -Werror -fplugin-arg-superopt-autoclone=rng,lse %dump %s -o %t | FileCheck %s
// RUN: %old_cpu %t && %new_cpu %t
// CHECK: AUTOCLONE: tally: {{.*}} target_clones("default", "lse")

int counts[256];

void tally(const unsigned char *bytes, int size) {
  for (int i = 0; i < size; i++)
    __atomic_add_fetch(&counts[bytes[i]], 1, __ATOMIC_RELAXED);
}

int main(void) {
  tally((const unsigned char *)"banana", 6);
  return counts['a'] != 3;
}
