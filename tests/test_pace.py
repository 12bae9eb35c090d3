"""A brief interview invites everything, asks the rest in groups, and stores nothing that was only assumed."""

import json
import random
import sqlite3
from contextlib import closing
from statistics import mean

import pytest
from building import build_domain, talk
from serving import Server

import ontovox

FAULTS = {
    "fault": None,
    "leak": "fault",
    "roof leak": "leak",
    "pipe leak": "leak",
    "burst pipe": "pipe leak",
    "window leak": "leak",
    "pest": "fault",
    **dict.fromkeys(("mouse nest", "wasp nest", "woodworm"), "pest"),
    **dict.fromkeys(("crack", "draught", "loose tile", "stain", "bad smell", "sagging floor", "gas smell"), "fault"),
}
FINDINGS = {name.replace(" ", "_"): name for name in FAULTS if name not in ("fault", "leak", "pest")}
PLAN = {
    "subject": "the house",
    "data": {
        "rooms": {"type": "integer", "range": [1, 30]},
        "tenure": {"type": "choice", "values": ["owned", "rented"]},
        **{name: {"concept": concept} for name, concept in FINDINGS.items()},
        "insured": {"type": "boolean", "question": "Do you pay for insurance?"},
    },
    "tasks": [
        {"enquiry": "survey", "ask": ["rooms", "tenure", *FINDINGS, "insured"]},
        {
            "decision": "visit",
            "after": ["survey"],
            "candidates": {
                "today": {"for": [{"when": "gas_smell or burst_pipe", "because": "danger"}]},
                "soon": {"for": [{"when": "roof_leak or wasp_nest or sagging_floor", "because": "damage"}]},
                "none": {"otherwise": True},
            },
        },
    ],
}
KNOWN = {"rooms": 4, "tenure": "owned", "insured": True}


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    return build_domain(tmp_path_factory.mktemp("house"), PLAN | {"pace": "brief"}, FAULTS)


def new_facts(turn):
    return {name: value for name, value in turn.facts.items() if name not in KNOWN}


def test_it_opens_by_inviting_everything(house):
    turn = house.start().turn
    assert turn.about == tuple(PLAN["data"])
    assert turn.say.startswith("Please tell me the house's rooms and tenure, and all that the house has, such as ")


def test_the_pace_can_be_chosen_and_at_opens_with_that_question(house):
    assert house.start(pace="stepwise").turn.about == ("rooms",)
    assert house.start(at="crack").turn.say == "Does the house have a crack?"
    with pytest.raises(ontovox.OntovoxError, match="unknown pace 'fast'"):
        house.start(pace="fast")


def test_what_could_change_the_outcome_most_is_asked_first(house):
    turn = talk(house, "a crack", known=KNOWN)
    assert {"gas_smell", "pipe_leak"} <= set(turn.about)
    assert "burst_pipe" not in turn.about


def test_a_no_settles_just_what_was_named_and_is_not_repeated_back(house):
    dialogue = house.start(known=KNOWN)
    asked = dialogue.reply("a crack").about
    turn = dialogue.reply("no")
    assert new_facts(turn) == {"crack": True, "burst_pipe": False, **dict.fromkeys(asked, False)}
    assert turn.say.startswith("OK, does the house have any ")


def test_kinds_of_one_thing_are_asked_under_its_name(house):
    others = dict.fromkeys(FINDINGS.keys() - {"mouse_nest", "wasp_nest", "woodworm", "crack"}, False)
    turn = talk(house, "a crack", known=KNOWN | others)
    assert turn.say == "OK, a crack. Does the house have any pest: a wasp nest, a mouse nest or a woodworm?"


@pytest.mark.parametrize("which", ["the second one", "second", "{1}", "just {1}"])
def test_a_yes_is_narrowed(house, which):
    dialogue = house.start(known=KNOWN)
    asked = dialogue.reply("a crack").about
    turn = dialogue.reply("yes")
    assert (turn.move, turn.about, new_facts(turn)) == ("clarify", asked, {"crack": True})
    turn = dialogue.reply(which.format(*map(FINDINGS.get, asked)))
    assert new_facts(turn) == {"crack": True, asked[1]: True}


def test_naming_one_denies_no_other(house):
    dialogue = house.start(known=KNOWN)
    asked = dialogue.reply("a crack").about
    turn = dialogue.reply("a gas smell")
    assert new_facts(turn) == {"crack": True, "gas_smell": True}
    assert not set(turn.about).isdisjoint(asked)


