"""An author's tools, on a small plan and a large one."""

import csv
import random
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import fmean

import ontovox
from timing import COMMAND, PYTHON, Row, command, duration, once
from timing.inputs import made_up_terms, write_domain


def cases(items: int, count: int, rng: random.Random) -> Iterator[dict]:
    """One answer in twenty is missing."""
    for _ in range(count):
        findings = {f"f{number}": rng.random() < 1 / items for number in range(items) if rng.random() < 0.95}
        yield {"age": rng.randint(18, 99), **findings}


def rows(folder: Path, seed: int) -> Iterator[Row]:
    rng, terms = random.Random(seed), made_up_terms(2000, seed)
    for items, count in ((15, 100_000), (1000, 1000)):
        plan, size, table = write_domain(folder, terms, items, True), f"{items:,} items", folder / "cases.csv"
        domain = ontovox.load(plan)
        for words in (["check"], ["concepts"], ["graph"]):
            yield Row(f"`{words[0]}`", size, COMMAND, str(command(*words, plan)))
        seconds = fmean(once(partial(domain.decide, case)) for case in cases(items, 200, rng))
        yield Row("Deciding a case", size, PYTHON, duration(seconds))
        with table.open("w", newline="") as file:
            writer = csv.DictWriter(file, ["age", *(f"f{number}" for number in range(items))])
            writer.writeheader()
            writer.writerows(cases(items, count, rng))
        yield Row(f"Deciding {count:,} cases", size, COMMAND, str(command("decide", plan, table, "--json")))
    yield Row("Playing scripts", "every demo", COMMAND, str(command("demo")))
