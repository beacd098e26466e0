"""Times each loop of benchmarks/kernels: stock, with the plugin, and as transformed by hand.

A kernel is run as `PROGRAM src` or `PROGRAM hand`. It prints a checksum on standard output and
the loop's CPU seconds on standard error."""

import argparse
import fnmatch
import shutil
from collections import defaultdict
from pathlib import Path
from statistics import geometric_mean

from harness import bench_options
from harness.debian import CHECKOUT, need
from harness.process import Command, Failure, run
from harness.table import print_table
from harness.toolchain import Toolchain, count_findings


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = bench_options.parser("scripts/bench kernels", __doc__)
    parser.add_argument("names", nargs="*", help="starts of names, or patterns; default all")
    parser.add_argument("--folder", type=Path, default=CHECKOUT / "benchmarks" / "kernels")
    parser.add_argument("--graphite", action="store_true", help="measure GCC's Graphite as well")
    return parser.parse_intermixed_args(arguments)


def _build(
    source: Path, folder: Path, tools: Toolchain, options: argparse.Namespace
) -> dict[str, Command]:
    """The command that runs each version."""
    compilers = {"stock": [tools.gcc], "plugin": [tools.gcc, *tools.plugin_flags]}
    if options.graphite:
        compilers["Graphite"] = [tools.gcc, "-floop-nest-optimize"]
    if options.clang:
        compilers["clang"] = ["clang"]
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    commands: dict[str, Command] = {}
    for name, compiler in compilers.items():
        run(
            [*compiler, f"-O{options.level}", *options.flags, source, "-lm", "-o", folder / name],
            env={"SUPEROPT_CACHE": "off", "SUPEROPT_REPORT": str(folder)},
        )
        commands[name] = [*tools.runner, folder / name, "src"]
    commands["hand"] = [*tools.runner, folder / "stock", "hand"]
    return commands


def _time(commands: dict[str, Command], runs: int) -> dict[str, float]:
    times = defaultdict(list)
    checksums = set()
    # Versions take turns, so that a change in the machine's load falls on all of them.
    for name in list(commands) * runs:
        outcome = run(commands[name])
        checksums.add(outcome.stdout)
        if len(checksums) > 1:
            raise Failure(f"{commands[name][-2]}: the {name} version prints another checksum")
        times[name].append(float(outcome.stderr.split()[-1]))
    return {name: min(seconds) for name, seconds in times.items()}


def main(arguments: list[str]) -> int:
    options = _parse(arguments)
    tools = Toolchain(options.build, options.arg)
    if options.clang:
        need("clang")
    sources = [
        source
        for source in sorted(options.folder.glob("*.c"))
        if any(fnmatch.fnmatch(source.name, f"{name}*") for name in options.names or [""])
    ]
    if not sources:
        raise Failure(f"no such kernel in {options.folder}")

    rows = []
    by_prefix = defaultdict(list)
    for source in sources:
        folder = tools.build / "bench" / "kernels" / source.stem
        seconds = _time(_build(source, folder, tools, options), options.runs)
        stock = seconds.pop("stock")
        speedups = [stock / taken for taken in seconds.values()]
        by_prefix[source.stem.split("_")[0]].append(speedups)
        found = count_findings(folder).total()
        rows.append([source.stem, str(found), f"{stock:.3f}", *(f"{s:.2f}x" for s in speedups)])
    for prefix, group in by_prefix.items():
        means = (f"{geometric_mean(column):.2f}x" for column in zip(*group))
        rows.append([f"{prefix}, geometric mean", "", "", *means])
    title = f"Speed-up over stock GCC at -O{options.level} (least of {options.runs} runs)"
    print_table(title, ["", "findings", "stock, s", *seconds], rows)
    return 0
