"""Builds one program of the corpus with one compiler."""

import hashlib
import shutil
from dataclasses import dataclass
from pathlib import Path

from harness.corpus import Program
from harness.debian import cached_folder
from harness.process import output, run


@dataclass(frozen=True)
class Built:
    executable: Path
    seconds: float  # CPU time of compiling and linking.
    megabytes: float = 0  # The most that any compile held.

    def section_bytes(self, *names: str) -> int:
        rows = (line.split() for line in output(["size", "-A", self.executable]).splitlines())
        return sum(int(row[1]) for row in rows if row and row[0] in names)


def build(
    program: Program, compiler: list[str], folder: Path, env: dict[str, str] | None = None
) -> Built:
    folder.mkdir(parents=True, exist_ok=True)
    tree = program.tree()
    objects = {source: folder / f"{source.stem}.o" for source in program.sources()}
    executable = folder / program.name
    commands = [
        [*compiler, *program.flags.split(), "-c", str(source), "-o", str(target)]
        for source, target in objects.items()
    ]
    libraries = program.libraries.split()
    commands.append([*compiler, *map(str, objects.values()), *libraries, "-o", str(executable)])
    steps = [run(command, cwd=tree, env=env) for command in commands]
    seconds = sum(step.seconds for step in steps)
    return Built(executable, seconds, max(step.megabytes for step in steps))


def build_stock(program: Program, compiler: list[str], folder: Path, reuse: bool) -> Built:
    """For a compiler without the plugin. With `reuse`, only the first such build is done."""
    if not reuse:
        return build(program, compiler, folder)
    recipe = [output([compiler[0], "--version"]), compiler, program.flags, program.sources()]
    if program.driver:
        recipe.append(program.sources()[-1].read_text())
    key = hashlib.sha256(repr(recipe).encode()).hexdigest()[:16]

    def keep(kept: Path) -> None:
        built = build(program, compiler, folder)
        shutil.copy(built.executable, kept)
        (kept / "costs").write_text(f"{built.seconds} {built.megabytes}")

    kept = cached_folder(f"stock-2/{program.name}-{key}", keep)
    return Built(kept / program.name, *map(float, (kept / "costs").read_text().split()))
