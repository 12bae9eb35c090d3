"""Holds 200 dialogues at once with a server on loopback: first flat out, then at half that rate.

The callers replay the demos, and every turn is checked against the one that the engine gives in process.
"""

import asyncio
import gc
import json
import random
import ssl
import statistics
import time
from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path

import uvloop
from serving import Server, postgresql, write_certificate

import ontovox
from ontovox.files import BUNDLED
from ontovox.scripts.reader import Say, read_script
from timing import HTTP, Row, duration

SECONDS = 10
CALLERS = 200
DOMAINS = ("breast-referral", "genetic-risk")
TARGET = 800
# The callers share one address, so the limits are counted as usual, but set too high to be reached.
GUARDED = "--tls-cert cert.pem --tls-key key.pem --rate-limit 1000000/minute;9000000/day --start-limit 1000000/minute"
SETUPS = (("SQLite", 1, False), ("SQLite", 1, True), ("SQLite", 2, False), ("PostgreSQL", 2, False))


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


async def caller(address: dict, demos: list, gap: float, until: float, rng: random.Random, waits: list[float]) -> None:
    """With a `gap`, a wait counts from when the turn was due, so a slow server cannot hide by slowing its callers."""
    # A general HTTP client would take more processor time than the server does.
    reader, writer = await asyncio.open_connection(**address)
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
    tls = ssl.create_default_context(cafile=server.folder / "cert.pem") if server.url.startswith("https") else None
    address = {"host": "127.0.0.1", "port": int(server.url.rpartition(":")[2]), "ssl": tls}
    gap, waits, start = CALLERS / rate if rate else 0, [], time.perf_counter()
    until = start + seconds
    await asyncio.gather(*(caller(address, demos, gap, until, random.Random(n), waits) for n in range(CALLERS)))
    return len(waits) / (time.perf_counter() - start), statistics.quantiles(waits, n=20)[-1]


def rows(folder: Path, seed: int) -> Iterator[Row]:
    demos, rates = conversations(), []
    write_certificate(folder)
    # The callers' own pauses would count against the server.
    gc.disable()
    for store, workers, is_guarded in SETUPS:
        options = ["--workers", workers, *GUARDED.split() * is_guarded]
        with (
            postgresql() if store == "PostgreSQL" else nullcontext() as url,
            Server(folder, *DOMAINS, *options, store=url and f"{url}/postgres") as server,
        ):
            # Callers connect afresh for each load, so this also gives every worker time to start.
            uvloop.run(load(server, demos, 4))
            rate, _ = uvloop.run(load(server, demos, SECONDS))
            _, wait = uvloop.run(load(server, demos, SECONDS, rate / 2))
        measured = f"{rate:,.0f} turns a second; at half that, 95% in {duration(wait)}"
        setup = f"{store}, `--workers {workers}`" + ", TLS and limits on each client" * is_guarded
        row = Row(f"{CALLERS} dialogues at once", setup, HTTP, measured)
        if not rates:
            row = row._replace(target=f"{TARGET} turns a second", met=rate >= TARGET)
        elif store == "PostgreSQL":
            row = row._replace(target="no slower than SQLite with one worker", met=rate >= rates[0])
        rates.append(rate)
        yield row
    gc.enable()
