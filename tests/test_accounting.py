"""Every word of a reply is accounted for, in plans unlike the bundled ones. The replies are model-labelled."""

import pytest
from building import build_domain, talk

SYMPTOMS = {
    "symptom": None,
    "pain|ache": "symptom",
    "chest pain": "pain",
    "back pain": "pain",
    "dysuria|painful urination": "symptom",
    "cough": "symptom",
    "fever": "symptom",
    "rash": "symptom",
}
PLAN = """
subject: you
data:
  urine: {concept: dysuria, question: "Does it hurt when you pass urine?"}
  cough: {concept: cough}
  fever: {concept: fever}
  rash: {concept: rash}
  chest: {concept: chest pain}
  back: {concept: back pain}
  fits: {type: boolean, question: "Have you ever had a fit?"}
  twins: {type: boolean, question: "Has anyone in your family had twins?"}
  weight: {type: number, range: [30, 250], unit: kg}
  height: {type: number, range: [100, 230], unit: cm}
  age: {type: integer, range: [0, 120]}
  hand: {type: choice, values: [left, right]}
tasks: [{enquiry: e, ask: [urine, cough, fever, rash, chest, back, fits, twins, weight, height, age, hand]}]
"""


@pytest.fixture(scope="module")
def ask(tmp_path_factory):
    domain = build_domain(tmp_path_factory.mktemp("symptoms"), PLAN, SYMPTOMS)

    def ask(item, reply):
        turn = talk(domain, reply, at=item)
        return turn.facts, turn.pending

    return ask


def cases(*rows):
    return [(item, reply) for item, replies in rows for reply in replies.split(" | ")]


@pytest.mark.parametrize(
    ("item", "reply"),
    cases(
        (
            "cough",
            "no, just a bit | no, only a little | no just a slight one | no, only at night | nope, only sometimes",
        ),
        ("cough", "no, only when I lie down | no, only if I run | no, except in the mornings | no, unless I smoke"),
        (
            "cough",
            "not really, just a tiny bit | no, apart from at night | no, just occasionally | no, just now and then",
        ),
        ("rash", "no, only on the left | no. Only on my arm."),
        ("twins", "no, only my sister | no, but my aunt did | no, just on my dad's side | no, apart from my cousin"),
        ("fits", "no, just the once | no, only as a child"),
    ),
)
def test_a_no_whose_rest_says_yes_is_offered_as_yes(ask, item, reply):
    assert ask(item, reply) == ({}, {item: True})


@pytest.mark.parametrize(
    ("item", "reply"),
    cases(
        ("fits", "no, not for ten years | no, not since 2015 | no, they stopped years ago | no, not any more"),
        ("fits", "no, I grew out of them | no, the tablets control them | no, not recently | no, not now"),
        ("fits", "no, not since I was little | no, I used to | no, not lately | no, not this year"),
        ("cough", "no, nothing serious | no, not a bad one | no, not much | no, hardly | no, but I did yesterday"),
        ("cough", "no, it comes and goes | no, it's getting better | no, a tickle | no, well, sometimes | no, rarely"),
        ("cough", "no, but it's starting | no, no worse than usual | no, same as always | no, not as much"),
        ("cough", "yes, my wife has | yes, if you mean hiccups | yes, but it's gone | yes, last year | yes, years ago"),
        ("cough", "yeah right, as if | yes, well, no"),
        ("twins", "yes, by marriage | yes, triplets | no, although there was talk of it"),
    ),
)
def test_an_answer_with_something_unread_or_contrary_is_not_stored(ask, item, reply):
    assert item not in ask(item, reply)[0]


@pytest.mark.parametrize(
    ("item", "reply"),
    cases(
        ("cough", "no, thank goodness | no, not at all | no, I haven't | no, nothing like that | no, I'm fine"),
        ("cough", "no, no cough | no, but I have a rash | no, just a rash | no, but my son has a cough | no, never"),
        ("cough", "no, not for 3 weeks"),
        ("fits", "no, never | no, I haven't"),
    ),
)
def test_a_no_that_the_rest_bears_out_is_stored(ask, item, reply):
    assert ask(item, reply)[0].get(item) is False


