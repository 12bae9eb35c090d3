"""What is particular to one format or one kind of axiom."""

import pytest
from test_ontology_formats import rdf_xml, read, turtle

from ontovox import OntovoxError
from ontovox.ontology import Concept


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "iso-8859-1"])
def test_the_less_common_forms_of_rdf_xml(tmp_path, encoding):
    body = """
    <owl:Class rdf:ID="Café" rdfs:label="Kaffeehaus">
      <rdfs:comment xml:lang="en" rdf:parseType="Literal">A <b xmlns="urn:html">small</b> room.</rdfs:comment>
      <rdfs:subClassOf rdf:parseType="Resource">
        <owl:onProperty rdf:resource="#in"/><owl:someValuesFrom rdf:resource="town/"/>
      </rdfs:subClassOf>
      <rdfs:subClassOf><owl:Class rdf:about=".place" xml:base="http://example.org/other/"/></rdfs:subClassOf>
      <x:size rdf:datatype="http://www.w3.org/2001/XMLSchema#integer"></x:size>
    </owl:Class>
    <owl:Class rdf:about="town/" xml:lang="en" rdfs:label="town"/>"""
    text = rdf_xml(body, 'xml:base="http://example.org/v/o" xml:lang="de"')
    ontology = read(tmp_path, f'<?xml version="1.0" encoding="{encoding}"?>{text}'.encode(encoding))
    assert ontology["http://example.org/v/o#Café"] == Concept(
        "http://example.org/v/o#Café",
        "café",
        ("http://example.org/other/.place",),
        definition="A small room.",
        links=(("http://example.org/v/o#in", "http://example.org/v/town/"),),
        foreign=("Kaffeehaus",),
    )
    assert ontology.find("town") == "http://example.org/v/town/"


def test_rdf_xml_lists_and_named_blank_nodes(tmp_path):
    body = """
    <owl:Class rdf:about="urn:x:a">
      <rdfs:subClassOf rdf:nodeID="n"/>
      <rdfs:subClassOf rdf:resource="urn:x:d" rdfs:label="dee"/>
      <owl:intersectionOf rdf:parseType="Collection"/>
      <owl:unionOf rdf:parseType="Collection">
        <owl:Class rdf:about="urn:x:b" rdfs:label="b"/><rdf:Description rdf:about="urn:x:c" rdfs:label="c"/>
      </owl:unionOf>
      <rdfs:label>a</rdfs:label>
    </owl:Class>
    <owl:Restriction rdf:nodeID="n">
      <owl:onProperty rdf:resource="urn:x:p"/><owl:someValuesFrom rdf:resource="urn:x:b"/>
    </owl:Restriction>"""
    ontology = read(tmp_path, rdf_xml(body))
    assert parents_by_label(ontology) == {"a": ["dee"], "b": ["a"], "c": ["a"], "dee": []}
    assert ontology["urn:x:a"].links == (("urn:x:p", "urn:x:b"),)


def parents_by_label(ontology):
    return {c.label: sorted(ontology[parent].label for parent in c.parents) for c in ontology.values()}


def test_only_what_follows_becomes_a_parent(tmp_path):
    ontology = read(
        tmp_path,
        turtle("""
        x:A owl:equivalentClass [ owl:unionOf (x:B x:C) ] .
        x:D rdfs:subClassOf [ owl:unionOf (x:B x:C) ], [ owl:complementOf x:A ] .
        x:E owl:intersectionOf (x:B [ owl:intersectionOf (x:D [ owl:unionOf (x:C x:A) ]) ]) .
        [ owl:intersectionOf (x:B x:C) ] rdfs:subClassOf x:D .
        x:F owl:disjointUnionOf (x:D x:G) .
        x:Age a rdfs:Datatype; owl:equivalentClass <http://www.w3.org/2001/XMLSchema#int> ."""),
    )
    expected = {"a": [], "b": ["a"], "c": ["a"], "d": ["f"], "e": ["b", "d"], "f": [], "g": ["f"]}
    assert parents_by_label(ontology) == expected


def test_an_equivalence_of_three_classes(tmp_path):
    ontology = read(tmp_path, "Ontology(EquivalentClasses(<urn:x:a> <urn:x:b> <urn:x:c>))")
    assert [len(ontology.ancestors(concept)) for concept in ontology] == [3, 3, 3]
    assert not ontology.warnings


def test_a_thesaurus(tmp_path):
    ontology = read(
        tmp_path,
        turtle("""
        skos:Concept a owl:Class . x:scheme a skos:ConceptScheme; skos:hasTopConcept x:c1 .
        x:c1 a skos:Concept; skos:prefLabel "Tier"@de, "animal"@en; skos:narrower x:c2 .
        x:c2 a skos:Concept; skos:prefLabel "bird"@en; skos:altLabel "fowl"@en, "Vogel"@de; skos:related x:c4 .
        x:c3 xl:prefLabel [ xl:literalForm "wren"@en ]; skos:broader x:c2; skos:broaderTransitive x:c1, x:c2 .
        x:c4 a skos:Concept; skos:prefLabel "Ei"@de ."""),
    )
    assert parents_by_label(ontology) == {"animal": [], "bird": ["animal"], "wren": ["bird"], "Ei": []}
    assert ontology[ontology.find("x:c2")].synonyms == ("fowl",)
    assert ontology.related(ontology.find("Ei"), ontology.find_relation("skos:related")) == [ontology.find("bird")]


def test_obo_identifiers_and_loose_text(tmp_path):
    text = r"""idspace: EX http://example.org/ex/
ontology: t

[Term]
id: EX:1
name: 2-{[amino]oxy}ethanol, 5\! strong
alt_id: EX:9
property_value: skos:altLabel "tipple" xsd:string
is_a: EX:2
"""
    ontology = read(tmp_path, text)
    assert ontology.find("EX:1") == ontology.find("tipple") == "http://example.org/ex/1"
    assert ontology["http://example.org/ex/1"].label == "2-{[amino]oxy}ethanol, 5! strong"
    assert "cut off" in ontology.warnings[0].cause
    with pytest.raises(OntovoxError, match="obsolete"):
        ontology.find("EX:9")


@pytest.mark.parametrize(
    "axiom",
    [
        "SubClassOf(<urn:x:a> ObjectMinCardinality(99999999999999999999 <urn:x:p>))",
        "DescriptionGraphRule(Body() Head())",
        "InverseObjectProperties(ObjectInverseOf(<urn:x:p>)\n<urn:x:q>)",
    ],
)
def test_axioms_that_the_functional_parser_cannot_take_are_passed_over(tmp_path, capfd, axiom):
    ontology = read(tmp_path, f"Ontology(<urn:x> <urn:x:1> {axiom} SubClassOf(<urn:x:a> <urn:x:b>) {axiom})")
    assert parents_by_label(ontology) == {"a": ["b"], "b": []}
    assert capfd.readouterr() == ("", "")
