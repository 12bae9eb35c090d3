"""What the groups of `speed.py` share. Each is a module whose `rows(folder, seed)` yields Rows."""

import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from typing import NamedTuple

PYTHON, COMMAND, HTTP = "Python", "command", "HTTP"
ONTOVOX = [sys.executable, "-m", "ontovox"]
_ENOUGH_SECONDS = 2


class Row(NamedTuple):
    what: str
    input: str
    through: str
    measured: str
    beside: str = ""
    target: str = ""
    met: bool = True


class Run(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{duration(self.seconds)}, {self.megabytes:,.0f} MB"


def duration(seconds: float) -> str:
    if seconds >= 0.1:
        return f"{seconds:.{2 if seconds < 10 else 0}f} s"
    return f"{seconds * 1e3:.{2 if seconds < 1e-3 else 1 if seconds < 0.01 else 0}f} ms"


def once(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def median(work: Callable[[], object], times: int = 7) -> float:
    """Slow work is repeated less."""
    taken = [once(work)]
    while len(taken) < times and sum(taken) < _ENOUGH_SECONDS:
        taken.append(once(work))
    return statistics.median(taken)


def process(*command: object, status: int = 0, **environment: object) -> Run:
    """A whole process, with its peak memory. A child's peak starts at its parent's, so a small one stands between."""
    between = [sys.executable, "-S", "-c", _MEASURER, *map(str, command)]
    variables = os.environ | {name: str(value) for name, value in environment.items()}
    done = subprocess.run(between, env=variables, stdin=subprocess.DEVNULL, capture_output=True, text=True, check=True)
    code, seconds, kilobytes = map(float, done.stdout.split())
    if code != status:
        raise SystemExit(f"{command} exited with {code:g}: {done.stderr}")
    return Run(seconds, kilobytes / 1024)


_MEASURER = """
import os, sys, time
quiet, started = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)], time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet), 0)
print(os.waitstatus_to_exitcode(status), time.perf_counter() - started, usage.ru_maxrss)
"""


def command(*arguments: object, times: int = 5, status: int = 0) -> Run:
    """The median run of `ontovox`."""
    runs = [process(*ONTOVOX, *arguments, status=status)]
    while len(runs) < times and sum(run.seconds for run in runs) < _ENOUGH_SECONDS:
        runs.append(process(*ONTOVOX, *arguments, status=status))
    return statistics.median_low(runs)
