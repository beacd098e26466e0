"""Compile tests: one source file per case, run by lit and checked by FileCheck.

Substitutions:
  %gcc, %gxx, %gfortran   the compiler with the plugin and -fchecking=2
  %stock, %stockxx        the compiler without the plugin
  %dump, %details         print the dump on standard output
  %run                    goes before a program built for the target
  %plugin, %build         the plugin, and the folder that holds it and the tools
  %superopt, %checkout    the tool, and the source folder
  %usual_core             tunes for a core whose costs are alike in all versions of GCC
  %fresh                  makes %t an empty folder and enters it
Features: x86_64, aarch64, native, gcc12 to gcc16, gcc14+ and the like, clones, fortran, other-gcc,
emulated (the compiler and the tool run under qemu), and each of OPTIONAL_PROGRAMS that is present.
"""

import os
import platform
import shlex
import shutil
import sys
from pathlib import Path

import lit.formats

from harness.debian import CHECKOUT
from harness.toolchain import Toolchain

OPTIONAL_PROGRAMS = ["ccache", "chromium", "dpkg-deb", "meson", "redis-server", "valgrind"]

config = globals()["config"]  # lit supplies it.
config.name = "superopt"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".c", ".cc", ".f90", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(config.build_dir, "testsuite", "compile")
config.environment["PATH"] = os.pathsep.join(
    [os.environ["PATH"], os.path.dirname(config.filecheck), os.path.dirname(config.cmake)]
)
config.environment["SUPEROPT_CACHE"] = "off"

tools = Toolchain(Path(config.build_dir), [])
gxx, gfortran = tools.driver(".cc"), tools.driver(".f90")

features = config.available_features
features.update([tools.architecture, f"gcc{tools.major}"])
features.update(f"gcc{major}+" for major in range(12, tools.major + 1))
features.update(filter(shutil.which, OPTIONAL_PROGRAMS))
if tools.architecture == platform.machine():
    features.add("native")
if tools.architecture == "x86_64" or tools.major >= 14:
    features.add("clones")
if os.path.exists(gfortran):
    features.add("fortran")
if config.other_gcc:
    features.add("other-gcc")

emulator = [word for word in tools.setting("CMAKE_CROSSCOMPILING_EMULATOR").split(";") if word]
if emulator:
    features.add("emulated")
with_plugin = [*tools.plugin_flags, "-fchecking=2"]
config.substitutions.append(("%fresh", "rm -rf %t && mkdir %t && cd %t"))
for name, words in [
    ("%gcc", [tools.gcc, *with_plugin]),
    ("%gxx", [gxx, *with_plugin]),
    ("%gfortran", [gfortran, *with_plugin]),
    ("%stockxx", [gxx]),
    ("%stock", [tools.gcc]),
    ("%other_gcc", [config.other_gcc]),
    ("%dump", ["-fplugin-arg-superopt-dump==stdout"]),
    ("%details", ["-fplugin-arg-superopt-dump=details=stdout"]),
    ("%usual_core", ["-mtune=neoverse-n1"] if tools.architecture == "aarch64" else []),
    ("%run", tools.runner),
    ("%plugin", [os.path.join(config.build_dir, "superopt.so")]),
    ("%superopt", [*emulator, os.path.join(config.build_dir, "superopt")]),
    ("%build", [config.build_dir]),
    ("%checkout", [str(CHECKOUT)]),
    ("%python", [sys.executable]),
]:
    config.substitutions.append((name, shlex.join(words)))
# lit would leave its own paths bare, which fails in a checkout whose path has a space.
config.substitutions.append((r"%([sSt])\b", r'"%\1"'))
