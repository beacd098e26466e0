// Half of a complex number has the byte order of its struct, which its address does not tell.
// RUN: %gcc -O2 -fplugin-arg-superopt-only=select %details %s -o %t | FileCheck %s
// RUN: %run %t
enum { N = 4096 };
struct __attribute__((scalar_storage_order("big-endian"))) sample {
  _Complex float value;
} samples[N];
int places[N];

// CHECK: DECLINED: scatter: {{.*}}no plain address
__attribute__((noipa)) void scatter(struct sample *to, int n) {
  for (int i = 0; i < n; i++)
    if (places[i] >= 0)
      __real__ to[places[i]].value = 1;
}

__attribute__((noipa)) float real_part(const struct sample *from) { return __real__ from->value; }

int main(void) {
  unsigned seed = 1;
  for (int i = 0; i < N; i++)
    places[i] = (seed = seed * 1664525 + 1013904223) >> 31 ? i : -1;
  scatter(samples, N);
  for (int i = 0; i < N; i++)
    if (real_part(&samples[i]) != (places[i] >= 0))
      return 1;
}
