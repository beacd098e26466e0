// At the link, each clone would get a copy of the other file's label.
// REQUIRES: x86_64
// RUN: %gcc -O2 -flto -fplugin-arg-superopt-autoclone=avx2 %details -c %s -o %t.main.o | FileCheck %s
// RUN: %gcc -O2 -flto -DOTHER -c %s -o %t.other.o
// RUN: %gcc -O2 -flto %t.main.o %t.other.o -o %t && %t

int marked(int x);

#ifdef OTHER
int marked(int x) {
  __asm__("only_once: nop");
  return x;
}
#else
// CHECK: DECLINED: count: {{.*}} the link may inline another file's code into a clone
__attribute__((noinline)) int count(int n) {
  int total = 0;
  for (int i = 0; i < n; i++)
    total += __builtin_popcount(i);
  return total + marked(n);
}

int main(int argc, char **argv) { return count(argc * 4) != 8 || count(argc) != 1; }
#endif
