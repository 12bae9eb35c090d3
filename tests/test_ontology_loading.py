"""Imports, the cache, extensions and the `ontology` commands."""

import json
import subprocess
import sys

import pytest
from building import classes, iri, owl
from conftest import BICYCLE_FAULTS
from hypothesis import given
from hypothesis import strategies as st
from test_ontology_formats import OBO_TEXT, turtle

from ontovox import OntovoxError
from ontovox.ontology import Concept, Ontology, load_ontology

X = "http://example.org/x#"


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def faults(tmp_path):
    (tmp_path / "faults.owl").write_text(owl(classes(BICYCLE_FAULTS)))
    return tmp_path / "faults.owl"


def write(path, body, *imports):
    path.parent.mkdir(exist_ok=True)
    path.write_text(turtle("".join(f"<urn:x:{path.stem}> owl:imports <{name}> ." for name in imports) + body))
    return path


def write_catalog(folder, entries):
    (folder / "catalog-v001.xml").write_text(
        f'<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog"><group xml:base="">{entries}</group></catalog>'
    )


def test_several_files_describe_one_class(tmp_path):
    defined = "owl:equivalentClass _:e . _:e owl:intersectionOf"
    first = write(tmp_path / "1.ttl", f'x:a rdfs:label "zed"; {defined} (x:b) .')
    second = write(tmp_path / "2.ttl", f'x:a rdfs:label "alpha"; rdfs:subClassOf x:c . x:d {defined} (x:c) .')
    ontology = load_ontology([first, second, first])
    assert (ontology[X + "a"].label, ontology[X + "a"].synonyms) == ("zed", ("alpha",))
    assert set(ontology.parents(X + "a")) == {X + "b", X + "c"}
    assert ontology.parents(X + "d") == [X + "c"]


def test_imports_come_from_the_disk(tmp_path, monkeypatch):
    monkeypatch.setattr("socket.socket", lambda *_, **__: pytest.fail("opened a socket"))
    site = "http://example.invalid/"
    imports = [site + name for name in ("listed", "imports/near.ttl", "r/moved.ttl", "gone.owl", "remote")]
    top = write(tmp_path / "top" / "top.ttl", "<urn:x:top> a owl:Ontology . x:a a owl:Class .", *imports, "../up.ttl")
    write(top.parent / "my copy.ttl", "x:b a owl:Class .", "urn:x:top", site + "top.ttl")
    write(top.parent / "imports" / "near.ttl", "x:c a owl:Class .")
    write(tmp_path / "elsewhere" / "moved.ttl", "x:d a owl:Class .")
    write(tmp_path / "up.ttl", "x:e a owl:Class .")
    write_catalog(
        top.parent,
        f'<uri name="{site}listed" uri="my%20copy.ttl"/><uri name="{site}remote" uri="{site}copy.owl"/>'
        f'<rewriteURI uriStartString="{site}r/" rewritePrefix="../elsewhere/"/>',
    )
    for _ in ("compiled", "cached"):
        ontology = load_ontology([top])
        assert [concept.label for concept in ontology.values()] == list("abcde")
        assert [warning.cause.split()[2] for warning in ontology.warnings] == imports[3:]
        assert ontology.warnings[0].place.file == top


def test_a_file_of_nothing_but_a_missing_import_names_it(tmp_path):
    with pytest.raises(OntovoxError, match=r"no classes; the import urn:x:gone"):
        load_ontology([write(tmp_path / "top.ttl", "", "urn:x:gone")])


def test_the_cache_follows_the_file_its_imports_and_the_catalog(tmp_path, cache):
    def labels():
        return "".join(concept.label for concept in load_ontology([tmp_path / "top.ttl"]).values())

    write(tmp_path / "top.ttl", "x:a a owl:Class .", "http://example.invalid/part.ttl")
    assert labels() == "a"
    write(tmp_path / "part.ttl", "x:b a owl:Class .")
    assert labels() == "ab"
    write(tmp_path / "part.ttl", "x:c a owl:Class .")
    assert labels() == "ac"
    write(tmp_path / "other.ttl", "x:d a owl:Class .")
    write_catalog(tmp_path, '<uri name="http://example.invalid/part.ttl" uri="other.ttl"/>')
    assert labels() == "ad"
    write(tmp_path / "top.ttl", "x:e a owl:Class .")
    assert labels() == "e"


@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda entry: entry[:-50], lambda entry: entry.replace(b"rust", b"dust")]
)
def test_a_damaged_cache_is_rebuilt(faults, cache, damage):
    expected = dict(load_ontology([faults]))
    (entry,) = cache.rglob("*.*")
    sound = entry.read_bytes()
    entry.write_bytes(damage(sound))
    assert dict(load_ontology([faults])) == expected
    assert entry.read_bytes() == sound


def test_a_cache_that_cannot_be_written_is_done_without(faults, cache):
    cache.write_text("a file where the folder should be")
    assert len(load_ontology([faults])) == len(BICYCLE_FAULTS)