@pytest.mark.parametrize(
    ("reply", "value"), [("I don't know", None), ("skip", None), ("none of those", False), ("all of them", True)]
)
def test_an_answer_to_a_group_is_one_to_each(house, reply, value):
    dialogue = house.start(known=KNOWN)
    asked = dialogue.reply("a crack").about
    assert [dialogue.reply(reply).facts[name] for name in asked[:1]] == [value]
    assert all(dialogue.turn.facts[name] is value for name in asked)


@pytest.mark.parametrize("reply", ["no, only a bit", "no, but it's been dodgy", "I don't think so", "fine", "ok"])
def test_an_unsure_answer_to_a_group_stores_nothing(house, reply):
    assert new_facts(talk(house, "a crack", reply, known=KNOWN)) == {"crack": True}


@pytest.mark.parametrize("pace", ["brief", "stepwise"])
@pytest.mark.parametrize("verify", ["adaptive", "implicit", "none"])
@pytest.mark.parametrize(
    "rest", ["nothing else", "otherwise normal", "no to the rest", "everything else is fine", "no other problems"]
)
def test_the_rest_is_denied_only_once_it_is_read_back_and_accepted(house, pace, verify, rest):
    dialogue = house.start(known=KNOWN, pace=pace, verify=verify)
    turn = dialogue.reply(f"there is a crack, {rest}")
    assert (turn.move, new_facts(turn)) == ("review", {"crack": True})
    assert all(name in turn.say for name in FINDINGS.values())
    assert dialogue.result.outcome == "undecided"
    turn = dialogue.reply("yes")
    assert (turn.outcome, new_facts(turn)) == ("none", dict.fromkeys(FINDINGS, False) | {"crack": True})


@pytest.mark.parametrize("replies", [["stop"], ["no", "stop"], ["blah", "blah", "blah"]])
def test_someone_who_leaves_has_denied_nothing(house, replies):
    turn = talk(house, "a crack, nothing else", *replies, known=KNOWN)
    assert (turn.done, turn.outcome, new_facts(turn), turn.pending) == (True, "undecided", {"crack": True}, {})


@pytest.mark.parametrize(
    "reply", ["a crack, is there nothing else?", "a crack, nothing else helps", "a crack, maybe nothing else"]
)
def test_other_uses_of_the_words_deny_nothing(house, reply):
    assert talk(house, reply, known=KNOWN).move != "review"


def test_nothing_else_leaves_the_kinds_of_what_is_present_and_questions_of_their_own(house):
    dialogue = house.start(known={"rooms": 4, "tenure": "owned"})
    asked = [dialogue.reply(reply).about for reply in ("a pipe leak, nothing else", "no")]
    assert asked == [("burst_pipe",), ("insured",)]


def test_what_was_assumed_can_be_put_right_at_the_read_back(house):
    turn = talk(house, "a crack, nothing else", "no, there is a gas smell too", "yes", known=KNOWN)
    assert (turn.outcome, turn.facts["gas_smell"], turn.facts["stain"]) == ("today", True, False)


def test_going_back_withdraws_what_was_assumed(house):
    turn = talk(house, "a crack", "no to the rest", "go back", known=KNOWN)
    assert (turn.move, turn.pending) == ("ask", {})


def test_a_mild_doubt_waits_for_the_read_back_and_a_grave_one_does_not(house):
    dialogue = house.start(known=KNOWN)
    turn = dialogue.reply("a whacking great crack")
    assert (turn.move, new_facts(turn), turn.pending) == ("ask", {}, {"crack": True})
    assert "Present: a crack. Absent: " in dialogue.reply("nothing else").say
    assert dialogue.reply("yes").facts["crack"] is True
    assert talk(house, "maybe a crack", known=KNOWN).move == "confirm"


def test_what_waited_and_was_never_accepted_is_reported(house):
    dialogue = house.start(known=KNOWN)
    for reply in ("a whacking great crack", "stop"):
        dialogue.reply(reply)
    assert [said.words for said in dialogue.result.unread] == ["a whacking great crack"]


def test_plainer_questions_follow_one_that_was_not_understood(house):
    dialogue = house.start()
    assert [dialogue.reply("blah").about for _ in range(2)] == [("rooms", "tenure"), ("rooms",)]


@pytest.mark.parametrize(
    ("reply", "values"),
    [
        ("no to the gas smell", {"gas_smell": False}),
        ("no for a stain", {"stain": False}),
        ("yes to the gas smell, no to the wasp nest", {"gas_smell": True, "wasp_nest": False}),
    ],
)
def test_a_no_to_something_denies_that_alone(house, reply, values):
    assert new_facts(talk(house, "a crack", reply, known=KNOWN)) == {"crack": True, **values}


