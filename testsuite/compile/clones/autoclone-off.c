// Builds in which no function can safely get a clone.
// REQUIRES: x86_64
// RUN: %gcc -O2 -fplugin-arg-superopt-autoclone=avx2 %details -S %s -o %t.s | grep AUTOCLONE

// RUN: %gcc -O2 -fsanitize=undefined -fplugin-arg-superopt-autoclone=avx2 %details -S %s -o %t.s \
// RUN:   | FileCheck --check-prefix=SANITIZER --implicit-check-not=AUTOCLONE %s
// SANITIZER: autoclone is off with sanitizers and profiles

// In a static program, the resolver would read thread-local storage before there is any.
// RUN: for flag in -fstack-protector-all -fsplit-stack -fsanitize-coverage=trace-pc; do \
// RUN:   %gcc -O2 $flag -fplugin-arg-superopt-autoclone=avx2 %details -S %s -o %t.s \
// RUN:   | FileCheck --check-prefix=RESOLVER --implicit-check-not=AUTOCLONE %s || exit 1; done
// RESOLVER: autoclone is off where a resolver would be instrumented

// A clone would round the sum, which the x87 does not.
// RUN: %gcc -O2 -m32 -march=i686 -mfpmath=387 -fplugin-arg-superopt-autoclone=avx2 %details -S %s -o %t.s \
// RUN:   | FileCheck --check-prefix=X87 --implicit-check-not=AUTOCLONE %s
// X87: autoclone is off without -msse2 -mfpmath=sse

float a[640], b[640], c[640];

void add_and_subtract(void) {
  for (int i = 0; i < 640; i++)
    a[i] = a[i] + b[i] - c[i];
}
