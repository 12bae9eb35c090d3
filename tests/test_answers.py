"""Everyday ways to answer a yes/no question or a choice. The replies are model-written and model-labelled."""

import pytest
from building import build_domain, talk
from households import BOILER, BOILER_FAULTS, CLAIM
from lists import MOVE

from ontovox.grammar.automaton import Automaton
from ontovox.grammar.matcher import Matcher
from ontovox.grammar.tree import Choice, Grammar, Reference, Sequence

ROOMS = KITCHEN, BATHROOM, GARAGE, BEDROOM = ["kitchen", "bathroom", "garage", "bedroom"]


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    claim = build_domain(tmp_path_factory.mktemp("claim"), CLAIM)
    boiler = build_domain(tmp_path_factory.mktemp("boiler"), BOILER, BOILER_FAULTS)

    def ask(item, *replies):
        turn = talk(claim if item in claim.model.items else boiler, *replies, at=item)
        return turn.facts, turn.pending

    return ask


def cases(*rows):
    return [(item, reply, value) for item, value, replies in rows for reply in replies.split(" | ")]


@pytest.mark.parametrize(
    ("item", "reply", "value"),
    cases(
        ("rooms", ROOMS, "all of them | every room | the lot | all four | all the rooms were damaged"),
        ("rooms", [KITCHEN, BATHROOM, BEDROOM], "everything except the garage | all but the garage"),
        ("rooms", [KITCHEN, BATHROOM, BEDROOM], "all of them, not the garage | all of them but the garage is fine"),
        (
            "rooms",
            [BATHROOM, BEDROOM],
            "all except the kitchen and the garage | everything other than kitchen or garage",
        ),
        ("rooms", [BATHROOM], "kitchen is fine, it's the bathroom | kitchen, sorry, bathroom"),
        ("rooms", [KITCHEN], "the kitchen but not the garage | everything is fine except the kitchen"),
        ("rooms", [KITCHEN], "the kitchen was damaged and the garage wasn't | kitchen yes, garage no"),
        ("rooms", [KITCHEN], "nothing but the kitchen | everything in the kitchen | kitchen, that's all"),
        ("rooms", [], "none | no rooms | none at all"),
        ("rooms", [KITCHEN], "garage, sorry, bedroom, sorry, kitchen | no garage no bedroom yes kitchen"),
        ("rooms", None, "no, I don't know | I can't see"),
        ("cause", "storm", "not a fire or a flood, a storm | storm, not the fire"),
        ("hurt", False, "no one was hurt | nobody | no, nobody was hurt | none of us were hurt | no, everyone's fine"),
        ("hurt", True, "someone was hurt | my son got hurt | I was hurt"),
        ("police", False, "not yet | I haven't told them | I never told them | no, but I will"),
        ("police", True, "I told them | I've told the police | yes I told them yesterday"),
        ("police", None, "no, I don't know | no, I haven't looked"),
        ("locked", False, "it was unlocked | it wasn't locked"),
        ("locked", True, "it was | the door was locked"),
        ("receipt", None, "haven't got it to hand | I don't have it on me"),
        ("policy", None, "haven't got it to hand"),
        ("habitable", False, "I can't | we can't live there"),
        ("visit", True, "I will | yes I will | I'll be there"),
        ("pilot", None, "I can't see | can't tell | can't check | I can't see it | I can't see the pilot light"),
        ("pilot", None, "no, can't see | I cannot see from here | I can't look right now"),
        ("pilot", False, "it is off | off | no it's off | the pilot light is off | it's no longer on"),
        ("pilot", True, "it's on | the pilot light is on"),
        ("heating", False, "it isn't working | it doesn't work | it's broken | it stopped working | no heating"),
        ("heating", False, "the heating isn't working | the heating isn't"),
        ("heating", True, "it works | it's working fine | the heating is working"),
        ("supply_off", True, "I turned it off | it's been turned off"),
        ("cold", False, "they're hot | none of them are cold"),
        ("display", False, "I can't see | I can't see it"),
        ("leak", None, "I can't see | I couldn't see | I can't see behind it | I can't get to it"),
        ("leak", False, "I can't see any | I can't see a leak"),
    ),
)
def test_what_is_stored(ask, item, reply, value):
    assert ask(item, reply) == ({item: value}, {})


