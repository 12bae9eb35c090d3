"""Patients' own words are heard over an ontology that has only clinical names."""

import re

import pytest

import ontovox
from ontovox.language.lexicon.expressions import expressions
from ontovox.language.lexicon.spelling import Speller
from ontovox.linking.everyday import layer, listed

CONCEPTS = {
    "pain": "",
    "abdominal pain": "pain",
    "headache": "pain",
    "neck pain": "pain",
    "back pain": "pain",
    "chest pain": "pain",
    "arthralgia": "pain",
    "pharyngalgia": "pain",
    "knee swelling": "",
    "dysuria": "",
    "pollakisuria": "",
    "diarrhea": "",
    "nausea": "",
    "vomiting": "",
    "cough": "",
    "fever": "",
    "dyspnea": "",
    "rhinorrhea": "",
    "insomnia": "",
    "poor appetite": "",
    "weight loss": "",
    "hearing impairment": "",
    "hyperhidrosis": "",
    "fatigue": "",
    "pruritus": "",
    "dry skin": "",
    "allergy": "",
    "drug allergy": "allergy",
}


def load(folder, concepts=CONCEPTS, more=""):
    ids = {name: f"X:{number}" for number, name in enumerate(concepts)}
    terms = [
        f"[Term]\nid: {ids[name]}\nname: {name}\n" + f"is_a: {ids.get(parent)}\n" * bool(parent)
        for name, parent in concepts.items()
    ]
    (folder / "own.obo").write_text("format-version: 1.2\nontology: x\n\n" + "\n".join(terms))
    items = {name.replace(" ", "_"): name for name in concepts if name != "pain"}
    data = "".join(f"  {item}: {{concept: {name}}}\n" for item, name in items.items())
    (folder / "plan.yaml").write_text(
        f"ontology: own.obo\n{more}\ndata:\n  complaint: {{type: text, open: true, question: How can I help}}\n{data}"
        f"tasks:\n  - enquiry: history\n    ask: [complaint, {', '.join(items)}]\n"
    )
    return ontovox.load(str(folder / "plan.yaml"))


@pytest.fixture(scope="module")
def surgery(tmp_path_factory):
    return load(tmp_path_factory.mktemp("surgery"))


def heard(domain, text, at="complaint"):
    turn = domain.start(at=at).reply(text)
    values = {**turn.facts, **turn.pending}
    return {("" if value else "-") + name for name, value in values.items() if name != "complaint"}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("my tummy hurts", "abdominal_pain"),
        ("my tumy hurts", "abdominal_pain"),
        ("an ache over the right side of my head", "headache"),
        ("sore, um, throat", "pharyngalgia"),
        ("my throat's, my throat's been so sore", "pharyngalgia"),
        ("I have a pain in, uh, in my, my belly", "abdominal_pain"),
        ("my neck and my back are aching", "neck_pain back_pain"),
        ("my knee has gone all puffy", "knee_swelling"),
        ("I turned my ankle on the stairs. It really hurts.", "arthralgia"),
        ("it stings when I wee, and I'm on the loo all the time", "dysuria pollakisuria"),
        ("I've got diarrhoea and I'm on the loo all the time", "diarrhea"),
        ("I feel like I'm going to throw up", "nausea"),
        ("I've been feeling sick for days", "nausea"),
        ("I threw up twice", "vomiting"),
        ("I'm off my food and I've lost a stone", "poor_appetite weight_loss"),
        ("I have dry itchy skin", "dry_skin pruritus"),
        ("my neck and back are sore", "neck_pain back_pain"),
        ("my throat is dry and really sore", "pharyngalgia"),
        ("I don't seem to be able to breathe", "dyspnea"),
        ("neck and back pain", "neck_pain back_pain"),
        ("a pain in my neck and back of my leg", "neck_pain"),
        ("a pain in my neck that runs down my arm", "neck_pain"),
        ("I brought my lunch back up", "vomiting"),
        ("I keep needing to go for a wee", "pollakisuria"),
        ("I'm awake half the night", "insomnia"),
        ("my hands are all cracked", "dry_skin"),
        # A name may hold a negation.
        ("I can't sleep and I've no appetite", "insomnia poor_appetite"),
        ("I'm finding it hard to, um, to breathe", "dyspnea"),
        # Denials, and what they do not reach.
        ("I don't have trouble sleeping", "-insomnia"),
        ("my nose isn't running but I'm coughing", "-rhinorrhea cough"),
        ("no pain in my chest or tummy", "-chest_pain -abdominal_pain"),
        ("my head's fine but my tummy hurts", "abdominal_pain"),
        ("I've got a cough but no temperature", "cough -fever"),
        ("I feel queasy. I've not actually been sick.", "nausea -vomiting"),
        ("I can't shake this cough", "cough"),
        ("I can't eat without being sick", "vomiting"),
        ("I've never had a headache like this", "headache"),
        ("the tablets aren't helping my headache", "headache"),
        ("I'm coughing a lot and my inhaler's not", "cough"),
        ("I haven't been feeling great, cough, fever", "cough fever"),
        # Other people, and other times.
        ("my girlfriend's got a fever and my throat hurts", "pharyngalgia"),
        ("my daughter's tummy hurts", ""),
        ("I used to get headaches. Now it's a cough.", "cough"),
        ("my son is ill, he's had a fever", ""),
        ("my wife sent me, she's worried about my cough", "cough"),
        ("I have a cough. My wife has a fever, but I haven't had one.", "cough"),
        ("I had a cough last month but that's gone", ""),
        ("I had a cough, it's gone, but then it came back", "cough"),
        # Words that name nothing of the plan's.
        ("I need a sick note", ""),
        ("I have a pain in my foot", ""),
        ("I have a cold", ""),
        ("I tried to ring about the swelling", ""),
        ("I'm trying to lose weight", ""),
        ("I'm a wee bit more tired", "fatigue"),
    ],
)
def test_an_opening_reply(surgery, text, expected):
    assert heard(surgery, text) == set(expected.split())


