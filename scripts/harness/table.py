"""Prints aligned tables."""

from collections.abc import Sequence


def print_table(title: str, header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """The first column is aligned to the left, and the others to the right."""
    widths = [max(map(len, column)) for column in zip(header, *rows)]
    print(f"\n{title}")
    for name, *cells in [header, *rows]:
        aligned = [cell.rjust(width) for cell, width in zip(cells, widths[1:])]
        print("  " + "  ".join([name.ljust(widths[0]), *aligned]).rstrip(), flush=True)
