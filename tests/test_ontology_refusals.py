"""Files that are damaged, are no ontology, or pass a limit."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from test_ontology_formats import NAMESPACES, WRITTEN, rdf_xml, read, turtle

from ontovox import OntovoxError
from ontovox.ontology import load_ontology


@pytest.mark.parametrize("name", WRITTEN)
def test_a_cut_off_file_is_an_error(tmp_path, name):
    text = WRITTEN[name]
    with pytest.raises(OntovoxError, match=r"o\.owl:\d+: "):
        read(tmp_path, text[: text.index("rubber") + 3])


@pytest.mark.parametrize("name", WRITTEN)
def test_a_damaged_file_is_read_or_refused_in_silence(tmp_path, capfd, name):
    text = WRITTEN[name]
    junk = st.sampled_from(
        ["", "\\", '"', "(", ")", "<", ">", "{", "!", ":", "\n", "\0", "é", " ", "%", "[]", "9" * 30]
    )

    @settings(max_examples=60)
    @given(st.integers(0, len(text)), st.integers(0, 12), junk)
    def damage(at, length, insertion):
        try:
            assert len(read(tmp_path, text[:at] + insertion + text[at + length :])) > 0
        except OntovoxError as error:
            assert error.place.file == tmp_path / "o.owl"

    damage()
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "empty"),
        (" \n# nothing\n", "empty"),
        ("<!DOCTYPE html>\n<html><meta charset=utf-8><body>404", "web page"),
        ("<html lang=en><body>404", "web page"),
        ("<!doctype html><title>Sign in</title>", "web page"),
        ("<Error><Code>NoSuchKey</Code></Error>", "starts with <Error>"),
        ("404: Not Found", "starts with '404: Not Found'"),
        ("version https://git-lfs.github.com/spec/v1\noid sha256:0\n", "starts with 'version https"),
        ('{"message": "Not Found"}', "no 'graphs'"),
        ('{"graphs": [{"nodes": [{"id": 1, "lbl": []}]}]}', "wrong type"),
        ("Prefix: : <http://example.org/>\nClass: A", "Manchester"),
        ("format-version: 1.2\n", "no classes"),
        ("Ontology()", "no classes"),
        (turtle("x:a x:b x:c ."), "no classes"),
        (turtle("x:a a owl:Class; owl:deprecated true ."), "obsolete"),
        (turtle("x:a a owl:Class .\ny:b a owl:Class ."), r":3: .*prefix y:"),
        ("Ontology(\nDeclaration(Class(y:b)))", r":2: .*undefined prefix at 'y:b"),
        ("[Term]\nid: X:1\nis_a: X:2\nname: dry co", r":4: .*cut off"),
        ("[Term]\nid: X:1\n\nis_a:\n", r":4: not valid OBO"),
        (turtle('x:a a owl:Class; rdfs:label "é" .').encode("latin-1"), "not UTF-8"),
    ],
)
def test_what_is_no_ontology_is_refused_with_the_cause(tmp_path, content, cause):
    with pytest.raises(OntovoxError, match=cause):
        read(tmp_path, content)


def nested(depth):
    some = "<ObjectIntersectionOf><Class IRI='urn:x:b'/>"
    return [
        turtle("x:a rdfs:subClassOf " + "[ x:p " * depth + "x:b" + "]" * depth + " ."),
        turtle("x:a a owl:Class; x:p " + "<<( x:a x:p " * (depth // 2) + "x:b" + " )>>" * (depth // 2) + " ."),
        "Ontology(SubClassOf(<urn:x:a> " + "ObjectIntersectionOf(<urn:x:b> " * depth + "<urn:x:c>" + ")" * depth + "))",
        rdf_xml("<owl:Class rdf:about='urn:x:a'><x:p>" * (depth // 2) + "</x:p></owl:Class>" * (depth // 2)),
        f"<Ontology xmlns='{NAMESPACES['owl']}'><SubClassOf><Class IRI='urn:x:a'/>"
        f"{some * depth}{'</ObjectIntersectionOf>' * depth}</SubClassOf></Ontology>",
        '{"nodes": [{"id": "X:1", "type": "CLASS"}], "x": ' + "[" * depth + "]" * depth + "}",
    ]


@pytest.mark.parametrize("kind", range(6))
def test_nesting_is_read_up_to_the_limit(tmp_path, kind):
    assert len(read(tmp_path, nested(490)[kind])) > 0
    with pytest.raises(OntovoxError, match="limit of 500 levels"):
        read(tmp_path, nested(100_000)[kind])


def test_brackets_in_text_are_not_nesting(tmp_path):
    noise = "([{" * 600
    body = f"# {noise}\nx:a a owl:Class; rdfs:comment \"{noise}\", '''it's \"{noise}'''; x:p <urn:{'(' * 600}> ."
    assert len(read(tmp_path, turtle(body))) == 1


def test_entities_are_expanded_within_limits(tmp_path):
    def with_entities(declarations, label):
        body = f'<owl:Class rdf:about="urn:x:a"><rdfs:label>{label}</rdfs:label></owl:Class>'
        return read(tmp_path, f"<!DOCTYPE rdf:RDF [{declarations}]>{rdf_xml(body)}")

    assert with_entities('<!ENTITY a "fl"><!ENTITY b "&a;at">', "&b; tyre")["urn:x:a"].label == "flat tyre"
    tenfold = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    (tmp_path / "note.txt").write_text("private")
    for declarations, label, cause in [
        (tenfold, "&e9;", "10,000 characters"),
        (f'<!ENTITY a "{"x" * 9000}">', "&a;" * 1000, "20 times"),
        (f'<!ENTITY % a "x"><!ENTITY a "{"x" * 9000}">', "&a;" * 1000, "20 times"),
        ('<!ENTITY b "&a;"><!ENTITY a "x">', "&b;", "declare the entity 'a' before 'b'"),
        ("".join(f'<!ENTITY e{n} "x">' for n in range(1001)), "", "1,000 entities"),
        ('<!ENTITY a SYSTEM "note.txt">', "&a;", "external"),
    ]:
        with pytest.raises(OntovoxError, match=cause):
            with_entities(declarations, label)


def test_a_file_past_the_size_limit_is_refused(tmp_path):
    with (tmp_path / "o.owl").open("wb") as file:
        file.truncate(1025 * 1024 * 1024)
    with pytest.raises(OntovoxError, match="1024 MB"):
        load_ontology([tmp_path / "o.owl"])
