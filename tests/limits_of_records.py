"""The limits of records, replies and speech."""

import io
import json
import wave
from pathlib import Path
from tempfile import TemporaryDirectory

from building import build_domain
from families import SUBJECT, history, relative
from past_limits import ASK, FLAG, Limit, beside, given, numbered, size

import ontovox
from ontovox.authoring.cases import decide_cases
from ontovox.dialogue.policy_file import read_policy_data
from ontovox.files import MEGABYTE
from ontovox.interchange import export, read_saved
from ontovox.ontology import load_ontology
from ontovox.ontology.readers.catalog import read_catalog
from ontovox.research import trn
from ontovox.research.study.design import Design
from ontovox.research.study.replies import read_corpus
from ontovox.scripts.reader import read_script


def plan(most, text, cause, line=1, **more):
    return Limit(most, "a.yaml", text, ontovox.load, f"a.yaml:{line}: .*{cause}", **more)


def with_flag(use):
    return lambda path: use(beside(FLAG + ASK)(path), path)


def recording(frames=100, rate=8000, channels=1):
    with wave.open(content := io.BytesIO(), "wb") as file:
        file.setparams((channels, 2, rate, 0, "NONE", ""))
        file.writeframes(bytes(2 * frames * channels))
    return content.getvalue()


def heard(path):
    from ontovox.speech.audio import read_audio

    return read_audio(path)


def suggested(path):
    from ontovox.research.suggestions import read_replies

    return read_replies(path)


def spoken(characters):
    from ontovox.speech.synthesis import speak

    return speak("a" * characters)


def with_relatives(count):
    document = history(relative("cousin", "maternal"))
    document["facts"]["relatives"] *= count
    return json.dumps(document)


def canrisk(relatives):
    members = [relative(*member, site="bowel", sex="female") for member in relatives]
    return export(history(*members), "canrisk", {"self": 1986})


