"""Scales, and the totals of their scores."""

import pytest

import ontovox

PLAN = """
scales:
  often:
    Never: {score: 0, code: n, system: "urn:example:often"}
    Some nights, not all: {score: 1, code: s}
    Every night: {score: 2.5, code: e}
    Rather not say:
data:
  waking: {scale: often, link_id: "1.1"}
  snoring: {scale: often}
  aids: {type: multiple, values: {tablets: {score: 2}, earplugs: {score: 1}}}
  rest: {type: integer, range: [0, 10]}
  naps: {type: boolean}
  nights: {members: {waking: {scale: often}}}
  total: {derive: "score(waking, snoring)"}
  others: {derive: "score(aids, rest, naps)"}
  week: {derive: "sum(score(n.waking) for n in nights)"}
tasks:
  - {enquiry: sleep, ask: [waking, snoring, aids, rest, naps, nights]}
"""


def load(folder, text=PLAN):
    (folder / "sleep.yaml").write_text(text)
    return ontovox.load(folder / "sleep.yaml")


@pytest.mark.parametrize(
    ("known", "name", "total"),
    [
        ({"waking": "Every night", "snoring": "Some nights, not all"}, "total", 3.5),
        ({"waking": "Some nights, not all"}, "total", [1, 3.5]),
        ({"waking": "Never", "snoring": None}, "total", [0, 2.5]),
        ({"waking": "Never", "snoring": "Rather not say"}, "total", [0, 2.5]),
        ({"aids": ["tablets", "earplugs"], "rest": 4, "naps": True}, "others", 8),
        ({"aids": []}, "others", [0, 11]),
        ({"nights": [{"waking": "Every night"}, {"waking": "Every night"}]}, "week", 5),
    ],
)
def test_a_total_is_plain_only_when_every_score_is_known(tmp_path, known, name, total):
    assert load(tmp_path).decide(known).facts[name] == total


def test_a_system_is_said_once(tmp_path):
    item = load(tmp_path).model.items["waking"]
    assert item.link_id == "1.1"
    assert item.options["Every night"][:3] == (2.5, "e", "urn:example:often")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("snoring: {scale: often}", "snoring: {scale: oftn}", "unknown scale 'oftn'"),
        ("snoring: {scale: often}", "snoring: {type: choice, values: [a, b]}", "no `score` on its values"),
        ("snoring: {scale: often}", "snoring: {scale: often, values: [a, b]}", "not both"),
    ],
)
def test_mistakes_are_named(tmp_path, old, new, cause):
    with pytest.raises(ontovox.OntovoxError, match=cause):
        load(tmp_path, PLAN.replace(old, new))


def test_a_table_may_still_be_called_score(tmp_path):
    plan = """
data: {age: {type: integer}, points: {derive: score(age)}}
tables: {score: {by: [age], rows: [{age: {from: 60}, score: 7}]}}
tasks: [{enquiry: all, ask: age}]
"""
    assert load(tmp_path, plan).decide({"age": 61}).facts["points"] == 7
