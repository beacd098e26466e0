"""Functions that are optimized for size and work on far fields of large structures.

Each function gets its pointer in a random way and uses fields from a few narrow windows, so that
another origin pays. Between these uses it needs the pointer whole: in calls, comparisons, string
instructions and asm. Calls keep values in saved registers, and long arms make jumps far."""

import random
from string import Template

FUNCTIONS = 5
FIELDS = 96
WINDOW = 14

_PRELUDE = """\
#include <stdio.h>
#include <string.h>
typedef unsigned long long u64;
struct big {
$fields  unsigned char bytes[64];
  unsigned words[16];
  unsigned (*hook)(unsigned);
  struct big *link;
};
static struct big pool[4];
static __thread struct big own;
static u64 seed = 88172645463325252ull, hash;
__attribute__((noipa)) unsigned next(void) {
  seed ^= seed << 13, seed ^= seed >> 7, seed ^= seed << 17;
  return seed >> 32;
}
__attribute__((noipa)) unsigned step(unsigned x) { return x * 2654435761u + (x >> 9); }
__attribute__((noipa)) struct big *pick(unsigned x) { return pool + x % 4; }
__attribute__((noipa)) void touch(struct big *p) { p->f0 += 3u, p->words[5] ^= p->f1; }
__attribute__((noipa)) void use(const void *memory, size_t size) {
  for (const unsigned char *byte = memory; size--;)
    hash = hash * 31 + *byte++;
}
// Its callers know which registers it leaves alone.
static __attribute__((noinline, optimize("Oz"))) unsigned leaf(unsigned x, unsigned y) {
  return x / (y | 1);
}
static void run(unsigned (*function)(struct big *, struct big *, unsigned, unsigned)) {
  for (int round = 0; round < 60; round++) {
    struct big *p = pick(next()), *q = pick(next());
    unsigned x = next(), y = next() % 50;
    hash += function(p, q, x, y);
    for (int i = 0; i < 4; i++)
      use(pool + i, __builtin_offsetof(struct big, hook));
  }
}
"""
_START = """\
int main(void) {
  for (int i = 0; i < 4; i++) {
    for (size_t at = 0; at < sizeof *pool; at++)
      ((unsigned char *)(pool + i))[at] = next();
    pool[i].hook = step, pool[i].link = pick(next());
  }
  own = pool[0];
"""

_TYPES = ["unsigned char", "unsigned short", "unsigned", "unsigned", "unsigned", "u64", "u64"]
_SOURCES = ["a", "a", "a", "a->link", "pick(x)", "pool + y % 4", "x & 4 ? a : q", "&own"]
_PLAIN = [
    "x += p->$f;",
    "y ^= p->$f + 0u + p->$g;",
    "p->$f = x;",
    "p->$f += y;",
    "p->$f = p->$g * 5u;",
    "q->$f ^= p->$g;",
    "z = z * 3 + q->$f;",
    "x += p->$f < p->$g;",
    "y = p->$f > x ? p->$g : z;",
    "x = step(x) + p->$f;",
    "z ^= step(y);",
]
_AWKWARD = [
    "touch(p);",
    "x += p == q;",
    "y += p - (p == &own ? &own : pool);",
    "z = p != &own && p < p->link ? x : y;",
    "x = p->hook(y);",
    "y += leaf(x, z) + x;",
    "z += x % (p->$f | 1u);",
    "use(&p->$f, sizeof p->$f);",
    "x += p->bytes[y % 64], p->words[x % 16] += z;",
    "memset(p->bytes, x, y % 64);",
    "memcpy(p->words, q->bytes, sizeof p->words);",
    "x += __atomic_fetch_add(&p->$f, y, __ATOMIC_RELAXED);",
    "y += __sync_bool_compare_and_swap(&p->$f, p->$g, x);",
    "z += __builtin_add_overflow(p->$f, x, &p->$g);",
    "__builtin_prefetch(&p->$f);",
    '__asm__ volatile("" : "+m"(p->$f) : "r"(p), "m"(p->$g));',
    "if (p->$f % 16 == 3) return p->hook(x);",
    "if (x % 32 == 7) return y;",
]
_FORMS = [
    "if ((x ^ p->$f) & 2) { $first }",
    "if (y & 1) { $first } else { $second }",
    "for (unsigned i = y % 4; i--;) { $first }",
    "switch (x % 7) { case 0: $first break; case 1: y++; break; case 2: $second break;"
    " case 3: z--; break; case 5: x = ~x; break; case 6: z += y; }",
]
_ENDINGS = ["x + y + z", "x + y + z", "x", "step(x ^ y ^ z)", "p->hook(x - y - z)"]


def _block(rng: random.Random, fields: list[str], awkwardness: float, depth: int) -> str:
    def statement() -> str:
        choices = {"f": rng.choice(fields), "g": rng.choice(fields)}
        if depth > 0 and rng.random() < 0.3:
            first, second = (_block(rng, fields, awkwardness, depth - 1) for _ in range(2))
            return Template(rng.choice(_FORMS)).substitute(choices, first=first, second=second)
        kinds = _AWKWARD if rng.random() < awkwardness else _PLAIN
        return Template(rng.choice(kinds)).substitute(choices)

    return "\n  ".join(statement() for _ in range(rng.randint(3, 10)))


def _function(rng: random.Random, name: str) -> str:
    starts = [rng.randrange(FIELDS - WINDOW) for _ in range(rng.choice([1, 1, 2]))]
    fields = [f"f{start + number}" for start in starts for number in range(WINDOW)]
    return (
        f'__attribute__((noipa, optimize("{rng.choice(["Os", "Oz"])}")))\n'
        f"unsigned {name}(struct big *a, struct big *q, unsigned x, unsigned y) {{\n"
        f"  struct big *p = {rng.choice(_SOURCES)};\n  unsigned z = a->f0 + q->f1;\n"
        f"  {_block(rng, fields, rng.choice([0.05, 0.2, 0.4]), 1)}\n"
        f"  return {rng.choice(_ENDINGS)};\n}}\n"
    )


def generate(seed: int) -> str:
    rng = random.Random(seed)
    fields = "".join(f"  {rng.choice(_TYPES)} f{number};\n" for number in range(FIELDS))
    names = [f"work{number}" for number in range(FUNCTIONS)]
    functions = "".join(_function(rng, name) for name in names)
    calls = "".join(f'  run({name}), printf("{name} %llx\\n", hash);\n' for name in names)
    return f"{Template(_PRELUDE).substitute(fields=fields)}{functions}{_START}{calls}}}\n"
