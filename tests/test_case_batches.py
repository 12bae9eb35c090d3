"""A table gives the same results however many processes share it, and whatever was decided before."""

import json
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from random import Random

import pytest

import ontovox
from ontovox.authoring import case_batches
from ontovox.authoring.cases import read_cases
from ontovox.plan import memo

FINDINGS = ["breast_lump", "axillary_lump", "skin_ulcer", "nipple_discharge", "breast_cyst"]


@pytest.fixture(scope="module")
def domain():
    return ontovox.load("breast-referral", readers=())


def lines(count):
    rng = Random(count)
    yield ",".join(["id", "age", *FINDINGS, "ward"])
    for number in range(count):
        age = rng.choice(["", "25-35", str(rng.randint(18, 90))])
        yield ",".join([f"p{number}", age, *rng.choices(["yes", "no", ""], k=len(FINDINGS)), rng.choice("AB")])


@pytest.fixture(params=multiprocessing.get_all_start_methods()[:2])
def shared(request, domain, tmp_path, monkeypatch):
    pool = partial(ProcessPoolExecutor, mp_context=multiprocessing.get_context(request.param))
    monkeypatch.setattr(case_batches, "ProcessPoolExecutor", pool)
    monkeypatch.setattr(case_batches, "_BATCH_CELLS", 300)
    monkeypatch.setattr(case_batches, "_CELLS_WORTH_SHARING", 0)

    def decide(table, workers):
        (tmp_path / "c.csv").write_text("\n".join(table) + "\n")
        cases = read_cases(domain, tmp_path / "c.csv")
        return case_batches.decide_in_batches(cases, {"json": json.dumps, "csv": cases.sheet.csv_rows}, workers)

    return decide


def test_workers_give_the_same_rows_in_the_same_order(shared):
    made = shared(lines(210), 2)
    assert made == shared(lines(210), 1)
    assert [row["id"] for batch in made["json"] for row in json.loads(batch)] == [f"p{n}" for n in range(210)]


def test_the_first_bad_row_is_the_one_reported(shared):
    table = list(lines(200))
    table[40], table[41] = "a,35,perhaps,,,,,A", "b,350,,,,,,A"
    with pytest.raises(ontovox.OntovoxError, match=r"c\.csv:41: breast_lump"):
        shared(table, 2)


def test_the_command_joins_its_batches(cli, tmp_path):
    table = [f"{line},{'expected' if at == 0 else ''}" for at, line in enumerate(lines(10_001))]
    (tmp_path / "c.csv").write_text("\n".join([*table, "last,35,yes,,,,,A,non_urgent\n"]))
    done = cli("decide", "breast-referral", "c.csv", "--json", "--out", "out.csv", "--workers", "2")
    assert [row["line"] for row in json.loads(done.stdout)] == list(range(2, 10_004))
    assert len((tmp_path / "out.csv").read_text().splitlines()) == 10_003
    assert done.returncode == 1 and "c.csv:10003: expected 'non_urgent'" in done.stderr and "0 of 1 " in done.stderr


def test_remembered_verdicts_are_those_worked_out_afresh(domain, monkeypatch):
    rng = Random(1)
    rest = dict.fromkeys(domain.model.plan.tasks["history"].asked[2:], False)
    del rest["bloodstained_discharge"]
    cases = [
        rest
        | {"age": rng.choice([None, 29, 30, 50, [25, 35]])}
        | {n: rng.choice([True, False, None]) for n in FINDINGS}
        for _ in range(400)
    ]
    remembered = list(map(domain.decide, cases * 2))
    monkeypatch.setattr(memo.Memo, "keep", lambda *_: None)
    assert remembered == list(map(ontovox.load("breast-referral", readers=()).decide, cases)) * 2


def test_a_remembered_value_does_not_stand_for_an_equal_one_of_another_type(domain):
    assert domain.decide({"age": 1, "breast_lump": True}).facts["age"] == 1
    for values in ({"age": True}, {"breast_lump": 1}):
        with pytest.raises(ontovox.OntovoxError, match="must be"):
            domain.decide(values)
