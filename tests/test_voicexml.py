"""The documents and the keypad, with no server."""

import math
import random
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

import pytest
from building import build_domain
from lists import MOVE
from test_learning import PATIENT, always
from voicexml_client import Call, evaluator, vxml_schema  # noqa: F401

import ontovox
from ontovox.api.loading import bundled_domains
from ontovox.dialogue.policy import Choice
from ontovox.telephony.keypad import MAX_DIGITS, MAX_OPTIONS, keypad_for
from ontovox.telephony.speakable import speakable
from ontovox.telephony.voicexml import MEDIA_TYPE, is_keyed, read_post, turn_document

AWKWARD = """it's <b>&amp; ]]> '); exit(); //"""
FORM = {
    "name": "form",
    "greeting": f"Hello {AWKWARD}.",
    "data": {
        "born": {"type": "date"},
        "code": {"type": "digits", "length": [3, 6]},
        "height": {"type": "number", "range": [50, 250], "unit": "cm", "units": {"foot": 30.48}},
        "pets": {"type": "multiple", "values": ["cat", "dog", "fish"]},
        "colour": {"type": "choice", "values": ["red", "<blue> & green"]},
        "note": {"type": "text"},
    },
    "tasks": [{"enquiry": "all", "ask": ["born", "code", "height", "pets", "colour", "note"]}],
}
FAMILY = {"age": 41, "sex": "female", "own_cancer": False, "known_mutation": False, "jewish_ancestry": False}


@pytest.fixture(scope="module")
def form(tmp_path_factory):
    return build_domain(tmp_path_factory.mktemp("form"), FORM)


@pytest.fixture(scope="module")
def diabetes():
    return ontovox.load("diabetes-log")


@pytest.fixture
def ring(vxml_schema, evaluator):  # noqa: F811
    def ring(dialogue, **platform):
        def send(method, url, fields):
            fields = (fields or {}) | dict(parse_qsl(urlsplit(url).query))
            if method == "POST":
                dialogue.reply(*read_post(dialogue, fields))
            text = turn_document(dialogue, "/reply", is_keyed(fields))
            return SimpleNamespace(
                status_code=200, headers={"content-type": MEDIA_TYPE}, text=text, content=text.encode()
            )

        return Call(send, "/start", vxml_schema, evaluator, **platform)

    return ring


def press(dialogue, *entries):
    for keys in entries:
        dialogue.reply(*read_post(dialogue, {"utterance": keys, "inputmode": "dtmf"}))
    return dialogue.turn.facts | dialogue.turn.pending


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("sugar 7.2 mmol/L.", "sugar 7.2 millimoles per litre."),
        ("20 mmol/l or 20 mg/dL?", "20 millimoles per litre or 20 milligrams per decilitre?"),
        ("12 stone 6 (78.9 kg). Up 1 kg", "12 stone 6, 78.9 kilograms. Up 1 kilogram"),
        ("160 mmHg, in bpm?", "160 millimetres of mercury, in beats per minute?"),
        ("5mg, 2 m, 1 ft, 40%, 38°C", "5 milligrams, 2 metres, 1 foot, 40 percent, 38 degrees Celsius"),
        ('say "I don\'t know"', "say I don't know"),
        ("I'm 5 miles off; MM, ml/kg, plan g", "I'm 5 miles off; MM, ml/kg, plan g"),
    ],
)
def test_prompts_are_speakable(written, spoken):
    assert speakable(written) == spoken


@pytest.mark.parametrize(
    ("at", "keys", "facts"),
    [
        ("weight", "80*5", {"weight": 80.5}),
        ("weight", "8 0 #", {"weight": 80}),
        ("weight", "12*6", {"weight": 78.9}),
        ("weight", "12*10", {"weight": 80.7}),
        ("weight", "30*5", {"weight": 30.5}),
        ("weight", "**", {"weight": None}),
        ("glucose", "07*05", {"glucose": 7.05}),
        ("systolic", "160*086", {"systolic": 160, "diastolic": 86}),
        ("systolic", "160", {"systolic": 160}),
    ],
)
def test_keyed_numbers(diabetes, at, keys, facts):
    dialogue = diabetes.start(known={"patient": "1001"}, at=at)
    assert {name: value for name, value in press(dialogue, keys).items() if diabetes.model.items[name].code} == facts