@pytest.mark.parametrize("reply", ["no pain", "no, no pain", "there's no pain", "no pain at all", "I have no pain"])
def test_a_denial_with_no_place_is_about_the_question(ask, reply):
    assert ask("urine", reply) == ({"urine": False}, {})
    assert ask("chest", reply) == ({"chest": False}, {})
    assert ask("cough", reply)[0].keys() <= {"cough"}


def test_a_denial_of_anywhere_is_not_about_the_question_alone(ask):
    assert ask("chest", "no pain anywhere") == ({"chest": False, "back": False}, {})


@pytest.mark.parametrize(
    ("reply", "value"),
    [
        ("no, I went to the shops on the bus and all that and met an old mate, so yeah", False),
        ("no I had the jab in the spring and it all went off without a hitch, yeah", False),
        ("yes, it started after the wedding and where I picked it up I don't know", True),
        ("I have a cough and how long it will drag on for this time round I don't know", True),
    ],
)
def test_a_late_aside_overrides_nothing(ask, reply, value):
    facts, pending = ask("cough", reply)
    assert facts | pending == {"cough": value}


@pytest.mark.parametrize(
    "reply", ["we were away at the coast and the car broke down, so yeah", "oh the weather eh, yeah"]
)
def test_a_late_yeah_alone_is_not_stored(ask, reply):
    assert ask("cough", reply)[0] == {}


@pytest.mark.parametrize(
    ("reply", "facts"),
    [
        ("cough: no fever: yes rash: no", {"cough": False, "fever": True, "rash": False}),
        ("Fever: yes Cough: no Rash: yes", {"cough": False, "fever": True, "rash": True}),
        ("cough: yes\nfever: no\nrash: no", {"cough": True, "fever": False, "rash": False}),
        ("cough: no, fever: yes; rash: none", {"cough": False, "fever": True, "rash": False}),
        ("cough? no fever? yes", {"cough": False, "fever": True}),
        ("Cough? No. Fever? Yes. Rash? No.", {"cough": False, "fever": True, "rash": False}),
        ("cough - no fever - yes", {"cough": False, "fever": True}),
        ("cough = N fever = Y", {"cough": False, "fever": True}),
        ("chest pain: no back pain: yes", {"chest": False, "back": True}),
        ("weight: 80 height: 180 age: 45", {"weight": 80, "height": 180, "age": 45}),
        ("age: 45 height: 5'10\" weight: 12 st 6", {"weight": 78.9, "height": 177.8, "age": 45}),
        ("hand: left age: 45 cough: no fever: yes", {"hand": "left", "age": 45, "cough": False, "fever": True}),
        ("cough: don't know fever: no", {"cough": None, "fever": False}),
        ("Cough (yes/no): no Fever (y/n): yes", {"cough": False, "fever": True}),
        ("Present: cough Absent: fever, rash", {"cough": True, "fever": False, "rash": False}),
        ("cough: + | fever: -", {"cough": True, "fever": False}),
        ("Cough:\nFever: yes\nRash: no", {"fever": True, "rash": False}),
    ],
)
@pytest.mark.parametrize("asked", ["cough", "weight"])
def test_a_pasted_form_is_read_in_its_own_order(ask, asked, reply, facts):
    stored, pending = ask(asked, reply)
    assert stored | pending == facts


@pytest.mark.parametrize(
    "reply", ["[ ] cough\n[x] fever", "☐ cough ☑ fever", "cough [ ] fever [X]", "( ) cough (x) fever"]
)
def test_an_empty_box_is_offered_as_a_no(ask, reply):
    assert ask("rash", reply) == ({"fever": True}, {"cough": False})


@pytest.mark.parametrize("reply", ["cough: yes hiccups: no fever: yes", "cough: yes smoker: no fever: yes"])
def test_the_answer_to_an_unknown_label_goes_to_no_other(ask, reply):
    stored, pending = ask("rash", reply)
    assert stored | pending == {"cough": True, "fever": True}
