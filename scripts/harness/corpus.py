"""The real programs that the plugin is measured on, and a workload for each."""

import math
import random
import struct
import wave
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from harness.debian import CHECKOUT, need, source_tree
from harness.process import Command, Failure, Outcome, run

WORKLOADS = CHECKOUT / "benchmarks" / "workloads"

Workload = Callable[[Command, Path], list[Outcome]]


@dataclass(frozen=True)
class Program:
    name: str
    package: str
    patterns: str  # The source files, apart by spaces.
    flags: str
    workload: Workload  # Given the command that starts the program, and a folder to work in.
    left_out: tuple[str, ...] = ()
    prepare: Callable[[Path], None] | None = None
    driver: str = ""  # For a library: the file in WORKLOADS that has its main program.
    libraries: str = "-lm"
    held_out: bool = False  # No pass is tuned on it, so that it shows what other programs get.

    def tree(self) -> Path:
        return source_tree(self.package, self.prepare)

    def sources(self) -> list[Path]:
        """Relative to the tree, apart from the driver."""
        tree = self.tree()
        found = (path for pattern in self.patterns.split() for path in sorted(tree.glob(pattern)))
        own = [path.relative_to(tree) for path in found if path.name not in self.left_out]
        return own + ([WORKLOADS / self.driver] if self.driver else [])


@cache
def _text() -> bytes:
    """Some megabytes of real text: SQLite's source."""
    return b"".join(path.read_bytes() for path in sorted(PROGRAMS["sqlite"].tree().glob("src/*.c")))


@cache
def _voice() -> bytes:
    """Twenty minutes of a gliding tone with overtones and noise, as 16-bit samples at 8 kHz."""
    noise = random.Random(1)
    samples = []
    for i in range(80_000):
        phase = i * 0.11 + 60 * math.sin(i / 1500)
        tone = sum(math.sin(phase * overtone) / overtone for overtone in range(1, 6))
        samples.append(int(6000 * abs(math.sin(i / 900)) * tone + noise.gauss(0, 150)))
    return struct.pack(f"<{len(samples)}h", *samples) * 120


def _round_trip(*level: str, copies: int = 1) -> Workload:
    def workload(program: Command, folder: Path) -> list[Outcome]:
        text = _text() * copies
        packed = run([*program, *level, "-c"], cwd=folder, stdin=text)
        unpacked = run([*program, "-d", "-c"], cwd=folder, stdin=packed.stdout)
        if unpacked.stdout != text:
            raise Failure(f"{program[-1]} did not restore what it compressed")
        return [packed, unpacked]

    return workload


def _transcode(program: Command, folder: Path) -> list[Outcome]:
    encoded = run([*program, "-l", "-c"], cwd=folder, stdin=_voice())
    return [encoded, run([*program, "-d", "-l", "-c"], cwd=folder, stdin=encoded.stdout)]


def _script(name: str, argument: str) -> Workload:
    def workload(program: Command, folder: Path) -> list[Outcome]:
        script = (WORKLOADS / name).read_bytes()
        return [run([*program, argument], cwd=folder, stdin=script)]

    return workload


def _alone(program: Command, folder: Path) -> list[Outcome]:
    return [run(program, cwd=folder)]


def _encode_mp3(program: Command, folder: Path) -> list[Outcome]:
    with wave.open(str(folder / "voice.wav"), "wb") as sound:
        sound.setparams((2, 2, 44100, 0, "NONE", ""))
        sound.writeframes(_voice()[: 60 * 44100 * 4])
    return [run([*program, "-q", "voice.wav", "-"], cwd=folder)]


def _edit_play(program: Command, folder: Path) -> list[Outcome]:
    return [run([*program, PROGRAMS["tinyxml2"].tree() / "resources" / "dream.xml"], cwd=folder)]


def _gather_gsl_headers(tree: Path) -> None:
    (tree / "config.h").touch()
    (tree / "gsl").mkdir(exist_ok=True)
    for header in [*tree.glob("gsl_*.h"), *tree.glob("*/gsl_*.h")]:
        (tree / "gsl" / header.name).symlink_to(".." / header.relative_to(tree))


def _amalgamate(tree: Path) -> None:
    need("make", "tcl")
    run(["./configure", "--disable-tcl", "--disable-readline"], cwd=tree)
    run(["make", "sqlite3.c", "shell.c"], cwd=tree)


PROGRAMS = {
    program.name: program
    for program in [
        Program(
            "zlib", "zlib", "*.c test/minigzip.c", "-I. -DHAVE_UNISTD_H", _round_trip("-9")
        ),
        Program(
            "bzip2",
            "bzip2",
            "*.c",
            "-D_FILE_OFFSET_BITS=64",
            _round_trip("-9"),
            left_out=("bzip2recover.c", "dlltest.c", "mk251.c", "spewG.c", "unzcrash.c"),
        ),
        Program("lz4", "lz4", "lib/*.c programs/*.c", "-Ilib", _round_trip("-6", copies=4)),
        Program(
            "lua",
            "lua5.4",
            "src/*.c",
            '-DLUA_USE_POSIX -DDEB_HOST_MULTIARCH=""',
            _script("mixed.lua", "-"),
            left_out=("luac.c",),
            prepare=lambda tree: (tree / "src" / "lua5.4-deb-multiarch.h").touch(),
        ),
        Program(
            "libgsm",
            "libgsm",
            "src/*.c",
            "-Iinc -std=gnu17 -DSASR -DWAV49 -DNeedFunctionPrototypes=1",
            _transcode,
        ),
        Program(
            "sqlite",
            "sqlite3",
            "sqlite3.c shell.c",
            "-DSQLITE_THREADSAFE=0 -DSQLITE_OMIT_LOAD_EXTENSION",
            _script("mixed.sql", "-bail"),
            prepare=_amalgamate,
        ),
        Program(
            "libmd",
            "libmd",
            "src/*.c",
            "-I. -Iinclude",
            _alone,
            left_out=("helper.c",),
            prepare=lambda tree: (tree / "config.h").touch(),
            driver="digests.c",
        ),
        Program(
            "minpack",
            "minpack",
            "*.f",
            "-std=legacy",
            _alone,
            driver="fit.f90",
            libraries="-lgfortran -lm",
        ),
        Program(
            "tinyxml2",
            "tinyxml2",
            "tinyxml2.cpp",
            "-I.",
            _edit_play,
            driver="play.cc",
            libraries="-lstdc++ -lm",
            held_out=True,
        ),
        Program("stb", "libstb", "", "-I.", _alone, driver="images.c", held_out=True),
        Program(
            "shine", "shine", "src/lib/*.c src/bin/*.c", "-Isrc/lib", _encode_mp3, held_out=True
        ),
        Program(
            "cblas",
            "gsl",
            "cblas/d*.c cblas/xerbla.c",
            "-I.",
            _alone,
            prepare=_gather_gsl_headers,
            driver="matrices.c",
            held_out=True,
        ),
    ]
}
