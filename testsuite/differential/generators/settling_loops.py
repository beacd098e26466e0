"""Loops whose state settles or only seems to, and whose tests on the index change or wrap.

A program is a few functions, each a random loop form around a few random fragments. It calls them
with arguments near the bounds, lengths around the sizes of blocks, and memory that overlaps."""

import random
from string import Template

FUNCTIONS = 6

_PRELUDE = """\
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#define SIZE 2048
typedef unsigned long long u64;
struct context { int ready, bias; };
static int input[SIZE], output[SIZE];
static float reals[SIZE];
static u64 seed = 88172645463325252ull, hash;
static unsigned next(void) {
  seed ^= seed << 13, seed ^= seed >> 7, seed ^= seed << 17;
  return seed >> 32;
}
static void mix(u64 value) { hash = (hash ^ value) * 1099511628211ull + (hash >> 40); }
static unsigned bits(float real) {
  unsigned word;
  memcpy(&word, &real, sizeof word);
  return real == real ? word : 1;
}
__attribute__((noipa)) void prepare(struct context *c) { c->ready = next() % 4, c->bias = 7; }
typedef u64 loop(const int *, int *, float *, struct context *, int, int, int, u64, float, float);
static void run(loop *function) {
  static const int lengths[] = {0, 1, 2, 15, 16, 17, 33, 64, 97, 200, 255, 300, 520};
  static const int bounds[] = {-300, -1, 0, 1, 2, 3, 16, 31, 40, 63, 100, 127, 128, 255, 299, 700};
  static const u64 starts[] = {0, 0, 0, 1, 100, 250, 32700, 65500, 0x7fffffc0, -1, -40, -200};
  static const float floats[] = {0.f, -0.f, 1, -1, .25f, .5f, 9, 1e8f, __builtin_nanf("")};
#define ANY(array) array[next() % (sizeof array / sizeof *array)]
  for (int round = 0; round < 150; round++) {
    unsigned rarity = 1 << next() % 10, spread = next() % 2 ? 4 : 256;
    for (int i = 0; i < SIZE; i++) {
      input[i] = next() % rarity ? (int)(next() % spread) : -(int)(next() % 4);
      output[i] = next() % 3, reals[i] = 0;
    }
    struct context own = {next() % 2, 3};
    int n = ANY(lengths), lo = ANY(bounds), hi = ANY(bounds);
    int near = (next() % 2 ? n : 0) + next() % 7 - 4;
    struct context *c = next() % 2 ? &own : (struct context *)(output + 600 + near);
    u64 start = ANY(starts);
    float x = ANY(floats), y = ANY(floats);
    mix(function(input + 600, output + 600, reals + 600, c, n, lo, hi, start, x, y));
    for (int i = 0; i < SIZE; i++)
      mix(output[i] + ((u64)bits(reals[i]) << 32));
    mix(own.ready);
  }
}
"""

_WRAPPING = ["uint8_t", "int8_t", "uint16_t", "int16_t", "unsigned", "u64"]
_TYPES = [*_WRAPPING, "int", "long"]

# Each form gives `i`, a position from 0 to n, and `k`, the counter that tests look at.
_FORMS = [
    "for (int i = 0; i < n; i++) { int k = i; $body }",
    "for (int i = 0; i < n; i++) { int k = i; $body }",
    "for ($wide k = 0; k < ($wide)n; k += $step) { $wide i = k; $body }",
    "for ($wide k = 1; k <= ($wide)n; k += $step) { $wide i = k; $body }",
    "for ($wide k = 0; k != ($wide)(n - n % $step); k += $step) { $wide i = k; $body }",
    "for (int k = n - 1; k >= 0; k -= $step) { int i = k; $body }",
    "for ($wide k = n; k-- > 0;) { $wide i = k; $body }",
    "for (int k = 0, last = n; k < last; k++, last--) { int i = last; $body }",
    "for (const int *p = a; p < a + n; p += $step) { long i = p - a, k = i; $body }",
    "for (const int *p = a + n; p != a; p--) { long i = p - a, k = i; $body }",
    "$wrapping k = start; for (int i = 0; i < n; i++, k += $step) { $body }",
    "$wrapping k = start; for (int i = 0; i < n; i++, k -= $step) { $body }",
    "for (unsigned k = start; k != (unsigned)start + n; k++) { unsigned i = k - start; $body }",
    "for (uint8_t k = start, i = 0; k < (uint8_t)n && i < 250; k += $step, i++) { $body }",
    "for (int i = 0; i < n && a[i] != -3; i++) { int k = i; $body }",
    "for (int i = 0; i < 100; i++) { int k = i; $body if (a[i] == -3) break; }",
    "int i = 0; while (i < n) { int k = i; $body i += 1 + (a[i] & 1); }",
    "for (int r = 0; r < 3; r++) for (int i = r; i < n; i++) { int k = i; $body }",
    "for (int i = 0; i < n; i++) { int k = i; $body for (int j = 0; j < a[i] % 4; j++) sum++; }",
]

