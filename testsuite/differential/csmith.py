"""Csmith's programs, in several styles."""

import re
from pathlib import Path

from differential.case import Case, Oracle
from harness.process import run

_SMALL = "--max-block-depth 3 --max-expr-complexity 6 --max-array-dim 2 --max-array-len-per-dim 6"
_SCALAR = "--no-structs --no-unions --no-volatiles --no-consts"
_STYLES = [
    f"{_SMALL} --max-funcs 3 {_SCALAR} --max-pointer-depth 1",
    f"{_SMALL} --max-funcs 3 {_SCALAR} --no-pointers",
    f"{_SMALL} --max-funcs 3 --no-volatiles",
    f"{_SMALL} --max-funcs 2",
]
# A program of Csmith's usual size costs about ten small ones.
_FULL_SIZE_EVERY = 101


def generate(seed: int, folder: Path) -> Case:
    style = "" if seed % _FULL_SIZE_EVERY == 0 else _STYLES[seed % len(_STYLES)]
    text = run(["csmith", "--seed", str(seed), *style.split()], cwd=folder).stdout.decode()
    # GCC folds most of a program whose variables and functions are all static.
    if seed % 7 != 0:
        text = re.sub(r"^static ", "", text, flags=re.MULTILINE)
    source = folder / "program.c"
    source.write_text(text)
    headers = (f"-isystem{Path(__file__).parent / 'include'}", "-isystem/usr/include/csmith")
    return Case(source, Oracle.UNOPTIMIZED, headers, run_limit=1)