@pytest.mark.parametrize(
    ("at", "keys", "value"),
    [
        ("born", "03041961", "1961-04-03"),
        ("code", "007", "007"),
        ("height", "5*10", 177.8),
        ("height", "170*5", 170.5),
        ("pets", "31", ["cat", "fish"]),
        ("pets", "4", []),
        ("colour", "2", "<blue> & green"),
    ],
)
def test_other_keyed_values(form, at, keys, value):
    assert press(form.start(at=at), keys)[at] == value


@pytest.mark.parametrize(
    ("at", "keys"),
    [("born", "31022001"), ("height", "1*7*0"), ("height", "*5"), ("pets", "14"), ("colour", "3"), ("note", "1")],
)
def test_keys_that_mean_nothing_record_nothing(form, at, keys):
    dialogue = form.start(at=at)
    assert (press(dialogue, keys), dialogue.turn.understood) == ({}, False)


def test_noinput_and_nomatch_record_nothing_at_any_question(form, referral, genetics):
    for domain in (form, referral, genetics):
        for name in (name for name, item in domain.model.items.items() if not item.derive):
            for event in ("noinput", "nomatch"):
                dialogue = domain.asking(name)
                before = press(dialogue)
                dialogue.reply(*read_post(dialogue, {"event": event}))
                assert (press(dialogue), dialogue.turn.understood) == (before, False), (name, event)


@pytest.mark.parametrize(("path", "before"), [("relation", "1"), ("cancers.site", "1 11"), ("side", "1 11 1 50 2")])
def test_every_key_of_a_member_menu_records_its_own_value(genetics, path, before):
    values = genetics.model.all_items[f"relatives.{path}"].values
    for key, value in [*enumerate(values, 1), *[(0, None)] * (path != "relation")]:
        dialogue = genetics.start(known=FAMILY)
        press(dialogue, *before.split())
        assert dialogue.turn.about == (f"relatives.{path}",)
        [member] = press(dialogue, str(key))["relatives"]
        assert (member["cancers"][0]["site"] if path == "cancers.site" else member[path]) == value


def test_every_finding_takes_yes_no_and_not_known(referral):
    for name in referral.model.concept_of.keys() & referral.model.items.keys() - {"sex"}:
        assert [press(referral.start(at=name), key)[name] for key in "120"] == [True, False, None]


def test_a_list_is_made_and_changed_by_keys(tmp_path):
    dialogue = build_domain(tmp_path, MOVE).start()
    assert keypad_for(dialogue).hint.startswith("Press 1 to add one, 2 for none")
    press(dialogue, "1", "1", "50", "2")
    assert keypad_for(dialogue).hint.startswith("Press 1 for yes")
    press(dialogue, "2", "1", "**", "1", "900")
    assert "yes to the question: Is there a lift, budget 900 pounds" in speakable(dialogue.turn.say)
    press(dialogue, "2")
    assert "5 to remove the sofa, 6 to add a sofa, 7 to add a piano" in keypad_for(dialogue).hint
    press(dialogue, "5", "1")
    assert dialogue.turn.facts["things"] == []


def test_every_key_of_the_amendment_menu_reopens_its_item(referral):
    def refused():
        dialogue = referral.start(pace="stepwise")
        press(dialogue, "45", "1")
        while dialogue.turn.move != "review":
            press(dialogue, "1")
        press(dialogue, "2")
        return dialogue

    names = refused().expectation.items
    assert len(names) > 10
    for key, name in enumerate(names, 1):
        dialogue = refused()
        press(dialogue, str(key))
        assert dialogue.turn.about == (name,), dialogue.turn.say


