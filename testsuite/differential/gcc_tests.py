"""GCC's own tests, from Debian's source package."""

import re
from pathlib import Path

from differential.case import Case, Oracle
from harness.debian import cached_folder, need
from harness.process import run
from harness.toolchain import Toolchain

# For each suite: its files, and whether they are run unless they say otherwise.
TORTURE = {
    "execute": (["gcc.c-torture/execute/*.c", "gcc.c-torture/execute/ieee/*.c"], True),
    "compile": (["gcc.c-torture/compile/*.c"], False),
    "c++": (["g++.dg/torture/*.C"], False),
    "fortran": (["gfortran.fortran-torture/execute/*.f90"], True),
    "fortran-compile": (["gfortran.fortran-torture/compile/*.f90"], False),
}
# These have more loops and calls of the kinds that the passes change.
OPTIMIZER_TESTS = {
    "dg-torture": (["gcc.dg/torture/*.c"], False),
    "tree-ssa": (["gcc.dg/tree-ssa/*.c"], False),
    "vect": (["gcc.dg/vect/*.c"], True),
    "graphite": (["gcc.dg/graphite/*.c", "gcc.dg/autopar/*.c"], False),
    "dg-ipa": (["gcc.dg/ipa/*.c"], False),
    "c++-opt": (["g++.dg/opt/*.C", "g++.dg/tree-ssa/*.C", "g++.dg/ipa/*.C"], False),
    "fortran-loops": (["gfortran.dg/vect/*.f90", "gfortran.dg/graphite/*.f90"], False),
}
SUITES = TORTURE | OPTIMIZER_TESTS


def _unpack(folder: Path) -> None:
    need("gcc-12-source", "xz-utils")
    archive = next(Path("/usr/src/gcc-12").glob("gcc-12*.tar.xz"))
    wanted = ["gcc.c-torture", "gcc.dg", "g++.dg", "gfortran.dg", "gfortran.fortran-torture"]
    members = [f"*/gcc/testsuite/{name}" for name in wanted]
    run(["tar", "-xf", archive, "-C", folder, "--strip-components=3", "--wildcards", *members])


def files(suite: str) -> list[Path]:
    root = cached_folder("sources/gcc-tests", _unpack)
    return sorted(path for pattern in SUITES[suite][0] for path in root.glob(pattern))


def read_case(suite: str, source: Path, tools: Toolchain) -> Case:
    """Follows the DejaGnu directives that name no target. A test that needs more than these fails
    with stock GCC too, and is then skipped."""
    text = source.read_text(errors="replace")
    flags = []
    if source.suffix == ".c":
        # The tests are older than the errors and the default standard of later compilers.
        flags += ["-std=gnu17", *(["-fpermissive"] if tools.major >= 14 else [])]
    for options in re.findall(r'\{\s*dg-(?:additional-)?options\s+\{?\s*"([^"]*)"[\s}]*\}', text):
        flags += [flag for flag in options.split() if flag not in ["-S", "-c"]]
    action = re.search(r"\{\s*dg-do\s+(\w+)", text)
    runs = action[1] == "run" if action else SUITES[suite][1]
    return Case(source, Oracle.STOCK if runs else Oracle.NONE, tuple(flags))
