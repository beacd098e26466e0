"""The corpus passes its own tests."""

import shutil
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from campaign.check import Campaign, Check, Findings, require
from harness.corpus import PROGRAMS, Program
from harness.corpus_build import build, build_stock
from harness.corpus_tests import SUITES, Kit
from harness.process import run
from harness.toolchain import count_findings

# -fcompare-debug compiles twice, so one level has it.
LEVELS = {"O2": "-O2 -g -fcompare-debug", "O3": "-O3", "Os": "-Os", "lto": "-O2 -flto"}


def _check(campaign: Campaign, program: Program, flags: list[str], folder: Path) -> Findings:
    tools = campaign.tools
    env = {"SUPEROPT_CACHE": str(campaign.folder / "cache"), "SUPEROPT_REPORT": str(folder)}
    with_plugin = [tools.gcc, *tools.plugin_flags, *flags]
    built = build(program, with_plugin, folder / "plugin", env)
    findings = count_findings(folder)
    plain = [flag for flag in flags if flag not in ["-g", "-fcompare-debug"]]
    stock = build_stock(program, [tools.gcc, *plain], folder / "stock", reuse=True)

    printed = [
        [step.stdout for step in program.workload([*tools.runner, each.executable], folder)]
        for each in [stock, built]
    ]
    require(printed[0] == printed[1], "the workload prints something else than with stock GCC")
    if program.name in SUITES:
        objects = [str(path) for path in sorted(built.executable.parent.glob("*.o"))]
        run(["ar", "rcs", folder / "plugin.a", *objects])
        shutil.copytree(program.tree(), folder / "tree", symlinks=True)
        compiler = [tools.gcc, *tools.plugin_flags, *plain]
        SUITES[program.name](Kit(program, built.executable, compiler, tools, folder, env))
    return findings


def corpus(campaign: Campaign) -> Iterator[Check]:
    """Real programs pass their own tests and -fcompare-debug"""
    for program in PROGRAMS.values():
        for level, flags in LEVELS.items():
            yield Check(program.name, level, partial(_check, campaign, program, flags.split()))
