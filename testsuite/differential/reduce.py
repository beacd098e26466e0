"""Shrinks a failing C or C++ program with cvise."""

import dataclasses
import os
import pickle
import shlex
import shutil
import sys
import tempfile
from pathlib import Path

from differential.compare import Comparison, Verdict
from harness.debian import CHECKOUT, need
from harness.process import attempt, show

REDUCTION_LIMIT = 3600  # Seconds.


def _is_well_defined(comparison: Comparison) -> bool:
    """Left alone, a reducer turns any wrong result into undefined behaviour."""
    source = comparison.case.source
    errors = ["uninitialized", "maybe-uninitialized", "return-type", "format", "implicit"]
    program = str(comparison.folder / "sanitized")
    built = attempt(
        ["gcc" if source.suffix == ".c" else "g++", *comparison.case.flags, "-O1", str(source)]
        + ["-fsanitize=undefined,address", "-fno-sanitize-recover=all", "-lm", "-o", program]
        + [f"-Werror={name}" for name in errors]
    )
    limit = comparison.case.run_limit * 3
    return built.status == 0 and attempt([program], timeout=limit).status == 0


def still_fails(comparison: Comparison, verdict: Verdict, source: Path) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        case = dataclasses.replace(comparison.case, source=source)
        trial = Comparison(case, comparison.flags, comparison.tools, Path(folder))
        if trial.judge().verdict != verdict:
            return False
        return verdict != Verdict.WRONG_RESULT or _is_well_defined(trial)


def reduce(comparison: Comparison, verdict: Verdict, jobs: int) -> Path | None:
    """Returns the small program, or None if the failure does not lend itself to reduction."""
    original = comparison.case.source
    flags = (*comparison.case.flags, f"-I{original.parent}")
    comparison.case = dataclasses.replace(comparison.case, flags=flags)
    small = comparison.folder / f"reduced{original.suffix}"
    shutil.copyfile(original, small)
    if original.suffix.startswith(".f") or not still_fails(comparison, verdict, small):
        small.unlink()
        return None

    need("cvise")
    state = comparison.folder / "failure.pickle"
    state.write_bytes(pickle.dumps((comparison, verdict)))
    path = os.pathsep.join(str(CHECKOUT / folder) for folder in ["scripts", "testsuite"])
    test = comparison.folder / "still-fails"
    test.write_text(
        f"#!/bin/sh\nPYTHONPATH={shlex.quote(path)} "
        f"exec {show([sys.executable, '-m', __name__, state, small.name])}\n"
    )
    test.chmod(0o755)
    cvise = ["cvise", "--n", str(jobs), "--tidy", f"./{test.name}", small.name]
    # When time runs out, the file holds the smallest failing program so far.
    outcome = attempt(cvise, cwd=comparison.folder, timeout=REDUCTION_LIMIT)
    return small if outcome.status == 0 or outcome.timed_out else None


if __name__ == "__main__":
    failing, expected = pickle.loads(Path(sys.argv[1]).read_bytes())
    sys.exit(0 if still_fails(failing, expected, Path(sys.argv[2]).resolve()) else 1)
