"""Builds real programs with and without the plugin, and compares findings, size, run time and
compile time. All times are CPU seconds, child processes included. See also: bench kernels -h"""

import argparse
import shutil
import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from harness import bench_options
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
    findings: Counter[str]
    run_seconds: dict[str, float] = field(default_factory=dict)


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = bench_options.parser("scripts/bench", __doc__)
    parser.add_argument("programs", nargs="*", help=f"some of {', '.join(PROGRAMS)}")
    parser.add_argument(
        "--held-out", action="store_true", help="the programs that no pass is tuned on"
    )
    parser.add_argument("--compile-only", action="store_true", help="run no workload")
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
    if options.clang:
        builds["clang"] = build_stock(program, ["clang", *flags], folder / "clang", reuse)
    return Measured(program.name, builds, count_findings(folder / "plugin" / "report"))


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


def _compare(
    title: str, results: list[Measured], digits: int, get: Callable[[Measured], dict[str, float]]
) -> None:
    values = {result.name: get(result) for result in results}
    columns = list(values[results[0].name])
    values["total"] = {column: sum(row[column] for row in values.values()) for column in columns}
    rows = []
    for name, row in values.items():
        rows.append([name, f"{row['stock']:.{digits}f}"])
        for column in columns[1:]:
            rows[-1] += [f"{row[column]:.{digits}f}", f"{row[column] / row['stock']:.4f}x"]
    header = ["", "stock", *(cell for column in columns[1:] for cell in (column, ""))]
    print_table(title, header, rows)


def _sizes(*sections: str) -> Callable[[Measured], dict[str, float]]:
    return lambda result: {
        name: built.section_bytes(*sections)
        for name, built in result.builds.items()
        if name not in REPEATS
    }


def _print(results: list[Measured]) -> None:
    findings = {result.name: result.findings for result in results}
    findings["total"] = sum(findings.values(), Counter())
    passes = sorted(findings["total"])
    rows = [
        [name, str(counts.total()), *(str(counts[column]) for column in passes)]
        for name, counts in findings.items()
    ]
    print_table("Findings", ["", "all", *passes], rows)
    _compare("Code, bytes", results, 0, _sizes(".text"))
    _compare("Read-only data, bytes", results, 0, _sizes(".rodata", ".data.rel.ro"))
    if results[0].run_seconds:
        _compare("Run time, seconds (equal output)", results, 3, lambda result: result.run_seconds)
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
    results = []
    usual = [name for name, program in PROGRAMS.items() if program.held_out == options.held_out]
    for name in options.programs or usual:
        print(f"Measuring {name}", file=sys.stderr)
        results.append(_build(PROGRAMS[name], tools, options))
        if not options.compile_only:
            _run(PROGRAMS[name], results[-1], tools, options.runs)
    _print(results)
    print(f"\nObjects and reports are in {tools.build / 'bench'}")
    return 0
