// The loop that jump threading makes for one state is aligned, as its speed hangs on that.
// REQUIRES: x86_64, gcc12
// RUN: %gcc -O3 -fplugin-arg-superopt-only=split -S %s -o - | FileCheck %s
// RUN: %gcc -O3 -fplugin-arg-superopt-only=split -falign-loops=16 -S %s -o - | not grep 'p2align 5'

// CHECK: .p2align 5{{([[:space:]]+(\.p2align 3|\.L[0-9]+:|movzbl.*))+[[:space:]]+cmp.}} $13,
unsigned sum(const unsigned char *p, int n) {
  int state = 0;
  unsigned body = 0, head = 0;
  for (int i = 0; i < n; i++) {
    unsigned c = p[i];
    switch (state) {
    case 0:
      if (c == '\r')
        state = 1;
      else
        head++;
      break;
    case 1: state = c == '\n' ? 2 : 0; break;
    case 2: state = c == '\r' ? 3 : 0; break;
    case 3: state = c == '\n' ? 4 : 0; break;
    case 4: body += c; break;
    }
  }
  return body * 31 + head;
}
