"""What a letter says, and how it is asked for."""

import json
import re
from pathlib import Path

import pytest
from families import history, relative
from letters import MARKUP, PARTIES, SAVED_AT, every_finding, interview, plain, undecided
from lxml import html
from serving import Server

import ontovox
from ontovox import OntovoxError
from ontovox.interchange import export, export_with_notes, formats_for, read_saved


def page_of(document, details=None):
    return html.fromstring(export(document, "letter", details=details))


def part(page, id):
    """Its words, without its heading."""
    found = page.xpath(f"//*[@id='{id}']/*[not(self::h2)]")
    return " ".join(element.text_content() for element in found)


def test_the_outcome_comes_first_then_its_reasons_findings_and_advice(referral):
    page = page_of(plain(referral))
    assert page.find(".//main")[0].findtext("h1") == "Urgent referral"
    assert page.find(".//li").text_content() == "A breast lump at 30 or over (NICE NG12; ERA)"
    assert part(page, "values") == "Age: 52 · Sex: female"
    assert part(page, "present") == "Breast lump: left, 20 mm, 21 days"
    assert "skin ulcer" in part(page, "absent") and "breast lump" not in part(page, "absent")
    assert "No clinician has checked these rules" in part(page, "advice")
    assert not page.xpath("//*[@class='warning']")


def test_a_finding_is_named_by_the_kind_that_was_said(referral):
    page = page_of(interview(referral, "she is 52 with a hard breast lump, dimpling and a bloodstained discharge"))
    assert [entry.findtext("b") for entry in page.get_element_by_id("present").iter("li")] == [
        "Nipple discharge",
        "Bloodstained nipple discharge",
        "Hard breast lump",
        "Skin distortion (skin dimpling)",
    ]


def test_what_is_not_known_or_was_not_asked_is_never_absent(referral):
    page = page_of(undecided(referral))
    assert page.findtext(".//h1") == "Undecided, but at least non-urgent referral"
    assert "stopped before the end" in part(page, "outcome") and "Still possible: urgent" in part(page, "outcome")
    assert part(page, "not-known") == "Acquired nipple deformity"
    assert part(page, "absent") == "Skin ulcer"
    assert "breast lump" in part(page, "not-answered")


def test_an_unfinished_interview_with_an_outcome_says_so(referral):
    page = page_of(interview(referral, "she is 35 and has a breast lump"))
    assert page.findtext(".//h1") == "Urgent referral (so far)"
    assert "not finished" in part(page, "outcome") and "No clinician" in part(page, "advice")


def test_a_denial_of_the_rest_is_not_absent_until_it_is_accepted(referral):
    page = page_of(interview(referral, "52 year old woman with a breast lump", "nothing else"))
    assert part(page, "absent") == "" and "skin ulcer: no" in part(page, "unconfirmed")


def test_a_disputed_no_is_not_absent(referral):
    page = page_of(plain(referral) | {"disputed": ["skin_ulcer", "breast_lump"]})
    assert "skin ulcer" not in part(page, "absent").lower()
    assert part(page, "disputed") == "Skin ulcer: no; breast lump: yes"
    assert "Breast lump (disputed)" in part(page, "present") and "said to be wrong" in part(page, "outcome")


def test_a_detail_that_is_unknown_disputed_or_unconfirmed_says_so(referral):
    document = plain(referral) | {"disputed": ["breast_lump.side"], "pending": {"skin_ulcer.side": "left", "age": 5}}
    document["facts"]["breast_lump.size"] = None
    page = page_of(document)
    assert part(page, "present") == "Breast lump: left, size not known, 21 days (side disputed)"
    assert part(page, "unconfirmed") == "Side of skin ulcer: left; age: 5"


def test_unread_words_are_given_whole_and_once(referral):
    text = page_of(interview(referral, "she is 52 with a breast lump, she is on warfarin")).text_content()
    assert text.count("she is on warfarin") == 1
    document = every_finding(referral)
    assert all(said["words"] in part(page_of(document), "unread") for said in document["unread"])


def test_relatives_are_listed_and_an_open_list_says_so():
    document = history(relative("aunt", "maternal", age=45)) | {"open_lists": ["relatives"]}
    text = page_of(document).text_content()
    assert re.search("Aunt, .*maternal.* — breast cancer, age at diagnosis 45", text) and "may be others" in text


def test_a_file_of_the_first_release_gives_a_letter():
    assert "Mother" in export(read_saved(Path(__file__).parent / "saved" / "version-1.json"), "letter")


def test_a_plan_with_no_decision_has_no_letter():
    dialogue = ontovox.load("campus").start()
    assert "letter" not in formats_for(dialogue)
    with pytest.raises(OntovoxError, match="makes no decision"):
        export(dialogue, "letter")


