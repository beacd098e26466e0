"""Times each interface that users call, on an input of the usual size and one ten times as large.
Times are CPU milliseconds, child processes included. scripts/bench sqlite has the largest unit."""

import shutil
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from harness import bench_options
from harness.corpus import PROGRAMS
from harness.process import Command, run
from harness.table import print_table
from harness.toolchain import Toolchain

SCALES = [1, 10]
FLAGS = ["-O2", *PROGRAMS["lua"].flags.split()]


@dataclass
class Bench:
    tools: Toolchain
    folder: Path
    scale: int
    runs: int

    def time(self, command: Command, before: Callable[[], None] = lambda: None) -> float:
        times = []
        for _ in range(self.runs):
            before()
            times.append(run(command, cwd=self.folder, env={"SUPEROPT_CACHE": "cache"}).seconds)
        return min(times)

    def forget(self) -> None:
        shutil.rmtree(self.folder / "cache", ignore_errors=True)

    def sources(self) -> list[str]:
        """Some of Lua's files, each of about the same size."""
        names = "ldebug ldo lgc ltable lobject lauxlib lbaselib liolib lapi llex".split()
        return [str(PROGRAMS["lua"].tree() / "src" / f"{name}.c") for name in names[: self.scale]]

    def write_chain(self) -> None:
        """Rounding up to 16, after a chain of mixing steps."""
        lines = ["%v0 = input i32"]
        for step in range(2 * self.scale):
            lines += [f"%s{step} = lshr %v{step}, {step % 13 + 1}"]
            lines += [f"%v{step + 1} = xor %v{step}, %s{step}"]
        last = f"%v{2 * self.scale}"
        lines += [f"%low = and {last}, 15", "%whole = eq %low, 0", f"%filled = or {last}, 15"]
        lines += ["%next = add %filled, 1", f"%rounded = select %whole, {last}, %next"]
        lines += ["source %rounded"]
        (self.folder / "chain.ir").write_text("\n".join(lines) + "\n")
        lines += [f"%up = add {last}, 15", "%short = and %up, -16", "target %short"]
        (self.folder / "claim.ir").write_text("\n".join(lines) + "\n")


def _compiles(bench: Bench) -> dict[str, float]:
    gcc, plugin = [bench.tools.gcc, *FLAGS], bench.tools.plugin_flags
    wrapper = [str(bench.tools.build / "superopt-gcc"), *FLAGS]
    units = bench.sources()
    empty = [f"empty{number}.c" for number in range(bench.scale)]
    for name in empty:
        (bench.folder / name).touch()
    link = ["-flto", "-r", "-flinker-output=nolto-rel", *units]
    return {
        "Empty files: stock": bench.time([*gcc, "-c", *empty]),
        "Empty files: plugin": bench.time([*gcc, *plugin, "-c", *empty]),
        "Empty files: wrapper": bench.time([*wrapper, "-c", *empty]),
        "Units: stock": bench.time([*gcc, "-c", *units]),
        "Units: plugin, cold": bench.time([*gcc, *plugin, "-c", *units], bench.forget),
        "Units: plugin, warm": bench.time([*gcc, *plugin, "-c", *units]),
        "Units: wrapper, warm, with reports": bench.time(
            [*wrapper, "-fplugin-arg-superopt-report=reports", "-c", *units]
        ),
        "LTO: stock": bench.time([*gcc, *link]),
        "LTO: plugin, warm": bench.time([*gcc, *plugin, *link]),
    }


def _commands(bench: Bench) -> dict[str, float]:
    tool = str(bench.tools.build / "superopt")
    bench.write_chain()
    tune = [tool, "tune", "--jobs=1", f"--budget={10 * bench.scale}", "--plan=plan", "--"]
    return {
        "report": bench.time([tool, "report", "reports"]),
        "report --html": bench.time([tool, "report", "reports", "--html", "page.html"]),
        "cache stats": bench.time([tool, "cache", "stats"]),
        "prove": bench.time([tool, "prove", "claim.ir"], bench.forget),
        "synth": bench.time([tool, "synth", "chain.ir"], bench.forget),
        "tune": bench.time(
            [*tune, bench.tools.gcc, *FLAGS, "-Oz", "-c", bench.sources()[0]],
            lambda: (bench.folder / "plan").unlink(missing_ok=True),
        ),
    }


def main(arguments: list[str]) -> int:
    options = bench_options.parser("scripts/bench interfaces", __doc__).parse_args(arguments)
    tools = Toolchain(options.build, options.arg)
    columns = []
    for scale in SCALES:
        print(f"Measuring at {scale} times the usual size", file=sys.stderr)
        bench = Bench(tools, tools.build / "bench" / f"interfaces-{scale}", scale, options.runs)
        shutil.rmtree(bench.folder, ignore_errors=True)
        bench.folder.mkdir(parents=True)
        columns.append(_compiles(bench) | _commands(bench))
    rows = [[name, *(f"{1000 * column[name]:.0f}" for column in columns)] for name in columns[0]]
    print_table("CPU milliseconds", ["", "usual", "ten times"], rows)
    return 0
