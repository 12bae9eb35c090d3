"""Holds 200 dialogues at once with a server on loopback: first flat out, then at half that rate.

The callers replay the demos, and every turn is checked against the one that the engine gives in process.
"""

import asyncio
import gc
import json
import random
import statistics
import time
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path

import uvloop
from serving import Server, postgresql

import ontovox
from ontovox.files import BUNDLED
from ontovox.scripts.reader import Say, read_script
from timing import HTTP, Row, duration

SECONDS = 10
CALLERS = 200
DOMAINS = ("breast-referral", "genetic-risk")


def conversations() -> list[list[tuple[dict, dict]]]:
    """For each demo that starts with nothing known, each request's body and the turn that it should get."""
    domains, found = {name: ontovox.load(name) for name in DOMAINS}, []
    for script in map(read_script, sorted((BUNDLED / "demos").glob("*.dialogue"))):
        if (name := script.setting("domain")) not in domains or script.setting("known"):
            continue
        options = {key: script.setting(key) for key in ("tolerance", "verify", "at") if key in script.settings}
        options["pace"] = script.setting("pace", "stepwise")
        dialogue = domains[name].start(**options)
        steps = [({"domain": name, **options}, dialogue.turn.as_json())]
        for step in script.steps:
            if isinstance(step, Say):
                turn = dialogue.reply(step.reply, step.heard_of(dialogue.turn.say)).as_json()
                steps.append((dialogue.log[-1].as_given() | {"turn": len(steps) - 1}, turn))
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


async def load(server: Server, demos: list, seconds: float, rate: float | None = None) -> tuple[float, float]:
    """Turns a second, and the 95th percentile of the wait for one."""
    port, waits, start = int(server.url.rpartition(":")[2]), [], time.perf_counter()
    gap = CALLERS / rate if rate else 0
    await asyncio.gather(*(caller(port, demos, gap, start + seconds, random.Random(n), waits) for n in range(CALLERS)))
    return len(waits) / (time.perf_counter() - start), statistics.quantiles(waits, n=20)[-1]


def rows(folder: Path, seed: int) -> Iterator[Row]:
    demos = conversations()
    # The callers' own pauses would count against the server.
    gc.disable()
    for store, workers in (("SQLite", 1), ("SQLite", 2), ("PostgreSQL", 2)):
        with (
            postgresql() if store == "PostgreSQL" else nullcontext() as url,
            Server(folder, *DOMAINS, "--workers", workers, store=url and f"{url}/postgres") as server,
        ):
            # Callers connect afresh for each load, so this also gives every worker time to start.
            uvloop.run(load(server, demos, 4))
            rate, _ = uvloop.run(load(server, demos, SECONDS))
            _, wait = uvloop.run(load(server, demos, SECONDS, rate / 2))
        measured = f"{rate:,.0f} turns a second; at half that, 95% in {duration(wait)}"
        yield Row(f"{CALLERS} dialogues at once", f"{store}, `--workers {workers}`", HTTP, measured)
    gc.enable()
