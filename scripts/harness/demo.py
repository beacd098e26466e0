"""Shows what the plugin does to each example.

An example may give its flags in a comment on its first line, as in `// flags: -O3`."""

import argparse
import re
import shlex
import shutil
import sys
import textwrap
from collections import Counter
from pathlib import Path

from harness import process, toolchain
from harness.debian import CHECKOUT
from harness.table import print_table
from harness.toolchain import Toolchain, count_instructions


def _flags(source: Path) -> list[str]:
    first_line = source.read_text(encoding="utf-8-sig").partition("\n")[0]
    stated = re.match(r"\s*/[/*]\s*flags:(.*?)(\*/)?\s*$", first_line, re.IGNORECASE)
    return shlex.split(stated[1]) if stated else ["-O2"]


def _show(source: Path, tools: Toolchain, extra_flags: list[str], report: Path) -> None:
    flags = [*_flags(source), *extra_flags]
    print(f"\n=== {source.name} at {shlex.join(flags)}")
    dump = report.parent / f"{source.name}.superopt"
    dump.unlink(missing_ok=True)

    def compile_with(plugin: list[str]) -> Counter[str]:
        command = [tools.gcc, *plugin, *flags, "-S", "-o", "-", source.name]
        env = {"SUPEROPT_REPORT": str(report)}
        return count_instructions(process.run(command, cwd=source.parent, env=env).stdout)

    before = compile_with([])
    after = compile_with([*tools.plugin_flags, f"-fplugin-arg-superopt-dump=={dump}"])
    print(textwrap.indent(dump.read_text().rstrip() or "No findings.", "  "))
    rows = [[name, str(before[name]), str(after[name])] for name in before | after]
    print_table("  Instructions", ["", "stock", "superopt"], rows)


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    toolchain.add_arguments(parser)
    parser.add_argument("--folder", type=Path, default=CHECKOUT / "examples")
    options = parser.parse_args(arguments)
    tools = Toolchain(options.build, options.arg)
    sources = sorted(options.folder.glob("*.c"))
    if not sources:
        raise process.Failure(f"no C file in {options.folder}")
    report = tools.build / "demo" / "report"
    shutil.rmtree(report, ignore_errors=True)
    report.mkdir(parents=True)
    for source in sources:
        _show(source, tools, options.flags, report)
    return 0


if __name__ == "__main__":
    process.run_main(main, sys.argv[1:])
