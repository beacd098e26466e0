"""Builds real programs with and without the plugin, and compares findings, size, run time and
compile time. All times are CPU seconds, child processes included. See also: bench kernels -h"""

import argparse
import shutil
import sys
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from harness import bench_options, instructions
from harness.attribution import growth_by_pass
from harness.corpus import PROGRAMS, Program
from harness.corpus_build import Built, build, build_stock
from harness.debian import need
from harness.process import Failure
from harness.table import print_table
from harness.toolchain import Toolchain, count_findings

MACHINES = ["first", "second"]
# These builds give the same file as the one called "plugin", so only their compile time counts.
REPEATS = ["warm", *MACHINES]


@dataclass
class Measured:
    name: str
    builds: dict[str, Built]
    report: Path
    executed: dict[str, float] = field(default_factory=dict)
    run_seconds: dict[str, float] = field(default_factory=dict)


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = bench_options.parser("scripts/bench", __doc__)
    parser.add_argument("programs", nargs="*", help=f"some of {', '.join(PROGRAMS)}")
    parser.add_argument("--all", action="store_true", help="the whole corpus")
    parser.add_argument(
        "--held-out", action="store_true", help="the programs that no pass is tuned on"
    )
    parser.add_argument("--compile-only", action="store_true", help="run no workload")
    parser.add_argument(
        "--instructions", action="store_true", help="also count executed instructions, in valgrind"
    )
    parser.add_argument("--no-warm", action="store_true", help="skip the build with a warm cache")
    parser.add_argument(
        "--reuse-stock", action="store_true", help="build without the plugin once, and keep that"
    )
    parser.add_argument(
        "--redis", metavar="URL", help="also build as two new machines that share this empty cache"
    )
    options = parser.parse_intermixed_args(arguments)
    for name in options.programs:
        if name not in PROGRAMS:
            parser.error(f"no program '{name}'; choose from {', '.join(PROGRAMS)}")
    return options


def _build(program: Program, tools: Toolchain, options: argparse.Namespace) -> Measured:
    folder = tools.build / "bench" / program.name
    shutil.rmtree(folder, ignore_errors=True)
    flags = [f"-O{options.level}", *options.flags]
    reuse = options.reuse_stock
    builds = {"stock": build_stock(program, [tools.gcc, *flags], folder / "stock", reuse)}

    with_plugin = [tools.gcc, *tools.plugin_flags, *flags]
    states = ["plugin"] if options.no_warm else ["plugin", "warm"]
    for state in states + (MACHINES if options.redis else []):
        env = {
            "SUPEROPT_CACHE": options.redis if state in MACHINES else str(folder / "cache"),
            "XDG_CACHE_HOME": str(folder / state),
            # A report costs time of its own, and one is enough to count the findings.
            "SUPEROPT_REPORT": str(folder / state / "report") if state == "plugin" else "",
        }
        builds[state] = build(program, with_plugin, folder / state, env)
        if builds[state].executable.read_bytes() != builds["plugin"].executable.read_bytes():
            raise Failure(f"{program.name}: the cache changes the code; see {folder / state}")
    if options.clang and not any(path.suffix.startswith(".f") for path in program.sources()):
        builds["clang"] = build_stock(program, ["clang", *flags], folder / "clang", reuse)
    return Measured(program.name, builds, folder / "plugin" / "report")


def _run(program: Program, measured: Measured, tools: Toolchain, runs: int) -> None:
    expected = None
    # Builds take turns, so that a change in the machine's load falls on all of them.
    for name in [name for name in measured.builds if name not in REPEATS] * runs:
        executable = measured.builds[name].executable
        steps = program.workload([*tools.runner, executable], executable.parent)
        printed = [step.stdout for step in steps]
        expected = expected or printed
        if printed != expected:
            raise Failure(f"{executable} prints something else than the stock build")
        seconds = sum(step.seconds for step in steps)
        measured.run_seconds[name] = min(seconds, measured.run_seconds.get(name, seconds))


