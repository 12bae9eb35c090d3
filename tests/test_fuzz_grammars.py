"""Whatever a grammar file or saved dialogue holds, it is used rightly or refused with its place and cause."""

import json
import random
import re
from itertools import islice
from pathlib import Path

import pytest
from building import build_domain
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree
from test_exports import places
from test_exports_fhir import assert_well_formed

from ontovox import OntovoxError
from ontovox.grammar.conversion import caveats
from ontovox.grammar.parsing import parse
from ontovox.grammar.readers import read_grammar
from ontovox.grammar.sampler import samples
from ontovox.grammar.size import measure
from ontovox.grammar.tree import Grammar, Header, Tagged, Words
from ontovox.grammar.writers import write_grammar
from ontovox.interchange import export, formats_for, read_saved, saved
from ontovox.telephony.voicexml import turn_document

FORMATS = ("jsgf", "srgs-xml", "srgs-abnf")
EVERY_CONSTRUCT = """#ABNF 1.0 UTF-8;
language en-GB; root $order; tag-format <semantics/1.0>; base <parts/>;
lexicon <words.pls>~<application/pls+xml>; meta "author" is 'a "b"'; {var n;};
public $order = [please] (/2/ $drink {out="d";} | /0.5/ "café au" lait!fr | $NULL) $size<0-2 /0.4/> {!{ a}b }!};
public $size = (small | "l'arge")<1-> | $VOID | x<2>;
$drink = tea | $drink and $drink;
"""
PIECES = [
    *"\"'<>{}()[];|*+?/\\$!~#=&%.-:,0 \n\r\t\0\x0b\x85\xa0é\u0301\u2028\ufeff\ufffe中😀",
    *["/*", "*/", "//", "{!{", "}!}", "<0>", "<0-1>", "<3->", "/0/", "/1e9/", "<NULL>", "<VOID>", "$GARBAGE", "public"],
    *["<g.size>", "import <g.*>;", "$<g.gram#size>", "$<//[>", "%00", "&amp;", "&#13;", "&#10;", "&e;", "]]>", "<!--"],
    *["<item>", "</item>", "<item/>", "<tag>t</tag>", "<token>t</token>", ' repeat="0-"', ' weight="0"', "UTF-16"],
]
AWKWARD = st.lists(st.sampled_from([*PIECES, "odd", "word"]), min_size=1, max_size=6).map("".join)
VALUES = [
    *[None, True, 0, -1, 0.5, 1e29, float("nan"), "", " ", "x", "\0<b>&\ud800", "2020-13-45", "mother", "female"],
    *["0001-01-01T00:00+23:00", "9999-12-31T23:00-23:00", "collection", "choice", "multiple", "date", "text"],
    *["relation", "side", "boolean", "derived", [], [None], [0, None], [None, 5], ["x"], [{}], {}, {"label": "x"}],
]


def mutated(text, rng):
    parts = re.findall(r"\w+|.", text, re.DOTALL)
    for _ in range(rng.choice([1, 1, 2, 4])):
        start, other = rng.randrange(len(parts)), rng.randrange(len(parts))
        replacement = rng.choice([[], [rng.choice(PIECES)], [rng.choice(PIECES)], parts[other : other + 5]])
        parts[start : start + rng.choice([0, 0, 1, 3])] = replacement
    return "".join(parts)


def read_or_refused(path, text):
    path.write_bytes(text.encode())
    try:
        return read_grammar(path)
    except OntovoxError as error:
        assert error.place.file == path and error.place.line and error.cause
        return None


def sentences_of(grammar):
    try:
        return [sample.words for sample in islice(samples(grammar), 4)]
    except OntovoxError as error:
        assert "no sentence" in error.cause
        return []


def assert_survives_conversion(grammar, folder):
    grammar_in_use = grammar.activated()
    sentences = [words[:12] for words in sentences_of(grammar_in_use)]
    texts = [" ".join(part) for words in sentences for part in (words, words[1:], words[::-1])]
    verdicts = [parse(grammar_in_use, text) is not None for text in texts]
    for format in FORMATS:
        caveats(grammar, format)
        try:
            (folder / "copy.gram").write_bytes(write_grammar(grammar, format).encode())
        except OntovoxError as error:
            assert error.place.line and re.search("has no (way|rule)", error.cause)
            continue
        copy = read_grammar(folder / "copy.gram").activated()
        assert [parse(copy, text) is not None for text in texts] == verdicts
        assert copy.pruned().vocabulary() == grammar_in_use.pruned().vocabulary()


