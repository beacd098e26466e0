"""Usage: PLUGIN GCC. Lists what the plugin refers to and GCC's compilers do not export."""

import os
import subprocess
import sys

# The C runtime's start-up code refers to these in every shared object, and tests them first.
OPTIONAL = {"__gmon_start__", "_ITM_deregisterTMCloneTable", "_ITM_registerTMCloneTable"}


def symbols(file: str, kind: str) -> set[str]:
    listing = subprocess.check_output(["nm", "--dynamic", "--just-symbols", kind, file], text=True)
    return {symbol.partition("@")[0] for symbol in listing.split()}


def exported_with_libraries(file: str) -> set[str]:
    listing = subprocess.check_output(["ldd", file], text=True).splitlines()
    libraries = [line.split("=>")[-1].rpartition(" (")[0].strip() for line in listing]
    files = filter(os.path.isfile, [file, *libraries])
    return {symbol for each in files for symbol in symbols(each, "--defined-only")}


def main(plugin: str, gcc: str) -> int:
    wanted = symbols(plugin, "--undefined-only") - exported_with_libraries(plugin) - OPTIONAL
    assert "register_callback" in wanted
    status = 0
    for name in ["cc1", "cc1plus", "lto1", "f951"]:
        path = subprocess.check_output([gcc, f"-print-prog-name={name}"], text=True).strip()
        if os.path.isfile(path):
            missing = sorted(wanted - exported_with_libraries(path))
            print(name, "lacks", " ".join(missing) or "nothing")
            status |= bool(missing)
    return status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
