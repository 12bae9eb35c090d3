import math
import sys

import pytest
from building import build_domain, classes, iri, owl
from conftest import BICYCLE_FAULTS, BICYCLE_PLAN

import ontovox
from ontovox import OntovoxError
from ontovox.ontology import load_ontology


def read(tmp_path, text):
    (tmp_path / "o.owl").write_text(text)
    return load_ontology([tmp_path / "o.owl"])


def test_subsumption_and_information_content(bicycle):
    ontology = bicycle.model.ontology
    assert dict(ontology.ancestors(iri("slow puncture"))) == {
        iri("slow puncture"): 0,
        iri("puncture"): 1,
        iri("wheel fault"): 2,
        iri("fault"): 3,
    }
    assert ontology.information_content(iri("fault")) == 0
    assert ontology.information_content(iri("rust")) == 1
    assert ontology.information_content(iri("puncture")) == pytest.approx(1 - math.log(4) / math.log(12))
    bits = [math.log2(5), math.log2(2), math.log2(3), math.log2(2)]
    assert ontology.information_content(iri("puncture"), "links") == pytest.approx(sum(bits[:2]) / sum(bits))


def test_named_conjuncts_cycles_and_obsolete_classes(tmp_path):
    defined = f"""<owl:Class rdf:about="urn:x:HardHat"><owl:equivalentClass><owl:Class>
      <owl:intersectionOf rdf:parseType="Collection"><owl:Class rdf:about="{iri("a")}"/>
        <owl:Restriction><owl:onProperty rdf:resource="urn:x:p"/><owl:someValuesFrom rdf:resource="{iri("c")}"/>
        </owl:Restriction></owl:intersectionOf></owl:Class></owl:equivalentClass></owl:Class>
      <owl:Class rdf:about="urn:x:Old"><owl:deprecated>true</owl:deprecated></owl:Class>"""
    ontology = read(tmp_path, owl(classes({"a": "b", "b": "a", "c": None}) + defined))
    assert {ontology[c].label for c in ontology.ancestors("urn:x:HardHat")} == {"hard hat", "a", "b"}
    assert ontology.is_a(iri("b"), iri("a"))
    assert "urn:x:Old" not in ontology


def test_loading_fetches_nothing_and_runs_nothing(tmp_path, monkeypatch):
    (tmp_path / "planted.py").write_text("raise SystemExit('ran')")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr("socket.socket", lambda *_, **__: pytest.fail("opened a socket"))
    header = """<owl:Ontology rdf:about="urn:x"><owl:imports rdf:resource="http://example.invalid/o.owl"/>
      <python_module xmlns="http://www.lesfleursdunormal.fr/static/_downloads/owlready_ontology.owl#"
      >planted</python_module></owl:Ontology>"""
    assert len(read(tmp_path, owl(header + classes({"a": None})))) == 1
    assert "planted" not in sys.modules


@pytest.mark.parametrize("text", ["", "<html><body>404</body></html>", owl(""), owl(classes({"a": None}))[:-30]])
def test_a_file_that_is_no_ontology_is_an_error(tmp_path, text):
    with pytest.raises(OntovoxError, match=r"o\.owl"):
        read(tmp_path, text)


def labels(tmp_path, extra="", **limits):
    domain = build_domain(tmp_path, BICYCLE_PLAN + extra, BICYCLE_FAULTS, **limits)
    return {row["label"] for row in domain.concepts() if row["distance"]}


def test_expansion_limits(tmp_path):
    nearby = {"wheel fault", "brake fault", "squeak", "snakebite puncture", "pinhole puncture"}
    assert labels(tmp_path) == nearby
    assert labels(tmp_path, distance=2) == nearby | {"fault"}
    assert labels(tmp_path, "expansion: {distance: 0}") == set()
    assert labels(tmp_path, "expansion: {distance: 0}", distance=1) == nearby
    assert labels(tmp_path, ic_distance=0.1) == {"wheel fault"}


def test_limits_decide_vocabulary_and_never_truth():
    dialogue = ontovox.load("breast-referral", distance=0).start()
    assert not dialogue.reply("she has a fibroadenoma").understood
    assert dialogue.reply("bloodstained nipple discharge").facts["nipple_discharge"] is True


def test_the_only_is_a_link_between_referral_items(referral):
    model = referral.model
    links = {(item, above) for item, concept in model.concept_of.items() for above in model.items_above(concept)[1:]}
    assert links == {("bloodstained_discharge", "nipple_discharge")}