@pytest.mark.parametrize(
    ("item", "reply", "value"),
    cases(
        ("rooms", [KITCHEN], "the kitchen and the hall | hall, kitchen | kitchen. And the loft."),
        ("rooms", [KITCHEN], "kitchen, not garage or bedroom | nothing in the garage, only the kitchen"),
        ("rooms", [KITCHEN], "garage is dry, kitchen is wet | the kitchen, I don't know about the garage"),
        ("rooms", [GARAGE], "kitchen not damaged, garage damaged | none except the garage"),
        ("rooms", [KITCHEN, BATHROOM, BEDROOM], "all of them except the hall and the garage | all minus the garage"),
        ("rooms", ROOMS, "all of them I think | kitchen, bathroom, everything"),
        ("rooms", [], "all of them are fine"),
        ("rooms", [KITCHEN], "yes kitchen no garage | garage, no, kitchen | garage, actually kitchen"),
        ("flame", "blue", "it should be blue"),
        ("hurt", False, "I wasn't hurt | everyone is fine | I don't think anyone was hurt | no injuries"),
        ("hurt", True, "my wife was hurt but I wasn't | the dog was hurt | it hurts | the cat got hurt"),
        ("police", False, "I'm going to | I'll do it tomorrow | yes, I will | I need to | I forgot | I can"),
        ("locked", True, "it was locked wasn't it | I think it was"),
        ("locked", False, "it was open | I forgot to lock it | I didn't lock it"),
        ("locked", None, "I can't say it was locked"),
        ("pilot", False, "it's gone out | yes it's off | it won't stay on | I don't think it's on"),
        ("pilot", True, "it isn't off | it's on? | it's lit"),
        ("heating", False, "it is off | it has stopped | it isn't always working"),
        ("heating", True, "it's fine | it's only working upstairs | it works when it wants to"),
        ("supply_off", False, "it's still on | I'll turn it off now"),
        ("cold", True, "some are cold | they're not hot"),
        ("cold", False, "they're not all cold | they are warm"),
        ("leak", False, "it's dry | nobody has seen a leak | I didn't see"),
        ("noise", False, "it's quiet"),
    ),
)
def test_what_is_offered_for_confirmation(ask, item, reply, value):
    assert ask(item, reply) == ({}, {item: value})


@pytest.mark.parametrize(
    ("item", "reply", "value"),
    cases(
        ("rooms", {}, "not the kitchen | the kitchen wasn't damaged | neither the kitchen nor the garage"),
        ("rooms", {}, "no damage in the kitchen | the garage didn't get wet | not all of them | all three | both"),
        ("rooms", {}, "not all | no, not all | not everything | not both"),
        ("cause", {}, "not the fire | no fire | anything except fire | the fire wasn't the cause"),
        ("hurt", {}, "someone could have been hurt | nobody was home"),
        ("police", {}, "I told my wife | they told me | should I | I would if I could"),
        (
            "locked",
            {},
            "it's locked now | I lock it | the window was locked | I wish it was locked | it must have been locked",
        ),
        ("receipt", {}, "I had one | I'll get one | I can get one | I will have a receipt"),
        ("pilot", {}, "it was on yesterday | it should be on | the boiler is on | is it on? | it goes on and off"),
        ("heating", {}, "the cooker is working | it will be | the heating is dodgy | it would work if it had gas"),
        ("supply_off", {}, "I turned the water off"),
        ("leak", {}, "it's on | I'm going to"),
    ),
)
def test_what_settles_nothing(ask, item, reply, value):
    assert ask(item, reply) == (value, {})


@pytest.mark.parametrize(
    ("replies", "stored", "pending"),
    [
        (["kitchen", "and the bathroom too"], [KITCHEN, BATHROOM], None),
        (["kitchen", "the garage as well"], [KITCHEN, GARAGE], None),
        (["kitchen", "no", "oh and the garage"], [KITCHEN, GARAGE], None),
        (["kitchen", "bathroom"], [KITCHEN], [KITCHEN, BATHROOM]),
        (["kitchen", "sorry, I meant the garage"], [KITCHEN], [GARAGE]),
        (["kitchen and garage", "not the garage"], [KITCHEN, GARAGE], [KITCHEN]),
        (["kitchen and garage", "remove the garage", "yes"], [KITCHEN], None),
        (["kitchen and garage", "bathroom instead of the garage"], [KITCHEN, GARAGE], [KITCHEN, BATHROOM]),
        (["kitchen and the hall", "and the garage"], None, [KITCHEN, GARAGE]),
        (["kitchen and the hall", "yes and the garage too"], [KITCHEN, GARAGE], None),
        (["kitchen, garage, hall", "no, not the garage"], None, [KITCHEN]),
        (["skip", "and the garage too"], None, [GARAGE]),
    ],
)
def test_a_multiple_choice_is_amended(ask, replies, stored, pending):
    assert [found.get("rooms") for found in ask("rooms", *replies)] == [stored, pending]


@pytest.mark.parametrize(
    ("item", "replies", "stored", "pending"),
    [
        ("leak", ["no, the heating isn't working"], {"leak": False, "heating": False}, {}),
        ("leak", ["there's a leak by the heating"], {}, {"leak": True}),
        ("hurt", ["no, I'm going to tell the police"], {"hurt": False}, {"police": False}),
        ("pilot", ["it's on there's a leak"], {"pilot": True, "leak": True}, {}),
        ("pilot", ["off", "no it's on"], {"pilot": False}, {"pilot": True}),
        ("pilot", ["it's out", "that's right it isn't on"], {"pilot": False}, {}),
    ],
)
def test_an_answer_is_given_to_the_question_whose_words_it_has(ask, item, replies, stored, pending):
    assert ask(item, *replies) == (stored, pending)


