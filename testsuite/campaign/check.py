"""What a stage is made of."""

from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from differential import suites
from differential.compare import Comparison, Result, Verdict
from harness.process import Failure
from harness.toolchain import Toolchain

# How many changes each pass made.
Findings = Counter[str]


class Skipped(Exception):
    """The check showed nothing, for the given reason."""


@dataclass(frozen=True)
class Check:
    group: str  # A row of the stage's table. A sample takes as many checks from each.
    name: str
    run: Callable[[Path], Findings]  # Given an empty folder. Raises Failure or Skipped.


@dataclass
class Campaign:
    tools: Toolchain
    seed: int
    whole: bool
    jobs: int

    @property
    def folder(self) -> Path:
        return self.tools.build / "campaign"

    def programs(self, suite: str, most: int) -> dict[str, suites.Recipe]:
        found = suites.recipes(suite, self.tools, self.seed, most, whole=False)
        return {f"{suite}-{name}": recipe for name, recipe in found.items()}

    def generated(self, each: int) -> dict[str, suites.Recipe]:
        return {
            name: recipe
            for generator in suites.GENERATORS
            for name, recipe in self.programs(generator, each).items()
        }

    @cached_property
    def probes(self) -> dict[str, suites.Recipe]:
        """A few programs among which every pass fires, since each pass brings some."""
        return self.programs("traps", 1) | self.programs("kernels", 12) | self.generated(2)

    def comparison(self, recipe: suites.Recipe, flags: list[str], folder: Path) -> Comparison:
        cache = str(self.folder / "cache")
        return Comparison(recipe(folder), flags, self.tools, folder, reuse_stock=True, cache=cache)


Stage = Callable[[Campaign], Iterable[Check]]


def require(condition: object, problem: str) -> None:
    if not condition:
        raise Failure(problem)


def accept(comparison: Comparison, result: Result) -> Findings:
    if result.verdict == Verdict.SKIPPED:
        raise Skipped(result.explanation)
    if result.verdict.failed:
        (comparison.folder / "commands.log").write_text("".join(comparison.log))
        raise Failure(f"{result.verdict.value}: {comparison.case.source}\n{result.explanation}")
    return result.findings


def build_with_plugin(
    comparison: Comparison, name: str, *flags: str, env: dict[str, str] | None = None
) -> str:
    """Returns a hash of the code."""
    outcome = comparison.build(name, [*comparison.tools.plugin_flags, *flags], env)
    problem = "it left a process behind" * outcome.left_processes
    if outcome.status != 0 or problem:
        accept(comparison, Result(Verdict.COMPILE_FAILURE, problem or outcome.stderr))
    return comparison.code(name)
