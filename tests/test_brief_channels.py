"""A brief interview's questions in speech grammars, by keypad, and with simulated users."""

import json
import re

import pytest
from serving import Server
from voicexml_client import Call, evaluator, vxml_schema  # noqa: F401

import ontovox
from ontovox.grammar.parsing import derive
from ontovox.grammar.readers import read_grammar
from ontovox.research.simulation.channel import ErrorChannel
from ontovox.research.simulation.dialogues import Setup
from ontovox.research.simulation.runner import simulate
from ontovox.telephony.keypad import keypad_for

KNOWN = {"age": 52, "sex": "female"}
LISTED = ("nipple_discharge", "nipple_deformity", "nipple_eczema")
TO_A_LIST = {
    "yes": {},
    "no": dict.fromkeys(LISTED, False),
    "none of those": dict.fromkeys(LISTED, False),
    "nothing else": {},
    "nipple eczema": {"nipple_eczema": True},
    "just nipple eczema": {"nipple_eczema": True},
    "nipple eczema and nothing else": {"nipple_eczema": True},
    "nipple discharge and nipple eczema": {"nipple_discharge": True, "nipple_eczema": True},
    "the second one": {"nipple_deformity": True},
    "yes the first and the last": {"nipple_discharge": True, "nipple_eczema": True},
    "all of them": dict.fromkeys(LISTED, True),
}
TO_THE_INVITATION = ["yes", "no", "none of those", "nothing else", "a breast lump and a skin ulcer nothing else"]


@pytest.fixture(scope="module")
def referral():
    return ontovox.load("breast-referral")


def at_a_list(referral, *replies, **options):
    dialogue = referral.start(known=KNOWN, pace="brief", **options)
    for reply in ("skip", *replies):
        dialogue.reply(reply)
    assert dialogue.turn.about == LISTED
    return dialogue


def of_the_list(turn):
    return {name: value for name, value in turn.facts.items() if name in LISTED}


@pytest.mark.parametrize("tolerance", [1, 4])
@pytest.mark.parametrize("reply", TO_A_LIST)
def test_a_list_is_answered_in_sentences_of_its_grammar(referral, tolerance, reply):
    turn = at_a_list(referral, tolerance=tolerance, strict=True).reply(reply)
    assert (turn.understood, of_the_list(turn)) == (True, TO_A_LIST[reply])


@pytest.mark.parametrize("tolerance", [1, 4])
@pytest.mark.parametrize(("format", "suffix"), [("jsgf", "jsgf"), ("srgs-xml", "grxml"), ("srgs-abnf", "gram")])
def test_the_exported_grammars_take_the_same(referral, tmp_path, tolerance, format, suffix):
    turns = [
        (referral.start(tolerance, pace="brief"), TO_THE_INVITATION),
        (at_a_list(referral, tolerance=tolerance), TO_A_LIST),
        (at_a_list(referral, "yes", tolerance=tolerance), TO_A_LIST),
    ]
    for dialogue, replies in turns:
        (path := tmp_path / f"turn.{suffix}").write_text(dialogue.grammar(format), encoding="utf-8")
        grammar = read_grammar(path)
        assert [reply for reply in replies if not derive(grammar, reply)] == []


def test_other_questions_take_no_places(referral):
    assert not derive(referral.start(at="breast_lump").grammar_tree, "the second one")


def test_the_schema_of_a_list_at_tolerance_1_has_just_its_findings(referral):
    claim = json.loads(at_a_list(referral, tolerance=1).grammar("json-schema"))["properties"]["claims"]["items"]
    (branch,) = claim["properties"]["means"]["anyOf"]
    assert branch["properties"]["item"]["enum"] == list(LISTED)
    assert branch["properties"]["value"]["enum"] == ["yes", "no", "unknown"]


def test_a_place_beyond_the_list_picks_nothing(referral):
    turn = at_a_list(referral).reply("the first and the fifth")
    assert (turn.understood, of_the_list(turn)) == (False, {})


