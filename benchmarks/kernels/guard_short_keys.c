/* Hashes keys of 1 to 24 bytes, counted and terminated. Blocks cannot help, and must not hurt. */
#include "kernel.h"

enum { KEYS = 20000, SLOT = 32, REPETITIONS = 60 };

static K unsigned counted(const unsigned char *p, int n) {
  unsigned h = 0;
  for (int i = 0; i < n; i++)
    h = h * 31 + p[i];
  return h;
}
static K unsigned terminated(const unsigned char *p) {
  unsigned h = 5381;
  while (*p)
    h = h * 33 + *p++;
  return h;
}

static unsigned char keys[2][KEYS][SLOT], lengths[KEYS];
static unsigned out[KEYS];

K void kernel_src(void) {
  for (int i = 0; i < KEYS; i++)
    out[i] = counted(keys[0][i], lengths[i]) ^ terminated(keys[1][i]);
}
K void kernel_hand(void) { kernel_src(); }

static void set_up(void) {
  for (int i = 0; i < KEYS; i++) {
    memset(keys[0][i], 'a' + i % 26, lengths[i] = 1 + rnd() % 24);
    memset(keys[1][i], 'a' + i % 26, 1 + rnd() % 24);
  }
}
#define CALL(k) (k(), 0)
#include "timed.h"
