"""Given lit's results for several compilers, fails if a test ran on none of them."""

import json
import sys
from pathlib import Path

from harness import process


def main(files: list[str]) -> int:
    results = [test for file in files for test in json.loads(Path(file).read_bytes())["tests"]]
    passed = {test["name"] for test in results if test["code"] == "PASS"}
    skipped = {test["name"] for test in results} - passed
    for name in sorted(skipped):
        print(f"passed on no compiler: {name}")
    print(f"{len(passed)} passed, {len(skipped)} failed")
    return 1 if skipped or not passed else 0


if __name__ == "__main__":
    process.run_main(main, sys.argv[1:])