def test_what_is_not_given_is_a_blank_line(referral):
    given = {"patient.name": "Test Patient", "patient.id": " ", "to.contact": "0100", "to.address": "Level 2"}
    lines = [line.text for line in page_of(plain(referral), given).iter("dd")]
    assert lines == ["Test Patient", *[None] * 7, "Level 2\n0100", None, None]


@pytest.mark.parametrize(
    ("age", "born", "gives"),
    [
        (52, "1974-03-14", None),
        (52, "1964-03-14", 62),
        (52, "1974-06-20", 51),
        (52, "1974-06-16", None),
        ([50, 59], "1970-01-01", None),
        ([60, None], "1970-01-01", 56),
        (0, "2026-06-01", None),
        (None, "1970-01-01", None),
    ],
)
def test_a_date_of_birth_is_checked_against_the_age_at_the_interview(referral, age, born, gives):
    document = plain(referral)
    document["facts"]["age"] = age
    text, notes = export_with_notes(document, "letter", details={"patient.born": born})
    assert SAVED_AT.startswith("2026-06-15")
    assert re.findall(r"gives an age of (\d+)", text) == ([str(gives)] if gives else [])
    assert notes == ["The date of birth does not agree with the recorded age."] * bool(gives)


@pytest.mark.parametrize(
    ("details", "message"),
    [
        ({"patient.born": "03/04/1974"}, "YEAR-MM-DD"),
        ({"patient.born": "1974-02-30"}, "YEAR-MM-DD"),
        ({"patient.born": "2974-02-03"}, "to today"),
        ({"patient.nmae": "Test Patient"}, "did you mean 'patient.name'"),
        ({"patient.name": ["Test Patient"]}, "must be text"),
        ({"patient.name": "x" * 301}, "the limit is 300"),
    ],
)
def test_a_wrong_detail_is_refused_without_being_repeated(referral, details, message):
    with pytest.raises(OntovoxError, match=message) as refusal:
        export(plain(referral), "letter", details=details)
    assert str(*details.values()) not in str(refusal.value)


def test_everyones_text_stays_text(referral):
    document = plain(referral) | {"title": MARKUP, "unread": [{"turn": 1, "words": MARKUP}], "pending": {MARKUP: 1}}
    document["items"]["breast_lump"]["label"] = document["result"]["labels"]["urgent"] = MARKUP
    document["result"]["reasons"][0] |= {"because": MARKUP, "source": MARKUP}
    document["result"]["advice"] = [MARKUP]
    page = page_of(document, dict.fromkeys(PARTIES.keys() - {"patient.born"}, MARKUP))
    assert not page.xpath("//script | //img") and "window" not in page.findtext(".//style")
    assert part(page, "unread") == f"“{MARKUP}”" and page.findtext(".//dd") == MARKUP


def test_the_command_takes_details_and_leaves_the_saved_file_alone(referral, cli, tmp_path):
    (tmp_path / "a.json").write_text(before := json.dumps(plain(referral)))
    details = ["--detail", "patient.name=Test Patient", "--detail", "patient.born=1950-01-01"]
    ran = cli("export", "a.json", "--out", "a.letter.html", *details)
    assert "does not agree" in ran.stderr and "1 January 1950" in (tmp_path / "a.letter.html").read_text()
    assert (tmp_path / "a.json").read_text() == before


def test_the_server_takes_details_only_in_a_body_and_keeps_none(tmp_path):
    with Server(tmp_path, "breast-referral") as server:
        opening = {"domain": "breast-referral", "known": {"age": 20, "skin_ulcer": True}}
        url = f"/api/dialogues/{server.client.post('/api/dialogues', json=opening).json()['id']}/exports/letter"
        answer = server.client.post(url, json={"details": PARTIES})
        assert "Test Patient" in answer.text and "does not agree" in answer.headers["Ontovox-Notes"]
        assert "Test Patient" not in server.client.get(url).raise_for_status().text
        assert "POST them" in server.client.get(url, params={"detail": "patient.name=x"}).json()["error"]
        assert server.client.post(url, json={"details": {"patient.name": None}}).status_code == 400
    files = [path for path in tmp_path.rglob("*") if path.is_file()]
    assert files and not any(b"Test Patient" in path.read_bytes() for path in files)


def test_the_opposite_of_a_feature_is_present_and_not_absent(referral):
    known = {"age": 52, "nipple_discharge": True, "one_nipple_only": False}
    page = page_of(interview(referral, known=known))
    assert "discharge from both nipples" in part(page, "present").lower()
    assert "one nipple only" not in part(page, "absent")
