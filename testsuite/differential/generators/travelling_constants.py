"""Constants that travel through arguments, memory, globals and recursion, and divisors in loops.

A program is a few chains of functions, each of which computes its callee's arguments and hands
them on in a random way. Near misses change a value on its way: by a call, an alias or a branch."""

import random
from string import Template

CHAINS = 5

_PRELUDE = """\
#include <stdint.h>
#include <stdio.h>
#define SIZE 160
typedef unsigned long long u64;
struct pair { short tag; unsigned a, b; };
static const struct pair constants[] = {{1, 3, 5}, {2, 8, 1}, {3, 0, 1000}};
static unsigned data[SIZE], level, width;
unsigned shared = 6;
static struct pair settings, *current = &settings;
static u64 seed = 88172645463325252ull, hash;
__attribute__((noipa)) u64 next(void) {
  seed ^= seed << 13, seed ^= seed >> 7, seed ^= seed << 17;
  return seed;
}
__attribute__((noipa)) void disturb(unsigned *p) { if (next() % 3 == 0) *p = next() % 9; }
__attribute__((noipa)) unsigned *perhaps(unsigned *p) { return next() % 2 ? p : data + 70; }
__attribute__((noipa)) void configure(unsigned w) {
  level = 7, width = w + 1, settings.a = next() % 2 ? 4 : 10, current->b = 2, shared = 6;
}
static void mix(u64 value) { hash = (hash ^ value) * 1099511628211ull + (hash >> 40); }
"""

_TYPES = ["uint8_t", "int8_t", "uint16_t", "int16_t", "unsigned", "int", "u64", "long long"]
_LITERALS = ["0", "1", "2", "3", "4", "7", "8", "13", "255", "65536", "0x80000000", "-1u", "-7u"]
_OPERATIONS = [
    "($x + $y)",
    "($x - $y)",
    "($x * $y)",
    "($x ^ $y)",
    "($x >> ($y & 31))",
    "($x ? $y : $z)",
    "($x < $y ? $z : $x)",
    "((int)$x < (int)$y ? 3u : 5u)",
    "($y ? $x % $y : $z)",
    "(unsigned)(int8_t)$x",
    "(unsigned)__builtin_popcount($x)",
    "constants[$x % 3].a",
]
_GLOBALS = ["level", "width", "shared", "settings.a", "current->b", "*cell"]
_MISCHIEF = [
    "disturb(&t.a);",
    "*perhaps(&t.b) = 5;",
    "if (next() % 2) t.a = $e;",
    "if (a > 3) t.b = $e;",
    "((unsigned char *)&t.a)[1] = 1;",
    "for (int k = 0; k < n % 3; k++) t.b += a;",
    "t = constants[b % 3];",
    "t = (struct pair){0};",
]
# Each way to pass two numbers: the parameters, how the callee reads them, and the arguments.
_WAYS = [
    ("unsigned x, unsigned y", "x", "y", "t.a, t.b"),
    ("const unsigned *x, unsigned y", "*x", "y", "&t.a, t.b"),
    ("struct pair p", "p.a", "p.b", "t"),
    ("const struct pair *p", "p->a", "p->b", "&t"),
    ("const struct pair *p", "p->a", "p->b", "constants + t.a % 3"),
    ("unsigned *x, unsigned *y", "(*y = 9, *x)", "*y", "&t.a, perhaps(&t.a)"),
]
_LOOPS = [
    "for (int i = 0; i < n; i++) { $body }",
    "for (int i = n - 1; i >= 0; i -= 2) { $body }",
    "for (int i = 0; i < 40; i++) { $body }",
    "for (int i = 0; i < n; i++) if (data[i] & 5) { $body }",
    "for (int i = 0; i < n; i++) { $body if (i == 30) disturb(cell); }",
    "for (int r = 0; r < n % 5; r++) for (int i = 0; i < n; i++) { $body }",
    "for (int r = 0; r < n; r++) for (unsigned i = 0; i < $d % 6; i++) { s += data[r]; $body }",
]
# A divisor of -1 is left to the compile tests, since the most negative dividend would overflow.
_BODIES = [
    "if (($t)$d != 0 && ($t)$d != -1) s += ($t)data[i] $op ($t)$d;",
    "data[i] = ($t)(data[i] * 0x100000001ull) $op ($t)(($d & ~1ull) | 2) + (u64)i;",
    "s = ($t)(s * 31 + data[i]) $op ($t)(($d & ~1ull) | 2);",
    "data[i] $op= $d | 1;",
    "s += data[i * ($d % 2)] + ($d > 3 ? data[i] : 1);",
]
_RECURSIONS = [
    "m <= 1 ? *v : $f(v, m / 2, k) * 3 + $f(v + m / 2, m - m / 2, k + 1)",
    "m == 0 ? k : $f(v + 1, m - 1, k) ^ *v / (k | 1)",
    "m < 2 || (*v & 7) == 0 ? m : $f(v + 1, m - 2, k * 3) % (m + 1) + k",
]