_EVENTS = ["a[i] < 0", "a[i] == -2", "a[i] > hi", "a[i] & 1", "k == lo"]
_RELATIONS = ["<", "<=", ">", ">=", "==", "!="]
_BOUNDS = ["lo", "hi", "n - 1", "n - 2", "n / 2", "0", "1", "3", "40", "100"]
_EFFECTS = ["sum += a[i];", "sum ^= a[i] + 5;", "o[i] = a[i] + 1;", "o[i] = 0;", "sum += k;", ";"]

# The state's declaration, and the code. `$s` is the state.
_STATE = [
    ("$type $s = 0;", "if (!$s && $event) { $s = 1; sum += i; }"),
    ("_Bool $s = lo > 0;", "if ($event) $s = 1;"),
    ("$type $s = 0;", "if ($event) $s = 1; if ($s) { $effect } else { $other }"),
    ("$type $s = 0;", "if ($event) $s = 1; else if ($event2) $s = 0; if ($s) { $effect }"),
    ("$type $s = 0;", "if ($event) $s = 1; if (hi > 50) $s = 0; if (!$s) { $effect }"),
    ("int $s = 1;", "if ($s) { $effect } else { $other } $s = 0;"),
    ("$type $s = lo;", "$s += a[i] & 7; if ($s $relation $bound) { $effect } else { $other }"),
    ("$wrapping $s = start;", "$s += a[i] & 63; if ($s $relation $bound) { $effect }"),
    ("$type $s = lo;", "$s += a[i]; if ($s $relation $bound) { $effect } else { $other }"),
    ("$type $s = 0;", "$s -= hi; if ($s $relation $bound) { $effect } else { $other }"),
    ("$type $s = lo;", "$s += $event; if ($s > $bound) $s = $bound; sum += $s;"),
    ("$type $s = lo;", "$s += a[i] & 127; if ($s > 200) $s = 200; o[i] = $s;"),
    ("$type $s = hi;", "if ($s $relation $bound) { $s--; $effect } else { $other }"),
    ("$type $s = hi;", "$s += lo; if ($s < $bound) $s = $bound; o[i] = $s + a[i];"),
    ("uint8_t $s = 0;", "if ((uint8_t)a[i] > $s) $s = a[i];"),
    ("$wrapping $s = 0;", "if ($s != 15) $s |= 1 << (a[i] & 3); else { $effect }"),
    ("$wrapping $s = 0;", "if ($event) $s |= 1; if ($event2) $s $bitwise 2;"),
    ("$wrapping $s = start;", "if ($s) { $effect } $s >>= 1;"),
    ("int $s = 0;", "switch ($s) { case 0: $s = $event; break; case 1: $s = $event2 ? 2 : 0; "
     "break; case 2: $s = $event ? 3 : 5; break; case 3: $effect break; "
     "case 5: if (a[i] == hi) $s = 0; }"),
    ("int $s = lo & 3;", "if ($s == 0) $s = $event; else if ($s == 1) $s = 2; else { $effect }"),
    ("float $s = x;", "$s += y; if ($s > 9) $s = 9; f[i] = a[i] * $s;"),
    ("float $s = x;", "$s += y; if ($s $relation 9) { $effect } else { $other }"),
    ("float $s = x;", "if ($s $relation y) { $effect } else { $other } $s -= .25f;"),
    ("float $s = x;", "if ($s < 9) $s += y; f[i] = $s;"),
    ("float $s = x;", "$s *= y; if ($s < x) $s = x; f[i] = $s;"),
    ("float $s = x;", "if (!($s >= y)) $s += a[i]; f[i] = $s;"),
    ("float $s = x;", "$s += k < lo ? 0 : y; if ($s > 9) $s = 9; f[i] = $s;"),
    ("int $s = 0;", "if (!c->ready) prepare(c); o[i] = a[i] + (unsigned)c->bias;"),
    ("int $s = 0;", "if (!c->ready) c->ready = 1, $s++; o[i] = a[i] & 1;"),
    ("int $s = 0;", "o[i] = a[i] & 1; if (c->ready) sum += c->bias; else c->ready = $event;"),
    ("int $s = 0;", "if (c->bias < 5) c->bias++, $s++; $effect"),
    ("int $s = lo & 63;", "o[i] = a[$s]; if (++$s $ring (hi & 127) + 64) $s = 0;"),
]

