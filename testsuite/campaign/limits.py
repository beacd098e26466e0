"""Huge inputs finish, within a multiple of stock GCC's time and a little more memory."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from campaign.check import Campaign, Check, Findings, require
from campaign.programs import with_clones
from harness.process import attempt, limited, run
from harness.toolchain import count_findings

# docs/trust.md states these.
TIMES_STOCK = 5
EXTRA_SECONDS = 20
EXTRA_MEGABYTES = 500
ADDRESS_SPACE_MEGABYTES = 4096


def _each(count: int, template: str) -> str:
    """`template` for each number, which stands in it as @, and the next as @@."""
    return "".join(template.replace("@@", str(i + 1)).replace("@", str(i)) for i in range(count))


def _function(body: str) -> str:
    return (
        "unsigned f(unsigned *restrict a, unsigned *restrict b, int n, unsigned x, unsigned y) {\n"
        f"{body}\nreturn x; }}\n"
    )


def _loop(body: str) -> str:
    return _function(f"for (int i = 0; i < n; i++) {{\n{body}}}")


SHAPES: dict[str, Callable[[], str]] = {
    "long-block": lambda: _function(_each(2000, "y = a[@]; x = (x & y) + (x & ~y) + (y >> 3);\n")),
    "deep-expression": lambda: _function(f"x = {'(' * 3000}x{_each(3000, ' * y + (y ^ @))')};"),
    "hard-proofs": lambda: _function(
        _each(
            60,
            "for (int i = 0, f = 0; i < n; i++) { if (f) x += a[i]; else if (a[i] == 3) f = 1; "
            "if ((a[i] ^ a[i] >> 15) * (a[i] | 1) == 0x9e3779b9u + @) f = 0; }\n",
        )
    ),
    "nested-conditions": lambda: _function(
        _each(500, "if (a[@] > x) { x = (x | y) - (x & y) + @;\n") + "}" * 500
    ),
    "wide-switch": lambda: _loop(
        "switch (y) {" + _each(1000, "case @: x += a[i] ^ @; y = a[i] ? @@ : @; break;\n") + "}"
    ),
    "conditional-stores": lambda: _loop(_each(400, "if (a[i + @] > x) b[i + @] = y;\n")),
    "long-recurrence": lambda: _loop(_each(1000, "x = x * 31 + a[i + @];\n")),
    "long-sums": lambda: _function(_each(4, f"x *= {_each(1000, 'a[@] * b[@] + ')}@;\n")),
    "many-loops": lambda: _function(
        _each(
            150,
            "for (int i = 0, f = 0; i < n; i++) { if (!f && a[i] == @) f = 1, y += i; "
            "x += a[i]; }\n",
        )
    ),
    "many-selects": lambda: _each(
        300,
        "void f@(int *a, int *b, int n) "
        "{ for (int i = 0; i < n; i++) if (a[i] > @) *b++ = a[i]; }\n",
    ),
    "many-hashes": lambda: _function(
        _each(300, "for (int i = 0; i < n; i++) x = x * 31 + a[i + @];\n")
    ),
    "many-divisors": lambda: _function(
        _each(300, "for (int i = 0; i < n; i++) b[i] = a[i] / (y + @) + b[i + 1];\n")
    ),
    "many-callers": lambda: "__attribute__((noinline)) static int g(int *a, int n, int k) "
    "{ int s = 0; for (int i = 0; i < n; i++) s += a[i] / k; return s; }\n"
    + _each(1500, "int f@(int *a, int n) { return g(a, n, @@) + g(a + 1, n, 7); }\n"),
    "many-short-nests": lambda: _function(
        _each(150, "for (int i = 0; i < n; i++) for (int j = 0; j < n; j++) b[j] += a[i + j];\n")
    ),
    "many-pointers": lambda: _function(
        _each(600, "b = *(unsigned **)b; b[70] = b[71] + b[72] * b[73]; b[74] ^= b[75] + @;\n")
    ),
    "deep-nest": lambda: _function(
        _each(14, "for (int i@ = 0; i@ < n; i@++)\n") + f"b[{_each(14, 'i@ * @@ + ')}0] += a[i0];"
    ),
    "many-nests": lambda: _function(
        _each(
            60,
            "for (long i = 0; i < n; i++) for (long j = 0; j < n; j++) "
            "b[j * n + i] += a[i * n + j] + @;\n",
        )
    ),
    "many-functions": lambda: _each(
        1500, "unsigned f@(unsigned x, unsigned m) { return (x & m) + (x & ~m) + @; }\n"
    ),
    "call-chain": lambda: "static int f0(int *a, int k) { return a[k]; }\n"
    + _each(
        600,
        "__attribute__((noinline)) static int f@@(int *a, int k) "
        "{ return k < 0 ? f@@(a, k / 2) + f@(a, 1 - k) : *a / (k + 1) + f@(a, k + 1); }\n",
    )
    + "int f(int *a) { return f600(a, 3) + f600(a, -9); }\n",
    "many-clones": lambda: _each(
        600, "__attribute__((noipa)) int f@(unsigned x) { return __builtin_popcount(x) + @; }\n"
    ),
}


def _measure(campaign: Campaign, shape: str, level: str, folder: Path) -> Findings:
    (folder / "huge.c").write_text(SHAPES[shape]())
    tools = campaign.tools
    command = [tools.gcc, level, *with_clones(campaign).split(), "-S", "huge.c"]
    stock = run(command, cwd=folder)
    seconds = round(stock.seconds * TIMES_STOCK + EXTRA_SECONDS)
    plugin = attempt(
        limited([*command, *tools.plugin_flags], seconds, ADDRESS_SPACE_MEGABYTES),
        cwd=folder,
        env={"SUPEROPT_CACHE": "off", "SUPEROPT_REPORT": "report"},
    )
    figures = (
        f"{shape} {level}: {plugin.seconds:.1f} s and {plugin.megabytes:.0f} MB, "
        f"against {stock.seconds:.1f} s and {stock.megabytes:.0f} MB"
    )
    print(figures, flush=True)
    require(plugin.status == 0, f"{figures}\n{plugin.stderr}")
    require(plugin.seconds <= seconds, figures)
    require(plugin.megabytes <= stock.megabytes + EXTRA_MEGABYTES, figures)
    return count_findings(folder / "report")


def stage(campaign: Campaign) -> Iterator[Check]:
    """Huge functions, deep expressions and thousands of clones"""
    for shape in SHAPES:
        for level in ["-O2", "-O3", "-Os"]:
            yield Check(shape, level, partial(_measure, campaign, shape, level))
