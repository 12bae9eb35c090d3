"""Whatever a bundled domain stores can be saved, read back and exported, at any turn."""

import json
import random
from functools import cache
from pathlib import Path

import pytest
from fastapi.testclient import TestClient
from fhirclient.models.bundle import Bundle
from fhirclient.models.questionnaireresponse import QuestionnaireResponse
from lxml import etree
from test_fuzz_replies import KNOWN, load, next_reply

from ontovox.api.loading import bundled_domains
from ontovox.errors import OntovoxError
from ontovox.grammar.sampler import samples
from ontovox.interchange import export, formats_for, read_saved, saved
from ontovox.scripts.playback import demo_scripts, play
from ontovox.scripts.reader import read_script
from ontovox.server.app import create_app
from ontovox.server.guards import Access

TESTS = Path(__file__).parent
REPLIES = {
    "breast-referral": "*referral*",
    "genetic-risk": "*family*",
    "diabetes-log": "*monitoring*",
    "hypertension-log": "*monitoring*",
}
READERS = {
    "json": json.loads,
    "fhir": lambda text: QuestionnaireResponse(json.loads(text)),
    "fhir-family": lambda text: Bundle(json.loads(text)),
    "html": etree.HTML,
    "letter": etree.HTML,
    "pedigree": lambda text: etree.fromstring(text.encode()),
}


def start(name, **options):
    known = KNOWN[name] | ({"now": "2027-01-06 15:00"} if name == "directions" else {})
    return load(name).start(known=known, **options)


def assert_exports(dialogue, file):
    file.write_text(export(dialogue, "json"), "utf-8")
    document = read_saved(file)
    assert document["facts"] == saved(dialogue)["facts"]
    for format in formats_for(document):
        if format in READERS:
            assert READERS[format](export(document, format)) is not None
            continue
        try:
            assert export(document, format).startswith("##CanRisk")
        except OntovoxError as error:
            # CanRisk asks for birth years and other details that no interview gives.
            assert "damaged" not in error.cause


def assert_every_turn_exports(dialogue, replies, file):
    for reply in replies:
        if not dialogue.turn.done:
            dialogue.reply(reply)
            assert_exports(dialogue, file)


@cache
def labelled(name):
    files = sorted((TESTS / "replies").glob(REPLIES[name]))
    cases = [json.loads(line) for file in files for line in file.read_text("utf-8").splitlines()]
    return [case for case in cases if case.get("domain", name) == name]


@pytest.mark.parametrize("name", demo_scripts())
def test_each_turn_of_a_demo(name, tmp_path):
    playback = play(read_script(demo_scripts()[name]))
    again = playback.domain.start(**playback.dialogue.options)
    assert_exports(again, tmp_path / "saved.json")
    for event in playback.dialogue.events:
        again.apply(event)
        assert_exports(again, tmp_path / "saved.json")


@pytest.mark.parametrize("name", ["campus", "directions"])
def test_each_turn_of_the_questions_to_an_enquiry_line(name, tmp_path):
    files = sorted((TESTS / "questions").rglob(f"{name}*.txt"))
    lines = [line for file in files for line in file.read_text("utf-8").splitlines() if " => " in line]
    assert len(lines) > 100
    for line in lines:
        assert_every_turn_exports(start(name), line.partition(" => ")[0].split(" > "), tmp_path / "saved.json")


@pytest.mark.parametrize("name", REPLIES)
def test_labelled_replies_and_their_confirmation(name, tmp_path):
    for case in random.Random(name).sample(labelled(name), 100):
        dialogue = start(name, at=case.get("asked", "relatives" if name == "genetic-risk" else None))
        assert_every_turn_exports(dialogue, [case["text"], "yes"], tmp_path / "saved.json")


@pytest.mark.parametrize("name", bundled_domains())
def test_sentences_of_each_turns_grammar_mixed_with_nonsense(name, tmp_path):
    rng = random.Random(name)
    for number in range(8):
        dialogue = start(name, tolerance=number % 4 + 1, verify=("none", "adaptive")[number // 4])
        while not dialogue.turn.done and len(dialogue.log) < 25:
            if rng.random() < 0.6:
                reply = next(samples(dialogue.grammar_tree, rng.randrange(10**6))).text
            else:
                reply = next_reply(name, dialogue, rng)
            assert_every_turn_exports(dialogue, [reply], tmp_path / "saved.json")


@pytest.mark.parametrize(
    ("name", "question", "item", "asked"),
    [
        ("directions", "is the library open on Sunday?", "open_at", "on Sunday"),
        ("directions", "which places are not on Station Road?", "street", "not Station Road"),
        ("campus", "which subjects have more than 5 credits?", "credits", "more than 5"),
    ],
)
def test_what_was_asked_of_a_column_is_exported_in_words(name, question, item, asked):
    dialogue = start(name)
    dialogue.reply(question)
    document = json.loads(export(dialogue, "json"))
    answers = {entry["linkId"]: entry.get("answer") for entry in json.loads(export(document, "fhir"))["item"]}
    assert answers[item] == [{"valueString": asked}]
    assert f"<dt>{question[0].upper()}{question[1:]}</dt>" in export(document, "html")
    # Release 0.3.0 saved no such mark of an enquiry line.
    del document["items"]["more"]["follows_answers"]
    assert f"<td>{asked}</td>" in export(document, "html")


def test_the_web_chat_ends_in_a_summary_after_a_question_about_opening_hours(tmp_path):
    with TestClient(create_app(["directions"], str(tmp_path / "store.sqlite"), Access()), "http://localhost") as client:
        id = client.post("/api/dialogues", json={"domain": "directions"}).json()["id"]
        for text in ("is the library open on Sunday?", "no thanks"):
            client.post(f"/api/dialogues/{id}/replies", json={"text": text}).raise_for_status()
        assert client.get(f"/page/dialogues/{id}").status_code == 200
        assert "Library is not open on Sunday." in client.get(f"/api/dialogues/{id}/exports/html").text
