"""`ontovox evaluate` and `ontovox trial`. The ratings here are test inputs, and nobody's opinion."""

import csv
import json
from random import Random

import pytest

import ontovox
from ontovox import OntovoxError
from ontovox.api.loading import bundled_domains
from ontovox.interchange import saved
from ontovox.research.cards import CardWriter
from ontovox.research.intelligibility import prompts_of
from ontovox.research.ratings import read_ratings, summary
from ontovox.research.recordings import read_manifest, recognition_run

MANIFEST = """id,at,transcript,hypothesis,seconds
u1,breast_cyst,She has a cyst.,she has a cyst,0.35
u2,breast_cyst,she has a cyst [cough],she has the cyst,0.3
u3,breast_cyst,yes,no,N/A
u4,breast_cyst,zorblat,,0.1
"""


def values(ran, part="measures"):
    assert ran.returncode == 0, ran.stderr
    return {name: figure["value"] for name, figure in json.loads(ran.stdout)[part].items()}


def hold(domain, case, path):
    dialogue = domain.start(verify="none", pace="stepwise")
    while not dialogue.turn.done:
        value = case[dialogue.turn.about[0]]
        dialogue.reply("yes" if value is True else "no" if value is False else str(value))
    path.parent.mkdir(exist_ok=True)
    path.write_text(json.dumps(saved(dialogue)))


def test_a_manifest(cli, tmp_path):
    (tmp_path / "run.csv").write_text(MANIFEST)
    (tmp_path / "old.csv").write_text(MANIFEST.replace("she has a cyst,", "she has,"))
    ran = cli("evaluate", "run.csv", "--domain", "breast-referral", "--against", "old.csv", "--save", "s.csv", "--json")
    found = values(ran)
    worked = {"word_accuracy": 0.7, "word_error_rate": 0.3, "sentence_recognition": 0.25, "concept_accuracy": 2 / 3}
    worked |= {"semantic_recognition": 0.75, "out_of_vocabulary_rate": 0.1, "recognition_seconds": 0.25}
    assert {name: found[name] for name in worked} == pytest.approx(worked)
    assert values(ran, "difference")["word_accuracy"] == pytest.approx(0.2)
    assert "0.7 (" in cli("evaluate", "s.csv").stdout


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("a,b\n1,2\n", "needs the column transcript"),
        ("transcript,hypothesis\n,yes\n", ":2: the transcript is empty"),
        ("id,transcript\nu,yes\n", ":2: give an audio file"),
        ("id,transcript,hypothesis\nu,a,a\nu,b,b\n", ":3: 'u' is already on line 2"),
    ],
)
def test_a_faulty_manifest(tmp_path, text, cause):
    (tmp_path / "run.csv").write_text(text)
    with pytest.raises(OntovoxError, match=cause):
        read_manifest(tmp_path / "run.csv")


def test_an_utterance_is_measured_at_its_own_question_behind_a_pin(tmp_path):
    (tmp_path / "m.csv").write_text("at,transcript,hypothesis\npulse,seventy,seventy\npatient,one two three,one\n")
    run = recognition_run(read_manifest(tmp_path / "m.csv"), ontovox.load("hypertension-log"))
    assert run["grammar_coverage"].units == run["transcripts_understood"].units == {"1": True, "2": True}


