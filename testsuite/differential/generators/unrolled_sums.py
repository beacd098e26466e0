"""Sums whose terms are written out, and nests whose inner loops compute on consecutive elements.

Some sums have a term that breaks the pattern, an index that wraps, or a store in their midst. The
nests' arrays sometimes overlap."""

import random

FUNCTIONS = 10

_PRELUDE = """\
#include <stdint.h>
#include <stdio.h>
static uint64_t seed = 88172645463325252ull, hash;
static uint64_t next(void) {
  seed ^= seed << 13, seed ^= seed >> 7, seed ^= seed << 17;
  return seed;
}
static void mix(uint64_t value) { hash = (hash ^ value) * 1099511628211ull + (hash >> 40); }
"""

_DRIVER = """\
static __attribute__((optimize("O0"))) void run_{name}(void) {{
  static {element} data[900];
  for (int n = 0; n < 70; n += 1 + n / 8) {{
    for (int i = 0; i < 900; i++)
      data[i] = n % 5 ? next() : 1ull << (8 * sizeof *data - 1);
    mix({name}(data + 200, data + (n % 3 ? 500 : 200 + n % 7), n, 240 + n % 9));
    for (int i = 0; i < 900; i++)
      mix(data[i]);
  }}
}}
"""

_NARROW = ["uint8_t", "int8_t", "uint16_t", "int16_t", "int16_t"]
_INDICES = ["{k}", "{k}", "{k} + n", "{k} - n", "u + {k}", "n - {k}"]
_ODD_INDICES = ["(uint8_t)(u + {k})", "2 * {k}", "n"]
_FORMULAS = [
    "({sum}){x} * {y}",
    "({sum}){x} * {x}",
    "({sum})({x} > {y} ? {x} - {y} : {y} - {x})",
    "({sum})__builtin_abs({x} - {y})",
    "({sum})(({x} ^ {y}) >> 2)",
    "({sum})({x} >> n % 4) * {y}",
]


def _sum(rng: random.Random) -> str:
    total = rng.choice(["uint32_t", "int64_t", "uint64_t"])
    formula = rng.choice(_FORMULAS)
    left, right = rng.choice(_INDICES), rng.choice(_INDICES * 3 + _ODD_INDICES)
    terms = [
        formula.format(sum=total, x=f"a[{left.format(k=k)}]", y=f"b[{right.format(k=k)}]")
        for k in range(rng.choice([8, 16, 17, 24, 33, 40]))
    ]
    if rng.random() < 0.3:
        rng.shuffle(terms)
    signs = rng.choice(["+", "+", "-", "+++++++-"])
    steps = [f"s {rng.choice(signs)}= {term};" for term in terms]
    for extra in ["b[3] = n;", "s += u;", "s -= a[1];", "hash += s;", steps[0]]:
        if rng.random() < 0.12:
            steps.insert(rng.randrange(len(steps)), extra)
    body = f"{total} s = 0; {' '.join(steps)}"
    if rng.random() < 0.3:
        return f"uint64_t best = 0; for (; n > 0; n -= 9) {{ {body} best ^= s; }} return best;"
    return f"{body} return s;"


def _nest(rng: random.Random) -> str:
    update = rng.choice(
        [
            "b[i * n + j] += (unsigned)a[j] * u;",
            "b[j] = (a[i + j] + a[i + j + 1] + 1) >> 1;",
            "b[j + 1] = b[j] ^ a[j];",
            "s += (unsigned)a[i * n + j] * b[j];",
            "b[j] = a[j] > b[i] ? a[j] : 3;",
        ]
    )
    loops = "for (int i = 0; i < (int)u % 4 + 1; i++) for (int j = 0; j < n; j++)"
    return f"unsigned s = 0; {loops} {update} return s;"


def generate(seed: int) -> str:
    rng = random.Random(seed)
    text, calls = _PRELUDE, ""
    for number in range(FUNCTIONS):
        name, element = f"f{number}", rng.choice(_NARROW)
        body = _sum(rng) if rng.random() < 0.7 else _nest(rng)
        head = f"uint64_t {name}({element} *a, {element} *b, int n, unsigned u)"
        text += f"__attribute__((noipa)) {head} {{\n  {body}\n}}\n"
        text += _DRIVER.format(name=name, element=element)
        calls += f'  run_{name}(), printf("%llx\\n", (unsigned long long)hash);\n'
    return f"{text}int main(void) {{\n{calls}}}\n"
