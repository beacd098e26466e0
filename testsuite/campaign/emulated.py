"""Compilers that run on AArch64, for a machine that does not."""

import os
import shlex
from pathlib import Path

from harness.debian import cached_folder, need, unpack_packages
from harness.process import run

TARGET = "aarch64-linux-gnu"
PACKAGES = [
    "g++-12", "gcc-12-plugin-dev", "libcvc5-dev", "libsqlite3-dev", "libhiredis-dev", "libfmt-dev",
    "libxxhash-dev", "libcli11-dev", "nlohmann-json3-dev", "catch2",
]  # fmt: skip
ELF_MACHINE_AARCH64 = (183).to_bytes(2, "little")


def _emulate_programs(folder: Path, system: Path) -> None:
    """Puts a script that starts qemu in each program's place. Programs can then start each other,
    though the kernel knows nothing of their format."""
    for path in list(folder.rglob("*")):
        is_program = path.is_file() and os.access(path, os.X_OK) and ".so" not in path.name
        if path.is_symlink() or not is_program or path.suffix == ".arm":
            continue
        with path.open("rb") as file:
            head = file.read(20)
        if head[:4] == b"\x7fELF" and head[18:] == ELF_MACHINE_AARCH64:
            real = shlex.quote(str(path.rename(f"{path}.arm")))
            qemu = f"qemu-aarch64 -L {shlex.quote(str(system))}"
            path.write_text(f'#!/bin/sh\nexec {qemu} -0 "$0" {real} "$@"\n')
            path.chmod(0o755)


def _system() -> Path:
    """Debian's arm64 compiler and the libraries of the plugin."""
    need("qemu-user", f"g++-12-{TARGET}")

    def fill(root: Path) -> None:
        unpack_packages("arm64", PACKAGES, root)
        for link in root.rglob("*"):
            if link.is_symlink() and (target := link.readlink()).is_absolute():
                link.unlink()
                link.symlink_to(os.path.relpath(f"{root}{target}", link.parent))
        compiler = root / "usr" / "lib" / "gcc" / TARGET / "12"
        for tool in ["as", "ld"]:
            (compiler / tool).symlink_to(f"../../../../bin/{TARGET}-{tool}")

    root = cached_folder("arm64-system", fill)
    _emulate_programs(root / "usr" / "bin", root)
    _emulate_programs(root / "usr" / "lib" / "gcc", root)
    return root


def debian_gcc() -> Path:
    root = _system()
    for driver in ["gcc", "g++"]:
        script = root / "usr" / "bin" / f"rooted-{driver}"
        command = shlex.join([f"{root}/usr/bin/{TARGET}-{driver}-12", f"--sysroot={root}"])
        script.write_text(f'#!/bin/sh\nexec {command} "$@"\n')
        script.chmod(0o755)
    return root / "usr" / "bin" / "rooted-gcc"


def conda_gcc() -> Path:
    """GCC 16, which unlike Debian's has target_clones."""
    # conda writes the prefix into the files, so they cannot be made elsewhere and moved.
    prefix = cached_folder("arm64-gcc16", lambda _folder: None) / "prefix"
    gcc = prefix / "bin" / "aarch64-conda-linux-gnu-gcc"
    if not gcc.exists():
        run(
            ["micromamba", "create", "--quiet", "--yes", "--always-copy", "--prefix", str(prefix)]
            + ["--platform=linux-aarch64", "--channel=conda-forge", "gxx_impl_linux-aarch64=16"]
        )
    _emulate_programs(prefix, _system())
    return gcc


def cmake_options() -> dict[str, str]:
    root = _system()
    return {
        "CMAKE_SYSTEM_NAME": "Linux",
        "CMAKE_SYSTEM_PROCESSOR": "aarch64",
        "CMAKE_SYSROOT": str(root),
        "CMAKE_FIND_ROOT_PATH_MODE_PROGRAM": "NEVER",
        "CMAKE_C_COMPILER": f"{TARGET}-gcc-12",
        "CMAKE_CXX_COMPILER": f"{TARGET}-g++-12",
        "CMAKE_CROSSCOMPILING_EMULATOR": f"qemu-aarch64;-L;{root}",
    }