def identical_twins(pairs):
    twins = [f"{kin}{number}" for kin in ("sister", "daughter") for number in range(1, 13)][: 2 * pairs]
    details = {f"{one}.twin": other for one, other in zip(twins[::2], twins[1::2], strict=True)}
    born = {name: (1980 if "sister" in name else 2010) + place // 2 for place, name in enumerate(twins)}
    family = history(*(relative(name.rstrip("0123456789"), site="bowel", age=1) for name in twins))
    return export(family, "canrisk", born | {"self": 1986}, details)


def reply(said):
    return ontovox.load("check-in").start().reply(said)


def understood(domain, text, **options):
    if not ontovox.load(domain).start(**options).reply(text).understood:
        raise ontovox.OntovoxError("not understood")


def mentioned(people):
    counts = [10] * (people // 10) + [1] * (people % 10)
    text = ", ".join(f"{count} cousins had breast cancer" for count in counts)
    turn = ontovox.load("genetic-risk").start(known=SUBJECT, at="relatives").reply(text)
    if len((turn.facts | turn.pending).get("relatives", ())) < people:
        raise ontovox.OntovoxError("not understood")


def gone_back(turns):
    names = [f"a{number}" for number in range(turns + 1)]
    plan = {"data": {name: {"type": "boolean"} for name in names}, "tasks": [{"enquiry": "e", "ask": names}]}
    with TemporaryDirectory() as folder:
        dialogue = build_domain(Path(folder), plan).start()
    for said in ["yes"] * turns + ["go back"] * turns:
        dialogue.reply(said)
    if dialogue.turn.facts:
        raise ontovox.OntovoxError("no further")


def opened(path):
    return load_ontology([path])


def members(depth):
    return "{type: boolean}" if not depth else f"{{members: {{k: {{type: text}}, m{depth}: {members(depth - 1)}}}}}"


CASES, CORPUS = with_flag(decide_cases), with_flag(read_corpus)


GROUPS = {
    "records": {
        "ontology size": size(1024, "a.obo", opened),
        "Turtle text": Limit(
            16 * MEGABYTE, "a.ttl", lambda n: f'<urn:a> <urn:b> "{"x" * n}" .', opened, "a.ttl.*16 MB", False
        ),
        "catalog size": size(16, "catalog-v001.xml", read_catalog),
        "script size": size(5, "a.dialogue", read_script),
        "script value": Limit(
            20_000,
            "a.dialogue",
            lambda n: f"domain: check-in\nfacts: a: {'x' * (n - 6)}",
            read_script,
            "a.dialogue:2: .*20,000 characters",
        ),
        "script depth": Limit(
            10,
            "a.dialogue",
            lambda n: f"domain: check-in\nfacts: a: {'[' * (n - 1)}{']' * (n - 1)}",
            read_script,
            "a.dialogue:2: .*10 deep",
        ),
        "cases size": size(50, "a.csv", CASES),
        "cases": Limit(
            200_000, "a.csv", lambda n: "a\n" + "no\n" * n, CASES, "a.csv:200002: .*200,000 cases", False, 3
        ),
        "cells": Limit(
            5000,
            "a.csv",
            lambda n: f"a{numbered(',c{}', 4999)}\n" + f"no{',' * 4999}\n" * n,
            CASES,
            "a.csv:5002: .*25,000,000 cells",
            False,
            5,
        ),
        "columns": Limit(
            5000, "a.csv", lambda n: f"a{numbered(',c{}', n - 1)}\nno{',' * (n - 1)}", CASES, "a.csv:1: .*5,000 columns"
        ),
        "title rows": Limit(50, "a.csv", lambda n: "x y z\n" * (n - 1) + "a\nno", CASES, "a.csv:1: .*first 50 rows"),
        "case depth": Limit(
            20,
            "a.jsonl",
            lambda n: f'{{"a": true, "b": {"[" * (n - 1)}{"]" * (n - 1)}}}',
            CASES,
            "a.jsonl:1: .*20 deep",
        ),
        "corpus size": size(20, "a.jsonl", CORPUS),
        "corpus reply": Limit(
            2000, "a.jsonl", lambda n: "\n" + json.dumps({"asked": "a", "text": "x" * n}), CORPUS, "a.jsonl:2: .*2,000"
        ),
        "corpus depth": Limit(
            20,
            "a.jsonl",
            lambda n: f'{{"asked": "a", "text": "no", "b": {"[" * (n - 1)}{"]" * (n - 1)}}}',
            CORPUS,
            "a.jsonl:1: .*20 deep",
        ),
        "conditions": given(
            10_000, lambda n: Design("a", [4], range(n), [None], ["none"], ["typed"]).conditions(), ".*10,000"
        ),
        "transcript size": size(50, "a.trn", lambda path: trn.score(path, path)),
        "policy size": size(2, "a.json", read_policy_data),
        "saved size": size(50, "a.json", read_saved),
        "saved members": Limit(500, "a.json", with_relatives, read_saved, "a.json: .*relatives .*500 members"),
        "known members": given(500, lambda n: history(*[relative("cousin", "maternal")] * n), ".*500"),
        "letter detail": given(
            300, lambda n: export(history(), "letter", details={"to.name": "x" * n}), "to.name .*300"
        ),
        "CanRisk people": given(
            275, lambda n: canrisk([("cousin", "maternal")] * (n - 1)), ".*275", is_tried_within=False
        ),
        "CanRisk children": given(21, lambda n: canrisk([("daughter",)] * n), ".*21 children", is_tried_within=False),
        "CanRisk twins": given(10, identical_twins, ".*10 pairs"),
        "CanRisk one year": given(13, lambda n: canrisk([("daughter",)] * n), ".*13 siblings"),
    },
    "replies": {
        "characters": given(2000, lambda n: reply("x" * n), ".*2,001 characters; the limit is 2,000"),
        "hypotheses": given(100, lambda n: reply([("no", 0)] * n), ".*101 hypotheses; the limit is 100"),
        "words": given(600, lambda n: understood("breast-referral", "no " * n, at="breast_lump"), "not understood"),
        "going back": given(100, gone_back, "no further"),
        "people": given(60, mentioned, "not understood"),
        "words of a question": given(
            150, lambda n: understood("directions", "er " * (n - 4) + "where is the museum"), "not understood"
        ),
    },
    "speech": {
        "size": size(100, "a.wav", heard),
        "seconds": Limit(60 * 8000, "a.wav", recording, heard, "a.wav: .*60 seconds"),
        "rate": Limit(384_000, "a.wav", lambda n: recording(rate=n), heard, "a.wav: .*384,000"),
        "channels": Limit(64, "a.wav", lambda n: recording(channels=n), heard, "a.wav: .*the limit is 64"),
        "spoken text": given(10_000, spoken, ".*10,001 characters.* 10,000", is_tried_within=False),
        "replies for suggest": size(20, "a.txt", suggested),
    },
}
