"""Builds one case with and without the plugin, and judges the difference."""

import enum
import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from differential.case import Case, Oracle
from harness.process import Command, Outcome, attempt, show
from harness.toolchain import Toolchain, count_findings

# In seconds. The plugin gets far more than stock, so that a busy machine does not look like a hang.
STOCK_COMPILE_LIMIT = 60
STOCK_RUN_LIMIT = 3
PLUGIN_ALLOWANCE = 10


class Verdict(enum.Enum):
    SAME_CODE = "same code"
    CHANGED = "changed"  # And right, as far as it was run.
    SKIPPED = "skipped"  # Stock GCC cannot build it, or its program fails or takes too long.
    COMPILE_FAILURE = "compile failure"
    WRONG_RESULT = "wrong result"
    NEW_WARNING = "new warning"
    SILENT_CHANGE = "change without a finding"

    @property
    def failed(self) -> bool:
        return self not in (Verdict.SAME_CODE, Verdict.CHANGED, Verdict.SKIPPED)


@dataclass
class Result:
    verdict: Verdict
    explanation: str = ""
    findings: Counter[str] = field(default_factory=Counter)


def _warnings(outcome: Outcome) -> set[tuple[str, str]]:
    """Each warning's line and option. Its text may name temporaries, which any change renumbers."""
    found = re.findall(r"^(.*?)(?::\d+)?: [Ww]arning: .*?(\[-W\S+\])?$", outcome.stderr, re.M)
    return set(found)


def _behaviour(outcome: Outcome) -> tuple[int, bytes]:
    return outcome.status, outcome.stdout


@dataclass
class Comparison:
    case: Case
    flags: list[str]  # These follow the case's own, and so win.
    tools: Toolchain
    folder: Path
    log: list[str] = field(default_factory=list)

    def judge(self) -> Result:
        stock = self._build("stock", [], STOCK_COMPILE_LIMIT)
        if stock.status != 0:
            return Result(Verdict.SKIPPED, "stock GCC does not compile it")
        limit = STOCK_COMPILE_LIMIT * PLUGIN_ALLOWANCE
        plugin = self._build("plugin", self.tools.plugin_flags, limit)
        if plugin.status != 0:
            return Result(Verdict.COMPILE_FAILURE, "timeout" if plugin.timed_out else plugin.stderr)

        same = (self.folder / "stock").read_bytes() == (self.folder / "plugin").read_bytes()
        result = Result(Verdict.SAME_CODE) if same else self._judge_behaviour()
        result.findings = count_findings(self.folder / "report")
        if result.verdict.failed:
            return result
        if new := _warnings(plugin) - _warnings(stock):
            listed = "\n".join(" ".join(warning) for warning in sorted(new))
            return Result(Verdict.NEW_WARNING, listed, result.findings)
        if not same and not result.findings:
            return Result(Verdict.SILENT_CHANGE, "the objects differ")
        return result

    def _judge_behaviour(self) -> Result:
        if self.case.oracle == Oracle.NONE:
            return Result(Verdict.CHANGED)
        oracle = "stock"
        if self.case.oracle == Oracle.UNOPTIMIZED:
            oracle = "unoptimized"
            self._build(oracle, ["-O0"], STOCK_COMPILE_LIMIT)
        expected = self._run(oracle, STOCK_RUN_LIMIT)
        if expected.status != 0:
            return Result(Verdict.SKIPPED, f"the {oracle} program fails or takes too long")
        limit = STOCK_RUN_LIMIT * PLUGIN_ALLOWANCE
        got = _behaviour(self._run("plugin", limit))
        if got == _behaviour(expected):
            return Result(Verdict.CHANGED)
        if oracle != "stock" and got == _behaviour(self._run("stock", limit)):
            return Result(Verdict.SKIPPED, "stock GCC gives the same wrong result")
        return Result(
            Verdict.WRONG_RESULT,
            f"expected status 0 and {expected.stdout[-200:]!r}, got {got[0]} and {got[1][-200:]!r}",
        )

    def _compiler(self) -> list[str]:
        return [
            self.tools.driver(self.case.source.suffix),
            *["-fchecking=2", "-Wall", "-Wextra", "-fdiagnostics-plain-output"],
            *self.case.flags,
            *self.flags,
            # Or else equal code would not give equal files.
            *["-frandom-seed=0", "-gno-record-gcc-switches"],
        ]

    def _build(self, name: str, extra_flags: list[str], limit: float) -> Outcome:
        """Makes a file of machine code. With LTO, that takes a link."""
        if "-flto" not in self._compiler():
            goal = ["-c"]
        elif self.case.oracle == Oracle.NONE:
            goal = ["-r", "-nostdlib", "-flinker-output=nolto-rel"]
        else:
            goal = ["-lm"]
        # The output's name can end up in the output.
        command = [*self._compiler(), *extra_flags, str(self.case.source), *goal, "-o", "output"]
        outcome = self._attempt(command, limit)
        if outcome.status == 0:
            (self.folder / "output").rename(self.folder / name)
        return outcome

    def _run(self, name: str, limit: float) -> Outcome:
        if "-flto" not in self._compiler():
            link = [*self._compiler(), name, "-lm", "-o", f"{name}.exe"]
            linked = self._attempt(link, STOCK_COMPILE_LIMIT)
            if linked.status != 0:
                return linked
            name += ".exe"
        return self._attempt([*self.tools.runner, f"./{name}"], limit)

    def _attempt(self, command: Command, limit: float) -> Outcome:
        env = {"SUPEROPT_CACHE": "off", "SUPEROPT_REPORT": "report"}
        outcome = attempt(command, cwd=self.folder, env=env, timeout=limit)
        self.log.append(f"$ {show(command)}\n{outcome.stderr[-4000:]}status {outcome.status}\n")
        return outcome
