import json
import sys
import time
from functools import cache, partial
from pathlib import Path

import emergency_scoring
import pytest
import yaml
from building import build_domain

import ontovox
from ontovox import OntovoxError

CONCEPTS = {
    "symptom": None,
    **dict.fromkeys(["headache", "insomnia|difficulty sleeping", "nausea", "runny nose", "back pain"], "symptom"),
}
PLAN = """
name: surgery
data:
  complaint: {type: text, open: true, question: How can I help?}
  headache: {concept: headache}
  insomnia: {concept: insomnia}
  nausea: {concept: nausea}
  runny_nose: {concept: runny nose}
  back_pain: {concept: back pain}
  travel: {type: choice, values: [bicycle, train, car]}
tasks:
  - enquiry: history
    ask: [complaint, headache, insomnia, nausea, runny_nose, back_pain, travel]
"""
BURSTING = "my head is bursting"


@pytest.fixture(scope="module")
def plan(tmp_path_factory):
    return build_domain(tmp_path_factory.mktemp("surgery"), PLAN, CONCEPTS).model.plan.path


@pytest.fixture(scope="module")
def surgery(plan):
    try:
        return ontovox.load(plan, readers=["similar"])
    except OntovoxError as error:
        pytest.skip(f"needs the extra `similar` and its model: {error}")


@pytest.fixture
def model_folder(surgery, monkeypatch):
    """Commands that the test runs use it too."""
    from huggingface_hub import try_to_load_from_cache

    from ontovox.readers import encoder

    found = try_to_load_from_cache(encoder.MODEL, "tokenizer.json", revision=encoder.REVISION)
    monkeypatch.setenv(encoder.FOLDER_VARIABLE, found.removesuffix("tokenizer.json"))


@pytest.mark.parametrize(
    ("reply", "pending"),
    [
        (BURSTING, {"headache": True}),
        ("I have nausea. Um, I am an insomniac", {"nausea": True, "insomnia": True}),
        ("my head is not bursting", {"headache": False}),
        ("my wife's head is bursting", {}),
        ("what if my head is bursting?", {}),
        ("my head used to be bursting", {}),
        ("I'm sleeping fine", {}),
        ("it's about my back", {}),
        ("I need a letter for my employer", {}),
    ],
)
def test_similarity_finds_the_concept_and_the_patterns_frame_it(surgery, reply, pending):
    turn = surgery.start(verify="none").reply(reply)
    assert turn.pending == pending and turn.facts.keys() <= {"complaint"}


def test_the_value_of_a_choice_is_found_when_it_is_asked(surgery):
    assert surgery.start(at="travel").reply("by railway").pending == {"travel": "train"}
    assert not surgery.start(at="headache").reply("by railway").pending


def test_the_longest_reply_is_quick(surgery):
    reply = " ".join(f"and my {part} isn't right, it keeps fizzling." for part in ["skull", "spine", "nostril"] * 15)
    taken = []
    for number in range(5):
        dialogue, started = surgery.start(), time.process_time()
        dialogue.reply(f"{number} {reply}"[:2000])
        taken.append(time.process_time() - started)
    assert min(taken) < 0.1


def test_an_emergency_in_other_words_is_heard(surgery):
    reply, options = "the blood is jumping out", {"known": {"patient": "1001"}}
    assert not ontovox.load("diabetes-log").start(**options).reply(reply).emergency
    start = partial(ontovox.load("diabetes-log", readers=["similar"]).start, **options)
    assert start().reply(reply).emergency == "bleeding"
    assert not start().reply("what should I do if the blood is jumping out?").emergency
    assert not start().reply("I swallow the tablets whole").emergency


def test_false_alarms_stay_within_their_limits(surgery, monkeypatch):
    monkeypatch.setattr(emergency_scoring, "domain", cache(partial(ontovox.load, readers=["similar"])))
    batches = Path(__file__).parent / "emergencies"
    caught, false_alarms = emergency_scoring.score(batches / "unseen.jsonl")
    assert caught >= 0.94 and false_alarms <= 0.05
    assert emergency_scoring.score(batches / "ordinary.jsonl")[1] <= 0.02


