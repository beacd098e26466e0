"""A build of the plugin, and the compiler that it was built for."""

import argparse
import json
import platform
import re
import shlex
import shutil
from collections import Counter
from functools import cached_property
from pathlib import Path
from typing import Any

from harness.debian import CHECKOUT
from harness.process import Failure, output

DRIVERS = {".c": "gcc", ".cc": "g++", ".C": "g++", ".f90": "gfortran", ".f": "gfortran"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--build", type=Path, default=CHECKOUT / "build", help="the plugin's build folder"
    )
    parser.add_argument(
        "--arg",
        action="append",
        default=[],
        metavar="KEY=VALUE",
        help="an argument for the plugin, such as only=split; may be repeated",
    )
    parser.add_argument(
        "--flags",
        type=shlex.split,
        default=[],
        help="more flags for every compile, as in --flags='-g -fwrapv'",
    )


class Toolchain:
    def __init__(self, build: Path, plugin_arguments: list[str]) -> None:
        self.build = build.resolve()
        plugin = self.build / "superopt.so"
        if not plugin.exists():
            raise Failure(f"{plugin} does not exist; build it, or name its folder with --build")
        name = self.setting("SUPEROPT_GCC")
        self.gcc = shutil.which(name) or name
        self.plugin_flags = [f"-fplugin={plugin}"]
        self.plugin_flags += [f"-fplugin-arg-superopt-{given}" for given in plugin_arguments]

    def driver(self, suffix: str) -> str:
        """The compiler for files with this suffix. It may not exist."""
        return re.sub(r"gcc(?=[^/]*$)", DRIVERS[suffix], self.gcc)

    @cached_property
    def version(self) -> str:
        return output([self.gcc, "--version"])

    @cached_property
    def passes(self) -> list[str]:
        text = output(
            [self.gcc, *self.plugin_flags, "-fplugin-arg-superopt-help", "-E", "-xc", "/dev/null"]
        )
        return str(re.findall(r"^Passes: (.*)", text, re.MULTILINE)[0]).split(", ")

    def setting(self, name: str) -> str:
        """A variable of CMake's cache, or nothing."""
        settings = (self.build / "CMakeCache.txt").read_text()
        return "".join(re.findall(rf"^{name}:\w+=(.*)$", settings, re.MULTILINE))

    @cached_property
    def major(self) -> int:
        return int(output([self.gcc, "-dumpfullversion"]).split(".")[0])

    @cached_property
    def architecture(self) -> str:
        return output([self.gcc, "-dumpmachine"]).split("-")[0]

    @cached_property
    def runner(self) -> list[str]:
        """What goes before a program built for the target."""
        libraries = f"LD_LIBRARY_PATH={self._library_folder('libstdc++.so.6')}"
        if self.architecture == platform.machine():
            return ["env", libraries]
        above = self._library_folder("libc.so.6").parents
        sysroot = next(folder for folder in above if any(folder.glob("lib*/ld-linux*")))
        return [f"qemu-{self.architecture}", "-L", str(sysroot), "-E", libraries]

    def _library_folder(self, name: str) -> Path:
        return Path(output([self.gcc, f"-print-file-name={name}"])).resolve().parent


def read_findings(report: Path) -> list[dict[str, Any]]:
    units = (json.loads(unit.read_bytes()) for unit in report.glob("*.json"))
    return [finding for unit in units for finding in unit["findings"]]


def count_findings(report: Path) -> Counter[str]:
    """The number of results of each pass in a folder of reports."""
    return Counter(
        finding["pass"] for finding in read_findings(report) if finding["kind"] == "result"
    )


def count_instructions(assembly: bytes) -> Counter[str]:
    """The length of each function. Its cold part and its clones count towards it."""
    counts: Counter[str] = Counter()
    function = ""
    for line in assembly.decode(errors="replace").splitlines():
        if label := re.match(r"([A-Za-z_$][\w$]*)[\w$.]*:", line):
            function = label[1]
        elif re.match(r"\s+[a-z]", line):
            counts[function] += 1
    return counts


def show_counts(counts: Counter[str]) -> str:
    return ", ".join(f"{name} {count}" for name, count in sorted(counts.items())) or "none"
