"""Answers to choices and ratings: own words, places, and where a reply lies on a scale."""

import json
import random
import shutil
from pathlib import Path

import pytest

import ontovox
from ontovox.files import BUNDLED

FOLDER = Path(__file__).with_name("scales")
FLOORS = {"replies-1": 0.98, "replies-2": 0.95, "replies-3": 0.94, "replies-4": 0.96, "replies-5": 0.96}
AWKWARD = [
    *("Don't know", "Prefer not to answer", "Skip", "No", "Stop", "None of these", "Yes", "Yes, daily", "Go back"),
    *("Yes, but not in the last 12 months", "<b>Bold</b> & more", "<5", ">5", "1-5", "1.5", "15", "0", "-1", "+", "?"),
    *("-- Blood clot in leg", "Blood clot", "N/A", "Other (please specify)", "10 - worst", "Help", "Repeat", "Sorry"),
    *("Gute Körperfarbe mit blauen Händen oder Füßen", "从不", "Speak to someone", "Heart attack", "The first one"),
    *("No verbal response (>2yrs); no vocal response (<=2yrs)", "Salt and pepper", "Salt", "{name}", "I meant 3", "a"),
    "I have been so unhappy that I have had difficulty sleeping, and that was wrong; what should I change?",
]


@pytest.fixture(scope="module")
def check_up():
    return ontovox.load(FOLDER / "check-up.yaml")


def domain_of(folder, data, **more):
    plan = {"name": "form", "data": data, "tasks": [{"enquiry": "all", "ask": list(data)}]}
    (folder / "form.yaml").write_text(json.dumps(plan | more, ensure_ascii=False), encoding="utf-8")
    return ontovox.load(folder / "form.yaml")


def after(domain, at, *replies, **options):
    dialogue = domain.start(at=at, **options)
    return [dialogue.reply(reply) for reply in replies][-1]


def fits(value, expected):
    if isinstance(value, str) or value is None:
        return (value or "unclear") == expected
    if expected == "unclear":
        return False
    ends, own = [float(end) for end in expected.split("..")], value if isinstance(value, list) else [value]
    return ends[0] <= own[0] and own[-1] <= ends[-1]


@pytest.mark.parametrize("batch", FLOORS)
def test_a_batch_is_understood_and_nothing_is_stored_wrongly(check_up, batch):
    cases = [line.split(" | ") for line in (FOLDER / f"{batch}.txt").read_text(encoding="utf-8").splitlines()[1:]]
    missed = []
    for item, reply, expected in cases:
        turn = after(check_up, item, reply)
        assert all(name == item and fits(value, expected) for name, value in turn.facts.items()), reply
        missed += [] if fits((turn.facts | turn.pending).get(item), expected) else [reply]
    assert 1 - len(missed) / len(cases) >= FLOORS[batch], missed


@pytest.mark.parametrize("word", ["extremely", "completely", "incredibly", "highly"])
@pytest.mark.parametrize(("item", "value"), [("satisfaction", "dissatisfied"), ("recommend", "likely")])
def test_an_intensifier_moves_an_option_along_its_scale(check_up, word, item, value):
    assert after(check_up, item, f"{word} {value}").facts == {item: f"very {value}"}


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("kind", ["choice", "multiple"])
def test_an_options_own_words_always_pick_it(tmp_path, kind, seed):
    values = random.Random(seed).sample(AWKWARD, 14) if seed else AWKWARD
    item = {"type": kind, "values": values, "question": "Which?"}
    domain = domain_of(tmp_path, {"earlier": item, "asked": item, "later": item})
    for value in values:
        for typed in (value, value.upper(), f" {value.lower()} "):
            turn = after(domain, "earlier", values[0], typed)
            picked = [value if kind == "choice" else [value] for value in (values[0], value)]
            assert turn.facts == dict(zip(("earlier", "asked"), picked, strict=True)), typed
            assert (turn.about, turn.pending) == (("later",), {}), typed


@pytest.mark.parametrize("joint", [", ", "; ", " and "])
def test_several_options_are_picked_by_their_own_words(tmp_path, joint):
    domain = domain_of(tmp_path, {"asked": {"type": "multiple", "values": AWKWARD, "question": "Which?"}})
    for seed in range(40):
        chosen = random.Random(seed).sample(AWKWARD, 3)
        assert sorted(after(domain, "asked", joint.join(chosen)).facts["asked"]) == sorted(chosen)


