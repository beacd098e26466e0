"""Compiles programs with and without the plugin, under -fchecking=2, and compares warnings, code
and behaviour. Each failure keeps its folder, with the commands that show it."""

import argparse
import os
import shutil
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from differential import suites
from differential.compare import Comparison, Result, Verdict
from differential.reduce import reduce
from harness import process, toolchain
from harness.table import print_table
from harness.toolchain import DRIVERS, Toolchain, show_counts


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/differential", description=__doc__)
    add = parser.add_argument
    add("suites", nargs="*", help=f"source files, or some of {', '.join(suites.NAMES)} (default)")
    toolchain.add_arguments(parser)
    add("--levels", default="2", help="optimization levels, as in 1,2,3,s; the default is 2")
    add("--lto", action="store_true", help="optimize at link time")
    add("--seed", type=int, default=1, help="chooses the sample")
    add("--sample", type=int, default=20, metavar="N", help="programs from each suite")
    add("--whole", action="store_true", help="take all kernels and all of GCC's tests")
    add("--jobs", "-j", type=int, default=len(os.sched_getaffinity(0)))
    add("--keep", type=Path, help="where failures go; the default is differential/ in the build")
    add("--reduce", action="store_true", help="shrink each failing program with cvise")
    add("--verbose", "-v", action="store_true", help="print every verdict")
    options = parser.parse_intermixed_args(arguments)
    for suite in options.suites:
        if suite not in suites.NAMES and not (
            Path(suite).is_file() and Path(suite).suffix in DRIVERS
        ):
            parser.error(f"'{suite}' is neither a source file nor one of {', '.join(suites.NAMES)}")
    for level in options.levels.split(","):
        if level not in ["0", "1", "2", "3", "s", "z", "g", "fast"]:
            parser.error(f"'-O{level}' is no optimization level")
    return options


def _compare(
    name: str, recipe: suites.Recipe, level: str, tools: Toolchain, options: argparse.Namespace
) -> Result:
    name += f"-O{level}{'-lto' * options.lto}"
    folder = (options.keep or tools.build / "differential").resolve() / name
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    flags = [f"-O{level}", *["-flto"] * options.lto, *options.flags]
    comparison = Comparison(recipe(folder), flags, tools, folder)
    result = comparison.judge()
    if not result.verdict.failed:
        shutil.rmtree(folder)
        if options.verbose:
            print(f"{result.verdict.value}: {name} {result.explanation}", flush=True)
        return result

    (folder / "commands.log").write_text("".join(comparison.log))
    lines = [f"FAILED: {name}: {result.verdict.value}", result.explanation[-2000:].rstrip()]
    lines += [f"source: {comparison.case.source}", f"kept in: {folder}"]
    if options.reduce:
        small = reduce(comparison, result.verdict, options.jobs)
        lines.append(f"reduced: {small}" if small else "it cannot be reduced")
    print("\n  ".join(lines), flush=True)
    return result


def _run_suite(suite: str, tools: Toolchain, options: argparse.Namespace) -> list[Result]:
    recipes = suites.recipes(suite, tools, options.seed, options.sample, options.whole)
    prefix = suite if suite in suites.NAMES else "file"
    pool = ThreadPoolExecutor(options.jobs)
    try:
        jobs = [
            pool.submit(_compare, f"{prefix}-{name}", recipe, level, tools, options)
            for name, recipe in recipes.items()
            for level in options.levels.split(",")
        ]
        return [job.result() for job in jobs]
    finally:
        pool.shutdown(cancel_futures=True)


def _row(name: str, results: list[Result]) -> list[str]:
    verdicts = Counter(result.verdict for result in results)
    counts = [verdicts[Verdict.SAME_CODE], verdicts[Verdict.CHANGED], verdicts[Verdict.SKIPPED]]
    findings = sum((result.findings for result in results), Counter[str]())
    return [name, *map(str, counts), str(len(results) - sum(counts)), show_counts(findings)]


def main(arguments: list[str]) -> int:
    options = _parse(arguments)
    tools = Toolchain(options.build, options.arg)
    chosen = options.suites or suites.NAMES
    if not options.suites and not Path(tools.driver(".f90")).exists():
        print(f"{tools.gcc} has no Fortran compiler, so those suites are left out")
        chosen = [suite for suite in chosen if not suite.startswith("fortran")]
    by_suite = {suite: _run_suite(suite, tools, options) for suite in chosen}
    results = [result for suite in by_suite.values() for result in suite]

    print_table(
        f"{tools.gcc} at -O{options.levels}{' with LTO' * options.lto}, seed {options.seed}",
        ["", "same code", "changed", "skipped", "failed", "findings"],
        [_row(*suite) for suite in [*by_suite.items(), ("total", results)]],
    )
    failed = sum(result.verdict.failed for result in results)
    skipped = sum(result.verdict == Verdict.SKIPPED for result in results)
    print(f"differential: {len(results) - failed - skipped} passed, {failed} failed, "
          f"{skipped} skipped")
    if skipped == len(results):
        raise process.Failure("nothing was compared; --verbose says why")
    return 1 if failed else 0


if __name__ == "__main__":
    process.run_main(main, sys.argv[1:])