@pytest.mark.parametrize("format", FORMATS)
def test_a_mutated_grammar_is_refused_or_keeps_its_language(tmp_path, format, seed=0, rounds=120):
    rng, path = random.Random(seed), tmp_path / "g.gram"
    source = write_grammar(read_or_refused(path, EVERY_CONSTRUCT), format)
    grammars = [read_or_refused(path, mutated(source, rng)) for _ in range(rounds)]
    for grammar in filter(None, grammars):
        assert_survives_conversion(grammar, tmp_path)
    assert any(grammars) and not all(grammars)


@pytest.mark.parametrize("format", FORMATS)
def test_a_mutated_export_is_refused_or_keeps_its_language(tmp_path, bicycle, format, seed=0, rounds=5):
    rng, source = random.Random(seed), bicycle.start(1).grammar(format)
    for text in [source, *(mutated(source, rng) for _ in range(rounds))]:
        if grammar := read_or_refused(tmp_path / "g.gram", text):
            assert measure(grammar).rules
            assert_survives_conversion(grammar, tmp_path)


@settings(max_examples=40)
@given(word=AWKWARD, tag=AWKWARD, name=AWKWARD)
def test_any_word_tag_or_rule_name_comes_back_or_is_refused(tmp_path_factory, word, tag, name):
    path, words = tmp_path_factory.getbasetemp() / "awkward.gram", ("x", *word.split())
    grammar = Grammar(name, name, {name: Tagged(Words(words), tag)}, header=Header("en"))
    for format in FORMATS:
        try:
            path.write_bytes(write_grammar(grammar, format).encode())
        except OntovoxError as error:
            assert format != "jsgf" and "has no way" in error.cause
            continue
        copy = read_grammar(path)
        assert next(samples(copy)).words == list(words)
        assert [found.split() for found in parse(copy, " ".join(words))] == [tag.split()]


@settings(max_examples=8)
@given(text=AWKWARD.map(lambda text: "".join(filter(str.isprintable, text)).replace("|", "")))
def test_labels_and_values_stay_text_everywhere(tmp_path_factory, text):
    folder, label = tmp_path_factory.mktemp("labels"), f"""<b>"é{text}" & {{x}}; z"""
    data = {
        "kind": {"type": "choice", "values": ["plain", label], "label": label},
        "size": {"type": "number", "range": [0, 9], "unit": label},
        "odd": {"concept": label},
    }
    plan = {"title": label, "data": data, "tasks": [{"enquiry": "e", "ask": list(data)}]}
    domain = build_domain(folder, plan, {label: None})
    dialogue = domain.start(2)
    assert not etree.fromstring(turn_document(dialogue, "/", keyed=True).encode()).findall(".//{*}b")
    for format in FORMATS:
        copy = read_or_refused(folder / "g.gram", dialogue.grammar(format))
        assert copy.vocabulary() == dialogue.grammar_tree.pruned().vocabulary()
    document = saved(domain.start(known={"kind": label, "size": 3, "odd": True}))
    assert label in etree.HTML(export(document, "html")).findtext(".//h1")
    assert "<b>&quot;" not in export(document, "html")
    assert_well_formed(json.loads(export(document, "fhir")))


def test_a_mutated_saved_dialogue_is_refused_or_exported_well_formed(tmp_path, seed=0, rounds=120):
    rng, path, exported = random.Random(seed), tmp_path / "saved.json", 0
    source = json.loads((Path(__file__).parent / "saved" / "version-1.json").read_text())
    del source["transcript"], source["settings"]
    source["sources"] = {"age": "known beforehand"}
    source["items"] |= {kind: {"label": kind, "type": kind} for kind in ("date", "text", "derived")}
    source["facts"] |= {"date": "2020-01-31", "text": "words", "derived": 1}
    for _ in range(rounds):
        document = json.loads(json.dumps(source))
        for holder, key in rng.sample(list(places(document)), rng.choice([1, 1, 2, 3])):
            if isinstance(holder, dict) and rng.random() < 0.2:
                holder[rng.choice(["sex", "age", "patient", " ", "\ud800"])] = holder.pop(key, None)
            else:
                holder[key] = rng.choice(VALUES)
        path.write_text(json.dumps(document))
        try:
            document = read_saved(path)
        except OntovoxError as error:
            assert error.place.file == path
            continue
        for format in formats_for(document):
            try:
                content = export(document, format).encode()
            except OntovoxError:
                assert format == "canrisk"
                continue
            exported += 1
            if format == "pedigree":
                etree.fromstring(content)
            elif "fhir" in format:
                assert_well_formed(json.loads(content))
    assert exported
