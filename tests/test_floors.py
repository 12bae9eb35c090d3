"""`at_least` is an assurance, so it names only a candidate that the outcome cannot fall below."""

import pytest
from building import build_domain

from ontovox.interchange import export, saved

FORMATS = ("json", "fhir", "html")
HIGH, LOW, NONE = {"high": {"for": ["a"]}}, {"low": {"for": ["b"]}}, {"none": {"otherwise": True}}


def domain_of(folder, candidates, choose="priority"):
    tasks = [
        {"enquiry": "asking", "ask": ["a", "b"]},
        {"decision": "level", "after": ["asking"], "choose": choose, "candidates": candidates},
    ]
    return build_domain(
        folder, {"name": "levels", "data": {name: {"type": "boolean"} for name in "ab"}, "tasks": tasks}
    )


@pytest.mark.parametrize("choose", ["priority", "support", "all"])
@pytest.mark.parametrize("facts", [{}, {"a": False}, {"b": False}, {"a": False, "b": False}])
def test_the_fall_back_is_never_a_floor(tmp_path, choose, facts):
    domain = domain_of(tmp_path, HIGH | LOW | NONE, choose)
    assert domain.decide(facts).at_least is None
    assert not any("at least" in export(domain.start(known=facts), format) for format in FORMATS)


@pytest.mark.parametrize(("choose", "floor"), [("priority", "low"), ("support", None), ("all", "low")])
def test_a_candidate_is_a_floor_only_where_nothing_less_can_follow(tmp_path, choose, floor):
    assert domain_of(tmp_path, HIGH | LOW | NONE, choose).decide({"b": True}).at_least == floor


@pytest.mark.parametrize("candidates", [HIGH | LOW | NONE, NONE | HIGH | LOW, HIGH | NONE | LOW])
def test_a_fall_back_that_an_earlier_release_saved_is_not_quoted(tmp_path, candidates):
    document = saved(domain_of(tmp_path, candidates).start())
    expected = [export(document, format) for format in FORMATS]
    document["result"]["at_least"] = "none"
    assert [export(document, format) for format in FORMATS] == expected


def test_a_saved_floor_that_no_single_argument_gives_is_kept(referral):
    document = saved(referral.start(known={"breast_lump": True}))
    assert "undecided, but at least non-urgent referral" in export(document, "html")
