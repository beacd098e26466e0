"""The options that both benchmarks take."""

import argparse

from harness import toolchain


def parser(name: str, description: str | None) -> argparse.ArgumentParser:
    result = argparse.ArgumentParser(prog=name, description=description)
    toolchain.add_arguments(result)
    result.add_argument("-O", dest="level", default="2", help="as in -O3 or -Os; the default is 2")
    result.add_argument("--clang", action="store_true", help="measure clang as well")
    result.add_argument(
        "--runs", type=positive, default=3, help="the least time of so many runs counts"
    )
    return result


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(text)
