import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from building import build_domain
from families import SUBJECT, genetic_risk, history, relative
from lxml import html

from ontovox import OntovoxError, load
from ontovox.interchange import FORMATS, export, formats_for, read_saved, saved

VERSION_1 = Path(__file__).parent / "saved" / "version-1.json"
BORN = {"self": 1986, "mother": 1958, "aunt": 1955}


def rows(page):
    return {row[0].text_content(): [cell.text_content() for cell in row[1:]] for row in page.xpath("//tbody/tr")}


@pytest.fixture
def finished(referral):
    dialogue = referral.start(verify="none", known={"sex": "female"})
    dialogue.reply("she is in her fifties and has a bloodstained nipple discharge")
    dialogue.reply("left, for a week")
    dialogue.reply([("I don't know", 0.9), ("no", None)])
    while not dialogue.turn.done:
        dialogue.reply("no")
    return dialogue


def test_the_document_holds_facts_sources_result_and_transcript(finished):
    document = json.loads(export(finished, "json"))
    assert (document["version"], document["status"], document["facts"]) == (1, "completed", finished.turn.facts)
    assert document["sources"] == {name: finished.explain(name) for name in finished.turn.facts}
    assert document["items"]["skin_ulcer"]["concept"] == finished.model.concept_of["skin_ulcer"]
    assert document["result"]["outcome"] == "urgent"
    assert document["transcript"][5]["nbest"][1] == {"text": "no", "confidence": None}
    assert document["transcript"][-1]["text"] == finished.turn.say
    assert formats_for(document) == ["json", "fhir", "html", "letter"]


def test_the_summary_gives_answers_sources_outcome_and_reasons(finished):
    page = html.fromstring(export(finished, "html"))
    answers = rows(page)
    assert answers["Age"][0] == "50 to 59"
    assert answers["Sex"] == ["female", "known beforehand"]
    assert answers["Acquired nipple deformity"][0] == "not known"
    assert answers["Nipple discharge"][1].startswith("implied by a bloodstained nipple discharge, said in turn 1")
    assert page.findtext(".//section/h2") == "Outcome: urgent referral"
    assert page.find(".//li").text_content().startswith("Bloodstained nipple discharge (Scottish")


def test_an_unfinished_summary_says_so_and_names_what_is_missing(referral):
    page = html.fromstring(export(referral.start(known={"age": 25, "breast_cyst": True}), "html"))
    assert page.findtext(".//section/h2") == "Outcome so far: undecided, but at least non-urgent referral"
    (missing,) = page.xpath("//p[starts-with(., 'Missing answers')]/text()")
    assert ("skin ulcer" in missing, "breast cyst" in missing) == (True, False)
    assert rows(page)["Skin ulcer"] == ["not answered", ""]


@pytest.mark.parametrize(
    ("verify", "replies"),
    [("none", ["the station", "yes"]), ("explicit", ["yes", "the station", "yes", "yes", "no", "yes"])],
)
def test_a_saved_enquiry_is_summed_up_as_what_was_asked_and_told(tmp_path, verify, replies):
    dialogue, path = load("directions").start(verify=verify), tmp_path / "saved.json"
    for reply in ("how do I get to the museum", *replies):
        dialogue.reply(reply)
    path.write_text(export(dialogue, "json"))
    page = html.fromstring(export(read_saved(path), "html"))
    asked, detail, told = (part.text for part in page.find(".//dl"))
    assert (asked, detail) == ("How do I get to the museum", "Where are you now? The station")
    assert told.startswith("From Central Station, ") and "Request" not in page.text_content()
    path.write_text(json.dumps(saved(dialogue) | {"transcript": [{}]}))
    with pytest.raises(OntovoxError, match=r"damaged: transcript\.0\.turn is missing"):
        read_saved(path)


def test_text_from_users_and_plans_stays_text():
    document, markup = history(relative("mother")), "<script>alert(1)</script> & \x00\ud800"
    document["title"] = document["sources"]["age"] = document["result"]["advice"][0] = markup
    document["items"]["relatives"]["members"]["cancers"]["members"]["site"]["values"]["breast"]["label"] = markup
    page = html.fromstring(export(document, "html").encode())
    assert not page.xpath("//script")
    assert rows(page)["Age"][1].startswith("<script>alert(1)</script> &")


def test_a_plan_without_a_decision_or_a_family_exports(tmp_path):
    rooms = {"members": {"width": {"type": "number", "range": [0, 20], "unit": "m"}}}
    plan = {"name": "survey", "data": {"rooms": rooms}, "tasks": [{"enquiry": "walk", "ask": ["rooms"]}]}
    dialogue = build_domain(tmp_path, plan).start(verify="none", known={"rooms": [{"width": 3.5}, {"width": None}]})
    page = html.fromstring(export(dialogue, "html"))
    assert [row[0] for row in rows(page).values()] == ["width 3.5 m", "width not known"]
    assert page.find(".//section") is None
    with pytest.raises(OntovoxError, match="survey is not a family history"):
        export(dialogue, "pedigree")


def test_a_list_still_being_asked_for_is_saved_as_open_in_strict_json():
    dialogue = genetic_risk().start(verify="none", known=SUBJECT)
    dialogue.reply("my mother had ovarian cancer at 50")
    document = saved(dialogue)
    assert json.loads(json.dumps(document, allow_nan=False)) == document
    assert (document["status"], document["open_lists"]) == ("in-progress", ["relatives"])
    assert document["sources"]["relatives.0.cancers.0.age"].startswith("said in turn 1")
    for format in ("html", "pedigree", "fhir-family"):
        assert "There may be others" in export(document, format)