@pytest.mark.parametrize("name", ["heating_works", "heating_working", "warmth"])
@pytest.mark.parametrize(("reply", "value"), [("the heating isn't working", False), ("it's working", True)])
def test_an_answer_does_not_depend_on_the_items_name(tmp_path, name, reply, value):
    data = {name: {"type": "boolean", "question": "Is the heating working?"}}
    domain = build_domain(tmp_path, {"data": data, "tasks": [{"enquiry": "e", "ask": name}]})
    assert talk(domain, reply).facts == {name: value}


def test_concepts_can_be_left_out_of_a_multiple_choice(tmp_path):
    data = {"faults": {"type": "multiple", "concept": "fault"}, "leak": {"concept": "leak"}}
    domain = build_domain(tmp_path, {"data": data, "tasks": [{"enquiry": "e", "ask": list(data)}]}, BOILER_FAULTS)
    facts = talk(domain, "everything except the leak").facts
    assert (list(facts), sorted(facts["faults"])) == (["faults"], ["gas smell", "noise"])


@pytest.fixture(scope="module")
def move(tmp_path_factory):
    return build_domain(tmp_path_factory.mktemp("move"), MOVE)


PACKING, STORAGE, CLEANING = "packing", "storage", "cleaning"
CHOSEN = "nothing; packing and storage"
READ_BACK = f"{CHOSEN}; tomorrow; yes; 900"


@pytest.mark.parametrize(
    ("before", "reply", "values"),
    cases(
        ("nothing", ([PACKING], None), "packing but no storage | I'd like packing | packing, that's everything"),
        ("nothing", (None, None), "all done | that's everything | we've got everything | no storage or cleaning"),
        ("nothing", (None, None), "I've already got storage | we've done the packing | would I need storage"),
        ("nothing; packing", ([PACKING, STORAGE], None), "and storage too | add storage"),
        (f"{CHOSEN}; tomorrow", ([PACKING, STORAGE], None), "and no cleaning | no cleaning"),
        (READ_BACK, ([PACKING, STORAGE], None), "yes, and no cleaning | don't add cleaning"),
        (READ_BACK, ([PACKING, STORAGE, CLEANING], None), "no, add cleaning"),
        (READ_BACK, ([PACKING, STORAGE], [PACKING]), "no storage | no, remove the storage | take the storage off"),
        (
            READ_BACK,
            ([PACKING, STORAGE], [PACKING]),
            "no, I don't want storage | no need for storage | I didn't ask for storage",
        ),
        (READ_BACK, ([PACKING, STORAGE], [PACKING, CLEANING]), "swap storage for cleaning"),
    ),
)
def test_only_what_is_wanted_is_chosen(move, before, reply, values):
    turn = talk(move, *before.split("; "), reply)
    assert (turn.facts.get("extras"), turn.pending.get("extras")) == values
    assert turn.facts.get("lift") is not False


@pytest.mark.parametrize("reply", ["I can't lift anything", "I can lift it", "you'll have to lift it"])
def test_a_verb_is_not_the_thing_of_the_same_name(move, reply):
    turn = talk(move, reply, at="lift")
    assert not (turn.facts or turn.pending)


@pytest.mark.parametrize(("reply", "sure"), [("there's no gas at all", False), ("no gas", False), ("no smell", True)])
def test_half_a_name_is_confirmed(tmp_path, reply, sure):
    plan = {"data": {"smell": {"concept": "gas smell"}}, "tasks": [{"enquiry": "e", "ask": "smell"}]}
    turn = talk(build_domain(tmp_path, plan, BOILER_FAULTS), reply)
    assert (turn.facts if sure else turn.pending) == {"smell": False}


def test_rules_that_share_a_phrase_are_not_each_tried_again(monkeypatch):
    matcher, rules = Matcher(), [f"rule_{n}" for n in range(100)]
    for rule in rules:
        matcher.add(rule, [(f"value:{rule}", ("low",))])
    last_twice = Sequence((Reference(rules[-1]), Reference(rules[0])))
    grammar = Grammar("shared", "top", {"top": Choice((*map(Reference, rules[:-1]), last_twice))})
    sentences = Automaton(grammar, matcher.phrase_rules)
    assert [value for _, value, *_ in matcher.match(["low", "low"], sentences).phrases] == ["rule_99", "rule_0"]
    for rule in rules[1:-1]:
        del sentences.start.steps[rule]
    monkeypatch.setattr(sentences, "step", None)
    assert [value for _, value, *_ in matcher.match(["low"], sentences).phrases] == ["rule_0"]
