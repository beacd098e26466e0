"""The stages that build the plugin again: with itself, and for other compilers and hosts."""

import dataclasses
import platform
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from campaign import emulated
from campaign.check import Campaign, Check, Findings, Skipped, accept, build_with_plugin, require
from campaign.programs import probes_with_flags
from differential.compare import Comparison
from harness.debian import CHECKOUT, need
from harness.process import attempt, output, run, show
from harness.toolchain import Toolchain, count_findings

CONDA = ["gcc13", "gcc14", "gcc15", "gcc16", "gcc14-aarch64", "gcc15-aarch64"]
DEBIAN_CROSS = "gcc12-aarch64"
# A sample runs one in so many of the compile tests and the probes.
SAMPLE_SHARDS = 6


class SideBuild:
    """A build beside the campaign's own, with the same build tool and compiler launcher."""

    def __init__(
        self, campaign: Campaign, name: str, options: dict[str, str], source: Path = CHECKOUT
    ) -> None:
        self.campaign = campaign
        self.folder = source / f"{campaign.tools.build.name}-{name}"
        inherited = ["CMAKE_CXX_COMPILER_LAUNCHER", "SUPEROPT_WERROR", "SUPEROPT_GCC"]
        options = {key: campaign.tools.setting(key) for key in inherited} | options
        run(
            ["cmake", "-S", str(source), "-B", str(self.folder)]
            + ["-G", campaign.tools.setting("CMAKE_GENERATOR")]
            + [f"-D{key}={value}" for key, value in options.items()]
        )

    @property
    def tools(self) -> Toolchain:
        return Toolchain(self.folder, [])

    def make(self, *targets: str, env: dict[str, str] | None = None) -> None:
        jobs = f"-j{self.campaign.jobs}"
        self._run(["cmake", "--build", str(self.folder), jobs, "--target", *targets], env)

    def unit_tests(self, env: dict[str, str] | None = None) -> None:
        command = ["ctest", "--test-dir", str(self.folder), "--output-on-failure", "-R", "unit"]
        self._run(command, env)

    def compile_tests(self, *options: str) -> None:
        if not self.campaign.whole:
            shard = self.campaign.seed % SAMPLE_SHARDS + 1
            options += (f"--num-shards={SAMPLE_SHARDS}", f"--run-shard={shard}")
        self._run(lit(self.tools, self.campaign.jobs, *options))

    @staticmethod
    def _run(command: list[str], env: dict[str, str] | None = None) -> None:
        outcome = attempt(command, env=env, timeout=24 * 3600)
        printed = outcome.stdout.decode(errors="replace") + outcome.stderr
        require(outcome.status == 0, f"{show(command)}\n{printed}")


def lit(tools: Toolchain, jobs: int, *options: str) -> list[str]:
    tests = str(tools.build / "testsuite" / "compile")
    options += ("-sv", "--no-progress-bar", f"-j{jobs}")
    return [sys.executable, tools.setting("SUPEROPT_LIT"), *options, tests]


def _probes(campaign: Campaign, tools: Toolchain, parent: Path) -> Iterator[Comparison]:
    probes = list(probes_with_flags(dataclasses.replace(campaign, tools=tools)))
    for name, recipe, flags in probes[:: 1 if campaign.whole else SAMPLE_SHARDS]:
        folder = parent / name
        folder.mkdir(exist_ok=True)
        yield Comparison(recipe(folder), flags, tools, folder)


def _same_objects(campaign: Campaign, one: Toolchain, other: Toolchain, folder: Path) -> Findings:
    findings = Findings()
    for first, second in zip(_probes(campaign, one, folder), _probes(campaign, other, folder)):
        code = build_with_plugin(first, "one", "-fno-ident")
        findings += count_findings(first.folder / "report")
        same = code == build_with_plugin(second, "other", "-fno-ident")
        require(same, f"the two builds give different code in {first.folder}")
    return findings