def test_a_members_option_is_picked_by_its_own_words(tmp_path):
    members = {"kind": {"type": "choice", "values": ["cat", "dog"]}, "note": {"type": "choice", "values": AWKWARD}}
    domain = domain_of(tmp_path, {"pets": {"type": "collection", "members": members}})
    for value in AWKWARD:
        assert after(domain, "pets", "a cat", value).facts["pets"] == [{"kind": "cat", "note": value}]


@pytest.mark.parametrize(
    ("item", "reply", "value"),
    [
        ("alcohol", "twice a week", "2 to 3 times a week"),
        ("alcohol", "once a fortnight", "2 to 4 times a month"),
        ("alcohol", "every day", "4 or more times a week"),
        ("bad_nights", "3 or 4 days", "several days"),
        ("bad_nights", "the second one", "several days"),
        ("bad_nights", "option 3", "more than half the days"),
        ("bad_nights", "the last", "nearly every day"),
        ("glasses", "3", "3 or 4"),
        ("age_band", "I'm 67", "65 to 79"),
        ("duration", "for two months", "1 to 6 months"),
        ("duration", "three weeks", "1 to 4 weeks"),
        ("understands", "totally disagree", "strongly disagree"),
        ("pain", "7/10", 7),
    ],
)
def test_a_plain_answer_is_stored(check_up, item, reply, value):
    assert after(check_up, item, reply).facts == {item: value}


@pytest.mark.parametrize(
    ("item", "reply", "value"),
    [
        ("bad_nights", "I never sleep", "nearly every day"),
        ("bad_nights", "I sleep well every night", "not at all"),
        ("bad_nights", "no", "not at all"),
        ("fall", "yes, three years ago", "Yes, but not in the past year"),
        ("sickness", "b", "mild"),
        ("sickness", "3", "moderate"),
        ("dose", "two tens", 20),
        ("glasses", "a pint or two", "1 or 2"),
        ("dose", "two 500mg tablets", 1000),
    ],
)
def test_what_is_inferred_is_confirmed(check_up, item, reply, value):
    turn = after(check_up, item, reply)
    assert (turn.facts, turn.pending) == ({}, {item: value})


@pytest.mark.parametrize("answer", ["the higher one", "the second", "5 or 6", "five"])
def test_an_answer_across_two_bands_is_asked_between_them(check_up, answer):
    dialogue = check_up.start(at="glasses")
    turn = dialogue.reply("four or five")
    assert (turn.say, turn.facts, turn.pending) == ('Do you mean "3 or 4" or "5 or 6"?', {}, {})
    assert tuple(turn.options) == ("3 or 4", "5 or 6")
    turn = dialogue.reply(answer)
    assert turn.facts | turn.pending == {"glasses": "5 or 6"}


def test_a_number_that_may_be_an_option_or_a_place_is_asked(tmp_path):
    values = ["0 - No pain", "1", "2", "3", "4 - Worst pain"]
    domain = domain_of(tmp_path, {"pain": {"type": "choice", "values": values, "question": "How bad is it?"}})
    assert after(domain, "pain", "four").facts == {"pain": "4 - Worst pain"}
    assert after(domain, "pain", "no pain").pending | after(domain, "pain", "no pain").facts == {"pain": values[0]}
    assert after(domain, "pain", "option 3").say == 'Do you mean "2" or "3"?'


@pytest.mark.parametrize("reply", ["I walk the dog nearly every day", "never before six", "good", "severe"])
@pytest.mark.parametrize("before", [["several days"], ["several days", "several days"]])
def test_a_scales_word_in_another_sense_answers_nothing(check_up, before, reply):
    turn = after(check_up, "bad_nights", *before, reply)
    assert (list(turn.facts.values()), turn.pending) == (before, {})


@pytest.mark.parametrize("no", ["no", "not at all", "no, not at all", "nope", "not really"])
@pytest.mark.parametrize("first", ["the odd night", "I sleep fine"])
def test_a_no_to_a_confirmation_is_no_value(check_up, first, no):
    turn = after(check_up, "bad_nights", first, no)
    assert (turn.facts, turn.pending, turn.about) == ({}, {}, ("bad_nights",))


