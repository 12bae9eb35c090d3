"""How soon each interface is ready, once a domain's ontology is cached."""

import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from serving import Server

from timing import COMMAND, HTTP, ONTOVOX, PYTHON, Row, command, duration, process
from timing.inputs import made_up_terms, write_domain

RUNS = 7


def first_prompt(plan: Path | str) -> float:
    started = time.perf_counter()
    with subprocess.Popen([*ONTOVOX, "chat", str(plan)], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as chat:
        if not chat.stdout.readline().startswith(b"S: "):
            raise SystemExit(f"no prompt from {plan}")
        seconds = time.perf_counter() - started
        chat.communicate()
    return seconds


def rows(folder: Path, seed: int) -> Iterator[Row]:
    seconds = command("--help", times=RUNS).seconds
    bare = f"Python alone: {duration(process(sys.executable, '-c', 'pass').seconds)}"
    yield Row("`--help`", "", COMMAND, duration(seconds), bare, "under 0.2 s", seconds < 0.2)
    plans = {f"`{name}`": name for name in ("breast-referral", "genetic-risk", "diabetes-log", "directions")}
    plans["20,000 terms"] = write_domain(folder, made_up_terms(20_000, seed), 15)
    for size, plan in plans.items():
        whole = command("chat", plan, times=3)
        seconds = statistics.median(first_prompt(plan) for _ in range(RUNS))
        measured, ready = f"{duration(seconds)}, {whole.megabytes:.0f} MB", f"ready to reply: {duration(whole.seconds)}"
        target = ("under 0.4 s and 80 MB", seconds < 0.4 and whole.megabytes < 80) if isinstance(plan, str) else ()
        yield Row("`chat` to its first prompt", size, COMMAND, measured, ready, *target)
    for size in ("`breast-referral`", "20,000 terms"):
        code = "import sys, ontovox; ontovox.load(sys.argv[1]).start()"
        yield Row("Import, load and start", size, PYTHON, str(process(sys.executable, "-c", code, plans[size])))
        started = time.perf_counter()
        with Server(folder, plans[size]):
            seconds = time.perf_counter() - started
        yield Row("`serve` to its first answer", size, HTTP, duration(seconds))
