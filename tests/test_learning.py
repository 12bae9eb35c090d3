import json
import subprocess
import sys
from dataclasses import replace

import pytest
from building import write_plan
from fastapi.testclient import TestClient
from typer.testing import CliRunner

from ontovox import load
from ontovox.cli import application
from ontovox.dialogue.evidence import SIGNS
from ontovox.dialogue.policy import Choice, Network, Policy
from ontovox.dialogue.policy_file import policy_data
from ontovox.errors import OntovoxError
from ontovox.research.learning.exploration import observe
from ontovox.research.learning.fitting import fit_suspicion
from ontovox.research.learning.trainer import learn
from ontovox.research.simulation.channel import ErrorChannel
from ontovox.research.simulation.dialogues import Setup
from ontovox.research.simulation.runner import simulate
from ontovox.server.running import Settings

PATIENT = {"patient": "someone"}
INVITATION = "also tell me about"


@pytest.fixture(scope="module")
def diabetes():
    return load("diabetes-log")


def always(domain, *choices):
    return policy_data(Policy(domain.model, {choice: Network([], [], [], 1) for choice in choices}))


@pytest.fixture
def hasty(diabetes, tmp_path):
    path = tmp_path / "hasty.json"
    path.write_text(json.dumps(always(diabetes, Choice.ASK_SEVERAL, Choice.CLOSE)))
    return path


@pytest.fixture(scope="module")
def learned():
    return json.loads(json.dumps(learn(Setup("diabetes-log"), 50, 35)))


def test_a_learned_policy_saves_turns_and_still_checks(learned):
    followed = simulate(Setup("diabetes-log", policy=learned), 200).measures()
    explicit = simulate(Setup("diabetes-log", tolerance=1, verify="explicit"), 200).measures()
    assert followed["mean_turns"] < 0.65 * explicit["mean_turns"]
    assert followed["success_rate"] > explicit["success_rate"]


def test_the_hastiest_policy_asks_every_question_and_replays(diabetes, hasty):
    dialogue = diabetes.start(known=PATIENT, policy=hasty)
    assert INVITATION in dialogue.turn.say
    for words in ("eighty kilograms", "six point one", "one hundred and twenty", "eighty"):
        assert dialogue.turn.move == "ask"
        dialogue.reply([(words, 0.6)])
    assert dialogue.turn.done
    hasty.unlink()
    assert diabetes.replay(json.loads(json.dumps(dialogue.options)), dialogue.events).turn == dialogue.turn
    assert INVITATION not in diabetes.start(1, known=PATIENT, policy=dialogue.options["policy"]).turn.say


@pytest.mark.parametrize("choices", [(), (Choice.ASK_AGAIN, Choice.CLOSE)])
@pytest.mark.parametrize(("item", "words"), [("glucose", "two point five"), ("weight", "two hundred kilograms")])
def test_no_policy_skips_checking_an_alarming_or_doubtful_value(diabetes, choices, item, words):
    turn = diabetes.start(known=PATIENT, at=item, policy=always(diabetes, *choices)).reply([(words, 0.99)])
    assert turn.move == "confirm" and item in turn.pending and item not in turn.facts


@pytest.mark.parametrize("said", ["yes", [("yes", 0.99)]])
def test_no_policy_skips_a_critical_confirmation(bicycle, said):
    policy = always(bicycle, Choice.ASK_AGAIN, Choice.CLOSE)
    assert bicycle.start(at="cable", policy=policy).reply(said).pending == {"cable": True}


def test_a_policy_has_an_item_repeated_only_once(diabetes):
    dialogue = diabetes.start(known=PATIENT, policy=always(diabetes, Choice.ASK_AGAIN))
    assert "weight" not in dialogue.reply([("eighty kilograms", 0.9)]).facts
    assert dialogue.reply([("eighty kilograms", 0.9)]).facts["weight"] == 80


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"domain": "other"}, "learned for other"),
        ({"plan": "0"}, "have changed"),
        ({"format": None}, "not a policy"),
        ({"networks": []}, "damaged"),
        ({"suspicion": {"weights": {}, "unscored": 1}}, "damaged"),
        ({"networks": {"close": {"hidden": [[1]], "biases": [0], "output": [1], "offset": 0}}}, "damaged"),
        ({"networks": {"close": {"hidden": [], "biases": [], "output": [], "offset": float("nan")}}}, "damaged"),
    ],
)
def test_a_policy_that_does_not_fit_is_refused(diabetes, change, cause):
    with pytest.raises(OntovoxError, match=cause):
        diabetes.start(policy=always(diabetes) | change)