def _count(program: Program, measured: Measured) -> None:
    for name, built in measured.builds.items():
        if name not in REPEATS:
            counted = [*instructions.counter(), str(built.executable)]
            steps = program.workload(counted, built.executable.parent)
            measured.executed[name] = instructions.executed(steps) / 1e6


def _compare(
    title: str, results: list[Measured], digits: int, get: Callable[[Measured], dict[str, float]]
) -> None:
    """A column's total, and its ratio, are over the programs that have a value in it."""
    values = {result.name: get(result) for result in results}
    columns = list(dict.fromkeys(column for row in values.values() for column in row))

    def cells(rows: list[dict[str, float]], column: str) -> list[str]:
        having = [row for row in rows if column in row]
        total, stock = (sum(row[key] for row in having) for key in (column, "stock"))
        both = [f"{total:.{digits}f}", f"{total / stock:.4f}x"] if having else ["", ""]
        return both[:1] if column == "stock" else both

    groups = {name: [row] for name, row in values.items()} | {"total": list(values.values())}
    table = [
        [name, *(cell for column in columns for cell in cells(rows, column))]
        for name, rows in groups.items()
    ]
    header = ["", "stock", *(cell for column in columns[1:] for cell in (column, ""))]
    print_table(title, header, table)


def _by_pass(title: str, values: Mapping[str, Mapping[str, float]]) -> None:
    passes = sorted({name for row in values.values() for name in row})
    total: Mapping[str, float] = {
        name: sum(row.get(name, 0) for row in values.values()) for name in passes
    }
    rows = [
        [name, f"{sum(row.values()):.0f}", *(f"{row.get(column, 0):.0f}" for column in passes)]
        for name, row in [*values.items(), ("total", total)]
    ]
    print_table(title, ["", "all", *passes], rows)


def _sizes(*sections: str) -> Callable[[Measured], dict[str, float]]:
    return lambda result: {
        name: built.section_bytes(*sections)
        for name, built in result.builds.items()
        if name not in REPEATS
    }


def _growth(result: Measured) -> dict[str, float]:
    stock, changed = (result.builds[name].executable for name in ["stock", "plugin"])
    return growth_by_pass(stock, changed, result.report)


def _print(results: list[Measured]) -> None:
    _by_pass("Findings", {result.name: count_findings(result.report) for result in results})
    _by_pass("Bytes that functions gained", {result.name: _growth(result) for result in results})
    _compare("Code, bytes", results, 0, _sizes(".text"))
    _compare("Read-only data, bytes", results, 0, _sizes(".rodata", ".data.rel.ro"))
    if results[0].run_seconds:
        _compare("Run time, seconds (equal output)", results, 3, lambda result: result.run_seconds)
    if results[0].executed:
        _compare("Executed instructions, millions", results, 0, lambda result: result.executed)
    _compare(
        "Compile time, seconds (plugin: empty cache; warm: the same build again)",
        results,
        2,
        lambda result: {name: built.seconds for name, built in result.builds.items()},
    )
    _compare(
        "The compiler's peak memory, MB",
        results,
        0,
        lambda result: {name: built.megabytes for name, built in result.builds.items()},
    )


def main(arguments: list[str]) -> int:
    options = _parse(arguments)
    tools = Toolchain(options.build, options.arg)
    if options.clang:
        need("clang")
    usual = [name for name, program in PROGRAMS.items() if program.held_out == options.held_out]
    results = []
    # A child's peak memory counts from this process's, so nothing large is read before the builds.
    for name in options.programs or (list(PROGRAMS) if options.all else usual):
        print(f"Building {name}", file=sys.stderr)
        results.append(_build(PROGRAMS[name], tools, options))
    for result in [] if options.compile_only else results:
        _run(PROGRAMS[result.name], result, tools, options.runs)
        if options.instructions:
            _count(PROGRAMS[result.name], result)
    _print(results)
    print(f"\nObjects and reports are in {tools.build / 'bench'}")
    return 0
