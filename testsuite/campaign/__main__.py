"""Runs the long tests. Each stage keeps a journal under campaign/ in the build folder, takes up
where it stopped, and writes its counts there to STAGE.txt. A new build starts afresh."""

import argparse
import math
import os
import sys

from campaign import builds, faults, hygiene, limits, planted, programs, real, reproducible
from campaign.check import Campaign, Stage
from campaign.runner import Runner
from harness import process, toolchain
from harness.bench_options import positive

STAGES: dict[str, Stage] = {
    "torture": programs.torture_tests,
    "optimizers": programs.optimizer_tests,
    "csmith": programs.csmith,
    "generators": programs.generators,
    "flags": programs.flags,
    "corpus": real.corpus,
    "reproducible": reproducible.stage,
    "faults": faults.stage,
    "limits": limits.stage,
    "memory": hygiene.memory,
    "fuzz": hygiene.fuzz,
    "sanitizers": hygiene.sanitizers,
    "planted": planted.stage,
    "self": builds.self_build,
    "platforms": builds.platforms,
    "arm-host": builds.arm_host,
}
# Their checks share a build folder, and hand the jobs on to the build.
SERIAL = ["sanitizers", "planted", "self", "platforms", "arm-host"]


def _parse(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="scripts/campaign",
        description=__doc__,
        epilog="stages:\n"
        + "\n".join(f"  {name:<13} {stage.__doc__}" for name, stage in STAGES.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("stages", nargs="+", choices=[*STAGES, "all"], metavar="STAGE", help="see below, or all")
    toolchain.add_arguments(parser)
    add("--sample", type=positive, default=2, metavar="N", help="checks for each row; default 2")
    add("--whole", action="store_true", help="run every check")
    add("--only", default="", metavar="TEXT", help="only checks with this in their ROW/NAME")
    add("--minutes", type=float, default=math.inf, help="CPU time after which a stage stops")
    add("--seed", type=int, default=1, help="chooses the sample and the generated programs")
    add("--fresh", action="store_true", help="forget the journal")
    add("--jobs", "-j", type=positive, default=len(os.sched_getaffinity(0)))
    options = parser.parse_intermixed_args(arguments)
    if options.flags:
        parser.error("each stage chooses its own flags; scripts/differential takes --flags")
    return options


def main(arguments: list[str]) -> int:
    options = _parse(arguments)
    tools = toolchain.Toolchain(options.build, options.arg)
    campaign = Campaign(tools, options.seed, options.whole, options.jobs)
    failed = []
    for name in STAGES if "all" in options.stages else options.stages:
        runner = Runner(campaign, name, STAGES[name](campaign), options.fresh)
        sample = None if options.whole else options.sample
        jobs = 1 if name in SERIAL else options.jobs
        runner.run(options.only, sample, options.minutes * 60, jobs)
        if not runner.report():
            failed.append(name)
    if failed:
        raise process.Failure(f"failed, or showed nothing: {', '.join(failed)}")
    return 0


if __name__ == "__main__":
    process.run_main(main, sys.argv[1:])
