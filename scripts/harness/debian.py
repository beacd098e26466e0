"""Gets Debian's packages, and keeps their sources in the user's cache folder."""

import fcntl
import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from harness.process import Failure, output, run

CHECKOUT = Path(__file__).resolve().parents[2]
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "superopt-harness"


def need(*packages: str) -> None:
    if subprocess.call([CHECKOUT / "scripts" / "need", *packages]) != 0:
        raise Failure(f"could not install {' '.join(packages)}")


def cached_folder(name: str, fill: Callable[[Path], None]) -> Path:
    """A folder of the cache. `fill` makes it once, even when several scripts ask together."""
    folder = CACHE / name
    folder.parent.mkdir(parents=True, exist_ok=True)
    with open(f"{folder}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not folder.exists():
            partial = Path(f"{folder}.partial")
            shutil.rmtree(partial, ignore_errors=True)
            partial.mkdir()
            fill(partial)
            partial.rename(folder)
    return folder


def _private_apt_get(kind: str, state: Path, *options: str) -> list[str]:
    """apt-get with a list of its own, of `kind` deb or deb-src. The system's stays as it is."""
    (state / "lists" / "partial").mkdir(parents=True, exist_ok=True)
    mirrors = output(
        ["apt-get", "indextargets", "--format", f"{kind} $(REPO_URI) $(RELEASE) main"]
        + ["Label: Debian", "Created-By: Packages", "Component: main"]
    )
    if not mirrors:
        raise Failure("apt knows no Debian mirror to get sources from; run 'apt-get update'")
    (state / "sources.list").write_text(mirrors.splitlines()[0] + "\n")
    command = [
        "apt-get",
        f"-oDir::Etc::SourceList={state}/sources.list",
        "-oDir::Etc::SourceParts=-",
        f"-oDir::State::Lists={state}/lists",
        f"-oDir::Cache={state}",
        *options,
    ]
    run([*command, "update"])
    return command


def unpack_packages(architecture: str, packages: list[str], root: Path) -> None:
    """Puts the files of these packages, and of all that they need, under `root`."""
    state = CACHE / f"apt-{architecture}"
    (state / "archives" / "partial").mkdir(parents=True, exist_ok=True)
    (state / "status").touch()
    options = [f"-oAPT::Architecture={architecture}", f"-oAPT::Architectures={architecture}"]
    apt_get = _private_apt_get("deb", state, *options, f"-oDir::State::status={state}/status")
    run([*apt_get, "install", "--download-only", "--yes", "--no-install-recommends", *packages])
    for package in (state / "archives").glob("*.deb"):
        run(["dpkg-deb", "--extract", package, root])


def source_tree(package: str, prepare: Callable[[Path], None] | None = None) -> Path:
    """The unpacked source package. `prepare` runs once, on the new tree."""

    def fetch(folder: Path) -> None:
        print(f"Fetching the source of {package}", file=sys.stderr)
        need("dpkg-dev")
        apt_get = _private_apt_get("deb-src", CACHE / "apt")
        run([*apt_get, "source", "--download-only", package], cwd=folder)
        run(["dpkg-source", "--extract", next(folder.glob("*.dsc")), "tree"], cwd=folder)
        if prepare:
            prepare(folder / "tree")

    return cached_folder(f"sources/{package}", fetch) / "tree"