_INDEX = [
    "if (k $relation $bound) { $effect } else { $other }",
    "if (k $relation $bound) { $effect }",
    "if (k >= lo && k < hi) { $effect } else { $other }",
    "if (k == 0 || k == n - 1 || hi == 3) { $effect } else { $other }",
    "if (k < lo) { $effect } else if (k < hi) { $other } else sum += 3;",
    "if (i * 2 + lo $relation n - i) { $effect } else { $other }",
    "if (a + i $relation a + (hi & 255)) { $effect } else { $other }",
    "if (($wrapping)(k + lo) $relation ($wrapping)hi) { $effect } else { $other }",
    "if (lo > 5) { if (k $relation $bound) { $effect } } else { $other }",
    "if (k $relation hi) break; $effect",
    "if (__builtin_expect_with_probability(k $relation hi, 1, 0)) break; $effect",
    "if (i - i % 70 == 140) { $effect } else { $other }",
    "if ((k + 3) % 70 $relation lo) { $effect } else { $other }",
    "if (k >= c->ready && k $relation c->bias) { $effect } else { $other }",
    "o[i] = a[(int)i - 2 < 0 ? 0 : i - 2] + a[(int)i + 1 > n - 1 ? n - 1 : (int)i + 1];",
    "{ int at = (int)i - lo; at = at < 0 ? 0 : at > hi ? hi : at; o[i] = a[at]; }",
    "o[i] = a[((int)i + 1) % (n + 1)];",
    "if (hi != 0 && lo != 1) o[i] = a[((int)i + lo) % hi];",
    "if (lo != 1) o[i] = a[(i + lo) & 127];",
    "if (hi != 1) o[i] = a[(i - 3) & (hi & 511)];",
]


def _choices(rng: random.Random) -> dict[str, str]:
    return {
        "type": rng.choice(_TYPES),
        "wrapping": rng.choice(_WRAPPING),
        "wide": rng.choice(["int", "unsigned", "long", "u64"]),
        "step": rng.choice("11123"),
        "event": f"({rng.choice(_EVENTS)})",
        "event2": f"({rng.choice(_EVENTS)})",
        "relation": rng.choice(_RELATIONS),
        "ring": rng.choice(["==", ">=", ">"]),
        "bitwise": rng.choice(["|=", "|=", "^="]),
        "bound": rng.choice(_BOUNDS),
        "effect": rng.choice(_EFFECTS),
        "other": rng.choice(_EFFECTS),
    }


def _function(rng: random.Random, name: str) -> str:
    declarations, body, results = [], [], []
    for number in range(rng.choice([1, 1, 2, 2, 3])):
        choices = {**_choices(rng), "s": f"s{number}"}
        if rng.random() < 0.6:
            declaration, code = rng.choice(_STATE)
            declarations.append(Template(declaration).substitute(choices))
            results.append(f"bits(s{number})" if "float" in declaration else f"s{number}")
        else:
            code = rng.choice(_INDEX)
        body.append(Template(code).substitute(choices))
    body.insert(rng.randrange(len(body) + 1), rng.choice([*_EFFECTS, ";", ";"]))
    loop = Template(rng.choice(_FORMS)).substitute(_choices(rng), body="\n    ".join(body))
    return (
        f"__attribute__((noipa)) u64 {name}(const int *restrict a, int *o, float *restrict f,\n"
        "    struct context *c, int n, int lo, int hi, u64 start, float x, float y) {\n"
        f"  unsigned sum = 0; {' '.join(declarations)}\n  {loop}\n"
        "  u64 result = sum;\n"
        + "".join(f"  result = result * 1000003 + {result};\n" for result in results)
        + "  return result;\n}\n"
    )


def generate(seed: int) -> str:
    rng = random.Random(seed)
    names = [f"loop{number}" for number in range(FUNCTIONS)]
    calls = "".join(f'  run({name}), printf("{name} %llx\\n", hash);\n' for name in names)
    functions = "".join(_function(rng, name) for name in names)
    return f"{_PRELUDE}{functions}int main(void) {{\n{calls}}}\n"
