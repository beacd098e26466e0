"""The stages that compare programs built with and without the plugin."""

import dataclasses
import itertools
from collections.abc import Iterable, Iterator
from functools import partial
from pathlib import Path

from campaign.check import Campaign, Check, Findings, accept
from differential import gcc_tests, suites
from differential.case import Oracle
from harness.debian import need

ALL = 10**6
CSMITH_PROGRAMS = 5000
PROGRAMS_PER_GENERATOR = 100

LEVELS = ["-O1", "-O2", "-O3", "-Os", "-O2 -flto"]
# A generated program gets one of these. Most passes work only at -O2 and -O3.
LEVELS_IN_TURN = ["-O2", "-O3", "-O1", "-O2 -flto", "-O3", "-Os", "-O2", "-O3 -flto", "-O2 -g"]

# Under each set of flags, a probe gets one level from each of these.
SPEED_LEVELS = ["-O2", "-O3"]
OTHER_LEVELS = ["-Os", "-Oz", "-Os", "-O1", "-Os"]

_SANITIZE = "-fno-sanitize-recover=all -fsanitize="
# Test programs mark their functions noipa, so a macro of that name gives them other attributes.
FLAGS = {
    "wrapv": "-fwrapv",
    "trapv": "-ftrapv",
    "no-strict-overflow": "-fno-strict-overflow",
    "no-strict-aliasing": "-fno-strict-aliasing",
    "keep-null-checks": "-fno-delete-null-pointer-checks",
    "non-call-exceptions": "-fexceptions -fnon-call-exceptions",
    "rounding-math": "-frounding-math -fsignaling-nans",
    "fast-math": "-ffast-math",
    "asan": _SANITIZE + "address",
    "ubsan": _SANITIZE + "undefined",
    "tsan": _SANITIZE + "thread",
    "coverage": "--coverage",
    "profile-generate": "-fprofile-generate",
    "profile-use": "-fprofile-use",
    "openmp": "-fopenmp -ftree-parallelize-loops=2",
    "hardened": "-fPIC -fstack-protector-strong -fstack-clash-protection -D_FORTIFY_SOURCE=2 "
    "-fno-omit-frame-pointer -fzero-call-used-regs=used -ftrivial-auto-var-init=pattern",
    "compare-debug": "-g -fcompare-debug",
    "optimize-wrapv": '-Dnoipa=noipa,optimize("wrapv")',
    "optimize-size": '-Dnoipa=noipa,optimize("Os")',
    "optimize-speed": '-Dnoipa=noipa,optimize("O3")',
    "inlined": "-Dnoipa=unused",
}
X86_FLAGS = {
    "m32": "-m32 -fexcess-precision=standard -idirafter /usr/include/x86_64-linux-gnu",
    "kernel": "-mgeneral-regs-only -mno-red-zone -fcf-protection -pg -mfentry -fconserve-stack",
    "native": "-march=native -ffp-contract=off",
}
# These let results differ between two right compilers.
NOT_RUN = "-ffast-math"


def with_clones(campaign: Campaign) -> str:
    """Flags that give test programs clones, if the compiler has them."""
    if campaign.tools.architecture == "x86_64":
        return '-Dnoipa=target_clones("default","popcnt","sse4.2","avx2")'
    # GCC gives this notice once, with or without the plugin, at whichever function it meets first.
    notice = " -Wno-experimental-fmv-target" * (campaign.tools.major >= 15)
    return f'-Dnoipa=target_clones("default","lse","sve"){notice}' * (campaign.tools.major >= 14)


def probes_with_flags(campaign: Campaign) -> Iterator[tuple[str, suites.Recipe, list[str]]]:
    """The probes, each with a name and flags, such that every pass fires in some."""
    for (name, recipe), level in zip(campaign.probes.items(), itertools.cycle(SPEED_LEVELS)):
        yield name + level, recipe, [level]
    if clones := with_clones(campaign):
        levels = itertools.cycle(["-Os", *SPEED_LEVELS])
        for (name, recipe), level in zip(campaign.generated(1).items(), levels):
            yield f"{name}{level}-clones", recipe, [level, *clones.split()]


def _compare(campaign: Campaign, recipe: suites.Recipe, flags: str, folder: Path) -> Findings:
    comparison = campaign.comparison(recipe, flags.split(), folder)
    if NOT_RUN in flags:
        comparison.case = dataclasses.replace(comparison.case, oracle=Oracle.NONE)
    if "-fprofile-use" in flags:
        comparison.record_profile()
    return accept(comparison, comparison.judge())


def _at(campaign: Campaign, group: str, name: str, recipe: suites.Recipe, level: str) -> Check:
    return Check(group, name + level.replace(" ", ""), partial(_compare, campaign, recipe, level))


def _at_every_level(campaign: Campaign, suite: str) -> Iterator[Check]:
    for (name, recipe), level in itertools.product(campaign.programs(suite, ALL).items(), LEVELS):
        yield _at(campaign, suite, name, recipe, level)


def _at_levels_in_turn(campaign: Campaign, suite: str, count: int) -> Iterator[Check]:
    programs = campaign.programs(suite, count).items()
    for (name, recipe), level in zip(programs, itertools.cycle(LEVELS_IN_TURN)):
        yield _at(campaign, suite, name, recipe, level)


def _with_compiler(campaign: Campaign, names: Iterable[str]) -> list[str]:
    has_fortran = Path(campaign.tools.driver(".f90")).exists()
    return [name for name in names if has_fortran or not name.startswith("fortran")]


def torture_tests(campaign: Campaign) -> Iterator[Check]:
    """GCC's torture tests for C, C++ and Fortran, at four levels and with LTO"""
    for suite in _with_compiler(campaign, gcc_tests.TORTURE):
        yield from _at_every_level(campaign, suite)


def optimizer_tests(campaign: Campaign) -> Iterator[Check]:
    """GCC's tests of its own optimizers, each at one level"""
    for suite in _with_compiler(campaign, gcc_tests.OPTIMIZER_TESTS):
        yield from _at_levels_in_turn(campaign, suite, ALL)


def csmith(campaign: Campaign) -> Iterator[Check]:
    """Csmith's programs"""
    return _at_levels_in_turn(campaign, "csmith", CSMITH_PROGRAMS)


def generators(campaign: Campaign) -> Iterator[Check]:
    """The passes' own generators, kernels and traps"""
    for generator in suites.GENERATORS:
        yield from _at_levels_in_turn(campaign, generator, PROGRAMS_PER_GENERATOR)
    yield from _at_levels_in_turn(campaign, "kernels", ALL)
    yield from _at_every_level(campaign, "traps")


def flags(campaign: Campaign) -> Iterator[Check]:
    """Programs in which passes fire, under flags and attributes that change their meaning"""
    variants = dict(FLAGS)
    if clones := with_clones(campaign):
        variants["clones"] = clones
    if campaign.tools.architecture == "x86_64":
        need("gcc-12-multilib")
        variants |= X86_FLAGS
    for turn, (group, variant) in enumerate(variants.items()):
        for place, (name, recipe) in enumerate(campaign.probes.items()):
            for levels in [SPEED_LEVELS, OTHER_LEVELS]:
                level = levels[(turn + place) % len(levels)]
                check = partial(_compare, campaign, recipe, f"{level} {variant}")
                yield Check(group, name + level, check)