@pytest.mark.parametrize(
    ("at", "text", "expected"),
    [
        ("allergy", "Penicillin", "allergy drug_allergy"),
        ("allergy", "just latex", "allergy"),
        ("pharyngalgia", "it's been scratchy", "pharyngalgia"),
        ("pruritus", "I scratched it till it bled", "pruritus"),
        ("neck_pain", "it hurts a lot", "neck_pain"),
        ("fatigue", "no, my energy has been good", "-fatigue"),
        ("cough", "penicillin", ""),
        ("chest_pain", "no, but my knee hurts", "-chest_pain arthralgia"),
        ("chest_pain", "I have a pain in my foot", ""),
        ("poor_appetite", "no appetite at all", "poor_appetite"),
        ("hearing_impairment", "sorry, I can't hear you", ""),
    ],
)
def test_a_reply_to_a_question(surgery, at, text, expected):
    assert heard(surgery, text, at) == set(expected.split())


def test_what_is_only_suggested_is_confirmed(surgery):
    assert surgery.start(at="fatigue").reply("I'm knackered").facts == {"fatigue": True}
    turn = surgery.start(at="fatigue").reply("I'm run down")
    assert (turn.facts, turn.pending) == ({}, {"fatigue": True})


@pytest.mark.parametrize(
    ("item", "text"),
    [
        ("drug_allergy", "I'm not allergic to penicillin"),
        ("abdominal_pain", "no pain in my lower tummy"),
        ("cough", "no, I don't cough much"),
        ("chest_pain", "no, it doesn't hurt much"),
        ("dysuria", "no, it only stings a bit"),
        ("abdominal_pain", "my lower tummy doesn't hurt"),
    ],
)
def test_denying_a_part_does_not_store_a_no_for_the_whole(surgery, item, text):
    assert item not in surgery.start(at=item).reply(text).facts


@pytest.mark.parametrize(
    ("item", "text"),
    [
        ("arthralgia", "no, they don't hurt"),
        ("dysuria", "no, it doesn't burn when I go"),
        ("dysuria", "no, no stinging"),
    ],
)
def test_a_no_that_denies_the_sensation_is_stored(surgery, item, text):
    assert surgery.start(at=item).reply(text).facts == {item: False}


def test_the_authors_names_win(tmp_path):
    domain = load(tmp_path, more="concepts:\n  vomiting: {synonyms: [feel sick]}")
    assert heard(domain, "honestly I feel sick as a parrot") == {"vomiting"}


def test_it_can_be_turned_off(tmp_path):
    assert heard(load(tmp_path, more="everyday_words: false"), "my tummy hurts") == set()


def test_a_plan_that_is_not_medical_has_none_unless_it_asks(tmp_path):
    boiler = {"leak": "", "wheezing": "", "low pressure": ""}
    assert load(tmp_path, boiler).model.everyday is None
    assert heard(load(tmp_path, boiler, "everyday_words: true"), "it is wheezy") == {"wheezing"}


def test_a_concept_has_an_everyday_name(surgery):
    model = surgery.model
    names = [model.everyday_name(model.concept_of[item]) for item in ("dyspnea", "pruritus", "knee_swelling")]
    assert names == ["shortness of breath", "itching", ""]


@pytest.mark.parametrize(
    ("typed", "known"), [("swelling", "sweating"), ("tried", "tired"), ("score", "sore"), ("breathless", "breathes")]
)
def test_a_real_word_is_not_respelt(typed, known):
    assert Speller([known]).repair(typed) is None


@pytest.mark.parametrize("typed", ["braest", "brest"])
def test_a_typo_is(typed):
    assert Speller(["breast"]).repair(typed) == ("breast", False)


def test_the_data_refers_only_to_what_it_defines():
    parts, entries = layer("body")["parts"], layer("findings") | layer("body")["sensations"]
    keys = {"names", "said", "placed", "maybe", "answers", "kind_of", "like", "unless", "part_of", "may_be"}
    keys |= {"either", "listed"}
    for group in (parts, entries):
        for entry in group.values():
            assert entry.keys() <= keys
            wider = (entry.get(key, "") for key in ("kind_of", "like", "unless", "part_of", "may_be"))
            assert {name for text in wider for name in listed(text)} <= group.keys()
    used = {word[1:-1] for word in expressions().words if re.fullmatch("<.*>", word)}
    assert used <= {*parts, *entries, *layer("words")["classes"]}