def self_build(campaign: Campaign) -> Iterator[Check]:
    """The plugin builds itself and passes its tests. So built, or by clang, it does the same"""

    def check(folder: Path) -> Findings:
        tools = campaign.tools
        if tools.architecture != platform.machine():
            raise Skipped("the plugin is for a cross compiler")
        options = {
            "CMAKE_CXX_COMPILER": tools.driver(".cc"),
            "CMAKE_CXX_FLAGS": f"-specs={tools.build / 'superopt.specs'}",
            "CMAKE_CXX_COMPILER_LAUNCHER": "",
        }
        build = SideBuild(campaign, "self", options)
        env = {"SUPEROPT_CACHE": str(campaign.folder / "cache"), "SUPEROPT_REPORT": str(folder)}
        # The build tool does not know that every object depends on the plugin.
        build.make("clean")
        build.make("all", "unit_tests", env=env)
        findings = count_findings(folder)
        require(findings, "no pass fired in the plugin's own code")
        build.unit_tests()
        build.compile_tests()
        _same_objects(campaign, tools, build.tools, folder)
        return findings

    def built_by_clang(folder: Path) -> Findings:
        """clang evaluates a call's arguments in the other order, as GCC does on AArch64."""
        need("clang")
        options = {"CMAKE_CXX_COMPILER": "clang++", "CMAKE_BUILD_TYPE": "None"}
        build = SideBuild(campaign, "clang", options | {"SUPEROPT_WERROR": "OFF"})
        build.make("superopt_plugin")
        return _same_objects(campaign, campaign.tools, build.tools, folder)

    yield Check("self", _extent(campaign), check)
    yield Check("clang", _extent(campaign), built_by_clang)


def _extent(campaign: Campaign) -> str:
    return "whole" if campaign.whole else f"sample-{campaign.seed}"


def _build_for(campaign: Campaign, name: str) -> SideBuild:
    if name == DEBIAN_CROSS:
        need("g++-12-aarch64-linux-gnu", "gcc-12-plugin-dev-aarch64-linux-gnu", "qemu-user")
        gcc = "aarch64-linux-gnu-gcc-12"
    else:
        gcc = output([CHECKOUT / "scripts" / "toolchains", name])
    build = SideBuild(campaign, name, {"SUPEROPT_GCC": gcc})
    build.make("all")
    return build


def _test_platform(campaign: Campaign, name: str, folder: Path) -> Findings:
    build = _build_for(campaign, name)
    # The tool does not depend on the compiler.
    build.compile_tests("--filter-out=cli/")
    comparisons = _probes(campaign, build.tools, folder)
    results = [(comparison, comparison.judge()) for comparison in comparisons]
    for comparison, result in results:
        if result.verdict.failed:
            accept(comparison, result)
    return sum((result.findings for _, result in results), Findings())


def platforms(campaign: Campaign) -> Iterator[Check]:
    """GCC 13 to 16 for x86-64, and 12, 14 and 15 for AArch64"""
    for name in [*CONDA, DEBIAN_CROSS]:
        yield Check(name, _extent(campaign), partial(_test_platform, campaign, name))


def _build_on_arm(campaign: Campaign, name: str, gcc: Path) -> SideBuild:
    options = emulated.cmake_options() | {"SUPEROPT_GCC": str(gcc)}
    build = SideBuild(campaign, f"arm-host-{name}", options)
    build.make("all")
    return build


def arm_host(campaign: Campaign) -> Iterator[Check]:
    """The plugin and the unit tests on an AArch64 host, under qemu"""

    def on_debian() -> SideBuild:
        return _build_on_arm(campaign, "gcc12", emulated.debian_gcc())

    def unit_tests(_folder: Path) -> Findings:
        build = on_debian()
        build.make("unit_tests")
        build.unit_tests()
        return Findings()

    def compile_tests(_folder: Path) -> Findings:
        on_debian().compile_tests()
        return Findings()

    def both_hosts(folder: Path) -> Findings:
        cross = _build_for(campaign, DEBIAN_CROSS)
        return _same_objects(campaign, cross.tools, on_debian().tools, folder)

    def clones(_folder: Path) -> Findings:
        build = _build_on_arm(campaign, "gcc16", emulated.conda_gcc())
        build.compile_tests("--filter=clones/")
        return Findings()

    yield Check("unit-tests", "whole", unit_tests)
    yield Check("compile-tests", _extent(campaign), compile_tests)
    yield Check("same-as-x86-host", _extent(campaign), both_hosts)
    yield Check("gcc16-clones", _extent(campaign), clones)
