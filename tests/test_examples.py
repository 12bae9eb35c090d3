"""A plan's examples of replies, and how they guide the neural recogniser."""

import pytest
from building import build_domain

from ontovox import OntovoxError

pytest.importorskip("onnxruntime")

from ontovox.speech.guide import Guide

PLAN = {
    "examples": "replies.txt",
    "data": {"age": {"type": "integer", "range": [0, 120]}},
    "tasks": [{"enquiry": "all", "ask": ["age"]}],
}


@pytest.fixture
def usual(tmp_path):
    (tmp_path / "replies.txt").write_text("# a comment\nI turned 70 in May.\n\ni turned seventy four in June\n")
    guide = Guide(build_domain(tmp_path, PLAN).start().grammar_tree)
    return lambda text: guide.ended(guide.after(guide.start, text.split())).usual


def test_the_wording_of_the_examples_is_preferred(usual):
    assert usual("i turned fifty in may") > usual("i turned fifty in hay") > usual("eye terned fifty inn hay")
    assert usual("a comment") == usual("a cement")


def test_the_examples_favour_no_number_over_another(usual):
    assert usual("i turned seventy") == usual("i turned twenty")
    assert usual("i turned eighty two") > usual("i turned eighteen two")


def test_a_common_phrase_gains_nothing_by_being_repeated(usual):
    assert usual("i turned fifty in may i turned fifty in may") < usual("i turned fifty in may")


def test_a_missing_file_names_its_line(tmp_path):
    with pytest.raises(OntovoxError, match=r"yaml:1.*replies\.txt"):
        build_domain(tmp_path, PLAN)
