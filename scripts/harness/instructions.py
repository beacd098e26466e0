"""Counts the instructions that a program executes. Virtual machines often have no counters."""

import re
from collections.abc import Iterable

from harness.debian import need
from harness.process import Outcome


def counter() -> list[str]:
    """What goes before the program."""
    need("valgrind")
    simulations = ["--cache-sim=no", "--branch-sim=no"]
    return ["valgrind", "--tool=cachegrind", *simulations, "--cachegrind-out-file=/dev/null"]


def executed(runs: Iterable[Outcome]) -> int:
    counts = (re.findall(r"I\s+refs:\s+([\d,]+)", run.stderr)[0] for run in runs)
    return sum(int(count.replace(",", "")) for count in counts)
