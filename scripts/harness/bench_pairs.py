"""Counts the pairs that the plugin solves. A pair is solved when src_NAME, compiled with the
plugin, has no more instructions than tgt_NAME compiled without it. Every src_NAME is also run, and
must agree with an unoptimized build wherever that is defined."""

import argparse
import re
import tempfile
from collections import Counter
from pathlib import Path

from harness import toolchain
from harness.debian import CHECKOUT, need
from harness.process import Failure, attempt, run
from harness.table import print_table
from harness.toolchain import Toolchain, count_instructions

_FOLDER = CHECKOUT / "benchmarks" / "pairs"
_FLAGS = ["-O2", "-fno-ipa-icf", "-w"]
_TRAPS = ["-fsanitize=undefined", "-fno-sanitize=shift-base", "-fsanitize-undefined-trap-on-error"]


def _check_results(source: Path, assembly: bytes, tools: Toolchain, folder: Path) -> None:
    pairs = re.findall(r"^(\w+) src_(\w+)\(([^)]*)\)", source.read_text(), re.MULTILINE)
    lines = []
    for result, name, parameters in pairs:
        arguments = ", ".join(f"in[{index}]" for index in range(parameters.count(",") + 1))
        lines.append(f"PAIR({result}, {name}, ({parameters}), ({arguments}))\n")
    (folder / "pairs.inc").write_text("".join(lines))
    (folder / "optimized.s").write_bytes(assembly)
    names = [f"{side}_{name}" for _, name, _ in pairs for side in ("src", "tgt")]
    renamed = [f"-D{name}=plain_{name}" for name in names]
    run([tools.gcc, "-w", *renamed, *_TRAPS, "-c", source, "-o", folder / "plain.o"])
    driver = _FOLDER / "driver" / "compare.c"
    run([tools.gcc, "-O1", "-I.", driver, "optimized.s", "plain.o", "-o", "compare"], cwd=folder)
    outcome = attempt([*tools.runner, folder / "compare"])
    if outcome.status != 0:
        raise Failure(f"{source.name}: wrong code: {outcome.stdout.decode()}")


def _measure(
    source: Path, tools: Toolchain, options: argparse.Namespace
) -> tuple[list[str], float]:
    def assemble(compiler: list[str]) -> bytes:
        flags = [flag for flag in _FLAGS if compiler != ["clang"] or flag != "-fno-ipa-icf"]
        command = [*compiler, *flags, *options.flags, "-S", "-o", "-", str(source)]
        return run(command, env={"SUPEROPT_CACHE": "off"}).stdout

    stock = count_instructions(assemble([tools.gcc]))
    assembly = assemble([tools.gcc, *tools.plugin_flags])
    with tempfile.TemporaryDirectory() as folder:
        _check_results(source, assembly, tools, Path(folder))
    optimized = count_instructions(assembly)
    if longer := [name for name in stock if optimized[name] > stock[name]]:
        raise Failure(f"{source.name}: longer than stock: {', '.join(longer)}")

    def unsolved(counts: Counter[str], targets: Counter[str], names: list[str]) -> list[str]:
        return [name for name in names if counts[f"src_{name}"] > targets[f"tgt_{name}"]]

    # A pair that this compiler solves by itself says nothing about the plugin.
    names = unsolved(stock, stock, [name[4:] for name in stock if name.startswith("src_")])
    left = unsolved(optimized, stock, names)
    share = 100 * (1 - len(left) / len(names))
    row = [source.name, str(len(names)), f"{len(names) - len(left)} ({share:.0f}%)"]
    if options.clang:
        clang = count_instructions(assemble(["clang"]))
        row.append(str(len(names) - len(unsolved(clang, clang, names))))
    print(f"{source.name}: not solved: {', '.join(left) or 'none'}")
    return row, share


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench pairs", description=__doc__)
    toolchain.add_arguments(parser)
    parser.add_argument("files", nargs="*", type=Path, help="default: benchmarks/pairs/*.c")
    parser.add_argument("--clang", action="store_true", help="count what clang solves as well")
    parser.add_argument("--at-least", type=float, default=0, metavar="PERCENT", help="or else fail")
    options = parser.parse_args(arguments)
    if options.clang:
        need("clang")
    tools = Toolchain(options.build, options.arg)
    sources = [source.resolve() for source in options.files] or sorted(_FOLDER.glob("*.c"))
    results = [_measure(source, tools, options) for source in sources]
    header = ["", "missed by stock GCC", "solved", *(["by clang"] if options.clang else [])]
    print_table("Pairs", header, [row for row, _ in results])
    return 0 if all(share >= options.at_least for _, share in results) else 1
