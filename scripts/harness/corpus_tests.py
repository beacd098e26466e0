"""The test suites that the corpus's packages ship. Lua's, stb's and shine's have none that runs."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from harness.corpus import Program
from harness.debian import need
from harness.process import Failure, Outcome, attempt, run, show
from harness.toolchain import Toolchain


@dataclass(frozen=True)
class Kit:
    """A program as the plugin built it."""

    program: Program
    executable: Path
    compiler: list[str]
    tools: Toolchain
    folder: Path  # It holds the objects in plugin.a, and a copy of the source in tree/.
    env: dict[str, str]

    @property
    def tree(self) -> Path:
        return self.folder / "tree"

    def link(self, *words: str, compiler: list[str] | None = None) -> Path:
        """Makes a program of these files and flags, and of the objects that they need."""
        flags, libraries = self.program.flags.split(), self.program.libraries.split()
        command = [*(compiler or self.compiler), *flags, *words, "../plugin.a", *libraries]
        run([*command, "-o", "../test"], cwd=self.tree, env=self.env)
        return self.folder / "test"

    def run(self, test: Path, *arguments: str, stdin: bytes = b"") -> Outcome:
        command = [*self.tools.runner, str(test), *arguments]
        outcome = attempt(command, cwd=self.tree, stdin=stdin)
        if outcome.status != 0:
            printed = outcome.stdout.decode(errors="replace")[-1000:] + outcome.stderr[-1000:]
            raise Failure(f"status {outcome.status} from: {show(command)}\n{printed}")
        return outcome

    def read(self, name: str) -> bytes:
        return (self.tree / name).read_bytes()

    def files(self, pattern: str) -> list[str]:
        return [str(path.relative_to(self.tree)) for path in sorted(self.tree.glob(pattern))]


def _zlib(kit: Kit) -> None:
    for test in ["test/example.c", "test/infcover.c"]:
        kit.run(kit.link(test))


def _bzip2(kit: Kit) -> None:
    for level in "123":
        plain, packed = kit.read(f"sample{level}.ref"), kit.read(f"sample{level}.bz2")
        for flag, given, expected in [(f"-{level}", plain, packed), ("-d", packed, plain)]:
            if kit.run(kit.executable, flag, stdin=given).stdout != expected:
                raise Failure(f"bzip2 {flag} is wrong on sample{level}")


def _lz4(kit: Kit) -> None:
    for test in ["tests/fuzzer.c", "tests/frametest.c"]:
        kit.run(kit.link("-Iprograms", test), "-s1", "-i30")


def _libgsm(kit: Kit) -> None:
    test = kit.link("add-test/add_test.c")
    if complaints := kit.run(test, stdin=kit.read("add-test/add_test.dta")).stderr:
        raise Failure(complaints)


def _sqlite(kit: Kit) -> None:
    """The tests of the SQL language. Many others test the system, and some fail as root."""
    need("tcl-dev", "make")
    run(["./configure", "--disable-readline"], cwd=kit.tree)
    run(["make", "testfixture", f"CC={show(kit.compiler)}", "CFLAGS="], cwd=kit.tree, env=kit.env)
    topics = ["select", "where", "join", "expr", "func", "index", "insert", "update", "delete"]
    topics += ["trigger", "window", "with", "cast", "date", "like", "printf", "sort", "types"]
    for topic in topics:
        for test in kit.files(f"test/{topic}.test") + kit.files(f"test/{topic}[1-9].test"):
            if test != "test/delete.test":  # It expects that a read-only file cannot be written.
                kit.run(kit.tree / "testfixture", test)


def _libmd(kit: Kit) -> None:
    for test in kit.files("test/*.c"):
        kit.run(kit.link(test))


def _minpack(kit: Kit) -> None:
    """These tests print their results and judge nothing, so they must print what stock GCC's do."""
    stock = [word for word in kit.compiler if word not in kit.tools.plugin_flags]
    for source in kit.files("*.f"):
        run([*stock, *kit.program.flags.split(), "-c", source], cwd=kit.tree)
    for test, data in {15: 21, 16: 21, 17: 22, 18: 22, 19: 22, 20: 23}.items():
        shutil.copy(kit.tree / f"ex/file{test}", kit.tree / "ex/test.f")
        given = kit.read(f"ex/file{data}")
        expected = kit.run(kit.link("ex/test.f", *kit.files("*.o"), compiler=stock), stdin=given)
        if kit.run(kit.link("ex/test.f"), stdin=given).stdout != expected.stdout:
            raise Failure(f"ex/file{test} prints something else than with stock GCC")


def _tinyxml2(kit: Kit) -> None:
    kit.run(kit.link("xmltest.cpp"))


def _cblas(kit: Kit) -> None:
    """The tests cover the other number types too, and are mostly tables of numbers."""
    tests = [*kit.files("cblas/test_*.c"), "cblas/test.c", "test/results.c"]
    others = [name for name in kit.files("cblas/[csiz]*.c") if name != "cblas/cblas.c"]
    support = ["-Dgsl_ieee_env_setup=getpid", "-DHAVE_VPRINTF", "-DSTDC_HEADERS", "sys/infnan.c"]
    support += ["-DHAVE_IEEE_COMPARISONS", "-DHAVE_DECL_ISINF", "-DHAVE_DECL_ISFINITE"]
    kit.run(kit.link("-O0", *tests, *others, *support, "sys/fdiv.c"))


SUITES: dict[str, Callable[[Kit], None]] = {
    "zlib": _zlib,
    "bzip2": _bzip2,
    "lz4": _lz4,
    "libgsm": _libgsm,
    "sqlite": _sqlite,
    "libmd": _libmd,
    "minpack": _minpack,
    "tinyxml2": _tinyxml2,
    "cblas": _cblas,
}
