"""Inner loops with more live values than registers, beside other code that wants them too.

Each function has a few such loops, some with early exits or rare calls. They lie in a row, in an
outer loop with calls, or beside a deep nest that never runs."""

import random

FUNCTIONS = 4

_PRELUDE = """\
#include <stdio.h>
typedef unsigned long long u64;
static u64 data[300], hash;
static volatile long sink;
__attribute__((noipa)) u64 call(u64 value) { return hash = hash * 31 + value; }
"""
_NEST = "".join(f"for (long {name} = 0; {name} < n; {name}++) " for name in "abcde") + "sink = e;"


def _updates(rng: random.Random, names: list[str], extra: str) -> str:
    return " ".join(
        f"{name} = ({name} {rng.choice('+-^*')} {rng.choice(names)}) {rng.choice('+^')} {extra};"
        for name in names
    )


def _loop(rng: random.Random, names: list[str]) -> str:
    hot = rng.sample(names, rng.randint(7, min(len(names), 14)))
    rare = rng.sample(names, rng.randint(2, 9))
    seldom = rng.choice(["", "break;", "goto done;", "call(x);", ""])
    branch = (
        f"if (__builtin_expect_with_probability(x % 64 == {rng.randrange(64)}, 1, .02)) "
        f"{{ {_updates(rng, rare, 'x')} {seldom} }}"
    )
    body = _updates(rng, hot, "x") + (branch if rng.random() < 0.6 else "")
    return f"for (long i = 0; i < n; i++) {{ u64 x = p[i]; {body} }}\n  "


def _function(rng: random.Random, name: str) -> str:
    names = [f"v{number}" for number in range(rng.choice([12, 14, 16, 20, 34]))]
    parts = [_loop(rng, names) for _ in range(rng.choice([1, 1, 2]))]
    for _ in range(rng.randrange(3)):
        between = _updates(rng, rng.sample(names, rng.randint(1, 8)), "call(n)")
        parts.insert(rng.randrange(len(parts) + 1), between)
    body = " ".join(parts)
    if rng.random() < 0.6:
        body = f"for (long round = 0; round < n % 5; round++) {{ {body} }}"
    if rng.random() < 0.4:
        body = f"if (n < 1000) {{ {body} }} else {{ {_NEST} }}"
    declarations = ", ".join(f"{name} = p[{index}]" for index, name in enumerate(names))
    return (
        f"__attribute__((noipa)) u64 {name}(const u64 *p, long n) {{\n"
        f"  u64 {declarations};\n  {body}\n  goto done;\ndone:\n  return {' ^ '.join(names)};\n}}\n"
    )


def generate(seed: int) -> str:
    rng = random.Random(seed)
    names = [f"loop{number}" for number in range(FUNCTIONS)]
    calls = "".join(f'    printf("%llx\\n", call({name}(data, n)));\n' for name in names)
    return (
        _PRELUDE
        + "".join(_function(rng, name) for name in names)
        + "int main(void) {\n  for (int i = 0; i < 300; i++)\n    data[i] = call(i) >> 7;\n"
        + f"  for (long n = 0; n < 300; n += 1 + n / 2) {{\n{calls}  }}\n}}\n"
    )
