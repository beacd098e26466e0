"""Prints a function of so many steps, or compares the reports of two such functions."""

import json
import sys
from pathlib import Path


def measures(folder: str) -> tuple[int, int]:
    unit = json.loads(next(Path(folder).glob("*.json")).read_text())
    rewrites = sum(finding["tag"] == "REWRITE" for finding in unit["findings"])
    return rewrites, unit["counters"]["cache_hits"] + unit["counters"]["cache_misses"]


if sys.argv[1] == "--compare":
    (few, asked_for_few), (many, asked_for_many) = map(measures, sys.argv[2:])
    assert few >= 99 and many >= 399, (few, many)
    assert asked_for_many <= 5 * asked_for_few, (asked_for_few, asked_for_many)
else:
    print("unsigned f(volatile unsigned *p, unsigned x) {\n  unsigned y;")
    for step in range(int(sys.argv[1])):
        print(f"  y = p[{step}]; x = (x & y) + (x & ~y) + (y >> {step % 31});")
        print(f"  if (x < {step}) p[1] = x;")
    print("  return x;\n}")