@pytest.mark.parametrize(
    ("format", "expected"),
    [
        ("json", '"manchester_score": 19'),
        ("fhir", '"valueString": "40 to 49"'),
        ("html", "Outcome: a referral to a family history clinic"),
        ("pedigree", "ovarian 50"),
        ("fhir-family", '"code": "MAUNT"'),
        ("canrisk", "\t50\t1955\t0\t0\t50\t"),
    ],
)
def test_a_version_1_file_still_opens(format, expected):
    assert expected in export(read_saved(VERSION_1), format, BORN)


def places(value):
    for key, part in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield value, key
        yield from places(part)


@pytest.mark.parametrize("wrong", [None, "x", 7, [], {}, [{}], [1, 2], True])
def test_a_damaged_document_is_refused_or_exported_and_never_crashes(wrong):
    document, refusals = read_saved(VERSION_1), 0
    del document["transcript"], document["settings"]
    document["sources"] = {"age": "known beforehand"}
    for holder, key in list(places(document)):
        right, holder[key] = holder[key], wrong
        for format in FORMATS:
            try:
                export(document, format, BORN)
            except OntovoxError:
                refusals += 1
        holder[key] = right
    assert refusals


@pytest.mark.parametrize(
    ("content", "arguments", "message"),
    [
        ('{\n"format": ,', ["--format", "html"], "a.json:2: not valid JSON"),
        ('{"resourceType": "Bundle"}', ["--format", "html"], "a.json: not a saved dialogue"),
        ('{"format": "ontovox-dialogue", "version": 2}', ["--format", "html"], "format version 2"),
        ('{"format": "ontovox-dialogue", "version": "1"}', ["--format", "html"], "version is the wrong kind of value"),
        (None, [], "say which --format"),
        (None, ["--format", "htlm"], "did you mean 'html'"),
        (None, ["--format", "canrisk"], "--born mother=YEAR"),
        (None, ["--format", "canrisk", "--born", "mother=58"], "four digits"),
        (None, ["--format", "json", "--out", "a.json", "--force"], "the command's input"),
        (None, ["--out", "nowhere/a.html"], "no such file"),
    ],
)
def test_export_refuses_with_the_cause(cli, tmp_path, content, arguments, message):
    (tmp_path / "a.json").write_text(content or VERSION_1.read_text())
    result = cli("export", "a.json", *arguments)
    assert (result.returncode, result.stdout, message in result.stderr) == (2, "", True)


def test_export_writes_a_file_and_replaces_it_only_when_forced(cli, tmp_path):
    (tmp_path / "a.svg").write_text("mine")
    assert "the file exists" in cli("export", VERSION_1, "--out", "a.svg").stderr
    assert (tmp_path / "a.svg").read_text() == "mine"
    assert cli("export", VERSION_1, "--out", "a.svg", "--force").returncode == 0
    assert (tmp_path / "a.svg").read_text(encoding="utf-8") == export(read_saved(VERSION_1), "pedigree")


def test_export_prints_notes_apart_from_the_file(cli):
    arguments = ["export", VERSION_1, "--format", "canrisk", *(f"--born={who}={year}" for who, year in BORN.items())]
    plain, as_json = cli(*arguments), json.loads(cli(*arguments, "--json").stdout)
    assert plain.stdout == as_json["text"] == export(read_saved(VERSION_1), "canrisk", BORN)
    assert plain.stderr.splitlines() == [f"Note: {note}" for note in as_json["notes"]]


@pytest.mark.parametrize(("stdin", "mode"), [("35\n", []), ('{"text": "35"}\n', ["--json"])])
def test_chat_saves_what_there_is_when_the_user_leaves(cli, tmp_path, stdin, mode):
    cli("chat", "breast-referral", "--save", "a.json", "--save", "a.fhir.json", "--save", "a.HTML", *mode, stdin=stdin)
    assert read_saved(tmp_path / "a.json")["facts"] == {"age": 35}
    assert json.loads((tmp_path / "a.fhir.json").read_text())["status"] == "in-progress"
    assert "The interview is not finished." in (tmp_path / "a.HTML").read_text()


@pytest.mark.parametrize(
    ("name", "message"),
    [("old.json", "exists"), ("no/a.json", "no such file"), ("a.pdf", "which format"), ("a.svg", "family history")],
)
def test_chat_refuses_a_bad_path_before_the_first_question(cli, tmp_path, name, message):
    (tmp_path / "old.json").write_text("mine")
    result = cli("chat", "breast-referral", "--save", "good.json", "--save", name, stdin="35\n")
    assert (result.returncode, result.stdout, message in result.stderr) == (2, "", True)
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"old.json": "mine"}


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_chat_saves_when_terminated_and_spares_a_file_that_appeared_meanwhile(tmp_path):
    command = [sys.executable, "-m", "ontovox", "chat", "breast-referral", "--json", "--save", "a.json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, cwd=tmp_path) as chat:
        print('{"text": "35"}', file=chat.stdin, flush=True)
        chat.stdout.readline(), chat.stdout.readline()
        (tmp_path / "a.json").write_text("mine")
        chat.send_signal(signal.SIGTERM)
        chat.wait(60)
    assert (tmp_path / "a.json").read_text() == "mine"
    assert read_saved(tmp_path / "2-a.json")["facts"] == {"age": 35}