def test_following_a_policy_needs_no_numerical_library(hasty):
    code = f"""import sys, ontovox
ontovox.load("diabetes-log").start(known={PATIENT}, policy=sys.argv[1]).reply([("eighty", 0.9)])
print({{"numpy", "sklearn"}} & set(sys.modules))"""
    assert subprocess.check_output([sys.executable, "-c", code, hasty], text=True).strip() == "set()"


def test_chat_follows_a_policy_and_records_a_script_that_plays(hasty, tmp_path):
    script = str(tmp_path / "call.dialogue")
    arguments = ["chat", "diabetes-log", "--patient", "someone", "--policy", str(hasty), "--record", script, "--json"]
    assert INVITATION in CliRunner().invoke(application(), arguments, input='{"text": "80 kg"}\n').stdout
    assert CliRunner().invoke(application(), ["test", script]).exit_code == 0


def test_the_server_follows_a_policy_and_replays_without_it(tmp_path):
    path, store = tmp_path / "policy.json", str(tmp_path / "store.db")
    path.write_text(json.dumps(always(load("breast-referral"), Choice.ASK_SEVERAL)))
    served = Settings(["breast-referral"], store, ["localhost"], "neural", None, [str(path)]).app()
    with TestClient(served, base_url="http://localhost") as client:
        id, turn = served.state.service.start("breast-referral")
        assert INVITATION in turn["say"]
        assert INVITATION not in served.state.service.start("breast-referral", verify="explicit")[1]["say"]
        assert INVITATION in client.get("/vxml/breast-referral").text
    restarted = Settings(["breast-referral"], store, ["localhost"], "neural", None).app().state.service
    assert INVITATION in restarted.reply(id, "she is 52")["say"]
    restarted.store.close()


def test_a_number_said_again_is_stored_only_when_two_hearings_agree(diabetes):
    dialogue = diabetes.start(known=PATIENT, policy=always(diabetes, Choice.CONFIRM, Choice.ASK_TO_REPEAT))
    assert "say that again" in dialogue.reply([("fifty kilograms", 0.6)]).say
    turn = dialogue.reply([("sixty kilograms", 0.6)])
    assert turn.pending == {"weight": 60} and "weight" not in turn.facts
    assert dialogue.reply([("sixty", 0.6)]).facts["weight"] == 60


def test_a_no_to_a_finding_spares_the_number_beside_it(diabetes):
    dialogue = diabetes.start(known=PATIENT, policy=always(diabetes, Choice.CONFIRM, Choice.ASK_TO_REPEAT))
    assert dialogue.reply([("eighty kilograms and chest pain", 0.6)]).about == ("chest_pain",)
    assert dialogue.reply([("no", 0.9)]).pending == {"weight": 80}


def test_an_unsure_value_is_said_back_again_and_can_still_be_corrected(diabetes):
    dialogue = diabetes.start(known=PATIENT, policy=always(diabetes, Choice.ECHO_EARLIER))
    dialogue.reply([("eighty kilograms", 0.5)])
    assert "weight 80 kg" in dialogue.reply([("six point one", 0.9)]).say
    assert dialogue.reply([("no my weight is eighteen stone", 0.9)]).facts["weight"] == pytest.approx(114.3, abs=0.1)


def test_what_is_learned_suspects_faint_values_and_trusts_those_let_stand(learned):
    weights = learned["suspicion"]["weights"]
    assert max(weights["confidence"], weights["let_stand"]) < 0 < weights["doubted"]


def test_a_second_hearing_is_trusted_less_where_errors_are_repeated(diabetes):
    def weight(repeats):
        setup = Setup("diabetes-log", ErrorChannel(repeats=repeats), policy=always(diabetes))
        return fit_suspicion(observe(setup, range(300), 35)).weights[SIGNS.index("heard_again")]

    assert weight(0) < min(0, weight(ErrorChannel.repeats))


def test_a_policy_for_a_collection_always_reads_back(genetics):
    policy = always(genetics, Choice.CLOSE)
    known = {"age": 40, "sex": "female", "own_cancer": False, "known_mutation": False, "jewish_ancestry": False}
    assert genetics.start(known=known, policy=policy).reply([("nobody", 0.99)]).move == "review"


def test_a_policy_can_be_learned_for_a_collection(tmp_path):
    plan = """
name: luggage
data:
  seats: {type: integer, range: [1, 9]}
  bags: {members: {colour: {type: choice, values: [red, blue]}}}
tasks:
  - {enquiry: checking_in, ask: [seats, bags]}
"""
    setup = Setup(str(write_plan(tmp_path, plan)))
    followed = simulate(replace(setup, policy=learn(setup, 10, 35)), 50).measures()
    assert followed["success_rate"] > 0.9
    assert followed["mean_turns"] < simulate(replace(setup, verify="explicit"), 50).measures()["mean_turns"]
