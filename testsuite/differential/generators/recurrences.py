"""Loops with affine recurrences, and with near misses that only look affine.

A program is a few functions, each a random loop form around random steps. It calls them with
lengths around the sizes of blocks, and with an output that sometimes overlaps the input."""

import random

FUNCTIONS = 6

_PRELUDE = """\
#include <stdint.h>
#include <stdio.h>
typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef uint64_t u64;
static u64 seed = 88172645463325252ull, hash;
static u64 next(void) {
  seed ^= seed << 13, seed ^= seed >> 7, seed ^= seed << 17;
  return seed;
}
static void mix(u64 value) { hash = (hash ^ value) * 1099511628211ull + (hash >> 40); }
"""

_DRIVER = """\
static __attribute__((optimize("O0"))) void run_{name}(void) {{
  static {element} data[1400];
  for (int n = 0; n < 600; n += n < 70 ? 1 + n % 3 : 97) {{
    for (int i = 0; i < 1400; i++)
      data[i] = next() | 1;
    data[n + 4] = 0;
    mix({name}(data + 4, data + (n % 5 ? 700 : n % 7), n, next() >> n % 64));
    for (int i = 0; i < 1400; i++)
      mix(data[i]);
  }}
}}
"""

_WIDTHS = {"u8": 8, "u16": 16, "int16_t": 16, "u32": 32, "int32_t": 32, "u64": 64, "int64_t": 64}
_ELEMENTS = ["u8", "u8", "int8_t", "u16", "int16_t", "u32", "int32_t", "u64"]
_FACTORS = ["31u", "33u", "65599u", "1664525u", "-3u", "10u", "6364136223846793005u", "x", "(u8)x"]
_MODULI = ["255u", "65521u", "1000000007u", "2147483647u", "4294967291u"]
_LOOPS = [
    "for (int i = 0; i < n; i++)",
    "for (int i = 0; i < n; i++)",
    "for (unsigned i = 0; i < (unsigned)n; i++)",
    "for (long i = n - 1; i >= 0; i--)",
    "for (u16 i = 0; i != n; i++)",
    "for (u8 i = x; n-- > 0; i++)",
    "for (int i = 1; i <= n; i += 3)",
    "for (int i = 0; i < 300; i++)",
    "for (int i = 0; i < n && p[i] % 251 != 7; i++)",
    "for (long i = 0; p[i] != 0 && i < 600; i++)",
]


def _step(rng: random.Random, name: str, other: str, width: int) -> str:
    """An expression for the next value of `name`. All of its arithmetic is unsigned."""
    wide = "u64" if width == 64 or rng.random() < 0.3 else "u32"
    h = f"({wide}){name}"
    word = f"({wide})(u{width}){name}"
    m = rng.choice(_FACTORS)
    c = rng.choice(["p[i]", "p[i]", "p[i]", "(p[i] & 63)", "(p[i] - 48u)", "i", "12345u", "x"])
    shift = rng.randrange(1, width)
    modulus = rng.choice(_MODULI)
    affine = [
        f"{h} * {m} + {c}",
        f"({h} + {c}) * {m}",
        f"{c} + ({h} << {shift}) - {h}",
        f"{c} - {h} * {m}",
        f"~{h} * {m} + {c}",
        f"{h} * ({c} | 1u)",
        f"{h} * (u{width})p[i] + {c}",
        f"({h} * {m} + {c}) & {(1 << shift) - 1}u",
        f"({word} << {shift} | {word} >> {width - shift}) ^ {c}",
        f"{word} ^ {word} {rng.choice(['<<', '>>'])} {shift} ^ {c}",
        f"((u64){name} * {m} + {c}) % {modulus}",
        f"({h} * {m} + (u8){c}) % {modulus}",
        f"({h} + ({wide}){other} + (u8){c}) % {modulus}",
        f"{h} + ({wide}){other} + {c}",
        f"{h} * {m} + ({wide}){other} * {rng.choice(_FACTORS)}",
    ]
    near_misses = [
        f"({h} ^ {c}) * {m}",
        f"{h} * {m} + ({word} >> {shift})",
        f"({h} & {(1 << shift) - 1}u) * {m} + {c}",
        f"({wide})(int8_t){name} * {m} + {c}",
        f"p[i] & 2 ? {h} * {m} : {h} + 1",
        f"{h} * {m} + p[{name} & 3]",
    ]
    return rng.choice(near_misses if rng.random() < 0.15 else affine)


def _function(rng: random.Random, name: str) -> str:
    state = rng.choice([*_WIDTHS, "u32", "u32", "u64", "u64"])
    element = rng.choice(_ELEMENTS)
    body = [f"a = {_step(rng, 'a', 'b', _WIDTHS[state])};"]
    if rng.random() < 0.35:
        body.append(f"b = {_step(rng, 'b', 'a', _WIDTHS[state])};")
    if rng.random() < 0.4:
        use = ["o[i] = a;", "o[i] = b >> 3;", "sum += a >> 2;", "if (p[i] & 8) sum ^= a;"]
        body.insert(rng.randrange(len(body) + 1), rng.choice(use))
    loop = f"{rng.choice(_LOOPS)} {{ {' '.join(body)} }}"
    if rng.random() < 0.15:
        loop = f"for (int k = 0; k < (int)(x & 3); k++) {{ {loop} sum += a; }}"
    return f"""\
__attribute__((noipa)) u64 {name}(const {element} *p, {element} *o, int n, u64 x) {{
  {state} a = {rng.choice(["x", "1", "(u8)x"])}, b = {rng.choice(["x >> 9", "0"])};
  u64 sum = 0;
  (void)p, (void)o, (void)n, (void)x;
  {loop}
  return (u64)a * 3 + (u64)b * 5 + sum;
}}
{_DRIVER.format(name=name, element=element)}"""


def generate(seed: int) -> str:
    rng = random.Random(seed)
    names = [f"f{index}" for index in range(FUNCTIONS)]
    functions = "".join(_function(rng, name) for name in names)
    calls = "".join(f'  run_{name}();\n  printf("%lx\\n", hash);\n' for name in names)
    return f"{_PRELUDE}{functions}int main(void) {{\n{calls}}}\n"
