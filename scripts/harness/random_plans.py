"""Runs scripts/differential under random plans, each on a sample of its own. Other arguments go to
that script. The choices come from the plugin's own lists, so a plan may hold all that it allows."""

import argparse
import random
import re
import subprocess
import tempfile
from functools import cache
from pathlib import Path

from harness.debian import CHECKOUT
from harness.process import attempt
from harness.toolchain import Toolchain

MOVES = CHECKOUT / "src" / "tune" / "tool" / "moves.txt"


def _plan(edits: list[str]) -> str:
    return "superopt-plan 1\nfunction * {\n" + "".join(f"  {edit}\n" for edit in edits) + "}\n"


@cache
def _complaint(tools: Toolchain, edit: str) -> str:
    with tempfile.NamedTemporaryFile("w") as file:
        file.write(_plan([edit]))
        file.flush()
        plan = f"-fplugin-arg-superopt-plan={file.name}"
        return attempt([tools.gcc, *tools.plugin_flags, plan, "-fsyntax-only", "-xc", "-"]).stderr


def _choices(tools: Toolchain, wrong_edit: str) -> list[str]:
    listed: str = re.findall(r"the valid .*? are (.*)", _complaint(tools, wrong_edit))[0]
    return listed.split(", ")


def _steps(chance: random.Random, choices: list[str]) -> str:
    passes = [step for step in choices if not re.search("changes|select-best", step)]

    def some() -> str:
        return "{ " + " ".join(chance.choices(passes, k=chance.randint(1, 3))) + " }"

    forms = [
        some()[2:-2],
        f"if-changes {some()} {some()} else {some()}",
        f"while-changes {chance.choice(passes)} {some()}",
        f"do-while-changes {some()}",
        f"select-best-sequence {{ {some()} {some()} }}",
    ]
    return chance.choices(forms, weights=[24, 3, 1, 1, 1])[0]


def _edit(chance: random.Random, tools: Toolchain) -> str:
    verb = chance.choices(["before", "skip", "set", "for-speed", "for-size"], [5, 4, 3, 1, 1])[0]
    if verb == "set":
        flags = sorted(set(re.findall(r"set (\S+)", MOVES.read_text())))
        while _complaint(tools, edit := f"set {chance.choice(flags)}"):
            pass
        return edit
    if verb != "before":
        return f"{verb} {chance.choice(_choices(tools, f'{verb} ?'))}"
    place = chance.choice(_choices(tools, "before ? { }"))
    return f"before {place} {{ {_steps(chance, _choices(tools, f'before {place} {{ ? }}'))} }}"


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="scripts/random-plans", description=__doc__)
    parser.add_argument("--build", type=Path, default=CHECKOUT / "build")
    parser.add_argument("--plans", type=int, default=10, help="how many plans")
    parser.add_argument("--edits", type=int, default=16, help="edits in each plan")
    parser.add_argument("--seed", type=int, default=1, help="that of the first plan")
    options, rest = parser.parse_known_args(arguments)
    tools = Toolchain(options.build, [])
    folder = tools.build / "random-plans"
    folder.mkdir(exist_ok=True)
    failed = []
    for seed in range(options.seed, options.seed + options.plans):
        chance = random.Random(seed)
        plan = folder / f"{seed}.plan"
        plan.write_text(_plan([_edit(chance, tools) for _ in range(options.edits)]))
        level = chance.choice("23sz")
        command = [str(CHECKOUT / "scripts" / "differential"), f"--build={tools.build}"]
        command += [f"--seed={seed}", f"--levels={level}", f"--arg=plan={plan}"]
        command += [f"--keep={folder / str(seed)}", *(rest or ["execute"])]
        if subprocess.run(command, check=False).returncode != 0:
            failed.append(str(plan))
    print(f"random plans: {options.plans - len(failed)} passed, {len(failed)} failed", *failed)
    return 1 if failed else 0
