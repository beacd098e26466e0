"""A fault outside the plugin may cost an optimization, and nothing more."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from campaign.check import Campaign, Check, Findings, Skipped, accept, build_with_plugin, require
from campaign.programs import with_clones
from differential.compare import Comparison
from differential.suites import Recipe
from harness.process import run
from harness.toolchain import count_findings, read_findings

# Those of faults.cc, each with what the note about it says.
INJECTED = {
    "failed-fork": "fork failed",
    "no-descriptors": "pipe failed",
    "killed-child": "without an answer",
    "crashed-child": "without an answer",
    "stopped-child": "did not finish",
    "spinning-child": "did not finish",
    "no-threads": "the solver failed",
    "solver-exception": "the solver failed",
    "solver-out-of-memory": "the solver failed",
    "full-cache-disk": "the cache was not used",
}
UNWRITABLE = {"unwritable-cache": "SUPEROPT_CACHE", "unwritable-report": "SUPEROPT_REPORT"}


def _inject(comparison: Comparison, library: Path, fault: str, spared: int) -> Findings:
    folder = comparison.folder
    cache = {"SUPEROPT_CACHE": str(folder / "cache")}
    env = {"LD_PRELOAD": str(library), "FAULT": fault, "SPARED": str(spared), **cache}
    build_with_plugin(comparison, "faulty", env=env)
    if not (folder / "injected").exists():
        raise Skipped("the compile never makes the call")
    messages = [finding["message"] for finding in read_findings(folder / "report")]
    require(INJECTED[fault] in "\n".join(messages), "no note tells of the fault")
    findings = count_findings(folder / "report")
    accept(comparison, comparison.judge_behaviour("faulty"))
    later = build_with_plugin(comparison, "later", env=cache)
    require(later == build_with_plugin(comparison, "plain"), "the cache remembers the fault")
    return findings


def _unwritable(comparison: Comparison, variable: str) -> Findings:
    # Nobody can make a folder in a file, not even root.
    blocked = build_with_plugin(comparison, "blocked", env={variable: "/dev/null/folder"})
    require(blocked == build_with_plugin(comparison, "plain"), "the code differs")
    return count_findings(comparison.folder / "report")


def stage(campaign: Campaign) -> Iterator[Check]:
    """Forks, children, the solver and the disk fail"""
    library = campaign.folder / "faults.so"
    library.parent.mkdir(exist_ok=True)
    run(["c++", "-shared", "-fPIC", Path(__file__).with_suffix(".cc"), "-o", library])

    def check(fault: str, recipe: Recipe, turn: int, folder: Path) -> Findings:
        flags = ["-O3", *(with_clones(campaign).split() if turn % 3 == 2 else [])]
        comparison = campaign.comparison(recipe, flags, folder)
        if fault in UNWRITABLE:
            return _unwritable(comparison, UNWRITABLE[fault])
        return _inject(comparison, library, fault, spared=turn % 2 * 2)

    for fault in [*INJECTED, *UNWRITABLE]:
        for turn, (name, recipe) in enumerate(campaign.generated(2).items()):
            yield Check(fault, name, partial(check, fault, recipe, turn))
