"""One small ontology, written in every format, and published ones."""

import json
import re

import pyoxigraph
import pytest

from ontovox import OntovoxError
from ontovox.ontology import Concept, load_ontology

OBO = "http://purl.obolibrary.org/obo/"
B = OBO + "BIKE_"
PART_OF = OBO + "BFO_0000050"
NAMESPACES = {
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "xl": "http://www.w3.org/2008/05/skos-xl#",
    "oio": "http://www.geneontology.org/formats/oboInOwl#",
    "obo": OBO,
    "x": "http://example.org/x#",
}
XMLNS = " ".join(f'xmlns:{name}="{iri}"' for name, iri in NAMESPACES.items())


def turtle(body):
    return "".join(f"@prefix {name}: <{iri}> . " for name, iri in NAMESPACES.items()) + "\n" + body


def rdf_xml(body, attributes=""):
    return f"<rdf:RDF {XMLNS} {attributes}>\n{body}\n</rdf:RDF>\n"


def read(folder, content, name="o.owl"):
    (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_ontology([folder / name])


EXPECTED = {
    Concept(B + "1", "part"),
    Concept(B + "2", "wheel", (B + "1",), definition='It is "round" & turns.'),
    Concept(
        B + "3", "tyre", (B + "1",), ("pneu à air",), ("slick",), ("rubber",), ("tread",), "", ((PART_OF, B + "2"),)
    ),
    Concept(B + "4", "wheel part", (B + "1",), links=((PART_OF, B + "2"),)),
    Concept(B + "5", "bike 5", (B + "3", B + "4")),
    Concept(B + "7", "saddle", (B + "8",)),
    Concept(B + "8", "seat", (B + "7",)),
}
TURTLE = turtle("""
obo:BFO_0000050 a owl:ObjectProperty; rdfs:label "part of" .
obo:BIKE_1 a owl:Class, owl:NamedIndividual; rdfs:label "Teil"@de, "part"@en; rdfs:subClassOf owl:Thing .
obo:BIKE_2 a owl:Class; rdfs:label "wheel"; rdfs:subClassOf obo:BIKE_1; obo:IAO_0000115 'It is "round" & turns.' .
obo:BIKE_3 a owl:Class; rdfs:label "tyre"@en-GB; oio:hasExactSynonym "pneu à air"; oio:hasNarrowSynonym "slick";
  oio:hasBroadSynonym "rubber"; oio:hasRelatedSynonym "tread";
  rdfs:subClassOf obo:BIKE_1, [ owl:onProperty obo:BFO_0000050; owl:someValuesFrom obo:BIKE_2 ],
    [ owl:onProperty obo:BFO_0000050; owl:allValuesFrom obo:BIKE_7 ] .
obo:BIKE_4 a owl:Class; rdfs:label "wheel part"; owl:equivalentClass
  [ owl:intersectionOf ( obo:BIKE_1 [ owl:onProperty obo:BFO_0000050; owl:someValuesFrom obo:BIKE_2 ] ) ] .
obo:BIKE_5 a owl:Class; rdfs:subClassOf obo:BIKE_3, obo:BIKE_4, obo:BIKE_6 .
obo:BIKE_6 a owl:Class; rdfs:label "obsolete tube"; owl:deprecated true; obo:IAO_0100001 obo:BIKE_3 .
obo:BIKE_7 a owl:Class; rdfs:label "saddle"; owl:equivalentClass obo:BIKE_8 .
obo:BIKE_8 a owl:Class; rdfs:label "seat" .
""")
AXIOMS = [
    *(("Declaration", ("Class", f"obo:BIKE_{number}")) for number in range(1, 9)),
    ("Declaration", ("ObjectProperty", "obo:BFO_0000050")),
    *(("SubClassOf", f"obo:BIKE_{child}", f"obo:BIKE_{parent}") for child, parent in ("21", "31", "53", "54", "56")),
    ("SubClassOf", "obo:BIKE_3", ("ObjectSomeValuesFrom", "obo:BFO_0000050", "obo:BIKE_2")),
    ("SubClassOf", "obo:BIKE_3", ("ObjectAllValuesFrom", "obo:BFO_0000050", "obo:BIKE_7")),
    ("EquivalentClasses", "obo:BIKE_7", "obo:BIKE_8"),
    (
        "EquivalentClasses",
        ("ObjectIntersectionOf", "obo:BIKE_1", ("ObjectSomeValuesFrom", "obo:BFO_0000050", "obo:BIKE_2")),
        "obo:BIKE_4",
    ),
]
ANNOTATIONS = [
    ("rdfs:label", "obo:BFO_0000050", "part of"),
    *(("rdfs:label", "obo:" + c.id.removeprefix(OBO), c.label) for c in sorted(EXPECTED) if c.label != "bike 5"),
    ("obo:IAO_0000115", "obo:BIKE_2", 'It is "round" & turns.'),
    ("oio:hasExactSynonym", "obo:BIKE_3", "pneu à air"),
    ("oio:hasNarrowSynonym", "obo:BIKE_3", "slick"),
    ("oio:hasBroadSynonym", "obo:BIKE_3", "rubber"),
    ("oio:hasRelatedSynonym", "obo:BIKE_3", "tread"),
    ("rdfs:label", "obo:BIKE_6", "obsolete tube"),
    ("owl:deprecated", "obo:BIKE_6", "true"),
    ("obo:IAO_0100001", "obo:BIKE_6", "BIKE:3"),
]


def as_functional(part):
    return part if isinstance(part, str) else f"{part[0]}({' '.join(map(as_functional, part[1:]))})"


def as_owl_xml(part):
    if isinstance(part, str):
        return f'<{"ObjectProperty" if "BFO" in part else "Class"} abbreviatedIRI="{part}"/>'
    if part[0] in ("Class", "ObjectProperty"):
        return as_owl_xml(part[1])
    return f"<{part[0]}>{''.join(map(as_owl_xml, part[1:]))}</{part[0]}>"


FUNCTIONAL = "\n".join(
    [
        *(f"Prefix({name}:=<{NAMESPACES[name]}>)" for name in ("obo", "oio")),
        f"Ontology(<{OBO}bike.owl> # a comment (with a bracket",
        *map(as_functional, AXIOMS),
        *(
            f'AnnotationAssertion(Annotation(rdfs:comment ":(") {p} {s} {json.dumps(text, ensure_ascii=False)}@en)'
            for p, s, text in ANNOTATIONS
        ),
        ")\n",
    ]
)
OWL_XML = "\n".join(
    [
        f'<Ontology xml:base="{OBO}" xmlns="{NAMESPACES["owl"]}">',
        *(f'<Prefix name="{name}" IRI="{iri}"/>' for name, iri in NAMESPACES.items()),
        *map(as_owl_xml, AXIOMS),
        *(
            '<AnnotationAssertion><Annotation><AnnotationProperty abbreviatedIRI="rdfs:comment"/><Literal>x</Literal>'
            f'</Annotation><AnnotationProperty abbreviatedIRI="{p}"/><IRI>{s.removeprefix("obo:")}</IRI>'
            f"<Literal>{text.replace('&', '&amp;')}</Literal></AnnotationAssertion>"
            for p, s, text in ANNOTATIONS
        ),
        "</Ontology>\n",
    ]
)
OBO_TEXT = r"""format-version: 1.2
date: some time ago
ontology: bike

[Term]
id: BIKE:1
name: part ! a remark

[Term]
id: BIKE:2
name: wheel {source="shop"}
def: "It is \"round\" & turns." [a loose reference, http://example.org/a b]
creation_date: 2020-13-45
is_a: BIKE:1 {source="shop"} ! part

[Term]
id: BIKE:3
name: tyre
synonym: "pneu à air" EXACT french []
narrow_synonym: "slick" []
synonym: "rubber" BROAD []
synonym: "tread" []
is_a: BIKE:1
is_a: BIKE:7 {gci_relation="part_of", gci_filler="BIKE:2"}
relationship: part_of BIKE:2 ! wheel
relationship: part_of BIKE:7 {all_only="true"}

[Term]
id: BIKE:4
name: wheel part
intersection_of: BIKE:1
intersection_of: part_of BIKE:2

[Term]
id: BIKE:5
is_a: BIKE:3
is_a: BIKE:4
is_a: BIKE:6

[Term]
id: BIKE:6
name: obsolete tube
is_obsolete: true
replaced_by: BIKE:3

[Term]
id: BIKE:7
name: saddle
equivalent_to: BIKE:8

[Term]
id: BIKE:8
name: seat

[Instance]
id: BIKE:9
name: my saddle

[Typedef]
id: part_of
name: part of
xref: BFO:0000050"""
SCOPES = {"Exact": "pneu à air", "Narrow": "slick", "Broad": "rubber", "Related": "tread"}
METAS = {
    B + "2": {"definition": {"val": 'It is "round" & turns.'}},
    B + "3": {"synonyms": [{"pred": f"has{scope}Synonym", "val": text} for scope, text in SCOPES.items()]},
    B + "6": {"deprecated": True, "basicPropertyValues": [{"pred": OBO + "IAO_0100001", "val": B + "3"}]},
}
LABELS = {c.id: c.label for c in sorted(EXPECTED)} | {B + "5": None, B + "6": "obsolete tube"}
GRAPH = {
    "nodes": [{"id": iri, "lbl": label, "type": "CLASS", "meta": METAS.get(iri)} for iri, label in LABELS.items()]
    + [{"id": PART_OF, "lbl": "part of", "type": "PROPERTY"}],
    "edges": [{"sub": B + child, "pred": "is_a", "obj": B + parent} for child, parent in ("21", "31", "53", "54", "56")]
    + [{"sub": "BIKE:3", "pred": "BFO:0000050", "obj": "BIKE:2"}],
    "equivalentNodesSets": [{"nodeIds": [B + "7", B + "8"]}],
    "logicalDefinitionAxioms": [
        {
            "definedClassId": B + "4",
            "genusIds": [B + "1"],
            "restrictions": [{"propertyId": PART_OF, "fillerId": B + "2"}],
        }
    ],
}


def converted(rdf_format):
    statements = pyoxigraph.parse(TURTLE, pyoxigraph.RdfFormat.TURTLE)
    numbers = {}
    text = pyoxigraph.serialize(statements, format=rdf_format).decode()
    return re.sub(r"\b[0-9a-f]{24,32}\b", lambda name: f"b{numbers.setdefault(name[0], len(numbers))}", text)


WRITTEN = {
    "turtle": TURTLE,
    "n-triples": converted(pyoxigraph.RdfFormat.N_TRIPLES),
    "rdf-xml": converted(pyoxigraph.RdfFormat.RDF_XML),
    "owl-xml": OWL_XML,
    "functional": FUNCTIONAL,
    "obo": OBO_TEXT,
    "obo-json": json.dumps({"graphs": [GRAPH]}, indent=1, ensure_ascii=False),
}


def unordered(ontology):
    return {
        c._replace(**{k: tuple(sorted(v)) for k, v in c._asdict().items() if isinstance(v, tuple)})
        for c in ontology.values()
    }


@pytest.mark.parametrize(
    "saved",
    [str, lambda text: "\ufeff" + text.replace("\n", "\r\n"), lambda text: text.replace("à", "a\u0300")],
    ids=["plain", "windows", "decomposed"],
)
@pytest.mark.parametrize("name", WRITTEN)
def test_every_format_gives_the_same_concepts(tmp_path, name, saved):
    ontology = read(tmp_path, saved(WRITTEN[name]))
    assert unordered(ontology) == EXPECTED
    assert not ontology.warnings
    assert {ontology.find(term) for term in ("BIKE:3", "obo:BIKE_3", "BIKE_3", f"<{B}3>", "Pneu à air")} == {B + "3"}
    assert {ontology.find_relation(term) for term in ("part of", "part_of", "BFO:0000050", PART_OF)} == {PART_OF}
    assert set(ontology.related(B + "2", PART_OF)) == {B + "3", B + "4"}
    assert ontology.related(B + "3", PART_OF) == [B + "2"]
    for term in ("tube", "obsolete tube", "BIKE:6"):
        with pytest.raises(OntovoxError, match=r"obsolete class.*use 'tyre'"):
            ontology.find(term)
    with pytest.raises(OntovoxError, match="unknown concept 'rubber'"):
        ontology.find("rubber")


@pytest.mark.parametrize(
    ("name", "concepts", "obsolete", "chain"),
    [
        *(
            (f"symp{end}", 895, 125, ["dry cough", "cough", "symptom"])
            for end in (".owl", ".obo", ".json", "-edit.owl")
        ),
        ("DO_cancer_slim.owl", 729, 1, ["breast carcinoma", "breast cancer", "cancer"]),
        ("time.ttl", 18, 2, ["time:DateTimeInterval", "TemporalEntity"]),
        ("physh_skos_compat.ttl", 3925, 0, ["Pions", "Mesons", "Hadrons"]),
    ],
)
def test_published_ontologies(public_data, name, concepts, obsolete, chain):
    ontology = load_ontology([public_data / "ontologies" / name])
    assert (len(ontology), len(ontology.obsolete)) == (concepts, obsolete)
    found = [ontology.find(term) for term in chain]
    assert all(map(ontology.is_a, found, found[1:]))
    assert not ontology.is_a(found[-1], found[0])
    if name.startswith("symp"):
        assert unordered(ontology) == unordered(load_ontology([public_data / "ontologies" / "symp.owl"]))


@pytest.mark.parametrize(("name", "mistake"), [("functional", "rdfs:label obo:BIKE_8"), ("obo", "BIKE:6\n")])
def test_reading_in_batches_changes_nothing(tmp_path, monkeypatch, name, mistake):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    monkeypatch.setattr("ontovox.ontology.readers.functional.BATCH_CHARACTERS", 1)
    monkeypatch.setattr("ontovox.ontology.readers.obo.BATCH_CLAUSES", 1)
    text = WRITTEN[name]
    assert unordered(read(tmp_path, text)) == EXPECTED
    with pytest.raises(OntovoxError) as refusal:
        read(tmp_path, text.replace(mistake, "? ? " + mistake, 1))
    assert refusal.value.place.line == text.count("\n", 0, text.index(mistake)) + 1
