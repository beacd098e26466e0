"""Loop nests that walk arrays by columns, some with dependences that forbid another order.

A program is a few functions, each a random nest. It calls them with sizes around the pass's
thresholds, rows that are closer than they are long, and arrays that overlap."""

import random

FUNCTIONS = 5

_PRELUDE = """\
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
typedef unsigned long long u64;
enum { PART = 100000, MARGIN = 2000 };
struct shape { int h, w; };
static u64 seed = 88172645463325252ull, hash;
static unsigned next(void) {
  seed ^= seed << 13, seed ^= seed >> 7, seed ^= seed << 17;
  return seed >> 32;
}
static void mix(const void *data, size_t size) {
  for (u64 word; size >= 8; size -= 8) {
    memcpy(&word, (const char *)data + size - 8, 8);
    hash = (hash ^ word) * 1099511628211ull + (hash >> 40);
  }
}
static const struct shape shapes[] = {{0, 40},  {40, 0},  {1, 70},  {3, 100}, {9, 33},  {34, 35},
                                      {67, 49}, {40, 131}, {261, 37}, {5, 2100}, {130, 129}};
#define RUN(T, function, may_overlap, may_crowd)                                                \\
  do {                                                                                          \\
    static T pool[3 * PART];                                                                    \\
    for (int i = 0; i < 3 * PART; i++)                                                          \\
      pool[i] = i < 1009 ? (T)(next() % 1000 / 7.) : pool[i - 1009];                            \\
    for (unsigned round = 0; round < 22; round++) {                                             \\
      struct shape s = shapes[round % 11];                                                      \\
      int is_odd = round >= 11, p = s.w + 4 + next() % 3, q = s.h + 4 + next() % 3;             \\
      T *a = pool + MARGIN, *b = a + PART, *o = b + PART;                                       \\
      if (is_odd && may_crowd && next() % 2)                                                    \\
        p = s.w - next() % 3 * (s.w / 3) - (s.w > 0), q = s.h - (s.h > 0);                      \\
      else if (is_odd && may_overlap)                                                           \\
        a = o + (int)(next() % 3) * p * (next() % 2 ? 1 : s.h / 2) + (int)(next() % 5) - 2;     \\
      T result[8] = {function(a, b, o, s.h, s.w, p, q, &s)};                                    \\
      mix(result, sizeof result);                                                               \\
      mix(o - 8, (s.h + 10) * (s.w + 10) * sizeof *o);                                          \\
    }                                                                                           \\
    mix(pool, sizeof pool);                                                                     \\
  } while (0)
"""


