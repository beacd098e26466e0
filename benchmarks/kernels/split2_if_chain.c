/* An if-chain over bytes reaches its last state (at 3%). */
#include "kernel.h"

K void kernel_src(const char *R s, char *R o, size_t n) {
  int state = 0;
  for (size_t i = 0; i < n; i++) {
    char c = s[i];
    if (state == 0) {
      if (c == '#')
        state = 1;
    } else if (state == 1)
      state = c == '!' ? 2 : 0;
    else
      c ^= 32;
    o[i] = c;
  }
}
K void kernel_hand(const char *R s, char *R o, size_t n) {
  size_t i = 0;
  for (int state = 0; i < n && state != 2; i++) {
    state = state == 0 ? s[i] == '#' : s[i] == '!' ? 2 : 0;
    o[i] = s[i];
  }
  for (; i < n; i++)
    o[i] = s[i] ^ 32;
}

enum { N = 4000, REPETITIONS = 120000 };
static char in[N], out[N];
static void set_up(void) {
  for (int i = 0; i < N; i++)
    in[i] = 'a' + rnd() % 26;
  memcpy(in + 120, "#!", 2);
}
#define CALL(k) (k(in, out, N), 0)
#include "timed.h"