def test_a_trial_from_cards_to_ratings(cli, tmp_path, referral):
    assert cli("trial", "cards", "breast-referral", "--count", 2, "--out", "cards").returncode == 0
    assert "not empty" in cli("trial", "cards", "breast-referral", "--out", "cards").stderr
    first, second = map(json.loads, (tmp_path / "cards/key.jsonl").read_text().splitlines())
    hold(referral, first, tmp_path / "logs/card-01-a.json")
    hold(referral, second | {"age": second["age"] + 1}, tmp_path / "logs/card-02-b.json")
    found = values(cli("evaluate", "logs", "--key", "cards/key.jsonl", "--json"))
    assert (found["completion"], found["transaction_success"], found["correction_rate"]) == (1, 0.5, 0)
    assert 0.5 < found["kappa"] < 1

    cli("trial", "sheet", "logs", "--out", "sheet.csv")
    assert "no ratings" in cli("trial", "ratings", "sheet.csv").stderr
    rows = list(csv.DictReader((tmp_path / "sheet.csv").read_text("utf-8-sig").splitlines()))
    for mark in (2, 3):
        with (tmp_path / f"{mark}.csv").open("w", newline="") as file:
            writer = csv.DictWriter(file, list(rows[0]), delimiter=";")
            writer.writeheader()
            writer.writerows(row | {"rating": mark} for row in rows)
    figures = json.loads(cli("trial", "ratings", "2.csv", "3.csv", "--json").stdout)
    assert {(row["value"], row["judges"], row["agreement"]) for row in figures.values()} == {(2.5, 2, 0)}
    assert figures["answer_correctness"]["n"] == 2


def test_a_card_describes_without_naming(referral):
    writer = CardWriter(referral, {"sex.female": "a woman"})
    card = writer.card("c", {"age": 35, "sex": "female", "breast_cyst": True, "breast_abscess": False}, Random(0))
    assert all(words in card for words in ("35", "a woman", "sac of fluid"))
    assert not any(words in card for words in ("cyst", "female", "pus"))
    assert not writer.named
    writer.card("c", {"sex": "male"}, Random(0))
    assert writer.named == {"sex.male"}


@pytest.mark.parametrize("name", bundled_domains())
def test_every_domain_has_cards_and_prompts(name):
    domain = ontovox.load(name)
    assert len({text.partition("\n")[2] for _, text, _ in CardWriter(domain).cards(5, 0)}) > 1
    assert sum(prompt.endswith("?") for prompt in prompts_of(domain)) > 1


def rated(tmp_path, *rows):
    (tmp_path / "sheet.csv").write_text("\n".join(["ID;Measure;Rating;Judge", *rows]))
    return read_ratings([tmp_path / "sheet.csv"])[0]


@pytest.mark.parametrize("written", ["4", "4.0", "4,00", "Good", "4 = good", "4 (good)", "4/5"])
def test_ratings_as_people_write_them(tmp_path, written):
    assert [rating.value for rating in rated(tmp_path, f"a;Voice quality;{written};", "b;voice_quality;n/a;")] == [4]


@pytest.mark.parametrize("written", ["6", "0", "-4", "3.5", "3-4", "4/10", "2 good", "not good"])
def test_a_rating_off_the_scale_is_refused(tmp_path, written):
    with pytest.raises(OntovoxError, match=r"sheet.csv:2: .*not on the scale"):
        rated(tmp_path, f"a;voice_quality;{written};")


def test_means_and_agreement(tmp_path):
    marks = [("a", 5, "x"), ("a", 5, "y"), ("b", 1, "x"), ("b", 3, "y"), ("c", 2, "x"), ("c", "", "y")]
    rows = [f"{thing};voice_quality;{mark};{judge}" for thing, mark, judge in marks]
    found = summary(rated(tmp_path, *rows))["voice_quality"]
    assert (found["value"], found["agreement"], found["alpha"]) == pytest.approx((3, 0.5, 8 / 11))
    with pytest.raises(OntovoxError, match="already rated"):
        rated(tmp_path, *rows, rows[0])


@pytest.fixture
def speech():
    try:
        from ontovox import speech
    except OntovoxError as error:
        pytest.skip(str(error))
    if not speech.voices():
        pytest.skip("needs a voice, such as Debian's flite")
    return speech


def test_recordings_are_recognised_and_timed(speech, cli, tmp_path):
    (tmp_path / "a.wav").write_bytes(speech.wav_bytes(speech.speak("I do not know")))
    (tmp_path / "run.csv").write_text("audio,transcript\na.wav,I do not know\n")
    found = values(cli("evaluate", "run.csv", "--recogniser", "pocketsphinx", "--json"))
    assert found["word_accuracy"] >= 0.5
    assert found["recognition_seconds"] > 0
