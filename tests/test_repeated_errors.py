import json
from random import Random

import pytest
from typer.testing import CliRunner

from ontovox import load
from ontovox.cli import application
from ontovox.dialogue.policy import Choice, Network, Policy
from ontovox.dialogue.policy_file import policy_data
from ontovox.meaning import Claim
from ontovox.research.simulation.channel import ErrorChannel
from ontovox.research.simulation.moves import Said
from ontovox.research.users import UserMove

PATIENT = {"patient": "someone"}


@pytest.fixture(scope="module")
def diabetes():
    return load("diabetes-log")


def after(domain, *replies, **options):
    dialogue = domain.start(known=PATIENT, **options)
    return [dialogue.reply([(words, 0.9)]) for words in replies][-1]


@pytest.mark.parametrize("repeats", [0, ErrorChannel.repeats, 1])
def test_errors_recur_as_often_as_is_set_and_are_no_commoner(diabetes, repeats):
    channel, rng = ErrorChannel(0.3, substituted=1, dropped=0, repeats=repeats), Random(0)
    said = Said(UserMove.ANSWER, (Claim("weight", 82.5),))
    pairs = []
    for _ in range(3000):
        past = {}
        pairs.append([channel.hear(said, diabetes.model, {}, rng, past)[0].claims[0].value for _ in range(2)])
    same = [first == second for first, second in pairs if first != 82.5]
    assert sum(same) / len(same) == pytest.approx(repeats, abs=0.04)
    assert sum(second != 82.5 for _, second in pairs) / len(pairs) == pytest.approx(0.3, abs=0.03)


def test_the_repeat_rate_can_be_set():
    def run(rate):
        options = ["--dialogues", "100", "--error-rate", "0.3", "--repeat-rate", rate, "--json"]
        return CliRunner().invoke(application(), ["simulate", "diabetes-log", *options])

    assert json.loads(run("0.8").stdout)["success_rate"] + 0.1 < json.loads(run("0").stdout)["success_rate"]
    assert run("20").exit_code


@pytest.mark.parametrize("verify", ["adaptive", "explicit", "implicit"])
@pytest.mark.parametrize("words", ["no ninety", "no ninety kilograms", "no i said ninety", "no my weight is ninety"])
def test_a_correction_that_is_heard_as_the_same_number_is_not_taken(diabetes, verify, words):
    turn = after(diabetes, "ninety kilograms", words, verify=verify)
    assert turn.pending == {"weight": 90} and turn.facts.keys().isdisjoint({"weight", "glucose"})
    assert after(diabetes, "ninety kilograms", words, "yes", verify=verify).facts["weight"] == 90


def test_half_of_a_pair_may_stay_the_same_in_a_correction(diabetes):
    turn = after(diabetes, "one twenty over eighty", "no one twenty over eighty five", at="systolic")
    assert (turn.facts["systolic"], turn.pending) == (120, {"diastolic": 85})


def test_a_typed_number_is_never_misheard(diabetes):
    dialogue = diabetes.start(known=PATIENT, verify="explicit")
    dialogue.reply("90 kg")
    assert dialogue.reply("no, 90 kg").facts["weight"] == 90


def test_a_number_that_is_only_heard_again_is_said_back(diabetes):
    turn = after(diabetes, "ninety kilograms", "ninety")
    assert turn.facts["weight"] == 90 and "weight 90 kg" in turn.say


def test_a_policy_asks_for_a_yes_to_an_alarming_number(diabetes):
    networks = dict.fromkeys((Choice.CONFIRM, Choice.ASK_TO_REPEAT), Network([], [], [], 1))
    policy = policy_data(Policy(diabetes.model, networks))
    assert "say that again" in after(diabetes, "six point one", at="glucose", policy=policy).say
    assert "Is that right?" in after(diabetes, "two point five", at="glucose", policy=policy).say
