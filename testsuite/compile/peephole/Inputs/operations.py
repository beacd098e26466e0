"""Prints a program with one function for each operation, type and pair of edge values.

Given that program's dump, checks instead that the pass folded the operations themselves."""

import random
import re
import sys
from pathlib import Path

TYPES = {
    "signed char": 8, "unsigned char": 8, "short": 16, "unsigned short": 16, "int": 32,
    "unsigned": 32, "long": 64, "unsigned long": 64, "__int128": 128, "unsigned __int128": 128,
}  # fmt: skip
OPERATIONS = [f"a {operator} b" for operator in "+ - * & | ^ < <= > >= == !=".split()] + [
    "a / (b | 2) ", "a % (b | 2)", "a << (b & 7)", "a >> (b & 7)", "-a", "~a", "a < 0 ? -a : a",
    "a < b ? a : b", "a > b ? a : b", "(signed char)a", "(unsigned short)a", "(long)a",
    "(unsigned)a << (b & 31) | (unsigned)a >> (-b & 31)",
    "__builtin_popcountl(a)", "__builtin_parity(a)", "__builtin_clz(a | 4)", "__builtin_ffs(a)",
    "__builtin_ctzl(a | 1l << 40)", "__builtin_clrsb(a)", "__builtin_bswap32(a)",
    "__builtin_add_overflow_p(a, b, a)", "__builtin_sub_overflow_p(a, b, a)",
    "__builtin_mul_overflow_p(a, b, a)", "__builtin_add_overflow_p((int)a, (unsigned)b, (short)0)",
]  # fmt: skip

SAMPLES = 4

if len(sys.argv) > 1:
    # The first rewrite of a function takes in the operation, and leaves none of its operands.
    rewrites = re.findall(r"REWRITE: (f\d+): .* => (.*)", Path(sys.argv[1]).read_text())
    earliest = dict(reversed(rewrites))
    operand = re.compile(r"\b([xy]\b|([ab]|zero|)_)")
    whole = [after for after in earliest.values() if not operand.search(after)]
    print(f"{len(whole)} of {SAMPLES * len(OPERATIONS)} folded at once")
    sys.exit(len(whole) < 0.75 * SAMPLES * len(OPERATIONS))

print("void abort(void);\nstatic volatile unsigned seven = 7;")
dice = random.Random(1)
calls: list[str] = []
for operation in OPERATIONS:
    for name, bits in dice.sample(sorted(TYPES.items()), SAMPLES):
        top = f"(({name})((unsigned __int128)1 << {bits - 1}))"
        edges = ["1", "-3", "77", top, f"~{top}", "-0x123456789abcdefl"]
        first, second = dice.choice(edges), dice.choice(edges[:-1])
        function = f"f{len(calls)}"
        calls.append(f"{function}(seven, seven + 2);")
        print(f"""__attribute__((noipa)) void {function}(unsigned x, unsigned y) {{
  volatile {name} plain_a = {first}, plain_b = {second};
  {name} a = plain_a, b = plain_b;
  volatile __typeof__({operation}) expected = {operation};
  {name} zero = (x & y) + (x & ~y) - x;
  a = ({name})({first}) + zero, b = ({name})({second}) + zero;
  if (expected != ({operation})) abort();
}}""")
print("int main(void) {", *calls, "}")