def test_a_no_to_something_else_is_no_answer_to_a_single_question(house):
    assert new_facts(talk(house, "no to the stain", known=KNOWN, at="crack", pace="stepwise")) == {"stain": False}


@pytest.mark.parametrize(
    ("reply", "values"),
    [
        ("the last one", {2: True}),
        ("number 2", {1: True}),
        ("yes to the first", {0: True}),
        ("no to the first", {0: False}),
        ("yes to all", {0: True, 1: True, 2: True}),
        ("no to all three", {0: False, 1: False, 2: False}),
        ("all normal", {0: False, 1: False, 2: False}),
        ("no, all three", {}),
        ("yes, no", {}),
        ("yes no no", {}),
    ],
)
def test_an_answer_by_place_or_number_leaves_earlier_answers_alone(referral, reply, values):
    dialogue = referral.start()
    asked = dialogue.reply("40, female").about
    facts = dialogue.reply(reply).facts
    assert (len(asked), facts["age"], facts["sex"]) == (3, 40, "female")
    assert {place: facts[name] for place, name in enumerate(asked) if name in facts} == values


def test_an_answer_to_each_in_turn_is_confirmed(referral):
    dialogue = referral.start()
    asked = dialogue.reply("40, female").about
    assert dialogue.reply("no, no, yes").move == "confirm"
    assert [dialogue.reply("yes").facts[name] for name in asked[2:]] == [True]
    assert [dialogue.turn.facts[name] for name in asked[:2]] == [False, False]


@pytest.mark.parametrize("reply", ["pain", "mild pain", "some pain but paracetamol helps"])
def test_a_general_word_is_not_taken_for_the_graver_kind_that_was_listed(referral, reply):
    assert "intractable_pain" in talk(referral, "40, female", "no", "no").about
    assert talk(referral, "40, female", "no", "no", reply).facts.get("intractable_pain") is not True


def test_a_second_yes_leads_to_one_question_for_each(house):
    dialogue = house.start(known=KNOWN)
    asked = dialogue.reply("a crack").about
    assert [dialogue.reply(reply).about for reply in ("yes", "yes", "no")] == [asked, asked[:1], asked[1:2]]


def test_picking_one_does_not_deny_what_is_critical(tmp_path):
    data = PLAN["data"] | {"gas_smell": {"concept": "gas smell", "critical": True}}
    house = build_domain(tmp_path, PLAN | {"pace": "brief", "data": data}, FAULTS)
    assert "gas_smell" in talk(house, "a crack", "yes", "a roof leak", known=KNOWN).about


@pytest.mark.parametrize(
    "gap", ["I know nothing else", "that's all I examined", "otherwise normal, axilla not examined"]
)
def test_the_rest_is_not_denied_by_someone_who_has_not_looked(referral, gap):
    assert talk(referral, "52, female, a skin ulcer", gap).move != "review"


def test_a_read_back_of_what_was_assumed_tells_what_was_not_understood(referral):
    turn = talk(referral, "52, female, wonky nip, nothing else")
    assert (turn.move, 'I could not take in "wonky nip".' in turn.say) == ("review", True)


@pytest.mark.parametrize(
    "rest",
    [
        "I found nothing else",
        "I can find nothing else",
        "nothing else was found",
        "nil else to add",
        "no other signs or symptoms",
    ],
)
def test_the_words_that_deny_the_rest_are_all_read(house, rest):
    dialogue = house.start(known=KNOWN)
    assert (dialogue.reply(f"a crack, {rest}").move, dialogue.result.unread) == ("review", ())


def test_saying_nothing_else_over_and_over_comes_to_an_end(house):
    dialogue = house.start(known=KNOWN)
    dialogue.reply("a pipe leak")
    assert any(dialogue.reply("nothing else").done for _ in range(30))


def test_something_general_that_is_added_at_the_read_back_is_narrowed(house):
    turn = talk(house, "a crack, nothing else", "actually there is also a pest", "woodworm", known=KNOWN)
    assert turn.move == "review"
    assert new_facts(turn) == {"crack": True, "woodworm": True}


def test_it_is_replayed_and_older_dialogues_stay_stepwise(house):
    dialogue = house.start()
    for reply in ("4 rooms, rented, a whacking great crack", "yes", "the first", "no to the rest"):
        dialogue.reply(reply)
        assert house.replay(dialogue.options, json.loads(json.dumps(dialogue.events))).turn == dialogue.turn
    older = {name: value for name, value in dialogue.options.items() if name != "pace"}
    assert house.replay(older, []).turn.about == ("rooms",)