@pytest.mark.parametrize(
    ("replies", "facts"),
    [
        (["the odd night", "no, most nights"], ["more than half the days"]),
        (["not at all", "not at all", "the first one should be several days"], ["several days", "not at all"]),
        (
            ["not at all", "not at all", "the first one should be most nights"],
            ["more than half the days", "not at all"],
        ),
        (["not at all", "sorry, I meant several days"], ["several days"]),
        (["several days", "several days", "change worrying to not at all"], ["several days", "not at all"]),
    ],
)
def test_an_answer_on_a_scale_is_corrected(check_up, replies, facts):
    turn = after(check_up, "bad_nights", *replies)
    assert list((turn.facts | turn.pending).values()) == facts


def test_a_place_is_an_option_and_no_earlier_answer(check_up):
    turn = after(check_up, "bad_nights", "several days", "the first one")
    assert turn.facts == {"bad_nights": "several days", "worrying": "not at all"}


def test_a_no_with_another_value_may_be_to_the_echo_and_is_not_stored(check_up):
    assert after(check_up, "bad_nights", "several days", "no, nearly every day").facts == {"bad_nights": "several days"}


def test_several_options_are_picked_by_their_places(tmp_path):
    domain = domain_of(tmp_path, {"aids": {"type": "multiple", "values": ["stick", "frame", "chair"]}})
    assert after(domain, "aids", "the first and the last").facts == {"aids": ["stick", "chair"]}


def test_no_row_of_a_scales_words_is_an_error(check_up):
    files = sorted(FOLDER.glob("*.txt"))
    words = sorted({word for file in files for word in file.read_text(encoding="utf-8").split()})
    words += 20 * ["0", "/", "0/0", "a", "half", "-", "1e9", "every", "no", ",", "of", "in", "times", "99999999999"]
    chance = random.Random(1)
    for _ in range(150):
        dialogue = check_up.start(at=chance.choice(list(check_up.model.items)))
        for _ in range(4):
            turn = dialogue.reply(" ".join(chance.choices(words, k=chance.randint(1, 6))))
            assert all(check_up.model.items[name].admits(value) for name, value in turn.facts.items())
            if turn.done:
                break


@pytest.mark.parametrize(("question", "is_urgent"), [("What is wrong now?", True), ("Cause of death", False)])
def test_an_alarming_option_is_stored_and_is_an_emergency_unless_it_is_history(tmp_path, question, is_urgent):
    shutil.copy(BUNDLED / "plans" / "parts" / "emergencies.yaml", tmp_path)
    item = {"type": "choice", "values": ["Stroke", "Gout"], "question": question}
    turn = after(domain_of(tmp_path, {"what": item}, include="emergencies.yaml"), "what", "STROKE")
    assert (turn.facts, bool(turn.emergency)) == ({"what": "Stroke"}, is_urgent)


def test_a_speech_grammar_has_the_scales_phrases(check_up):
    grammar = check_up.start(at="alcohol").grammar()
    assert "twice a week" in grammar
    assert after(check_up, "alcohol", "twice a week", strict=True).facts == {"alcohol": "2 to 3 times a week"}


def test_a_dialogue_on_scales_replays(check_up):
    dialogue, again = check_up.start(at="glasses"), check_up.start(at="glasses")
    turn = dialogue.reply("four or five")
    assert again.apply(json.loads(json.dumps(dialogue.events[0]))) == turn


@pytest.mark.parametrize(
    ("reply", "band"),
    [
        ("one thousand and fifty", "Under 1100"),
        ("one thousand five hundred", "1100 to 4000"),
        ("four thousand five hundred steps", "Over 4000"),
    ],
)
def test_thousands_and_hundreds_in_words_are_one_number_on_a_scale(tmp_path, reply, band):
    item = {"type": "choice", "question": "How many steps?", "values": ["Under 1100", "1100 to 4000", "Over 4000"]}
    assert after(domain_of(tmp_path, {"steps": item}), "steps", reply).facts == {"steps": band}
