"""Builds one case with and without the plugin, and judges the difference."""

import enum
import hashlib
import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from differential.case import Case, Oracle
from differential.memory import remembered
from harness.process import Command, Outcome, attempt, limited, show
from harness.toolchain import Toolchain, count_findings

# In CPU seconds. The plugin gets more than stock, so that only a hang meets its limit.
STOCK_COMPILE_LIMIT = 60
PLUGIN_ALLOWANCE = 5
# For what waits and uses no CPU, as a multiple of the CPU limit. A busy machine must not meet it.
PATIENCE = 40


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


def _warnings(outcome: Outcome) -> set[str]:
    """Each warning's line and option. Its text may name temporaries, which any change renumbers."""
    found = re.findall(r"^(.*?)(?::\d+)?: [Ww]arning: .*?(\[-W\S+\])?$", outcome.stderr, re.M)
    return {" ".join(warning) for warning in found}


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


@dataclass
class Comparison:
    case: Case
    flags: list[str]  # These follow the case's own, and so win.
    tools: Toolchain
    folder: Path
    reuse_stock: bool = False  # Whether what stock GCC did is kept between runs.
    cache: str = "off"  # The plugin's.
    log: list[str] = field(default_factory=list)

    def judge(self) -> Result:
        stock = self._of_stock("build", self._summarize_stock)
        if not stock:
            return Result(Verdict.SKIPPED, "stock GCC does not compile it")
        plugin = self.build("plugin", self.tools.plugin_flags)
        if plugin.status != 0:
            return Result(Verdict.COMPILE_FAILURE, "timeout" if plugin.timed_out else plugin.stderr)

        same = stock["code"] == self.code("plugin")
        result = Result(Verdict.SAME_CODE) if same else self.judge_behaviour("plugin")
        result.findings = count_findings(self.folder / "report")
        if result.verdict.failed:
            return result
        if new := _warnings(plugin) - set(stock["warnings"]):
            return Result(Verdict.NEW_WARNING, "\n".join(sorted(new)), result.findings)
        if not same and not result.findings:
            return Result(Verdict.SILENT_CHANGE, "the objects differ")
        return result

    def judge_behaviour(self, name: str) -> Result:
        """For a file that `build` has made."""
        if self.case.oracle == Oracle.NONE:
            return Result(Verdict.CHANGED)
        expected = self._of_stock("run", lambda: self._stock_behaviour("stock", []))
        if expected["status"] != 0:
            return Result(Verdict.SKIPPED, "the stock program fails or takes too long")
        got = self._behaviour(name, self.case.run_limit * PLUGIN_ALLOWANCE)
        if got == expected or (
            self.case.oracle == Oracle.UNOPTIMIZED
            and got["status"] == 0
            and got == self._stock_behaviour("unoptimized", ["-O0"])
        ):
            return Result(Verdict.CHANGED)
        if got["status"] == 0 and self._stock_behaviour("stock", []) != expected:
            return Result(Verdict.SKIPPED, "the stock program prints something else each time")
        return Result(Verdict.WRONG_RESULT, f"expected {expected}, got {got}")

    def record_profile(self) -> None:
        """Runs an instrumented build with the plugin, for flags that hold -fprofile-use."""
        flags = [flag.replace("-fprofile-use", "-fprofile-generate") for flag in self.flags]
        training = replace(self, flags=flags)
        training.build("training", self.tools.plugin_flags, {"SUPEROPT_REPORT": ""})
        training._run("training", self.case.run_limit * PLUGIN_ALLOWANCE)

    def code(self, name: str) -> str:
        return digest((self.folder / name).read_bytes())

    def _of_stock(self, step: str, compute: Callable[[], Any]) -> Any:
        if not self.reuse_stock:
            return compute()
        source = digest(self.case.source.read_bytes())
        key = [step, self.tools.version, self._compiler(), self.case, source, self.folder]
        return remembered(digest(repr(key).encode()), compute)

    def _summarize_stock(self) -> dict[str, Any]:
        outcome = self.build("stock", [])
        if outcome.status != 0:
            return {}
        return {"code": self.code("stock"), "warnings": sorted(_warnings(outcome))}

    def _stock_behaviour(self, name: str, flags: list[str]) -> dict[str, Any]:
        if not (self.folder / name).exists():
            self.build(name, flags)
        return self._behaviour(name, self.case.run_limit)

    def _behaviour(self, name: str, limit: int) -> dict[str, Any]:
        outcome = self._run(name, limit)
        end = outcome.stdout[-200:].decode(errors="replace")
        return {"status": outcome.status, "output": digest(outcome.stdout), "ending in": end}

    def _compiler(self) -> list[str]:
        return [
            self.tools.driver(self.case.source.suffix),
            *["-fchecking=2", "-Wall", "-Wextra", "-fdiagnostics-plain-output"],
            *self.case.flags,
            *self.flags,
            # Or else equal code would not give equal files.
            *["-frandom-seed=0", "-gno-record-gcc-switches"],
        ]

    def build(self, name: str, flags: list[str], env: dict[str, str] | None = None) -> Outcome:
        """Makes a file of machine code. With LTO, that takes a link."""
        if "-flto" not in self._compiler():
            goal = ["-c"]
        elif self.case.oracle == Oracle.NONE:
            goal = ["-r", "-nostdlib", "-flinker-output=nolto-rel"]
        else:
            goal = ["-lm"]
        # The output's name can end up in the output.
        command = [*self._compiler(), *flags, str(self.case.source), *goal, "-o", "output"]
        allowance = PLUGIN_ALLOWANCE if self.tools.plugin_flags[0] in flags else 1
        outcome = self._attempt(command, STOCK_COMPILE_LIMIT * allowance, env)
        if outcome.status == 0:
            (self.folder / "output").rename(self.folder / name)
        return outcome

    def _run(self, name: str, limit: int) -> Outcome:
        if "-flto" not in self._compiler():
            link = [*self._compiler(), name, "-lm", "-o", f"{name}.exe"]
            linked = self._attempt(link, STOCK_COMPILE_LIMIT)
            if linked.status != 0:
                return linked
            name += ".exe"
        return self._attempt([*self.tools.runner, f"./{name}", *self.case.arguments], limit)

    def _attempt(self, command: Command, limit: int, env: dict[str, str] | None = None) -> Outcome:
        env = {"SUPEROPT_CACHE": self.cache, "SUPEROPT_REPORT": "report", **(env or {})}
        outcome = attempt(
            limited(command, limit), cwd=self.folder, env=env, timeout=limit * PATIENCE
        )
        self.log.append(f"$ {show(command)}\n{outcome.stderr[-4000:]}status {outcome.status}\n")
        return outcome
