// A variable that -ftrivial-auto-var-init fills in draws no warning, as it is set before it is read.
// RUN: %gcc -O2 -Wall -Werror -ftrivial-auto-var-init=zero -fplugin-arg-superopt-only=schedule %dump -S %s -o %t > %t.dump
// RUN: FileCheck %s < %t.dump
// REQUIRES: x86_64

unsigned keyed(const unsigned char *text, int n, int has_key) {
  unsigned h = 0, key;
  if (has_key)
    key = *text;
  for (int i = 0; i < n; i++)
    h = h * 31 + (has_key ? text[i] ^ key : text[i]);
  return h;
}

// CHECK: SCHEDULE: marked:
unsigned marked(const unsigned char *text, int n) {
  unsigned h = 0, last, found = 0;
  for (int i = 0; i < n; i++) {
    if (text[i] > 9)
      last = i, found = 1;
    h = h * 31 + text[i];
  }
  return found ? h + last : h;
}
