"""Importing a FHIR Questionnaire, and turns that work out its FHIRPath."""

import random
import statistics
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from forms import answer_of, calculated, choice, imported, points

from timing import COMMAND, PYTHON, Row, command, duration, once

OFTEN = ("Never", "Some days", "Most days", "Every day")


def rows(folder: Path, seed: int) -> Iterator[Row]:
    rng = random.Random(seed)
    for count in (10, 50):
        links = [f"q{number}" for number in range(count)]
        mean = calculated("mean", f"({' + '.join(map(points, links))}) / {count}")
        band = calculated("band", f"iif({answer_of('mean')}.value > 1.5, 'high', 'low')", "string")
        domain, _ = imported(folder, *(choice(link, *OFTEN) for link in links), mean, band)
        size = f"{count} questions, 2 expressions"
        run = command("import", folder / "form.json", "--out", folder / "again.yaml", "--force")
        yield Row("Importing a Questionnaire", size, COMMAND, str(run))
        dialogues = [domain.start() for _ in range(7)]
        turns = [[once(partial(dialogue.reply, rng.choice(OFTEN))) for _ in links] for dialogue in dialogues]
        last, usual = (statistics.median(each[at] for each in turns) for at in (-1, count // 2))
        yield Row("The turn that runs FHIRPath", size, PYTHON, duration(last), f"an earlier turn: {duration(usual)}")
