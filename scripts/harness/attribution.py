"""Tells which passes a change in the size of a program is due to."""

from collections import Counter, defaultdict
from pathlib import Path

from harness.process import output
from harness.toolchain import read_findings

# These make small changes to many functions, so they get only what no other pass explains.
WIDESPREAD = ["compact", "peephole"]


def _origin(symbol: str) -> str:
    return symbol.split(".")[0]


def _sizes(executable: Path) -> Counter[str]:
    sizes = Counter[str]()
    for line in output(["nm", "--print-size", "--defined-only", executable]).splitlines():
        if len(fields := line.split()) == 4 and fields[2] in "tTW":
            sizes[_origin(fields[3])] += int(fields[1], 16)
    return sizes


def growth_by_pass(stock: Path, changed: Path, report: Path) -> dict[str, float]:
    """A function's growth in bytes is shared among the passes that changed it."""
    passes: dict[str, set[str]] = defaultdict(set)
    for finding in read_findings(report):
        if finding["kind"] == "result" and finding["function"]:
            passes[_origin(finding["function"])].add(finding["pass"])
    before, after = _sizes(stock), _sizes(changed)
    growth: dict[str, float] = defaultdict(float)
    for function in before | after:
        owners = passes[function] - set(WIDESPREAD) or passes[function] or {"other"}
        for owner in owners:
            growth[owner] += (after[function] - before[function]) / len(owners)
    return growth
