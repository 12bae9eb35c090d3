import json
from dataclasses import replace
from random import Random

import pytest
from typer.testing import CliRunner

from ontovox import load
from ontovox.cli import application
from ontovox.errors import OntovoxError
from ontovox.research.learning.trainer import learn
from ontovox.research.patients import plausible_case
from ontovox.research.simulation import runner
from ontovox.research.simulation.channel import ErrorChannel
from ontovox.research.simulation.dialogues import Course, Setup
from ontovox.research.simulation.fitting import fit_channel
from ontovox.research.study.design import Design
from ontovox.research.study.runner import run_study
from ontovox.research.workers import pool_of

DIABETES = Setup("diabetes-log")


def measured(setup, dialogues, pool=None):
    return runner.simulate(setup, dialogues, pool).measures()


@pytest.mark.parametrize("words", [False, True])
@pytest.mark.parametrize("domain", ["diabetes-log", "breast-referral"])
def test_with_no_errors_every_value_is_right(domain, words):
    found = measured(Setup(domain, ErrorChannel(0), words=words), 10)
    assert (found["success_rate"], found["concept_error_rate"]) == (1, 0)


def test_the_defaults_do_not_flatter():
    found, channel, rng = measured(DIABETES, 300), ErrorChannel(), Random(0)
    independent = measured(replace(DIABETES, channel=ErrorChannel(repeats=0)), 300)
    assert found["concept_error_rate"] > independent["concept_error_rate"] == pytest.approx(0.15, abs=0.02)
    assert 1 < found["items_per_answer"] <= 1.6
    assert found["corrected_errors"] > found["uncorrected_errors"] > 0
    auc = sum(channel.confidence(True, rng) > channel.confidence(False, rng) for _ in range(5000)) / 5000
    assert 0.7 < auc < 0.9


def test_checking_costs_turns_and_buys_success():
    careless, careful = (measured(replace(DIABETES, verify=mode), 200) for mode in ("none", "adaptive"))
    assert careless["mean_turns"] < careful["mean_turns"]
    assert careless["success_rate"] + 0.15 < careful["success_rate"]


def test_neither_the_pin_nor_a_call_cut_short_counts_towards_turns():
    tally = runner.simulate(Setup("diabetes-log", ErrorChannel(0), tolerance=1, verify="explicit"), 20)
    before = tally.measures()
    assert before["shortest"]["turns"] == 8
    tally.add(20, Course([("ask", "answer")], success=True, cut_short=True))
    assert (tally.measures()["mean_turns"], tally.measures()["cut_short"]) == (before["mean_turns"], 1)


def test_most_patients_raise_no_alert():
    domain = load("diabetes-log")
    cases = [plausible_case(domain, Random(number)) for number in range(100)]
    assert all(35 <= case["weight"] <= 150 and case["systolic"] > case["diastolic"] for case in cases)
    assert 0 < sum(not (3.9 <= case["glucose"] < 13.9 and case["systolic"] < 180) for case in cases) < 15


def test_remembering_and_the_order_of_calls_change_nothing(monkeypatch):
    monkeypatch.setattr(runner, "PATIENTS", 7)
    monkeypatch.setattr("ontovox.research.simulation.dialogues.PATIENTS", 7)
    remembered, tally = runner.simulate(DIABETES, 200), runner.Tally()
    monkeypatch.setattr("ontovox.research.simulation.dialogues.remembering", lambda model: model)
    simulator = runner.Simulator(DIABETES)
    for number in range(200):
        tally.add(number, simulator.hold(number))
    assert (remembered.counts, remembered.courses, remembered.failed) == (tally.counts, tally.courses, tally.failed)


def test_a_plan_with_a_collection_is_simulated_in_words():
    assert measured(Setup("genetic-risk", ErrorChannel(0)), 3)["success_rate"] == 1


def test_processes_and_a_dask_cluster_change_nothing(monkeypatch, tmp_path):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr(runner, "BATCH", 20)
    alone = measured(DIABETES, 60)
    with pool_of(2) as pool:
        assert measured(DIABETES, 60, pool) == alone
    design = Design("diabetes-log", (1, 2), (None,), (None,), recognisers=("typed",), replies=5, dialogues=1)
    options = {"n_workers": 1, "threads_per_worker": 2, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(**options) as cluster:
        with pool_of(1, cluster.scheduler_address) as pool:
            assert measured(DIABETES, 60, pool) == alone
            assert learn(Setup("campus"), 10, 35, pool) == learn(Setup("campus"), 10, 35)
        remote = run_study(design, tmp_path / "remote", scheduler=cluster.scheduler_address)
    assert remote == run_study(design, tmp_path / "local")


def test_failed_dialogues_are_saved_as_scripts_that_play(tmp_path):
    arguments = ["simulate", "diabetes-log", "--dialogues", "20", "--verify", "none", "--json"]
    found = json.loads(CliRunner().invoke(application(), [*arguments, "--failures", str(tmp_path)]).stdout)
    assert found["simulated"] and found["scripts_saved"] == len(list(tmp_path.iterdir())) > 0
    again = json.loads(CliRunner().invoke(application(), [*arguments, "--failures", str(tmp_path)]).stdout)
    assert again == found and len(list(tmp_path.glob("2-*"))) == found["scripts_saved"]
    assert CliRunner().invoke(application(), ["test", str(tmp_path)]).exit_code == 0


def test_a_channel_is_fitted_to_a_log(tmp_path):
    rows = [f"age,forty,forty,0.{80 + n}" for n in range(12)] + [f"age,forty,fourteen,0.{40 + n}" for n in range(6)]
    log = tmp_path / "log.csv"
    log.write_text("\n".join(["at,transcript,hypothesis,confidence", *rows, "age,forty,um,0.1", "age,forty,er,0.1"]))
    channel = fit_channel(load("breast-referral"), log)
    assert (channel.rate, channel.substituted, channel.dropped) == (0.4, 0.75, 0.25)
    assert channel.wrong[0] / sum(channel.wrong) == pytest.approx(0.425)
    log.write_text("at,transcript,hypothesis,confidence\nage,forty,forty,87")
    with pytest.raises(OntovoxError, match=r"log\.csv.*2.*between 0 and 1"):
        fit_channel(load("breast-referral"), log)


@pytest.mark.parametrize("rate", [-0.1, 15, float("nan")])
def test_an_impossible_error_rate_is_refused(rate):
    with pytest.raises(OntovoxError, match="between 0 and 1"):
        ErrorChannel(rate)
