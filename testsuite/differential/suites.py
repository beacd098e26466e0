"""Where the programs come from."""

import importlib
import pkgutil
import random
import re
from collections.abc import Callable
from functools import partial
from pathlib import Path

from differential import csmith, gcc_tests, generators
from differential.case import Case, Oracle
from harness.debian import CHECKOUT, need
from harness.toolchain import Toolchain

# Makes a case, given a folder for any file that it needs.
Recipe = Callable[[Path], Case]

GENERATORS = [module.name for module in pkgutil.iter_modules(generators.__path__)]
NAMES = ["traps", "kernels", "csmith", *GENERATORS, *gcc_tests.SUITES]


def _trap(source: Path, _folder: Path) -> Case:
    """Takes the -f flags of the test's first RUN line."""
    command = re.findall(r"RUN:.*", source.read_text())[0]
    return Case(source, Oracle.STOCK, tuple(re.findall(r" (-f\S+)", command)))


def _kernel(source: Path, _folder: Path) -> Case:
    return Case(source, Oracle.STOCK, arguments=("src", "1"))


def _generated(generator: str, seed: int, folder: Path) -> Case:
    source = folder / "program.c"
    source.write_text(importlib.import_module(f"{generators.__name__}.{generator}").generate(seed))
    return Case(source, Oracle.UNOPTIMIZED)


def _gcc_test(suite: str, source: Path, tools: Toolchain, _folder: Path) -> Case:
    return gcc_tests.read_case(suite, source, tools)


def recipes(suite: str, tools: Toolchain, seed: int, sample: int, whole: bool) -> dict[str, Recipe]:
    """The suite's cases by name. A suite that is none of NAMES is one file."""
    # Far enough apart that runs with different seeds share no program.
    seeds = range(seed * 1_000_000, seed * 1_000_000 + sample)
    if suite == "traps":
        traps = sorted((CHECKOUT / "testsuite" / "compile" / "traps").glob("*.c"))
        return {source.stem: partial(_trap, source) for source in traps}

    def choose(files: list[Path]) -> list[Path]:
        count = len(files) if whole else min(sample, len(files))
        return sorted(random.Random(seed).sample(files, count))

    if suite == "kernels":
        kernels = sorted((CHECKOUT / "benchmarks" / "kernels").glob("*.c"))
        return {source.stem: partial(_kernel, source) for source in choose(kernels)}
    if suite == "csmith":
        need("csmith", "libcsmith-dev")
        return {str(number): partial(csmith.generate, number) for number in seeds}
    if suite in GENERATORS:
        return {str(number): partial(_generated, suite, number) for number in seeds}
    if suite in gcc_tests.SUITES:
        return {
            f"{source.parent.name}-{source.stem}": partial(_gcc_test, suite, source, tools)
            for source in choose(gcc_tests.files(suite))
        }
    return {Path(suite).stem: lambda _folder: Case(Path(suite).resolve(), Oracle.UNOPTIMIZED)}
