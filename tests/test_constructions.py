"""One construction means one thing, whatever type of item it is said of. The sentences are model-written."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import pytest
from building import build_domain
from lists import CLAIM

from ontovox import load

PLAIN = """
concepts:
  symptom: {is_a: []}
  cough: {is_a: symptom}
  rash: {is_a: symptom}
data:
  cough: {concept: cough}
  rash: {concept: rash}
  floors: {type: integer, range: [1, 90]}
  colour: {type: choice, values: [red, green, blue]}
  seen: {type: date, label: date of the visit}
  lift: {type: boolean, question: "Is there a lift?"}
  garden: {type: boolean, question: "Is there a garden?"}
  lit: {type: boolean, question: "Is it lit?"}
  rooms: {type: integer, range: [1, 90]}
  doors: {type: integer, range: [100, 200]}
tasks:
  - {enquiry: all, ask: [lit, rooms, FIRST, garden, doors]}
"""
SUBJECT = ("50", "female", "no", "no", "no")


class Column(NamedTuple):
    """A question, two answers to it, and which of them some facts hold."""

    plan: str
    before: tuple[str, ...]
    a: str
    b: str
    held: Callable[[dict], object]
    values: tuple[object, object]


def first(facts, collection):
    return (facts.get(collection) or [{}])[0]


def cancer(facts):
    return (first(facts, "relatives").get("cancers") or [{}])[0]


def each(collection, key):
    return lambda facts: " ".join(member[key] for member in facts.get(collection) or ()) or None


def findings(facts):
    return " ".join(name for name in ("cough", "rash") if facts.get(name)) or None


def plain(item, a, b, values, held=None):
    return Column(PLAIN.replace("FIRST", item), ("yes", "12"), a, b, held or (lambda facts: facts.get(item)), values)


VALUES = {
    "finding": plain("cough, rash", "a cough", "a rash", ("cough", "rash"), findings),
    "number": plain("floors", "45", "54", (45, 54)),
    "choice": plain("colour", "red", "green", ("red", "green")),
    "date": plain("seen", "4 March 2021", "9 May 2021", ("2021-03-04", "2021-05-09")),
    "relative": Column(
        "genetic-risk", SUBJECT, "my mum", "my sister", each("relatives", "relation"), ("mother", "sister")
    ),
    "list member": Column(CLAIM, (), "a laptop", "a phone", each("items", "kind"), ("laptop", "phone")),
}
TRUTHS = {
    "finding": plain("cough", "yes", "no", (True, False)),
    "boolean": plain("lift", "yes", "no", (True, False)),
    "relative": Column(
        "genetic-risk", (*SUBJECT, "my mum had breast cancer at 55"), "yes", "no",
        lambda facts: cancer(facts).get("bilateral"), (True, False),
    ),
    "list member": Column(
        CLAIM, ("a laptop", "500"), "yes", "no", lambda facts: first(facts, "items").get("receipt"), (True, False)
    ),
}  # fmt: skip
NUMBERS = {
    "number": VALUES["number"],
    "relative": Column(
        "genetic-risk", (*SUBJECT, "my mum had bowel cancer"), "45", "54",
        lambda facts: cancer(facts).get("age"), (45, 54),
    ),
    "list member": Column(CLAIM, ("a laptop",), "45", "54", lambda facts: first(facts, "items").get("value"), (45, 54)),
}  # fmt: skip

A, B, OFFERS_A, OFFERS_B, OFFERS_RANGE, NOTHING = "a", "b", "offers a", "offers b", "offers range", "nothing"
OF_VALUES = {
    "{a}": A,
    "um, {a}": A,
    "well, {a}, thanks": A,
    "{a}, definitely": A,
    "it was {a}": A,
    "{a}!!": A,
    "just {a}": A,
    "{a}, sorry, {b}": B,
    "{a}, no, {b}": B,
    "{a}, I mean {b}": B,
    "{a}, no wait, {b}": B,
    "{a}, or rather {b}": B,
    "{a}. Sorry, I meant {b}": B,
    "not {a} but {b}": B,
    "{b}, not {a}": B,
    "{a}, scratch that, {b}": B,
    "{a}, scratch that": OFFERS_A,
    "I think {a}": OFFERS_A,
    "maybe {a}": OFFERS_A,
    "{a}, probably": OFFERS_A,
    "{a}, but I'm not sure": OFFERS_A,
    "{a} blorp zindle": OFFERS_A,
    "what if I said {a}": NOTHING,
    "what do you mean by {a}?": NOTHING,
    "not {a}": NOTHING,
    "I never said {a}": NOTHING,
    "hang on": NOTHING,
    "can you repeat that": NOTHING,
    "I don't know": NOTHING,
}
OF_TRUTHS = {
    "certainly": A,
    "yes, I'm afraid so": A,
    "no, sorry, yes": A,
    "no, actually yes": A,
    "no, I mean yes": A,
    "yes, sorry, no": B,
    "yes, no sorry, no": B,
    "not at all": B,
    "I think so": OFFERS_A,
    "probably not": OFFERS_B,
    "no, but blorp zindle": OFFERS_B,
    "yes, but blorp zindle": OFFERS_A,
    "I can't see": NOTHING,
    "I can't remember": NOTHING,
}
OF_NUMBERS = {
    "forty five": A,
    "about 45": OFFERS_A,
    "between 45 and 54": OFFERS_RANGE,
    "45 or 54": OFFERS_RANGE,
    "45 to 54": OFFERS_RANGE,
}
LATER = {
    "sorry, I said {a} but it was {b}": B,
    "it wasn't {a}, it was {b}": B,
    "I made a mistake, {a} should be {b}": B,
    "change {a} to {b}": B,
    "that should have been {b}, not {a}": B,
}
DECLARED = {
    # `language/weigh.py`: any measurement is "about" its value, but an age decides a rule by the year.
    ("about 45", "number"): A,
    ("about 45", "list member"): A,
    # `History._says_more`: a relative of whom something else is said may have had nothing.
    ("{a} blorp zindle", "relative"): NOTHING,
}
"""Where a binder says why it differs."""


@pytest.fixture(scope="module")
def start(tmp_path_factory):
    @cache
    def domain(plan):
        return build_domain(tmp_path_factory.mktemp("plan"), plan) if "\n" in plan else load(plan)

    def started(column):
        dialogue = domain(column.plan).start()
        for reply in column.before:
            dialogue.reply(reply)
        return dialogue

    return started


def outcome(column, turn):
    names = {repr(column.values[0]): A, repr(column.values[1]): B, repr(list(column.values)): "range", "None": ""}
    stored, offered = (
        names.get(repr(column.held(facts)), repr(column.held(facts))) for facts in (turn.facts, turn.pending)
    )
    return stored or (f"offers {offered}" if offered else NOTHING)


def cases(constructions, columns):
    return pytest.mark.parametrize(
        ("construction", "column", "expected"),
        [
            pytest.param(said, column, DECLARED.get((said, name), expected), id=f"{said} | {name}")
            for said, expected in constructions.items()
            for name, column in columns.items()
        ],
    )


def answer(dialogue, construction, column):
    return dialogue.reply(construction.format(a=column.a, b=column.b))


@cases(OF_VALUES, VALUES)
def test_a_value_is_given_repaired_hedged_or_withheld_alike(start, construction, column, expected):
    assert outcome(column, answer(start(column), construction, column)) == expected


@cases(OF_TRUTHS, TRUTHS)
def test_yes_and_no_are_heard_alike(start, construction, column, expected):
    assert outcome(column, answer(start(column), construction, column)) == expected


@cases(OF_NUMBERS, NUMBERS)
def test_quantities_are_heard_alike(start, construction, column, expected):
    assert outcome(column, answer(start(column), construction, column)) == expected


@cases(LATER, VALUES)
def test_an_earlier_answer_is_corrected_alike(start, construction, column, expected):
    dialogue = start(column)
    dialogue.reply(column.a)
    turn = answer(dialogue, construction, column)
    assert outcome(column, dialogue.reply("yes") if turn.pending else turn) == expected
