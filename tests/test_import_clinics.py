"""Clinics' own Questionnaires: each imports, takes every option's words, and gives the codes and scores."""

import json
from pathlib import Path

import pytest
from forms import answers, interview, response, walk, worked_out

import ontovox
from ontovox.authoring.check import check_domain
from ontovox.authoring.importing import import_questionnaire

pytest.importorskip("fhirpathpy")
FOLDER = Path(__file__).resolve().parents[2] / "shared" / "data" / "questionnaires"
FILES = sorted(FOLDER.glob("*.json")) or [pytest.param(None, marks=pytest.mark.skip(reason="../shared is absent"))]


@pytest.mark.parametrize("file", FILES, ids=lambda file: file and file.stem)
def test_every_option_gives_its_code_and_scores(tmp_path, file):
    form, plan = json.loads(file.read_text()), import_questionnaire(file, tmp_path / "plan.yaml").plan
    assert not check_domain(plan).errors
    domain = ontovox.load(plan)
    options = {item["linkId"]: item["answerOption"] for item in walk(form) if "answerOption" in item}
    at_top = {item.link_id for item in domain.model.items.values()}
    for place in range(max([1, *(len(own) for link, own in options.items() if link in at_top)])):
        gender = ("female", "male")[place % 2]
        chosen = {link: own[place % len(own)] for link, own in options.items()}
        codings = {link: option["valueCoding"] for link, option in chosen.items()}
        replies = {link: coding.get("display", coding["code"]) for link, coding in codings.items()}
        known = {"patient_gender": gender} if "patient_gender" in domain.model.items else {}
        dialogue, asked = interview(domain, replies, known)
        given = answers(response(dialogue))
        expected = {link: [codings[link]["code"]] for link in asked if link in chosen}
        expected |= worked_out(form, {link: chosen[link] for link in expected}, {"gender": gender})
        assert given == expected
        assert set(dialogue.alerts) <= {"self_harm_answer"}