def _expression(rng: random.Random, depth: int = 2) -> str:
    if depth == 0 or rng.random() < 0.25:
        return rng.choice(["a", "b", "a", "b", f"(unsigned){rng.choice(_LITERALS)}"])
    operands = {name: _expression(rng, depth - 1) for name in "xyz"}
    return Template(rng.choice(_OPERATIONS)).substitute(operands)


def _loop(rng: random.Random) -> str:
    choices = {
        "d": rng.choice(["a", "b"] if rng.random() < 0.5 else _GLOBALS),
        "t": rng.choice(_TYPES),
        "op": rng.choice("/%"),
    }
    body = Template(rng.choice(_BODIES)).substitute(choices)
    return Template(rng.choice(_LOOPS)).substitute(choices, body=body)


def _chain(rng: random.Random, name: str) -> tuple[str, str]:
    """The functions, callees first, and a statement that starts them."""
    text = (
        f"static u64 {name}_r(const unsigned *v, unsigned m, unsigned k) {{\n"
        f"  return {Template(rng.choice(_RECURSIONS)).substitute(f=name + '_r')};\n}}\n"
    )
    work = f"{_loop(rng)}\n  s += {name}_r(data, a % 12, b);"
    for level in range(rng.randint(1, 3)):
        parameters, a, b, arguments = rng.choice(_WAYS)
        attribute = rng.choice(["noinline"] * 5 + ["noipa", "unused"])
        text += (
            f"static __attribute__(({attribute})) u64 {name}_{level}(int n, unsigned *cell, "
            f"{parameters}) {{\n  unsigned a = {a};\n  unsigned b = {b};\n  u64 s = 0;\n"
            f"  {work}\n  return s + a + b + !cell + n;\n}}\n"
        )
        mischief = rng.choice(_MISCHIEF) if rng.random() < 0.4 else ""
        work = (
            f"struct pair t = {{1, {_expression(rng)}, {_expression(rng)}}};\n"
            f"  {Template(mischief).substitute(e=_expression(rng))}\n"
            f"  s += {name}_{level}(n, cell, {arguments});"
        )
    start = "".join(
        f"  {{ unsigned a = {rng.choice(_LITERALS)}, b = {rng.choice(_LITERALS)};\n"
        f"  s += a + b; {work} }}\n"
        for _ in range(rng.randint(1, 2))
    )
    text += (
        f"__attribute__((noipa)) u64 {name}(int n, unsigned *cell) {{\n"
        f"  u64 s = 0;\n{start}  return s;\n}}\n"
    )
    return text, f"    mix({name}(n, cell));\n"


def generate(seed: int) -> str:
    rng = random.Random(seed)
    chains = [_chain(rng, f"chain{number}") for number in range(CHAINS)]
    guessed = ["&level", "&width", "&shared", "&settings.a", "&settings.b"]
    return (
        _PRELUDE
        + "".join(functions for functions, _ in chains)
        + "int main(void) {\n  for (int round = 0; round < 200; round++) {\n"
        "    for (int i = 0; i < SIZE; i++) data[i] = next() >> next() % 64;\n"
        "    int n = next() % 100;\n"
        "    unsigned own = next() >> next() % 64;\n"
        "    unsigned *cell = next() % 2 ? &own : data + next() % 110;\n"
        "    if (round > 3) configure(2);\n"
        + "".join(f"    disturb({place});\n" for place in rng.sample(guessed, 2))
        + "".join(call for _, call in chains)
        + "    for (int i = 0; i < SIZE; i++) mix(data[i]);\n"
        '  }\n  printf("%llx\\n", hash);\n}\n'
    )
