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


def referrals(items: list[str], count: int, rng: random.Random) -> Iterator[dict]:
    """One finding in ten is present, and one in ten is missing."""
    for number in range(count):
        case = {name: rng.choices(["yes", "no", ""], [1, 8, 1])[0] for name in items if name not in ("age", "sex")}
        if case["bloodstained_discharge"] == "yes":
            case["nipple_discharge"] = "yes"
        yield {"id": f"p{number}", "age": rng.randint(18, 99), "sex": rng.choice(["female", "male"]), **case}


def write_cases(table: Path, columns: list[str], found: Iterator[dict]) -> None:
    with table.open("w", newline="") as file:
        writer = csv.DictWriter(file, columns)
        writer.writeheader()
        writer.writerows(found)


def deciding(plan: Path | str, table: Path, count: int, size: str, form: str) -> Row:
    run = command("decide", plan, table, form)
    target = ("5 s", run.seconds <= 5) if count == 100_000 else ()
    return Row(f"Deciding {count:,} cases", f"{size}, `{form}`", COMMAND, str(run), "", *target)


def rows(folder: Path, seed: int) -> Iterator[Row]:
    rng, terms = random.Random(seed), made_up_terms(2000, seed)
    for items, count in ((15, 100_000), (1000, 1000)):
        plan, size, table = write_domain(folder, terms, items, True), f"{items:,} items", folder / "cases.csv"
        domain = ontovox.load(plan)
        for words in (["check"], ["concepts"], ["graph"]):
            yield Row(f"`{words[0]}`", size, COMMAND, str(command(*words, plan)))
        seconds = fmean(once(partial(domain.decide, case)) for case in cases(items, 200, rng))
        yield Row("Deciding a case", size, PYTHON, duration(seconds))
        write_cases(table, ["age", *(f"f{number}" for number in range(items))], cases(items, count, rng))
        yield deciding(plan, table, count, size, "--json")
    asked = list(ontovox.load("breast-referral").model.plan.tasks["history"].asked)
    write_cases(table, ["id", *asked], referrals(asked, 100_000, rng))
    yield deciding("breast-referral", table, 100_000, "`breast-referral`", "--csv")
    yield Row("Playing scripts", "every demo", COMMAND, str(command("demo")))