def test_vectors_are_kept_and_a_damaged_cache_is_made_again(surgery, plan, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    ontovox.load(plan, readers=["similar"])
    kept = list(tmp_path.rglob("*.npz"))
    assert kept
    for path in kept:
        path.write_bytes(path.read_bytes()[:-200])
    assert ontovox.load(plan, readers=["similar"]).start().reply(BURSTING).pending
    monkeypatch.setattr("ontovox.readers.encoder.Encoder.vectors", None)
    ontovox.load(plan, readers=["similar"])


def test_a_plan_alone_downloads_nothing(surgery, plan, monkeypatch):
    asking = plan.with_name("asking.yaml")
    asking.write_text(f"readers: similar\n{plan.read_text()}")
    assert ontovox.load(asking).start().reply(BURSTING).pending
    monkeypatch.setattr("huggingface_hub.try_to_load_from_cache", lambda *_, **__: None)
    monkeypatch.setattr("huggingface_hub.hf_hub_download", lambda *_, **__: pytest.fail("it downloaded"))
    with pytest.raises(OntovoxError, match=r"asking.yaml:1: .* --reader similar"):
        ontovox.load(asking)


def test_a_folder_with_no_model_is_refused(surgery, plan, tmp_path, monkeypatch):
    monkeypatch.setenv("ONTOVOX_SIMILAR_MODEL", str(tmp_path))
    with pytest.raises(OntovoxError, match="a folder with no onnx/"):
        ontovox.load(plan, readers=["similar"])


def test_a_missing_extra_is_named(plan, monkeypatch):
    for name in ("similar", "encoder", "meanings"):
        monkeypatch.delitem(sys.modules, f"ontovox.readers.{name}", raising=False)
    monkeypatch.setitem(sys.modules, "tokenizers", None)
    with pytest.raises(OntovoxError, match=r"pip install 'ontovox\[similar\]'"):
        ontovox.load(plan, readers=["similar"])


def test_chat_saves_and_records_its_readers(model_folder, plan, cli, tmp_path):
    kept = ("--save", "a.json", "--record", "a.dialogue")
    chat = cli("chat", plan, "--reader", "similar", "--trace", *kept, stdin=f"{BURSTING}\nyes\n")
    assert f'the reader similar found it in "{BURSTING}"' in " ".join(chat.stdout.split())
    assert json.loads((tmp_path / "a.json").read_text())["settings"]["readers"] == ["similar"]
    assert cli("test", "a.dialogue").returncode == 0
    script = (tmp_path / "a.dialogue").read_text()
    (tmp_path / "a.dialogue").write_text(script.replace("readers: [similar]", "readers: none"))
    assert cli("test", "a.dialogue").returncode == 1
    assert cli("test", "a.dialogue", "--reader", "similar").returncode == 0


def test_a_client_chooses_among_the_server_s_readers(surgery, plan, tmp_path):
    from fastapi.testclient import TestClient

    from ontovox.server.app import create_app

    app = create_app([plan], str(tmp_path / "store.db"), readers=["similar"])
    with TestClient(app, base_url="http://127.0.0.1") as client:

        def pending(**options):
            id = client.post("/api/dialogues", json={"domain": "surgery", **options}).json()["id"]
            return client.post(f"/api/dialogues/{id}/replies", json={"text": BURSTING}).json()["turn"]["pending"]

        assert pending() == pending(readers=["similar"]) == {"headache": True}
        assert pending(readers=[]) == {}
        assert client.post("/api/dialogues", json={"domain": "surgery", "readers": ["model"]}).status_code == 400


@pytest.mark.parametrize("name", ["replies.txt", "replies.jsonl", "replies.csv"])
def test_suggestions_work_when_they_are_pasted(model_folder, plan, cli, tmp_path, name):
    replies = [
        "I am an insomniac.",
        BURSTING,
        f"Um, {BURSTING}",
        'zorp: [x] # "y" !!python/none',
        "a headache",
    ]
    lines = {
        "replies.txt": replies,
        "replies.jsonl": [json.dumps({"asked": "nausea", "text": reply}) for reply in replies],
        "replies.csv": ["transcript", *('"' + reply.replace('"', '""') + '"' for reply in replies)],
    }
    (tmp_path / name).write_text("\n".join(lines[name]))
    printed = cli("suggest", plan, name).stdout
    assert list(yaml.safe_load(printed)["concepts"].items()) == [
        ("headache", {"synonyms": ["head is bursting"]}),
        ("insomnia", {"synonyms": ["insomniac"]}),
    ]
    assert "said 2" in printed and "zorp" in printed
    pasted = plan.with_name("pasted.yaml")
    pasted.write_text(plan.read_text() + printed)
    assert ontovox.load(pasted).start(at="travel").reply(BURSTING).facts == {"headache": True}


def test_suggest_reads_saved_dialogues_and_places_a_bad_line(model_folder, plan, cli, tmp_path):
    cli("chat", plan, "--at", "travel", "--save", "a.json", stdin=f"{BURSTING}\n")
    assert json.loads(cli("suggest", plan, "a.json", "--json").stdout)[0]["nearest"][0]["item"] == "headache"
    (tmp_path / "bad.jsonl").write_text('{"text": "yes"}\n{"text": 7}\n')
    assert "bad.jsonl:2: each line" in cli("suggest", plan, "bad.jsonl").stderr
