// An automatic clone gives no warning, here of a frame aligned for wider vectors. Others still do.
// REQUIRES: x86_64
// RUN: %gcc -O3 -fplugin-arg-superopt-autoclone=arch=x86-64-v4 -Wstack-usage=300 %dump -c %s -o %t.o 2> %t.err | FileCheck %s
// RUN: FileCheck --check-prefix=WARN --implicit-check-not=warning: %s < %t.err

void use(void *);

// CHECK: AUTOCLONE: scale:
void scale(int factor, const int *from) {
  int scaled[64];
  for (int i = 0; i < 64; i++)
    scaled[i] = from[i] * factor;
  use(scaled);
}

// WARN: [[#@LINE+1]]:6: warning: stack usage
void deep(const int *from) {
  char buffer[1000];
  scale(3, from);
  use(buffer);
}
