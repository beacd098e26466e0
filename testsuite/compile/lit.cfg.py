"""Compile tests: one source file per case, run by lit and checked by FileCheck.

Substitutions:
  %gcc, %gxx, %gfortran   the compiler with the plugin and -fchecking=2
  %stock, %stockxx        the compiler without the plugin
  %dump, %details         print the dump on standard output
  %run                    goes before a program built for the target
  %plugin, %build         the plugin, and the folder that holds it and the tools
Features: x86_64, aarch64, native, gcc12 to gcc16, gcc14+ and the like, clones, fortran.
"""

import os
import platform
import shlex
import subprocess

import lit.formats

config.name = "superopt"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".c", ".cc", ".f90", ".test"]
config.excludes = ["Inputs"]
config.test_source_root = os.path.dirname(__file__)
config.test_exec_root = os.path.join(config.build_dir, "testsuite", "compile")
config.environment["PATH"] = os.pathsep.join(
    [os.environ["PATH"], os.path.dirname(config.filecheck)]
)
config.environment["SUPEROPT_CACHE"] = "off"


def library_folder(name):
    found = subprocess.check_output([config.gcc, f"-print-file-name={name}"], text=True)
    return os.path.dirname(os.path.realpath(found.strip()))


architecture = config.gcc_target.split("-")[0]
features = config.available_features
features.update([architecture, f"gcc{config.gcc_major}"])
features.update(f"gcc{major}+" for major in range(12, config.gcc_major + 1))
if architecture == "x86_64" or config.gcc_major >= 14:
    features.add("clones")
if os.path.exists(config.gfortran):
    features.add("fortran")
if config.other_gcc:
    features.add("other-gcc")

libraries = "LD_LIBRARY_PATH=" + library_folder("libstdc++.so.6")
if architecture == platform.machine():
    features.add("native")
    run = ["env", libraries]
else:
    sysroot = os.path.dirname(library_folder("libc.so.6"))
    run = [f"qemu-{architecture}", "-L", sysroot, "-E", libraries]

plugin = os.path.join(config.build_dir, "superopt.so")
with_plugin = [f"-fplugin={plugin}", "-fchecking=2"]
for name, words in [
    ("%gcc", [config.gcc, *with_plugin]),
    ("%gxx", [config.gxx, *with_plugin]),
    ("%gfortran", [config.gfortran, *with_plugin]),
    ("%stockxx", [config.gxx]),
    ("%stock", [config.gcc]),
    ("%other_gcc", [config.other_gcc]),
    ("%dump", ["-fplugin-arg-superopt-dump==stdout"]),
    ("%details", ["-fplugin-arg-superopt-dump=details=stdout"]),
    ("%run", run),
    ("%plugin", [plugin]),
    ("%build", [config.build_dir]),
]:
    config.substitutions.append((name, shlex.join(words)))
