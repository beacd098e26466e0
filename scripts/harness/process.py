"""Runs programs and measures their CPU time."""

import os
import shlex
import signal
import subprocess
import sys
import tempfile
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

Command = Sequence[str | Path]


class Failure(Exception):
    """Something that ends a script with a message and no traceback."""


@dataclass(frozen=True)
class Outcome:
    status: int  # Negative for a signal.
    stdout: bytes
    stderr: str
    seconds: float  # CPU time, children included.
    timed_out: bool
    megabytes: float  # The most memory that any one of its processes held.
    left_processes: bool  # Some that it started outlived it, and were killed.


class _Meter(threading.local):
    seconds = 0.0


# The CPU time of all that this thread has run.
meter = _Meter()
# The process groups of the commands that are running, in any thread.
_running: set[int] = set()


def limited(command: Command, seconds: int, megabytes: int | None = None) -> Command:
    """Caps the CPU time and the address space of each process. Unlike a timeout, this does not
    depend on the machine's load."""
    memory = [f"--as={megabytes << 20}"] if megabytes else []
    return ["prlimit", f"--cpu={seconds}", "--core=0", *memory, *command]


def _kill_group(leader: int) -> bool:
    """Returns whether it had a member."""
    try:
        os.killpg(leader, signal.SIGKILL)
    except ProcessLookupError:
        return False
    return True


def attempt(
    command: Command,
    *,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    stdin: bytes = b"",
    timeout: float = 3600,
) -> Outcome:
    """Runs a command with `env` added to the environment. Its failure is not an error."""
    temporary = tempfile.TemporaryFile
    with temporary() as given, temporary() as out, temporary() as err:
        given.write(stdin)
        given.seek(0)
        try:
            child = subprocess.Popen(
                command,
                cwd=cwd,
                env={**os.environ, "LC_ALL": "C", **(env or {})},
                stdin=given,
                stdout=out,
                stderr=err,
                # Not a session, which Linux would schedule apart and so free from `nice`.
                process_group=0,
            )
        except OSError as error:
            raise Failure(f"cannot run {command[0]}: {error.strerror}") from error
        killed = threading.Event()

        def kill() -> None:
            killed.set()
            _kill_group(child.pid)

        alarm = threading.Timer(timeout, kill)
        alarm.start()
        _running.add(child.pid)
        try:
            # Unlike getrusage, wait4 tells this child's time from that of other threads' children.
            _, status, usage = os.wait4(child.pid, 0)
        finally:
            _running.discard(child.pid)
            alarm.cancel()
        child.returncode = os.waitstatus_to_exitcode(status)
        meter.seconds += usage.ru_utime + usage.ru_stime
        out.seek(0)
        err.seek(0)
        return Outcome(
            child.returncode,
            out.read(),
            err.read().decode(errors="replace"),
            usage.ru_utime + usage.ru_stime,
            killed.is_set(),
            usage.ru_maxrss / 1024,
            _kill_group(child.pid),
        )


def run(
    command: Command,
    *,
    cwd: Path | None = None,
    env: Mapping[str, str] | None = None,
    stdin: bytes = b"",
) -> Outcome:
    """Runs a command that must succeed."""
    outcome = attempt(command, cwd=cwd, env=env, stdin=stdin)
    if outcome.status != 0:
        raise Failure(f"status {outcome.status} from: {show(command)}\n{outcome.stderr}")
    return outcome


def output(command: Command) -> str:
    return run(command).stdout.decode(errors="replace").strip()


def show(command: Command) -> str:
    return shlex.join(map(str, command))


def _stop(number: int, _frame: object) -> NoReturn:
    """Leaves at once, so that no thread takes its killed command for a result."""
    for group in list(_running):
        _kill_group(group)
    os._exit(128 + number)


def run_main(main: Callable[[list[str]], int], arguments: list[str]) -> NoReturn:
    for number in [signal.SIGINT, signal.SIGTERM]:
        signal.signal(number, _stop)
    try:
        sys.exit(main(arguments))
    except Failure as failure:
        sys.exit(f"error: {failure}")
