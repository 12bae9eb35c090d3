import json

import pytest
from building import classes, owl
from conftest import BICYCLE_FAULTS

import ontovox
from ontovox.authoring.cases import decide_cases
from ontovox.authoring.scaffold import scaffold
from ontovox.scripts.playback import play
from ontovox.scripts.reader import read_script


def working(paths):
    plan, *_, script, cases = paths
    domain, playback = ontovox.load(plan), play(read_script(script))
    assert (playback.failure, playback.dialogue.turn.done) == (None, True)
    assert playback.coverage.listing(covered=False) == {"tasks": [], "arguments": []}
    assert {row["matches"] for row in decide_cases(domain, cases).rows} == {True}
    return domain


@pytest.mark.parametrize("name", ["plant", "2024", "café-check", "no"])
def test_a_new_domain_works(tmp_path, name):
    assert working(scaffold(tmp_path / name)).name == name


@pytest.mark.parametrize(
    ("parents", "terms", "items"),
    [
        (BICYCLE_FAULTS, [], ["puncture", "brake_fault", "rust"]),
        (BICYCLE_FAULTS, ["flat tyre", "slow puncture"], ["puncture", "slow_puncture"]),
        ({'3: "odd", #1': None}, [], ["finding_1"]),
        ({"expected": None, "not": None}, [], ["finding_1", "finding_2"]),
    ],
)
def test_a_new_domain_over_the_authors_ontology(tmp_path, parents, terms, items):
    source = tmp_path / "my terms.owl"
    source.write_text(owl(classes(parents)))
    assert list(working(scaffold(tmp_path / "mine", source, terms)).model.items) == items


@pytest.mark.parametrize("file", ["symp.owl", "DO_cancer_slim.owl"])
def test_a_new_domain_over_a_public_ontology(tmp_path, public_data, file):
    assert len(working(scaffold(tmp_path / "mine", public_data / "ontologies" / file)).model.items) == 3


def test_an_ontology_already_in_the_folder_is_used_where_it_is(tmp_path):
    (tmp_path / "own.owl").write_text(owl(classes(BICYCLE_FAULTS)))
    paths = scaffold(tmp_path, tmp_path / "own.owl")
    assert (len(paths), len(working(paths).model.items)) == (3, 3)


def test_nothing_is_written_if_anything_would_be_lost_or_fails(cli, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/cases.csv").write_text("precious")
    assert "cases.csv: the file exists" in cli("new", "mine").stderr
    assert cli("new", "other", "--ontology", "mine/cases.csv").returncode == 2
    assert [path.read_text() for path in tmp_path.rglob("*") if path.name != "mine"] == ["precious"]
    assert len(json.loads(cli("new", "fresh", "--json").stdout)["files"]) == 4