def test_a_vague_answer_and_a_unit_are_settled_by_menu(ring, referral, diabetes):
    dialogue = referral.start(at="nipple_deformity")
    dialogue.reply("she has a skin change")
    call = ring(dialogue)
    call.press("*")
    call.choose("skin ulcer")
    assert dialogue.turn.facts["skin_ulcer"] is True

    dialogue = diabetes.start(known={"patient": "no record"}, at="glucose")
    call = ring(dialogue)
    call.press("20#")
    call.choose("milligrams per decilitre")
    assert dialogue.turn.facts["glucose"] == pytest.approx(1.11, abs=0.02)


def test_the_n_best_list_is_posted_with_its_confidences(ring, referral):
    dialogue = referral.start()
    ring(dialogue).say([("fifty", 0.5), ("purple monkey", 0.48), ("fifteen", 0.45), ("sixty", 0.1)])
    assert dialogue.log[-1].reply == [("fifty", 0.5), ("fifteen", 0.45)]
    assert (dialogue.turn.move, dialogue.turn.pending, "age" in dialogue.turn.facts) == ("confirm", {"age": 50}, False)


@pytest.mark.parametrize(("stale", "others"), [(True, []), (False, [("male", 0.4)])])
def test_an_earlier_turns_hypotheses_are_never_posted(ring, referral, stale, others):
    dialogue = referral.start(verify="none", pace="stepwise")
    call = ring(dialogue, stale=stale)
    call.say([("fifty", 0.95), ("fifteen", 0.3)])
    call.say([("female", 0.9), ("male", 0.4)])
    assert dialogue.log[-1].reply == [("female", 0.9), *others]


def test_a_closing_hash_stays_in_its_own_turn(ring, referral):
    dialogue = referral.start(at="breast_lump", pace="stepwise")
    ring(dialogue).press("2#")
    assert (dialogue.turn.facts, dialogue.turn.understood, len(dialogue.log)) == ({"breast_lump": False}, True, 2)


def test_an_interrupted_read_back_is_not_confirmed(ring, referral):
    dialogue = referral.start(verify="explicit")
    call = ring(dialogue)
    call.say("fifty")
    assert "Is that right?" in call.press("1", after="I understood")
    assert "age" not in dialogue.turn.facts
    call.press("1", after="Is that")
    assert dialogue.turn.facts["age"] == 50


def test_a_no_answers_the_question_only_once_it_has_begun(ring, referral):
    for after, recorded in (("OK,", {}), ("Does the", {"age": 50, "nipple_deformity": False})):
        dialogue = referral.start(known={"sex": "female"}, verify="implicit", pace="stepwise")
        call = ring(dialogue)
        call.say("fifty")
        call.say("no", after=after)
        assert dialogue.turn.facts == {"sex": "female", **recorded}


@pytest.mark.parametrize("tolerance", [1, 2, 3, 4])
def test_help_names_the_keys_and_costs_nothing(ring, referral, tolerance):
    dialogue = referral.start(tolerance, at="breast_lump")
    call = ring(dialogue)
    for heard in (call.say("help"), call.press("*")):
        assert "breast lump?" in heard
        assert "Press 1 for yes, 2 for no, or 0 if you don't know." in heard
    assert (dialogue.turn.facts, dialogue.turn.understood) == ({}, True)


def test_awkward_text_stays_text(ring, form):
    dialogue = form.start(at="note")
    assert keypad_for(dialogue) is None
    assert "Hello it's <b>&amp; ]]> '); exit" in ring(dialogue).heard
    dialogue.reply("</prompt><exit/>\x0b&'")
    for keys in ("03041961", "007", "170", "1", "2"):
        press(dialogue, keys)
    call = ring(dialogue)
    assert (dialogue.turn.move, call.ended) == ("review", False)
    assert "</prompt><exit/>" in call.heard
    assert "<blue> & green" in call.heard
    assert call.root.xpath("//@expr | //@cond") == ring(form.start()).root.xpath("//@expr | //@cond")


