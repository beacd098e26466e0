"""The plugin and its core touch no memory that they should not."""

from collections.abc import Iterator
from pathlib import Path

from campaign.builds import SideBuild
from campaign.check import Campaign, Check, Findings, build_with_plugin, require
from campaign.reproducible import same_code
from differential.compare import Comparison
from harness.debian import CHECKOUT, need
from harness.process import run

FUZZ_RUNS = {False: 100_000, True: 2_000_000}  # For a sample, and for the whole.

# GCC's sparse sets read memory that was never written, by design. So such reads are let pass where
# only GCC's own code lies between them and the pass manager.
_SPARSE_SETS = "".join(
    "\n".join(["{", "sparse", f"Memcheck:{kind}", *["obj:*/cc1"] * depth, "fun:*execute_one_pass*"])
    + "\n}\n"
    for kind in ["Cond", "Value8"]
    for depth in range(1, 20)
)


def _collect_always(comparison: Comparison) -> list[str]:
    """GCC frees whatever only the plugin still points to."""
    flags = ["--param=ggc-min-expand=0", "--param=ggc-min-heapsize=0", "-fno-checking"]
    return [build_with_plugin(comparison, "collected", *flags)]


def _under_valgrind(comparison: Comparison) -> list[str]:
    (comparison.folder / "gcc.supp").write_text(_SPARSE_SETS)
    # A trial child's errors would be lost with its standard error, so all go to files.
    options = "-q,--log-file=valgrind.%p,--suppressions=gcc.supp,--read-inline-info=no"
    options += ",--num-callers=24"
    code = build_with_plugin(comparison, "watched", "-wrapper", f"valgrind,{options}")
    errors = "".join(log.read_text() for log in comparison.folder.glob("valgrind.*"))
    require(not errors, errors)
    return [code]


def _under_valgrind_warm(comparison: Comparison) -> list[str]:
    """Far quicker, since the cache leaves the search and the solver nothing to do."""
    comparison.cache = str(comparison.folder / "cache")
    build_with_plugin(comparison, "cold")
    return _under_valgrind(comparison)


def memory(campaign: Campaign) -> Iterator[Check]:
    """The plugin under valgrind, and with GCC's garbage collected at every chance"""
    need("valgrind")
    variations = {
        "collector": _collect_always,
        "valgrind-cold": _under_valgrind,
        "valgrind-warm": _under_valgrind_warm,
    }
    return same_code(campaign, variations)


def fuzz(campaign: Campaign) -> Iterator[Check]:
    """The IR's parser and printer under libFuzzer"""
    runs = FUZZ_RUNS[campaign.whole]

    def check(folder: Path) -> Findings:
        need("clang", "libclang-rt-dev")
        harness = CHECKOUT / "testsuite" / "fuzz"
        run(
            ["clang++", "-std=c++20", "-O1", "-gline-tables-only", f"-I{CHECKOUT / 'src'}"]
            + ["-fsanitize=fuzzer,address,undefined", "-fno-sanitize-recover=all"]
            + [str(harness / "parse.cc"), *map(str, (CHECKOUT / "src" / "ir").glob("*.cc"))]
            + ["-lfmt", "-o", str(folder / "fuzzer")]
        )
        found = campaign.folder / "fuzz-inputs"
        found.mkdir(exist_ok=True)
        options = [f"-runs={runs}", f"-seed={campaign.seed}", "-max_len=600", "-verbosity=0"]
        run(["./fuzzer", *options, found, harness / "seeds"], cwd=folder)
        return Findings()

    yield Check("parser", f"{runs}-runs-seed-{campaign.seed}", check)


def sanitizers(campaign: Campaign) -> Iterator[Check]:
    """The core's unit tests under ASan and UBSan"""

    def check(folder: Path) -> Findings:
        flags = "-fsanitize=address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS"
        options = {
            "CMAKE_CXX_FLAGS": flags,
            "CMAKE_BUILD_TYPE": "Debug",
            "CMAKE_CXX_FLAGS_DEBUG": "-g1",
        }
        build = SideBuild(campaign, "sanitized", options)
        build.make("unit_tests", "superopt_solver")
        # CVC5's library for numbers keeps a few bytes of its own.
        (folder / "leaks").write_text("leak:libcln.so\n")
        leaks = {"LSAN_OPTIONS": f'suppressions="{folder / "leaks"}"'}
        # Under ASan, dlopen does not search the program's own run path for the solver.
        build.unit_tests(leaks | {"LD_LIBRARY_PATH": str(build.folder)})
        return Findings()

    yield Check("core", "unit-tests", check)
