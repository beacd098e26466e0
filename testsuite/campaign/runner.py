"""Runs a stage's checks, keeps a journal of them, and counts."""

import contextlib
import dataclasses
import json
import random
import shutil
import threading
from collections import Counter, defaultdict
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path

from campaign.check import Campaign, Check, Skipped
from differential.compare import digest
from harness import process
from harness.table import print_table
from harness.toolchain import show_counts


@dataclass(frozen=True)
class Entry:
    plugin: str  # An entry holds only for the build and the arguments that it was made with.
    group: str
    name: str
    verdict: str
    explanation: str
    findings: dict[str, int]
    seconds: float


def _plugin_of(campaign: Campaign) -> str:
    tools = campaign.tools
    return digest((tools.build / "superopt.so").read_bytes() + repr(tools.plugin_flags).encode())


def _in_turns(checks: Iterable[Check], seed: int, sample: int | None) -> list[Check]:
    """Shuffled, and with the groups taking turns, so that a run cut short is a fair sample."""
    groups = defaultdict(list)
    for check in checks:
        groups[check.group].append(check)
    for name, group in groups.items():
        random.Random(f"{seed} {name}").shuffle(group)
    turns = zip_longest(*(group[:sample] for group in groups.values()))
    return [check for turn in turns for check in turn if check]


def _excerpt(explanation: str) -> str:
    """The first line and the last ones, without the warnings that bury an error."""
    first, *rest = explanation.splitlines() or [""]
    telling = [line for line in rest if ": warning: " not in line and ": In function " not in line]
    return "\n".join(f"  {line[:200]}" for line in [first, *telling[-15:]])


class Runner:
    def __init__(self, campaign: Campaign, stage: str, checks: Iterable[Check], fresh: bool):
        self.campaign, self.stage, self.checks = campaign, stage, list(checks)
        self.plugin = _plugin_of(campaign)
        self.journal = campaign.folder / f"{stage}.jsonl"
        campaign.folder.mkdir(exist_ok=True)
        if fresh or not self.journal.exists():
            self.journal.write_text("")
        entries = (Entry(**json.loads(line)) for line in self.journal.read_text().splitlines())
        listed = {(check.group, check.name) for check in self.checks}
        self.entries = {
            (entry.group, entry.name): entry
            for entry in entries
            if entry.plugin == self.plugin and (entry.group, entry.name) in listed
        }
        self.spent = 0.0
        self.lock = threading.Lock()

    def run(self, pattern: str, sample: int | None, seconds: float, jobs: int) -> None:
        """Runs what has not passed yet, and starts nothing more once `seconds` of CPU are spent."""

        def run_if_due(check: Check) -> None:
            earlier = self.entries.get((check.group, check.name))
            if self.spent < seconds and (not earlier or earlier.verdict == "failed"):
                self._record(self._attempt(check))

        wanted = [check for check in self.checks if pattern in f"{check.group}/{check.name}"]
        pool = ThreadPoolExecutor(jobs)
        try:
            list(pool.map(run_if_due, _in_turns(wanted, self.campaign.seed, sample)))
        finally:
            pool.shutdown(cancel_futures=True)

    def _attempt(self, check: Check) -> Entry:
        folder = self.campaign.folder / self.stage / check.group / check.name
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        start = process.meter.seconds
        verdict, explanation, findings = "passed", "", {}
        try:
            findings = dict(check.run(folder))
        except Skipped as reason:
            verdict, explanation = "skipped", str(reason)
        except process.Failure as failure:
            verdict, explanation = "failed", str(failure)
            (folder / "failure.txt").write_text(explanation)
            print(f"FAILED: {folder}\n{_excerpt(explanation)}", flush=True)
        if verdict != "failed":
            shutil.rmtree(folder)
        seconds = process.meter.seconds - start
        return Entry(
            self.plugin, check.group, check.name, verdict, explanation[:200], findings, seconds
        )

    def _record(self, entry: Entry) -> None:
        with self.lock, self.journal.open("a") as journal:
            print(json.dumps(dataclasses.asdict(entry)), file=journal)
            self.entries[entry.group, entry.name] = entry
            self.spent += entry.seconds

    def report(self) -> bool:
        """Prints the counts of all runs with this build, and writes them beside the journal.
        Returns whether the stage showed something, and nothing failed."""
        entries = list(self.entries.values())
        sizes = Counter(check.group for check in self.checks)
        rows = [
            _row(group, size, [entry for entry in entries if entry.group == group])
            for group, size in sizes.items()
        ]
        rows.append(_row("total", sizes.total(), entries))
        fired = {name for entry in entries for name in entry.findings}
        idle = [name for name in self.campaign.tools.passes if name not in fired]
        counts = self.journal.with_suffix(".txt")
        with counts.open("w") as file, contextlib.redirect_stdout(file):
            print_table(
                f"{self.stage}: {Path(self.campaign.tools.gcc).name}, seed {self.campaign.seed}",
                ["", "checks", "passed", "with changes", "skipped", "failed", "CPU s", "changes"],
                rows,
            )
            if fired and idle:
                print(f"  never fired: {', '.join(idle)}")
        print(counts.read_text(), end="", flush=True)
        verdicts = {entry.verdict for entry in entries}
        return "passed" in verdicts and "failed" not in verdicts


def _row(name: str, size: int, entries: list[Entry]) -> list[str]:
    verdicts = Counter(entry.verdict for entry in entries)
    changed = sum(bool(entry.findings) for entry in entries)
    seconds = round(sum(entry.seconds for entry in entries))
    numbers = [size, verdicts["passed"], changed, verdicts["skipped"], verdicts["failed"], seconds]
    findings = sum((Counter(entry.findings) for entry in entries), Counter[str]())
    return [name, *map(str, numbers), show_counts(findings)]
