// An origin this far out would overflow the relocation of `t`.
// REQUIRES: x86_64
// RUN: %gcc -Os %s -o %t && %run %t
__thread char t[4096];
struct far { char gap[0x7fffff00]; int a, b, c, d, e, f, g, h; };
int f(long i, int x) {
  struct far *p = (struct far *)i;
  if (x)
    p->a += x, p->b ^= x, p->c |= x, p->d -= x, p->e &= x, p->f += x, p->g ^= x, p->h |= x;
  return t[i];
}
int main(void) { return f(1, 0); }
