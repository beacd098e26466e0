"""One program to compare on."""

import enum
from dataclasses import dataclass
from pathlib import Path


class Oracle(enum.Enum):
    """What a program built with the plugin must behave like."""

    NONE = enum.auto()  # It is only compiled.
    STOCK = enum.auto()  # Stock GCC's, with the same flags.
    UNOPTIMIZED = enum.auto()  # That, or stock GCC's at -O0, since its optimizers have bugs too.


@dataclass(frozen=True)
class Case:
    source: Path
    oracle: Oracle
    flags: tuple[str, ...] = ()
    arguments: tuple[str, ...] = ()  # For the program.
    run_limit: int = 3  # In CPU seconds, for stock GCC's program.