def turns_taken(domain, truth, pace):
    """The user says only what is asked, and keeps the findings back from the invitation."""
    dialogue, model, turns = domain.start(pace=pace), domain.model, 0
    while not (turn := dialogue.turn).done:
        values = [str(truth[name]) for name in turn.about if not isinstance(truth.get(name, False), bool)]
        present = [model.label(name) for name in turn.about if truth.get(name) is True]
        is_one = len(turn.about) == 1
        if turn.move in ("review", "confirm"):
            reply = "yes" if turn.pending.items() <= truth.items() else "no"
        elif not truth.keys() & turn.about:
            reply = "I don't know"
        else:
            reply = ", ".join(values) or ("no" if not present else "yes" if is_one else " and ".join(present))
        dialogue.reply(reply)
        turns += 1
    assert {name: turn.facts.get(name) for name in truth} == truth
    assert turn.outcome == domain.decide(turn.facts).outcome
    return turns


def cases(model, findings, **others):
    chance = random.Random(1)
    for _ in range(60):
        present = chance.sample(findings, chance.randint(0, 2))
        implied = {name for each in present for name in model.items_above(model.key(each))}
        yield others | {name: name in implied for name in findings}


def test_a_referral_takes_at_most_seven_turns():
    domain = ontovox.load("breast-referral")
    findings = [name for name in domain.model.plan.tasks["history"].asked if name in domain.model.concept_of]
    patients = list(cases(domain.model, findings, age=52, sex="female"))
    assert mean(turns_taken(domain, truth, "stepwise") for truth in patients) > 15
    assert mean(turns_taken(domain, truth, "brief") for truth in patients) <= 7


def test_a_plan_with_no_hints_gains_as_much(house):
    houses = list(cases(house.model, list(FINDINGS), **KNOWN))
    stepwise, brief = (mean(turns_taken(house, truth, pace) for truth in houses) for pace in ("stepwise", "brief"))
    assert brief < stepwise / 2


def test_scripts_that_name_no_pace_are_stepwise_and_recordings_name_theirs(cli, tmp_path):
    (tmp_path / "old.dialogue").write_text("domain: breast-referral\nabout: age\n")
    for name, option in (("brief", ()), ("stepwise", ("--pace", "stepwise"))):
        files = ("--record", f"{name}.dialogue", "--save", f"{name}.json")
        cli("chat", "breast-referral", *option, *files, stdin="52, female\nno\n")
        assert f"\npace: {name}\n" in (tmp_path / f"{name}.dialogue").read_text()
        assert json.loads((tmp_path / f"{name}.json").read_text())["settings"]["pace"] == name
    assert "3 of 3 followed" in cli("test", ".").stdout


def test_the_server_takes_a_pace_and_a_stored_dialogue_that_names_none_stays_stepwise(tmp_path):
    def opened(server, **options):
        return server.client.post("/api/dialogues", json={"domain": "breast-referral", **options})

    with Server(tmp_path, "breast-referral", "--pace", "stepwise") as server:
        old = opened(server).json()
        assert old["turn"]["about"] == ["age"]
        assert "breast_lump" in opened(server, pace="brief").json()["turn"]["about"]
        assert opened(server, pace="fast").status_code == 400
    with closing(sqlite3.connect(tmp_path / "store.sqlite")) as store, store:
        store.execute("UPDATE dialogues SET options = json_remove(options, '$.pace')")
    with Server(tmp_path, "breast-referral") as server:
        turn = server.client.post(f"/api/dialogues/{old['id']}/replies", json={"text": "52, female"}).json()["turn"]
        assert turn["about"] == ["nipple_deformity"]
        again = server.client.post(f"/inspector/dialogues/{old['id']}/replay", json={}).json()["id"]
        assert server.client.get(f"/api/dialogues/{again}").json()["turn"] == turn
        assert "\npace: stepwise\n" in server.client.get(f"/inspector/dialogues/{old['id']}/script").json()["text"]
        assert "breast_lump" in opened(server).json()["turn"]["about"]


def test_nothing_else_denies_nothing_beside_a_finding_that_the_tolerance_refuses():
    turn = ontovox.load("breast-referral").start(tolerance=2).reply("52 woman has mass nothing else")
    assert turn.facts == {"age": 52, "sex": "female"} and not turn.pending


def test_a_feature_goes_with_a_finding_that_is_taken_back():
    dialogue = ontovox.load("breast-referral").start()
    assert dialogue.reply("52 woman with discharge from both nipples").facts["one_nipple_only"] is False
    turn = dialogue.reply("actually there is no nipple discharge")
    assert turn.facts["nipple_discharge"] is False and "one_nipple_only" not in turn.facts
