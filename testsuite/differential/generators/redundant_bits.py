"""Integer expressions and branches over so few variables that many can be simplified.

Signed arithmetic, shifts, divisions and bit counts sit behind the tests that make them defined,
which GCC may later hoist them out of."""

import random

FUNCTIONS = 12

_TYPES = {
    "uint8_t": 8, "int8_t": 8, "uint16_t": 16, "int16_t": 16, "uint32_t": 32, "int32_t": 32,
    "uint64_t": 64, "int64_t": 64, "_Bool": 1,
}  # fmt: skip
_CONSTANTS = [0, 1, 1, 2, 3, 4, 7, 8, 15, 16, 31, 32, 100, 127, 128, 255, 256, -1, -2, -16, 0xFFFF,
              0x7FFFFFFF, 0x80000000]  # fmt: skip

_PRELUDE = """\
#include <stdint.h>
#include <stdio.h>
typedef uint64_t u64;
static u64 seed = 88172645463325252ull, hash;
static u64 next(void) {
  seed ^= seed << 13, seed ^= seed >> 7, seed ^= seed << 17;
  return seed;
}
__attribute__((noipa)) void mix(u64 value) {
  hash = (hash ^ value) * 1099511628211ull + (hash >> 40);
}
static u64 choose(u64 last) {
  u64 nudge = next() % 5 - 2;
  switch (next() % 7) {
  case 0: return nudge;
  case 1: return (1ull << next() % 64) + nudge;
  case 2: return (1ull << (next() % 4 * 8 + 7)) + nudge;
  case 3: return next() % 300;
  case 4: return last + nudge;
  case 5: return -(next() >> next() % 64);
  default: return next();
  }
}
static void run(u64 (*function)(u64, u64, u64)) {
  for (int round = 0; round < 1500; round++) {
    u64 a = choose(0), b = choose(a), c = choose(b);
    mix(function(a, b, c));
  }
  printf("%llx\\n", (unsigned long long)hash);
}
"""


class _Function:
    def __init__(self, dice: random.Random) -> None:
        self.dice = dice
        self.bits = dice.choice([32, 32, 64])
        self.unsigned = f"uint{self.bits}_t"
        self.signed = f"int{self.bits}_t"
        self.names = ["a", "b", "c"][: dice.choice([1, 2, 2, 3])]
        self.lines = [f"{self.type()} {name} = {name}0;" for name in self.names]

    def type(self) -> str:
        return self.dice.choice([self.unsigned, self.signed] * 4 + list(_TYPES))

    def leaf(self) -> str:
        if self.dice.random() < 0.25:
            return f"({self.unsigned}){self.dice.choice(_CONSTANTS)}"
        return f"({self.unsigned}){self.dice.choice(self.names)}"

    def test(self, depth: int) -> str:
        if depth > 0 and self.dice.random() < 0.3:
            joint = self.dice.choice(["&&", "||", "&", "|", "!="])
            return f"({self.test(depth - 1)} {joint} {self.test(depth - 1)})"
        cast = self.type()
        relation = self.dice.choice(["==", "!=", "<", "<=", ">", ">="])
        return f"(({cast}){self.value(depth - 1)} {relation} ({cast}){self.value(depth - 2)})"

    def value(self, depth: int) -> str:
        """An expression of the unsigned type."""
        if depth <= 0:
            return self.leaf()
        dice, signed, bits = self.dice, self.signed, self.bits
        x, y = self.value(depth - 1), self.value(dice.randrange(depth))
        name, other = self.leaf(), self.leaf()
        long = "ll" * (bits == 64)
        count = dice.choice([1, 2, 3, 7, 8, 16, bits - 1])
        small = f"({signed}){name} > -999 && ({signed}){name} < 999"
        forms = [f"{x} {operator} {y}" for operator in "+-&|^+-&|^*"] + [
            f"~{x}",
            f"-{x}",
            f"{x} << {count}",
            f"{x} >> {count}",
            f"({signed}){x} >> {count}",
            f"{x} << {count} | {x} >> {bits - count}",
            f"({self.type()}){x}",
            self.test(depth - 1),
            f"{self.test(depth - 1)} ? {x} : {y}",
            f"{name} {dice.choice('<>')} {other} ? {name} : {other}",
            f"{name} < {bits} ? {y} {dice.choice(['<<', '>>'])} {name} : {other}",
            f"{name} < {bits} && ({y} >> {name} & 1)",
            f"{name} ? {x} {dice.choice('/%')} {name} : {other}",
            f"({self.type()}){x} {dice.choice('/%')} {dice.choice([2, 3, 4, 10, 16])}",
            f"{small} ? ({signed}){name} {dice.choice('+-*')} {dice.choice([1, 5, 4096])} : {y}",
            f"{small} && ({signed}){name} * 65536 > ({signed}){y}",
            f"{name} ? __builtin_{dice.choice(['clz', 'ctz'])}{long}({name}) : {bits}",
            f"__builtin_{dice.choice(['popcount', 'parity', 'ffs', 'clrsb'])}{long}({x})",
            f"__builtin_bswap{dice.choice([16, bits])}({x})",
            f"__builtin_{dice.choice(['add', 'sub', 'mul'])}_overflow_p(({self.type()}){x},"
            f" ({self.type()}){y}, ({dice.choice([signed, self.unsigned, 'int8_t'])})0)",
        ]
        return f"({self.unsigned})({dice.choice(forms)})"

    def statement(self, depth: int) -> str:
        dice = self.dice
        kind = dice.randrange(8 if depth > 0 else 3)
        if kind == 0:
            return f"mix({self.value(2)});"
        if kind < 3:
            return f"{dice.choice(self.names)} = {self.value(2)};"
        if kind == 3:
            return f"if ({self.test(2)}) return {self.value(1)};"
        if kind == 4:
            labels = dice.sample(range(9), dice.randint(2, 7))
            cases = "".join(f"case {label}: {self.statement(0)} break; " for label in labels)
            return f"switch ({self.value(1)} & {dice.choice([3, 7, 14])}) {{ {cases}}}"
        body = " ".join(self.statement(depth - 1) for _ in range(dice.randint(1, 2)))
        if kind == 5:
            return f"for (int i = 0; i < (int)({self.leaf()} & 3); i++) {{ {body} }}"
        return f"if ({self.test(2)}) {{ {body} }} else {{ {self.statement(0) * (kind - 6)} }}"

    def text(self, name: str) -> str:
        body = self.lines + [self.statement(2) for _ in range(self.dice.randint(0, 3))]
        head = f"__attribute__((noipa)) u64 {name}(u64 a0, u64 b0, u64 c0) {{"
        return "\n  ".join([head, *body, f"return {self.value(3)};"]) + "\n}\n"


def generate(seed: int) -> str:
    dice = random.Random(seed)
    functions = [_Function(dice).text(f"f{index}") for index in range(FUNCTIONS)]
    calls = "".join(f"  run(f{index});\n" for index in range(FUNCTIONS))
    return _PRELUDE + "".join(functions) + f"int main(void) {{\n{calls}}}\n"
