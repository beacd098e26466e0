"""The same source and flags give the same code, whatever else differs."""

import random
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from campaign.check import Campaign, Check, Findings, Skipped, build_with_plugin, require
from campaign.programs import probes_with_flags
from differential.compare import Comparison
from differential.suites import Recipe
from harness import process
from harness.toolchain import count_findings

PARALLEL_COMPILES = 4

# Gives the hashes of the code from builds that should not differ from a plain one.
Variation = Callable[[Comparison], list[str]]


def _other_addresses(comparison: Comparison) -> list[str]:
    """Shows an order that comes from pointers, and reads of memory that was never set."""
    env = {"MALLOC_PERTURB_": "165", "MALLOC_MMAP_THRESHOLD_": "1024", "SUPEROPT_REPORT": ""}
    return [build_with_plugin(comparison, "other", env=env)]


def _with_dump(comparison: Comparison) -> list[str]:
    flags = ["-fplugin-arg-superopt-dump=details", "-fopt-info-all=info", "-ftime-report"]
    return [build_with_plugin(comparison, "dumped", *flags, env={"SUPEROPT_REPORT": ""})]


def _cache_states(comparison: Comparison) -> list[str]:
    cache = comparison.folder / "cache"
    build = partial(build_with_plugin, comparison, env={"SUPEROPT_CACHE": str(cache)})
    codes = [build("cold"), build("warm")]
    dice = random.Random(1)
    for file in cache.glob("*"):
        data = bytearray(file.read_bytes())
        for _ in range(len(data) // 500):
            data[dice.randrange(len(data))] ^= 1
        file.write_bytes(data)
    return [*codes, build("corrupt")]


def _in_parallel(comparison: Comparison) -> list[str]:
    """The compiles share an empty cache, and a process beside them keeps the machine busy."""

    def build(number: int) -> tuple[str, float]:
        folder = comparison.folder / str(number)
        folder.mkdir()
        own = Comparison(comparison.case, comparison.flags, comparison.tools, folder)
        own.cache = str(comparison.folder / "cache")
        start = process.meter.seconds
        return build_with_plugin(own, "parallel"), process.meter.seconds - start

    with subprocess.Popen([sys.executable, "-c", "while True: pass"]) as load:
        try:
            with ThreadPoolExecutor(PARALLEL_COMPILES) as pool:
                built = list(pool.map(build, range(PARALLEL_COMPILES)))
        finally:
            load.kill()
    process.meter.seconds += sum(seconds for _, seconds in built)
    return [code for code, _ in built]


def _same_code(
    campaign: Campaign, vary: Variation, recipe: Recipe, flags: list[str], folder: Path
) -> Findings:
    comparison = Comparison(recipe(folder), flags, campaign.tools, folder)
    plain = build_with_plugin(comparison, "plain")
    findings = count_findings(folder / "report")
    if not findings:
        raise Skipped("no pass fires")
    require(set(vary(comparison)) == {plain}, "the code differs from that in 'plain'")
    return findings


def same_code(campaign: Campaign, variations: Mapping[str, Variation]) -> Iterator[Check]:
    for group, vary in variations.items():
        for name, recipe, flags in probes_with_flags(campaign):
            yield Check(group, name, partial(_same_code, campaign, vary, recipe, flags))


def stage(campaign: Campaign) -> Iterator[Check]:
    """The same objects at other addresses, with dumps, in parallel and from any cache"""
    variations = {
        "addresses": _other_addresses,
        "dumps": _with_dump,
        "cache": _cache_states,
        "parallel": _in_parallel,
    }
    return same_code(campaign, variations)