class _Nest:
    """One function. `j` runs over columns and `i` over rows, both from 2."""

    def __init__(self, rng: random.Random) -> None:
        self.rng = rng
        self.type = rng.choice(["unsigned", "uint8_t", "uint16_t", "u64", "float", "double"])
        self.index = rng.choice(["int", "int", "unsigned", "size_t", "long"])
        self.layout = rng.choice(["flat", "flat", "flat", "vla", "narrow"])
        self.restrict = rng.random() < 0.4
        self.bounds = rng.choice(["", "", "s->"])

    def chance(self, odds: float) -> bool:
        return self.rng.random() < odds

    def loop(self, name: str, count: str) -> str:
        index = self.index
        end = f"({index})({self.bounds}{count} + 2)"
        upward = f"for ({index} {name} = 2; {name} < {end}; {name}++)"
        others = [
            f"for ({index} {name} = 2; {name} != {end}; {name}++)",
            f"for ({index} {name} = 2; {name} <= {end} - 1; {name} += {self.rng.randint(1, 3)})",
            f"for ({index} {name} = {end} - 1; {name} >= 2; {name}--)",
            f"for ({index} {name} = {end}; {name}-- > 2;)",
        ]
        return upward if self.chance(0.6) else self.rng.choice(others)

    def cell(self, array: str, row: str, column: str, pitch: str = "p") -> str:
        if self.layout == "vla":
            return f"(({self.type}(*)[{pitch}]){array})[{row}][{column}]"
        cast = "(uint16_t)" if self.layout == "narrow" else ""
        return f"{array}[{cast}(({row}) * {pitch} + {column})]"

    def near(self, name: str) -> str:
        return name + self.rng.choice(["", "", "", " + 1", " - 1", " - 2"])

    def load(self, row: str = "i") -> str:
        clamped = f"{row} < 4 ? 4 : (int){row} > h ? h : (int){row}"
        return self.rng.choice(
            [
                *[self.cell("a", self.near(row), self.near("j"))] * 5,
                *[self.cell("o", self.near(row), self.near("j"))] * 2,
                self.cell("b", row, "j"),
                self.cell("b", clamped, "j"),
                f"b[{row}]",
                "b[j]",
                f"({self.type})({row} + 2 * j)",
            ]
        )

    def combine(self, old: str, term: str) -> str:
        """An expression that neither overflows a float nor has a product that could be fused."""
        forms = [f"{old} + {term}", f"{old} > {term} ? {old} : {term}", f"{term} - {old}"]
        if self.type in ("float", "double"):
            return self.rng.choice([f"({form}) / 3" for form in forms] + forms[1:2])
        return self.rng.choice([*forms, f"{old} * 3u + {term}", f"{old} ^ {term}"])

    def step(self, target: str, row: str = "i") -> str:
        update = f"{target} = {self.combine(target, self.load(row))};"
        return f"if ({self.load(row)} > 60) {update}" if self.chance(0.15) else update

    def rows(self, targets: list[str]) -> str:
        steps = [self.step(self.rng.choice(targets)) for _ in range(self.rng.randint(1, 2))]
        if self.chance(0.3):
            steps.append(f"{self.cell('o', self.near('i'), self.near('j'))} = x;")
        if self.chance(0.2):
            taps = f"for (int t = 0; t <= q % 5; t++) {self.step('z', '(i + t)')}"
            steps.append(f"{self.type} z = y; {taps} {self.cell('o', 'i', 'j')} = z;")
        return f"{self.loop('i', 'h')} {{ {' '.join(steps)} }}"

    def columns(self) -> str:
        """Reductions of each column, with values that pass between the loops."""
        targets = self.rng.choice([["x"], ["x", "y"], ["o[j]"], ["x", "o[j]"], ["o[i]"], ["total"]])
        body = [f"{self.type} x = {self.load('2')}, y = 1;", self.rows(targets)]
        if self.chance(0.3):
            body += [f"y = {self.combine('y', 'x')};", self.rows(["y"])]
        endings = [f"o[{self.near('j')}] = x / 2 + y;", f"total = {self.combine('total', 'x')};"]
        body += self.rng.sample([*endings, "total = y;"], self.rng.randint(1, 2))
        return f"{self.loop('j', 'w')} {{ {' '.join(body)} }}"

    def total(self) -> str:
        step = self.rng.choice([self.step("total"), f"if ({self.load()} > 70) total++;"])
        return f"{self.loop('j', 'w')} {self.loop('i', 'h')} {step}"

    def stencil(self) -> str:
        value = self.combine(self.load(), self.load())
        store = self.cell("o", self.near("i"), self.near("j"))
        return f"{self.loop('j', 'w')} {self.loop('i', 'h')} {store} = {value};"

    def transpose(self) -> str:
        row = self.rng.choice(["j", "j", "w + 3 - j"])
        column = self.rng.choice(["i", "i", "h + 3 - i"])
        store = self.cell("o", row, column, "q")
        loops = [self.loop("i", "h"), self.loop("j", "w")]
        self.rng.shuffle(loops)
        if self.chance(0.15):
            store = "*o++"
        value = self.cell("a", self.near("i"), "j")
        if self.chance(0.5):
            updates = store != "*o++" and self.chance(0.5)
            value = self.combine(value, store if updates else self.load())
        return f"{' '.join(loops)} {store} = {value};"

    def function(self, name: str) -> str:
        shapes = [*[self.columns] * 3, self.total, self.stencil, *[self.transpose] * 2]
        shape = self.rng.choice(shapes)
        pointer = f"{self.type} *{'restrict ' if self.restrict else ''}"
        nests = " ".join(shape() for _ in range(self.rng.choice([1, 1, 2])))
        return (
            f"__attribute__((noipa)) {self.type} {name}({pointer}a, {pointer}b, {pointer}o,\n"
            "    int h, int w, int p, int q, const struct shape *s) {\n"
            f"  {self.type} total = 1;\n  {nests}\n  return total;\n}}\n"
        )

    def call(self, name: str) -> str:
        may_overlap, may_crowd = int(not self.restrict), int(self.layout != "vla")
        return f"  RUN({self.type}, {name}, {may_overlap}, {may_crowd});\n"


def generate(seed: int) -> str:
    rng = random.Random(seed)
    nests = {f"nest{number}": _Nest(rng) for number in range(FUNCTIONS)}
    functions = "".join(nest.function(name) for name, nest in nests.items())
    calls = "".join(nest.call(name) for name, nest in nests.items())
    return f'{_PRELUDE}{functions}int main(void) {{\n{calls}  printf("%llx\\n", hash);\n}}\n'