def test_a_no_that_cuts_a_list_short_denies_nothing(referral):
    dialogue = at_a_list(referral)
    assert of_the_list(dialogue.reply("no", heard=dialogue.turn.say.index("deformity"))) == {}
    assert of_the_list(dialogue.reply("no", heard=len(dialogue.turn.say))) == dict.fromkeys(LISTED, False)


@pytest.mark.parametrize(
    ("keys", "values"),
    [
        (["2"], [False] * 3),
        (["0"], [None] * 3),
        (["1", "2#"], [False, True, False]),
        (["1", "313#"], [True, False, True]),
        (["1", "123#"], [True] * 3),
        (["1", "4#"], [False] * 3),
    ],
)
def test_keys_answer_a_list(referral, keys, values):
    dialogue = at_a_list(referral, tolerance=1)
    for pressed in keys:
        dialogue.reply(keypad_for(dialogue).words(pressed))
    assert of_the_list(dialogue.turn) == dict(zip(LISTED, values, strict=True))


@pytest.mark.parametrize("keys", ["14", "10", "5", "*"])
def test_keys_that_contradict_or_are_not_offered_mean_nothing(referral, keys):
    assert keypad_for(at_a_list(referral, "yes")).words(keys) is None


def test_not_knowing_the_first_of_several_values_leaves_the_rest(referral):
    dialogue = referral.start(pace="brief")
    for keys in ("1", "**"):
        turn = dialogue.reply(keypad_for(dialogue).words(keys))
    assert (turn.facts, turn.about) == ({"age": None}, ("sex",))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("brief"), "breast-referral") as server:
        yield server


# Some words of the latest question, what is then said, and what is keyed. Any other question gets no.
REFERRAL = [
    ("all correct|Is that right", "yes", "1"),
    ("Tell me about", "a fifty two year old woman", "1"),
    ("age and sex", None, "52#"),
    ("patient's sex", None, "1"),
    ("side.*size and duration", "left two centimetres three weeks", "1"),
    ("size and duration", None, "20*21#"),
    ("which of them", "the fourth one", "4#"),
    ("any of these.*breast lump", "yes", "1"),
]


@pytest.mark.parametrize("tolerance", [1, 4])
@pytest.mark.parametrize("keyed", [False, True])
def test_a_whole_brief_referral_by_telephone(server, vxml_schema, evaluator, tolerance, keyed):  # noqa: F811
    def send(method, url, fields):
        return server.client.request(method, url, data=fields)

    call = Call(send, f"{server.url}/vxml/breast-referral?pace=brief&tolerance={tolerance}", vxml_schema, evaluator)
    id = re.search(r"/calls/([^/]+)/", call.documents[0])[1]
    while not call.ended:
        assert len(call.documents) < 15
        assert "Sorry" not in call.heard
        words, keys = next(((w, k) for cue, w, k in REFERRAL if re.search(cue, call.heard)), ("none of those", "2"))
        call.press(keys) if keyed else call.say(words)
    turn = server.client.get(f"/api/dialogues/{id}").json()["turn"]
    present = {name: value for name, value in turn["facts"].items() if value is not False}
    lump = {"breast_lump": True, "breast_lump.side": "left", "breast_lump.size": 20, "breast_lump.duration": 21}
    assert (turn["outcome"], present) == ("urgent", KNOWN | lump)


@pytest.mark.parametrize("words", [False, True])
def test_simulated_users_are_recorded_rightly_in_fewer_turns(words):
    stepwise, brief = (
        simulate(Setup("breast-referral", ErrorChannel(0), words=words, pace=pace), 40).measures()
        for pace in ("stepwise", "brief")
    )
    assert brief["success_rate"] == stepwise["success_rate"] == 1
    assert brief["mean_turns"] < stepwise["mean_turns"]
    assert {"ask_everything", "ask_any", "ask_which", "ask_values", "review"} <= brief["system_acts"].keys()


def test_simulated_users_put_right_what_was_wrongly_assumed():
    found = simulate(Setup("breast-referral", ErrorChannel(0.15), pace="brief"), 100).measures()
    assert found["error_correction_rate"] > 0.8
