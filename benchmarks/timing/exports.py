"""A family history's risk figures, and each format of it."""

import json
import random
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from families import SUBJECT, genetic_risk, history, relative
from letters import PARTIES
from serving import OPERATOR, Server

from ontovox.interchange import FORMATS, export
from timing import COMMAND, HTTP, PYTHON, Row, command, duration, median

KIN = (("sister", None), ("aunt", "maternal"), ("aunt", "paternal"), ("niece", None))
SHOWN = [format for format in FORMATS if format != "canrisk"]
"""CanRisk needs birth years and parents that a made-up family does not have."""


def risk_row(rng: random.Random, is_rough: bool) -> Row:
    """Each family is new, so that no figure is remembered."""

    def someone() -> dict:
        (relation, side), age = rng.choice(KIN), rng.randint(30, 80)
        return relative(relation, age=[age, age + 9]) if is_rough else relative(relation, side, age=age)

    seconds = median(lambda: genetic_risk().decide(SUBJECT | {"relatives": [someone() for _ in range(50)]}))
    size = "50 relatives" + ", rough ages and no sides" * is_rough
    return Row("Deciding, with risk figures", size, PYTHON, duration(seconds), "", "under 100 ms", seconds < 0.1)


def rows(folder: Path, seed: int) -> Iterator[Row]:
    rng, path = random.Random(seed), folder / "saved.json"
    yield from (risk_row(rng, is_rough) for is_rough in (False, True))
    with Server(folder, "genetic-risk") as server:
        for count in (3, 50):
            relatives = [relative(*rng.choice(KIN), age=rng.randint(30, 80)) for _ in range(count)]
            document, size = history(*relatives), f"{count} relatives"
            path.write_text(json.dumps(document))
            opening = {"domain": "genetic-risk", "known": SUBJECT | {"relatives": relatives}}
            id = server.client.post("/api/dialogues", json=opening, headers=OPERATOR).raise_for_status().json()["id"]

            def fetch(format: str, id: str = id) -> None:
                server.client.get(f"/api/dialogues/{id}/exports/{format}").raise_for_status()

            for through, work in ((PYTHON, partial(export, document)), (HTTP, fetch)):
                seconds, slowest = max((median(partial(work, format)), format) for format in SHOWN)
                yield Row(f"The slowest export, {slowest}", size, through, duration(seconds))
            letter = median(partial(export, document, "letter", details=PARTIES))
            yield Row("Exporting a letter", size, PYTHON, duration(letter))
            yield Row("Exporting html", size, COMMAND, str(command("export", path, "--format", "html")))