def test_a_cached_ontology_opens_without_networkx_or_a_parser(faults, cache):
    script = f"""
import sys
from ontovox.ontology import Concept, load_ontology
ontology = load_ontology([{str(faults)!r}]).extended([Concept("urn:x:own", "own")])
ontology.information_content(ontology.find("rust"), "links")
print(*{{"networkx", "owlready2", "pyoxigraph", "fastobo", "pyhornedowl", "pyexpat"}} & set(sys.modules))"""
    first, second = (subprocess.check_output([sys.executable, "-c", script], text=True).split() for _ in range(2))
    assert first == ["pyexpat"]
    assert second == []


def test_cycles_are_warned_of_in_the_file_that_closes_them(tmp_path):
    first = write(tmp_path / "1.ttl", "x:a rdfs:subClassOf x:b . x:c owl:equivalentClass x:d; rdfs:subClassOf x:d .")
    second = write(tmp_path / "2.ttl", "x:b rdfs:subClassOf x:a .")
    assert not load_ontology([first]).warnings
    ontology = load_ontology([first, second])
    (warning,) = ontology.extended([]).warnings
    assert str(warning).startswith(f"{second}: is-a cycle: 'a', 'b' ")
    assert ontology.information_content(X + "a", "links") == ontology.information_content(X + "b", "links")


def test_a_very_deep_hierarchy():
    ontology = Ontology(Concept(f"c{n}", f"level {n}", (f"c{n - 1}",)) for n in range(5000))
    assert ontology.ancestors("c4999")["c0"] == 4999


IDS = st.sampled_from("abcdefgh")


def concepts_under(ids):
    links = st.lists(st.tuples(st.just("urn:x:p"), ids), max_size=2).map(tuple)
    return st.builds(Concept, IDS, st.sampled_from("xyz"), st.lists(ids, max_size=3).map(tuple), links=links)


@given(st.lists(concepts_under(st.sampled_from("abcd"))), st.lists(concepts_under(IDS)))
def test_extending_gives_what_building_afresh_would(base, added):
    base = [Concept(name, "x") for name in "abcd"] + base
    original = Ontology(base)
    extended, afresh = original.extended(added[:1]).extended(added[1:]), Ontology(base + added)
    assert list(extended.items()) == list(afresh.items())
    assert dict(original) == dict(Ontology(base))
    for concept in afresh:
        assert extended.children(concept) == afresh.children(concept)
        assert list(extended.ancestors(concept).items()) == list(afresh.ancestors(concept).items())
        assert set(extended.related(concept, "urn:x:p")) == set(afresh.related(concept, "urn:x:p"))
        for measure in ("seco", "links"):
            assert extended.information_content(concept, measure) == afresh.information_content(concept, measure)
    assert all(set(extended.named(label)) == set(afresh.named(label)) for label in "xyz")


def test_names_that_fail_say_what_may_have_been_meant(tmp_path):
    (tmp_path / "o.obo").write_text(OBO_TEXT, encoding="utf-8")
    ontology = load_ontology([tmp_path / "o.obo"])
    with pytest.raises(OntovoxError, match="did you mean 'saddle'"):
        ontology.find("Sadle")
    with pytest.raises(OntovoxError, match="did you mean 'part of'"):
        ontology.find_relation("prat of")
    assert not ontology.named("CAR:3")


def test_a_curie_means_its_own_namespace(tmp_path):
    ontology = load_ontology(
        [write(tmp_path / "o.ttl", "x:Seat a owl:Class . obo:Seat a owl:Class . x:Bell a owl:Class .")]
    )
    assert ontology.find("x:Seat") == X + "Seat"
    assert not ontology.named("obo:Bell")
    assert not ontology.named("http://example.org/other#Bell")
    with pytest.raises(OntovoxError, match="several concepts"):
        ontology.find("seat")


def test_the_commands(cli, faults):
    def run(*arguments):
        assert cli("ontology", arguments[0], faults, *arguments[1:]).stdout
        return json.loads(cli("ontology", arguments[0], faults, *arguments[1:], "--json").stdout)

    stats = run("stats")
    assert (stats["concepts"], stats["is_a_links"], stats["roots"]) == (12, 11, ["fault"])
    shown = run("show", "flat tyre", "--distance", "1")
    assert (shown["id"], shown["ancestors"]) == (iri("puncture"), ["wheel fault", "fault"])
    nearby = ["puncture", "slow puncture", "snakebite puncture", "wheel fault"]
    assert [row["label"] for row in shown["within_limits"]] == nearby
    assert [row["label"] for row in run("search", "punct", "--limit", "2")] == ["puncture", "slow puncture"]
    assert run("search", "sqeak")[0]["label"] == "squeak"
    failed = cli("ontology", "show", faults, "punture")
    assert failed.returncode == 2
    assert "did you mean 'puncture'" in failed.stderr
