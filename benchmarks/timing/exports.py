"""A family history in each format."""

import json
import random
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from families import SUBJECT, history, relative
from letters import PARTIES
from serving import OPERATOR, Server

from ontovox.interchange import FORMATS, export
from timing import COMMAND, HTTP, PYTHON, Row, command, duration, median

KIN = (("sister", None), ("aunt", "maternal"), ("aunt", "paternal"), ("niece", None))
SHOWN = [format for format in FORMATS if format != "canrisk"]
"""CanRisk needs birth years and parents that a made-up family does not have."""


def rows(folder: Path, seed: int) -> Iterator[Row]:
    rng, path = random.Random(seed), folder / "saved.json"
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
