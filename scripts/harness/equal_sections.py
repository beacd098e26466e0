"""Groups an object's functions by their bytes and relocations, sharing no logic with the plugin."""

import struct
from collections.abc import Hashable
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

SYMBOL_TABLE, RELOCATIONS = 2, 4
MERGEABLE, STRINGS = 0x10, 0x20
FUNCTION, SECTION = 2, 3


class Section(NamedTuple):
    name: int
    kind: int
    flags: int
    address: int
    offset: int
    size: int
    link: int
    info: int
    alignment: int
    entry_size: int


@dataclass(frozen=True)
class Symbol:
    name: str
    kind: int
    section: int
    value: int


class Relocation(NamedTuple):
    offset: int
    kind: int
    symbol: Symbol
    addend: int


class Object:
    """A little-endian ELF64 object file."""

    def __init__(self, path: Path) -> None:
        self.bytes = path.read_bytes()
        (start,) = struct.unpack_from("<Q", self.bytes, 0x28)
        (count,) = struct.unpack_from("<H", self.bytes, 0x3C)
        self.sections = [
            Section(*struct.unpack_from("<IIQQQQIIQQ", self.bytes, start + 64 * index))
            for index in range(count)
        ]
        table = next(section for section in self.sections if section.kind == SYMBOL_TABLE)
        names = self.content(self.sections[table.link])
        self.symbols = [
            Symbol(names[name:names.index(0, name)].decode(), info & 15, section, value)
            for name, info, _, section, value, _ in struct.iter_unpack(
                "<IBBHQQ", self.content(table)
            )
        ]
        self.relocations = {
            section.info: [
                Relocation(offset, kind, self.symbols[symbol], addend)
                for offset, kind, symbol, addend in struct.iter_unpack(
                    "<QIIq", self.content(section)
                )
            ]
            for section in self.sections
            if section.kind == RELOCATIONS
        }

    def content(self, section: Section) -> bytes:
        return self.bytes[section.offset:section.offset + section.size]

    def functions(self) -> dict[str, Symbol]:
        return {symbol.name: symbol for symbol in self.symbols if symbol.kind == FUNCTION}

    def constant(self, symbol: Symbol, addend: int) -> tuple[bytes, int] | None:
        """The mergeable constant that a relocation refers to, and what is left of the addend."""
        if not 0 < symbol.section < len(self.sections):
            return None
        section = self.sections[symbol.section]
        if not section.flags & MERGEABLE:
            return None
        start, addend = (addend, 0) if symbol.kind == SECTION else (symbol.value, addend)
        rest = self.content(section)[start:]
        size = rest.index(0) if section.flags & STRINGS else section.entry_size
        return rest[:size], addend


def equal_sections(file: Object, candidates: set[int]) -> dict[int, int]:
    """Gives equal sections equal numbers. Only the candidates can equal another."""

    def target(relocation: Relocation, group: dict[int, int]) -> Hashable:
        symbol, addend = relocation.symbol, relocation.addend
        if symbol.section in group:
            return group[symbol.section], symbol.value + addend
        return file.constant(symbol, addend) or (symbol, addend)

    # Start with all equal and split, so that recursive functions can stay together.
    group = dict.fromkeys(candidates, 0)
    while True:
        numbers: dict[Hashable, int] = {}
        refined = {}
        for index in candidates:
            references = tuple(
                (relocation.offset, relocation.kind, target(relocation, group))
                for relocation in file.relocations.get(index, [])
            )
            key = (group[index], file.content(file.sections[index]), references)
            refined[index] = numbers.setdefault(key, len(numbers))
        if len(numbers) == len(set(group.values())):
            return refined
        group = refined


def equal_functions(file: Object, names: set[str]) -> dict[str, int]:
    """Gives equal functions equal numbers. Each function and table needs a section of its own."""
    functions = file.functions()
    own = {functions[name].section for name in names}
    others = {symbol.section for symbol in file.symbols if symbol.name and "." not in symbol.name}
    # Cold parts and jump tables are in sections that refer back to their function.
    parts = {
        index
        for index, relocations in file.relocations.items()
        if index not in others and any(entry.symbol.section in own for entry in relocations)
    }
    parts |= {functions[f"{name}.cold"].section for name in names if f"{name}.cold" in functions}
    parts -= {symbol.section for symbol in functions.values() if symbol.name.endswith("resolver")}
    group = equal_sections(file, own | parts)
    return {name: group[functions[name].section] for name in names}
