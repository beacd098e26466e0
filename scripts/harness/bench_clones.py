"""Adds target_clones to the functions of the corpus, and builds it with and without the plugin.

The plugin's groups are checked against a byte comparison of the stock objects, its code size
against a linker's identical code folding, and its program's output against the stock program's.
"""

import argparse
import re
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from harness import toolchain
from harness.corpus import PROGRAMS, Program
from harness.corpus_build import Built
from harness.debian import need
from harness.equal_sections import Object, equal_functions
from harness.process import Failure, run
from harness.table import print_table

# For x86-64 these are darktable's.
TARGETS = {
    "x86_64": "sse2,sse3,sse4.1,sse4.2,popcnt,avx,avx2,avx512f,fma4",
    "aarch64": "rng,flagm,lse,dotprod,rdm,crc,sha3,fp16,sve,sve2",
}


def with_clones(program: Program, source: Path, gcc: str, targets: str, copy: Path) -> None:
    """Writes the preprocessed source to `copy`, with the attribute on each function."""
    run([gcc, "-O2", *program.flags.split(), "-E", "-P", source, "-o", copy], cwd=program.tree())
    declarations = copy.with_suffix(".aux")
    run([gcc, "-w", "-fsyntax-only", "-aux-info", declarations, copy])
    lines = copy.read_text(errors="surrogateescape").split("\n")
    starts = sorted({int(at) - 1 for at in re.findall(r":(\d+):[NO]F ", declarations.read_text())})
    for start, end in zip(starts, [*starts[1:], len(lines)]):
        head = " ".join(lines[max(start - 2, 0):start + 1]).rpartition("}")[2]
        # GCC cannot copy a function that keeps its labels in a table.
        if not re.search(r"inline|\bmain\b", head) and "goto *" not in "".join(lines[start:end]):
            lines[start] = f'__attribute__((target_clones("default,{targets}"))) {lines[start]}'
    copy.write_text("\n".join(lines), errors="surrogateescape")


def compare_groups(stock: Object, pruned: Object, verbose: bool) -> Counter[str]:
    bodies = {name: (at.section, at.value) for name, at in pruned.functions().items()}
    stock_names = stock.functions()
    families = defaultdict(list)
    for name in stock_names:
        stem, _, suffix = name.rpartition(".")
        if f"{stem}.default" in stock_names and suffix not in ("resolver", "cold"):
            families[stem].append(name)
    truth = equal_functions(stock, {name for names in families.values() for name in names})
    counts: Counter[str] = Counter()
    for stem, names in families.items():
        # A function that was never cloned has no variants, which counts as one body.
        pairs = {(truth[name], bodies.get(name)) for name in names}
        distinct, kept = len({pair[0] for pair in pairs}), len({pair[1] for pair in pairs})
        found = Counter(
            functions=1,
            variants=len(names),
            duplicates=len(names) - distinct,
            missed=len(pairs) - distinct,
            false=len(pairs) - kept,
        )
        if verbose and (found["missed"] or found["false"]):
            print(f"{stem}: {found['missed']} missed, {found['false']} false")
        counts.update(found)
    return counts


def measure(
    program: Program, tools: toolchain.Toolchain, given: argparse.Namespace, folder: Path
) -> list[str]:
    stock = [tools.gcc, f"-O{given.level}", "-w", "-ffunction-sections", "-fdata-sections"]
    stock += given.flags
    compilers = {"stock": stock, "pruned": [*stock, *tools.plugin_flags]}
    seconds = dict.fromkeys(compilers, 0.0)
    counts: Counter[str] = Counter()
    for source in program.sources():
        copy = folder / f"{source.stem}.i"
        with_clones(program, source, tools.gcc, given.targets or TARGETS[tools.architecture], copy)
        for name, compiler in compilers.items():
            seconds[name] += run([*compiler, "-c", copy, "-o", f"{copy}.{name}.o"]).seconds
        objects = (Object(Path(f"{copy}.{name}.o")) for name in compilers)
        counts.update(compare_groups(next(objects), next(objects), given.verbose))

    def link(name: str, objects: str, *flags: str) -> Built:
        files = sorted(folder.glob(f"*.{objects}.o"))
        run([*stock, *files, *flags, "-lm", "-o", folder / name])
        return Built(folder / name, seconds[objects])

    plain, pruned = link("stock", "stock"), link("pruned", "pruned")
    folded = link("folded", "stock", "-B/usr/bin", "-fuse-ld=lld", "-Wl,--icf=all")
    expected, actual = (
        [outcome.stdout for outcome in program.workload([*tools.runner, built.executable], folder)]
        for built in (plain, pruned)
    )
    if expected != actual:
        raise Failure(f"{program.name} gives other output once pruned")
    return [
        program.name,
        *(str(counts[key]) for key in ("functions", "variants", "duplicates", "missed", "false")),
        *(str(built.section_bytes(".text")) for built in (plain, folded, pruned)),
        f"{plain.seconds:.1f}",
        f"{pruned.seconds / plain.seconds:.2f}",
    ]


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="scripts/bench-clones", description=__doc__)
    toolchain.add_arguments(parser)
    parser.add_argument("programs", nargs="*", default=["zlib", "bzip2", "libgsm"])
    parser.add_argument("-O", dest="level", default="2", help="as in -O3; the default is 2")
    parser.add_argument("--targets", help="separated by commas, without the default")
    parser.add_argument("--verbose", action="store_true", help="name each disagreement")
    given = parser.parse_args(arguments)
    if unknown := set(given.programs) - set(PROGRAMS):
        parser.error(f"no program {unknown.pop()}; choose from {', '.join(PROGRAMS)}")
    need("lld")
    tools = toolchain.Toolchain(given.build, ["only=clones", *given.arg])
    rows = []
    for name in given.programs:
        with tempfile.TemporaryDirectory() as folder:
            rows.append(measure(PROGRAMS[name], tools, given, Path(folder)))
    header = ["", "functions", "variants", "duplicates", "missed", "false merges"]
    header += [".text", "--icf=all", "pruned", "stock seconds", "time ratio"]
    print_table("Clones", header, rows)
    return int(any(row[header.index("false merges")] != "0" for row in rows))
