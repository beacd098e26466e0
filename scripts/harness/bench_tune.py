"""Tunes programs of the corpus, checks that they still do their work, and compares them with stock
GCC's. For size the compiler has -Oz. Otherwise it has -O2 and the profile of the usual workload,
and valgrind counts the instructions for another input."""

import argparse
import json
import re
import shutil
from pathlib import Path

from harness import instructions, toolchain
from harness.corpus import PROGRAMS, WORKLOADS, Program
from harness.corpus_build import Built, build
from harness.process import Failure, run
from harness.table import print_table
from harness.toolchain import Toolchain


def _other_text() -> bytes:
    sources = sorted(PROGRAMS["lua"].tree().glob("src/*.c"))
    return b"".join(path.read_bytes() for path in sources)[:400_000]


# For each program: its arguments, and those that undo its work.
_OTHER_RUNS = {
    "zlib": (["-9", "-c"], ["-d", "-c"]),
    "bzip2": (["-9", "-c"], ["-d", "-c"]),
    "lz4": (["-6", "-c"], ["-d", "-c"]),
    "libgsm": (["-l", "-c"], ["-d", "-l", "-c"]),
    "lua": ([str(WORKLOADS / "words.lua")],),
}


def _count_instructions(program: Program, built: Built, folder: Path) -> int:
    data, outcomes = _other_text(), []
    for arguments in _OTHER_RUNS[program.name]:
        command = [*instructions.counter(), str(built.executable), *arguments]
        outcomes.append(run(command, cwd=folder, stdin=data))
        data = outcomes[-1].stdout
    return instructions.executed(outcomes)


def _tune(
    program: Program, compiler: list[str], folder: Path, tune: list[str]
) -> tuple[float, int, str]:
    """Returns the CPU time, the number of candidates, and the tool's own forecast."""
    commands = [
        {
            "directory": str(program.tree()),
            "file": str(source),
            "arguments": [*compiler, *program.flags.split(), "-c", str(source)]
            + ["-o", str(folder / f"{source.stem}.o")],
        }
        for source in program.sources()
    ]
    project = folder / "compile_commands.json"
    project.write_text(json.dumps(commands))
    outcome = run([*tune, "--plan", folder / "plan", project])
    summary = outcome.stdout.decode()
    candidates = int(re.findall(r"(\d+) candidates", summary)[0])
    return outcome.seconds, candidates, re.findall(r"\((.*?%)\)", summary)[0]


def _measure(program: Program, tools: Toolchain, goal: str, tune: list[str]) -> list[str]:
    folder = tools.build / "bench-tune" / f"{program.name}-{goal}"
    shutil.rmtree(folder, ignore_errors=True)
    compiler = [tools.gcc, "-Oz"]
    if goal != "size":
        trainer = build(program, [tools.gcc, "-O2", "-fprofile-generate"], folder)
        program.workload([trainer.executable], folder)
        compiler = [tools.gcc, "-O2", "-fprofile-use", "-Wno-missing-profile"]

    def observe(built: Built) -> tuple[list[bytes], int, int, int]:
        outputs = [outcome.stdout for outcome in program.workload([built.executable], folder)]
        executed = _count_instructions(program, built, folder) if goal != "size" else 1
        code = built.section_bytes(".text")
        return outputs, code + built.section_bytes(".rodata"), code, executed

    expected, *before = observe(build(program, compiler, folder))
    seconds, candidates, forecast = _tune(program, compiler, folder, tune)
    planned = [*compiler, *tools.plugin_flags, f"-fplugin-arg-superopt-plan={folder / 'plan'}"]
    outputs, *after = observe(build(program, planned, folder))
    if outputs != expected:
        raise Failure(f"the tuned {program.name} gives other output; see {folder}")
    changes = [f"{100 * (new / old - 1):+.1f}%" for old, new in zip(before, after)]
    return [program.name, str(before[0]), *changes, forecast, f"{candidates / seconds:.0f}"]


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(
        prog="scripts/bench-tune",
        description=__doc__,
        epilog="Other options, written as --budget=50, go to superopt tune.",
    )
    parser.add_argument("programs", nargs="*", default=["zlib"], help=", ".join(PROGRAMS))
    parser.add_argument("--goal", default="size")
    toolchain.add_arguments(parser)
    options, rest = parser.parse_known_args(arguments)
    known = list(PROGRAMS) if options.goal == "size" else list(_OTHER_RUNS)
    if unknown := [name for name in options.programs if name not in known]:
        parser.error(f"'{unknown[0]}' is not one of {', '.join(known)}")
    tools = Toolchain(options.build, options.arg)
    tune = [str(tools.build / "superopt"), "tune", f"--goal={options.goal}", *rest]
    print_table(
        f"{tools.gcc}, {' '.join(tune[1:])}",
        ["", "bytes", "code and data", "code", "executed", "forecast", "candidates/s"],
        [_measure(PROGRAMS[name], tools, options.goal, tune) for name in options.programs],
    )
    return 0
