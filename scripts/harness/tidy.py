"""Runs clang-tidy on the given files, with the flags of build/ or of $SUPEROPT_BUILD."""

import json
import os
import re
import shlex
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import process
from harness.debian import CHECKOUT

BUILD = CHECKOUT / os.environ.get("SUPEROPT_BUILD", "build")


def _units() -> dict[Path, tuple[str, tuple[str, ...]]]:
    """For each source, the file that the build compiles it in, and the flags that affect parsing:
    clang cannot read GCC's precompiled headers."""
    units = {}
    for entry in json.loads((BUILD / "compile_commands.json").read_bytes()):
        words = shlex.split(entry["command"])
        flags = tuple(
            word
            for previous, word in zip(words, words[1:])
            if word.startswith(("-D", "-I", "-std=", "-isystem")) or previous == "-isystem"
        )
        file = entry["file"]
        joined = re.findall(r'#include "(.*)"', Path(file).read_text()) if "/Unity/" in file else []
        units.update({Path(source): (file, flags) for source in joined or [file]})
    return units


def main(files: list[str]) -> int:
    known = _units()
    plugin_flags = known[CHECKOUT / "plugin" / "plugin.cc"][1]
    units = sorted({known.get(Path(file).resolve(), (file, plugin_flags)) for file in files})

    def tidy(unit: tuple[str, tuple[str, ...]]) -> bool:
        file, flags = unit
        command = ["clang-tidy", "--quiet", f"--config-file={CHECKOUT / '.clang-tidy'}", file, "--"]
        # Most of the time would go on templates of the libraries that nothing uses.
        outcome = process.attempt([*command, "-fdelayed-template-parsing", *flags])
        if outcome.status != 0:
            print(outcome.stdout.decode(errors="replace"), outcome.stderr, flush=True)
        return outcome.status == 0

    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        clean = list(pool.map(tidy, units))
    print(f"clang-tidy: {sum(clean)} of {len(clean)} units are clean")
    return 0 if all(clean) else 1


if __name__ == "__main__":
    process.run_main(main, sys.argv[1:])