@pytest.mark.parametrize("name", bundled_domains())
def test_every_key_that_is_offered_is_understood(name):
    domain, chance = ontovox.load(name), random.Random(1)
    for _ in range(60):
        known = {"patient": "no record"} if domain.model.pin else {}
        dialogue = domain.start(chance.randint(1, 4), chance.choice(["none", "explicit", "adaptive"]), known)
        while not dialogue.turn.done:
            keypad, question = keypad_for(dialogue), dialogue.turn.say
            if not keypad:
                assert len(domain.model.items[dialogue.turn.about[0]].values) > 9, question
                dialogue.reply("I don't know")
                continue
            is_number = keypad.item and keypad.item.is_numeric
            numbers = [str(chance.randint(*map(math.ceil, keypad.item.range))) for _ in range(4) if is_number]
            keys = chance.choice([*keypad.menu, *numbers])
            press(dialogue, keys)
            assert dialogue.turn.understood, (question, keypad.words(keys))


def asked_to_repeat(domain, words, **options):
    dialogue = domain.start(policy=always(domain, Choice.CONFIRM, Choice.ASK_TO_REPEAT), **options)
    assert dialogue.reply([(words, 0.6)]).say.endswith(" again.")
    return dialogue


@pytest.mark.parametrize("by_keypad", [False, True])
@pytest.mark.parametrize(
    ("item", "words", "keys", "facts"),
    [
        ("weight", "twelve stone six", ["12*6#"], {"weight": 78.9}),
        ("glucose", "six point one", ["6*1#"], {"glucose": 6.1}),
        ("systolic", "one sixty over eighty six", ["160*86#"], {"systolic": 160, "diastolic": 86}),
        ("weight", "eighty kilograms and my blood sugar is six", ["80#", "6#"], {"weight": 80, "glucose": 6}),
    ],
)
def test_a_number_that_is_asked_for_again_can_be_said_or_keyed(ring, diabetes, by_keypad, item, words, keys, facts):
    dialogue = asked_to_repeat(diabetes, words, known=PATIENT, at=item)
    call = ring(dialogue)
    for entry in keys if by_keypad else [words]:
        call.press(entry) if by_keypad else call.say(entry)
    assert dialogue.turn.facts.items() >= facts.items()


def test_where_a_number_is_asked_for_again_one_is_a_number_and_not_a_yes(ring, tmp_path):
    data = {f"shelf_{n}": {"type": "integer", "range": [0, 9], "label": f"shelf {n}"} for n in (1, 2)}
    domain = build_domain(tmp_path, {"data": data, "tasks": [{"enquiry": "all", "ask": list(data)}]})
    dialogue = asked_to_repeat(domain, "shelf one is five and shelf two is six")
    call = ring(dialogue)
    assert "Start with shelf 1. Key in the number" in call.press("*")
    call.press("1#")
    assert (dialogue.turn.facts, dialogue.turn.pending) == ({"shelf_1": 1}, {"shelf_2": 6})


def test_the_keypad_works_up_to_its_limits(tmp_path):
    def choices(kind, count):
        return {"type": kind, "values": [f"kind {chr(97 + n // 9)}{chr(97 + n % 9)}" for n in range(count)]}

    data = {"most": choices("choice", MAX_OPTIONS), "more": choices("choice", MAX_OPTIONS + 1)}
    data |= {"eight": choices("multiple", 8), "nine": choices("multiple", 9), "code": {"type": "digits"}}
    domain = build_domain(tmp_path, {"data": data, "tasks": [{"enquiry": "all", "ask": list(data)}]})
    most, more, eight, nine, code = (keypad_for(domain.start(at=name)) for name in data)
    assert (most.words(str(MAX_OPTIONS)), eight.words("18")) == ("kind dc", "kind aa; kind ah")
    assert nine.words("1*9") == "kind aa; kind ai"
    assert more is code.words("7" * (MAX_DIGITS + 1)) is None
    assert code.words("7" * MAX_DIGITS) == "7" * MAX_DIGITS
