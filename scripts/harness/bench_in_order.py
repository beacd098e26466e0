"""Models the cycles that loops take on in-order AArch64 cores, with and without the plugin.

Each loop of benchmarks/kernels/schedule_in_order/loops.c runs under qemu, which lists the
instructions that it executes. llvm-mca times that list, so unrolling, prologues and remainders all
count. Its model has no cache misses and no mispredicted branches."""

import argparse
import re
from pathlib import Path
from statistics import geometric_mean

from harness import toolchain
from harness.debian import CHECKOUT, need
from harness.process import Failure, output, run
from harness.table import print_table
from harness.toolchain import Toolchain

SOURCE = CHECKOUT / "benchmarks" / "kernels" / "schedule_in_order" / "loops.c"


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/bench-in-order", description=__doc__)
    toolchain.add_arguments(parser)
    parser.add_argument("-O", dest="level", default="3", help="as in -O2; the default is 3")
    parser.add_argument("--cpu", default="cortex-a53", help="for both -mcpu and llvm-mca")
    parser.add_argument("--length", type=int, default=256, help="iterations, at most 1024")
    return parser.parse_args(arguments)


def _instructions(program: Path) -> dict[int, str]:
    """By address. Targets of jumps and of addresses become a label, since nothing jumps."""
    listing = output(["llvm-objdump", "-d", "--no-show-raw-insn", "--mattr=+v8.2a", program])
    return {
        int(address, 16): re.sub(r"0x[0-9a-f]+ <.*>", "here", text)
        for address, text in re.findall(r"^ *([0-9a-f]+):\s+(.*)$", listing, re.MULTILINE)
    }


def _cycles(
    program: Path, tools: Toolchain, options: argparse.Namespace
) -> tuple[dict[str, int], str]:
    """The cycles of each loop, and the program's checksum."""
    log = program.with_suffix(".log")
    steps = ["-singlestep", "-d", "exec,nochain", "-D", str(log)]
    checksum = output([*tools.runner, *steps, program, str(options.length)])
    instructions = _instructions(program)
    traces: dict[str, list[str]] = {}
    for address, name in re.findall(r"\[\w+/(\w+)/.*\] loop_(\w+)", log.read_text()):
        traces.setdefault(name, []).append(instructions[int(address, 16)])
    regions = "".join(
        "\n".join([f"# LLVM-MCA-BEGIN {name}", *trace, "# LLVM-MCA-END\n"])
        for name, trace in traces.items()
    )
    program.with_suffix(".s").write_text(f"here:\n{regions}")
    model = ["-mtriple=aarch64", f"-mcpu={options.cpu}", "-iterations=1"]
    views = ["-all-views=false", "-summary-view"]
    report = output(["llvm-mca", *model, *views, program.with_suffix(".s")])
    return dict(zip(traces, map(int, re.findall(r"Total Cycles: +(\d+)", report)))), checksum


def main(arguments: list[str]) -> int:
    options = _parse(arguments)
    tools = Toolchain(options.build, options.arg)
    if tools.architecture != "aarch64":
        raise Failure("name a build for an AArch64 compiler with --build")
    need("llvm", "qemu-user")
    folder = tools.build / "bench" / "in-order"
    folder.mkdir(parents=True, exist_ok=True)
    flags = [f"-O{options.level}", f"-mcpu={options.cpu}", "-no-pie", *options.flags]
    results = []
    builds: dict[str, list[str]] = {"stock": [], "plugin": tools.plugin_flags}
    for name, more in builds.items():
        run([tools.gcc, *flags, *more, SOURCE, "-o", folder / name], env={"SUPEROPT_CACHE": "off"})
        results.append(_cycles(folder / name, tools, options))
    (stock, expected), (plugin, checksum) = results
    if checksum != expected or not stock:
        raise Failure("the builds print different checksums, or qemu listed no instructions")
    gains = {name: stock[name] / plugin[name] for name in stock}
    rows = [[name, str(stock[name]), str(plugin[name]), f"{gains[name]:.2f}x"] for name in stock]
    rows.append(["geometric mean", "", "", f"{geometric_mean(gains.values()):.2f}x"])
    title = f"Modelled cycles for {options.length} iterations on {options.cpu} at -O{options.level}"
    print_table(title, ["", "stock", "plugin", "speed-up"], rows)
    return 0
