"""Runs clang-tidy on the given files, with the flags of build/ or of $SUPEROPT_BUILD."""

import json
import os
import shlex
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import process
from harness.debian import CHECKOUT

BUILD = CHECKOUT / os.environ.get("SUPEROPT_BUILD", "build")


def _flags_by_folder() -> dict[Path, list[str]]:
    """Only the flags that affect parsing: clang cannot read GCC's precompiled headers."""
    folders = {}
    for entry in json.loads((BUILD / "compile_commands.json").read_bytes()):
        words = shlex.split(entry["command"])
        # CMake compiles the tool as one generated file, in the build folder's copy of the tree.
        folder = Path(entry["file"].replace(f"{BUILD}/", f"{CHECKOUT}/"))
        folders[Path(str(folder.parent).partition("/CMakeFiles/")[0])] = [
            word
            for previous, word in zip(words, words[1:])
            if word.startswith(("-D", "-I", "-std=", "-isystem")) or previous == "-isystem"
        ]
    return folders


def main(files: list[str]) -> int:
    flags = _flags_by_folder()

    def tidy(file: str) -> bool:
        nearest = (flags[folder] for folder in Path(file).resolve().parents if folder in flags)
        # Most of the time would go on templates of the libraries that nothing uses.
        outcome = process.attempt(
            ["clang-tidy", "--quiet", file, "--", "-fdelayed-template-parsing"]
            + next(nearest, flags[CHECKOUT / "plugin"])
        )
        if outcome.status != 0:
            print(outcome.stdout.decode(errors="replace"), outcome.stderr, flush=True)
        return outcome.status == 0

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        clean = list(pool.map(tidy, files))
    print(f"clang-tidy: {sum(clean)} of {len(clean)} files are clean")
    return 0 if all(clean) else 1


if __name__ == "__main__":
    process.run_main(main, sys.argv[1:])
