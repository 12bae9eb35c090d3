"""Holds 200 dialogues at once with a server on loopback: first flat out, then at a set rate. Needs Linux's /proc.

The callers replay the demos, and every turn is checked against the one that the engine gives in process.
"""

import argparse
import asyncio
import gc
import json
import os
import random
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import uvloop

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from serving import Server, postgresql

import ontovox
from ontovox.files import BUNDLED
from ontovox.scripts.reader import Say, read_script

CALLERS = 200
DOMAINS = ("breast-referral", "genetic-risk")


def conversations() -> list[list[tuple[dict, dict]]]:
    """For each demo that starts with nothing known, each request's body and the turn that it should get."""
    domains, found = {name: ontovox.load(name) for name in DOMAINS}, []
    for script in map(read_script, sorted((BUNDLED / "demos").glob("*.dialogue"))):
        if (name := script.setting("domain")) not in domains or script.setting("known"):
            continue
        options = {key: script.setting(key) for key in ("tolerance", "verify", "at") if key in script.settings}
        dialogue = domains[name].start(**options)
        steps = [({"domain": name, **options}, dialogue.turn.as_json())]
        for step in script.steps:
            if isinstance(step, Say):
                turn = dialogue.reply(step.reply, step.heard_of(dialogue.turn.say)).as_json()
                steps.append((dialogue.events[-1] | {"turn": len(steps) - 1}, turn))
        found.append(json.loads(json.dumps(steps), parse_constant=lambda _: None))
    return found


async def caller(port: int, demos: list, gap: float, until: float, rng: random.Random, waits: list[float]) -> None:
    """With a `gap`, a wait counts from when the turn was due, so a slow server cannot hide by slowing its callers."""
    # A general HTTP client would take more processor time than the server does.
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    due = time.perf_counter()
    while True:
        path = "/api/dialogues"
        for body, expected in rng.choice(demos):
            due = due + rng.uniform(0, 2 * gap) if gap else time.perf_counter()
            if due >= until:
                writer.close()
                return
            await asyncio.sleep(due - time.perf_counter())
            content = json.dumps(body)
            writer.write(
                f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(content)}\r\n\r\n{content}".encode()
            )
            head = await reader.readuntil(b"\r\n\r\n")
            answer = json.loads(await reader.readexactly(int(head.split(b"content-length:")[1].split()[0])))
            waits.append(time.perf_counter() - due)
            if answer.get("turn") != expected:
                raise SystemExit(f"{body} got {answer}")
            path = f"/api/dialogues/{answer['id']}/replies"


def processor_seconds(server: Server) -> tuple[float, float]:
    """What the server's processes have used, and what the whole machine has."""
    ticks = 0
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):
            fields = stat.read_text().rpartition(")")[2].split()
            ticks += int(fields[11]) + int(fields[12]) if int(fields[2]) == server.process.pid else 0
    user, nice, system = map(int, Path("/proc/stat").read_text().split()[1:4])
    return ticks / os.sysconf("SC_CLK_TCK"), (user + nice + system) / os.sysconf("SC_CLK_TCK")


async def load(server: Server, demos: list, seconds: float, rate: float | None = None) -> dict[str, float]:
    port, waits = int(server.url.rpartition(":")[2]), []
    before, own, start = processor_seconds(server), time.process_time(), time.perf_counter()
    gap = CALLERS / rate if rate else 0
    await asyncio.gather(*(caller(port, demos, gap, start + seconds, random.Random(n), waits) for n in range(CALLERS)))
    took, own = time.perf_counter() - start, time.process_time() - own
    served, machine = (after - earlier for after, earlier in zip(processor_seconds(server), before, strict=True))
    percentiles = statistics.quantiles(waits, n=100)
    return {
        "turns/s": len(waits) / took,
        "p50 ms": percentiles[49] * 1e3,
        "p95 ms": percentiles[94] * 1e3,
        "server cpu ms/turn": served / len(waits) * 1e3,
        "cores used by others": (machine - served - own) / took,
    }


def report(name: str, figures: dict[str, float]) -> None:
    print(f"{name:<14}" + "   ".join(f"{value:.1f} {what}" for what, value in figures.items()), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--seconds", type=float, default=15)
    parser.add_argument("--postgresql", action="store_true", help="start a cluster, which counts among the others")
    arguments, demos = parser.parse_args(), conversations()
    # The callers' own pauses would count against the server.
    gc.disable()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        store = f"{stack.enter_context(postgresql())}/postgres" if arguments.postgresql else None
        server = stack.enter_context(Server(folder, *DOMAINS, "--workers", arguments.workers, store=store))
        # Callers connect afresh for each load, so this also gives every worker time to start.
        uvloop.run(load(server, demos, 5))
        report("flat out", flat_out := uvloop.run(load(server, demos, arguments.seconds)))
        report("half that", uvloop.run(load(server, demos, arguments.seconds, flat_out["turns/s"] / 2)))
        report("250 a second", uvloop.run(load(server, demos, arguments.seconds, 250)))
