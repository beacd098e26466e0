// LOOP(name, { body }) defines a function twice, once unoptimized. main() calls each pair on the
// same lengths, seeds and data, and compares the results and the output. Each input array ends
// where an unreadable page begins, and `text` ends with its terminator.
#include "../../traps/Inputs/trap.h"

#include <stdint.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

typedef uint8_t u8;
typedef uint32_t u32;
typedef uint64_t u64;
#define PARAMETERS (const u8 *text, const u32 *words, const u64 *longs, u32 *out, int n, u64 x)
static u64(*pairs[32][2]) PARAMETERS;
static int pair_count;

#define LOOP(name, ...)                                                                            \
  WITH_REFERENCE(u64, name, PARAMETERS, __VA_ARGS__)                                               \
  __attribute__((constructor)) static void add_##name(void) {                                      \
    pairs[pair_count][0] = name;                                                                   \
    pairs[pair_count++][1] = name##_reference;                                                     \
  }

/// The end of some pages of odd bytes.
REFERENCE u8 *guarded_end(void) {
  enum { SIZE = 1 << 16 };
  u8 *pages = mmap(0, 2 * SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  CHECK(pages != MAP_FAILED && !mprotect(pages + SIZE, SIZE, PROT_NONE));
  for (int i = 0; i < SIZE; i++)
    pages[i] = rand() | 1;
  return pages + SIZE;
}

__attribute__((optimize("O0"))) int main(void) {
  static const u64 seeds[] = {0, 3, 0x7ffffffe, 0xffffffff, 0x9e3779b97f4a7c15, -1};
  static u32 out[2][700];
  u8 *text = guarded_end() - 1, *numbers = guarded_end();
  *text = 0;
  for (int n = 0; n < 600; n += n < 75 ? 1 : 91)
    for (unsigned seed = 0; seed < sizeof seeds / sizeof *seeds; seed++)
      for (int f = 0; f < pair_count; f++) {
        u64 results[2];
        memset(out, 0, sizeof out);
        for (int v = 0; v < 2; v++)
          results[v] = pairs[f][v](text - n, (u32 *)numbers - n, (u64 *)numbers - n, out[v], n,
                                   seeds[seed]);
        CHECK(results[0] == results[1] && !memcmp(out[0], out[1], sizeof out[0]));
      }
  CHECK(pair_count > 0);
}
