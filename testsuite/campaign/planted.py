"""The tests can fail: each fault of planted.toml goes into a copy of the source, and is caught."""

import filecmp
import re
import shutil
import tomllib
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from campaign.builds import SideBuild, lit
from campaign.check import Campaign, Check, Findings, require
from differential.compare import Comparison, Verdict
from harness.debian import CHECKOUT
from harness.process import attempt, output
from harness.toolchain import Toolchain

MOST_PROGRAMS = 40


def _copy_of_checkout(campaign: Campaign) -> Path:
    """Leaves alone the files that are up to date, so that their objects stay so."""
    copy = campaign.folder / "planted-source"
    listing = ["git", "-C", str(CHECKOUT), "ls-files", "--cached", "--others", "--exclude-standard"]
    for name in output(listing).splitlines():
        original, target = CHECKOUT / name, copy / name
        if original.exists() and not (target.exists() and filecmp.cmp(original, target, False)):
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(original, target)
    return copy


def _failing_program(campaign: Campaign, faulty: Toolchain, suite: str, parent: Path) -> str | None:
    for name, recipe in campaign.programs(suite, MOST_PROGRAMS).items():

        def verdict(tools: Toolchain, side: str) -> Verdict:
            folder = parent / f"{name}-{side}"
            folder.mkdir()
            return Comparison(recipe(folder), ["-O3"], tools, folder).judge().verdict

        if verdict(faulty, "faulty") == Verdict.WRONG_RESULT:
            require(not verdict(campaign.tools, "sound").failed, f"{name} fails without the fault")
            return f"a wrong result of {name}"
    return None


def _failing_test(campaign: Campaign, faulty: Toolchain, pattern: str) -> str | None:
    outcome = attempt(lit(faulty, campaign.jobs, f"--filter={pattern}", "--max-failures=1"))
    failed = re.findall(r"^FAIL: superopt :: (\S+)", outcome.stdout.decode(errors="replace"), re.M)
    if not failed:
        return None
    sound = attempt(lit(campaign.tools, 1, f"--filter={failed[0]}"))
    require(sound.status == 0, f"{failed[0]} fails without the fault")
    return str(failed[0])


def _plant(campaign: Campaign, name: str, fault: dict[str, str], folder: Path) -> Findings:
    copy = _copy_of_checkout(campaign)
    file = copy / fault["file"]
    text = file.read_text()
    require(text.count(fault["right"]) == 1, f"{fault['file']} has changed; update planted.toml")
    file.write_text(text.replace(fault["right"], fault["wrong"]))
    build = SideBuild(campaign, "planted", {}, copy)
    build.make("superopt_plugin")
    if "suite" in fault:
        caught = _failing_program(campaign, build.tools, fault["suite"], folder)
    else:
        caught = _failing_test(campaign, build.tools, fault["tests"])
    require(caught, "nothing caught the fault")
    print(f"{name}: caught by {caught}", flush=True)
    return Findings()


def stage(campaign: Campaign) -> Iterator[Check]:
    """Faults planted in the plugin are caught"""
    for name, fault in tomllib.loads(Path(__file__).with_suffix(".toml").read_text()).items():
        yield Check(fault["file"].split("/")[-2], name, partial(_plant, campaign, name, fault))
