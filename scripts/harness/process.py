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
                start_new_session=True,
            )
        except OSError as error:
            raise Failure(f"cannot run {command[0]}: {error.strerror}") from error
        killed = threading.Event()

        def kill() -> None:
            killed.set()
            os.killpg(child.pid, signal.SIGKILL)

        alarm = threading.Timer(timeout, kill)
        alarm.start()
        try:
            # Unlike getrusage, wait4 tells this child's time from that of other threads' children.
            _, status, usage = os.wait4(child.pid, 0)
        except KeyboardInterrupt:
            kill()
            raise
        finally:
            alarm.cancel()
        child.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        err.seek(0)
        return Outcome(
            child.returncode,
            out.read(),
            err.read().decode(errors="replace"),
            usage.ru_utime + usage.ru_stime,
            killed.is_set(),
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


def run_main(main: Callable[[list[str]], int], arguments: list[str]) -> NoReturn:
    try:
        sys.exit(main(arguments))
    except Failure as failure:
        sys.exit(f"error: {failure}")
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
