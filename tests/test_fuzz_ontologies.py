"""Seeded damage to ontologies, their cache, transcripts, logs, sheets and recordings; and each limit at its edge."""

import errno
import io
import json
import os
import re
import subprocess
import sys
from random import Random

import pytest
from test_evaluate import MANIFEST
from test_ontology_formats import EXPECTED, TURTLE, WRITTEN, rdf_xml, read, turtle, unordered

from ontovox import OntovoxError
from ontovox.files.cache import _checksum
from ontovox.interchange import saved
from ontovox.ontology import cache, load_ontology, readers
from ontovox.research import trn
from ontovox.research.alignment import Alternatives, aligned_pairs
from ontovox.research.logs import dialogue_run, read_logs
from ontovox.research.ratings import blank_rows, read_ratings, summary
from ontovox.research.recordings import read_manifest, recognition_run
from ontovox.research.study.replies import read_corpus

ROUNDS = int(os.environ.get("ONTOVOX_FUZZ_ROUNDS", 60))
JUNK = [
    *(bytes([byte]) for byte in b"\\\"'()<>{}[]!:;,/@#%&= \t\n\r\0\xff"),
    *(b"", b"_:", b"&#0;", b"\\ud800", b"9" * 30, b"null", b"-1", b"1e999", b"[]", b"{}", "é\u2028".encode()),
]


def mutations(content, rounds=ROUNDS):
    """Junk put in anywhere, or a word or line lost, doubled or swapped for another."""
    rng = Random(1)
    for _ in range(rounds):
        damaged = content
        for _ in range(rng.choice((1, 1, 2, 3))):
            parts = re.findall(rng.choice((rb".", rb"\w+|.", rb'"[^"]*"|\w+|.', rb"[^\n]*\n|.")), damaged, re.DOTALL)
            at = rng.randrange(len(parts))
            parts[at] = rng.choice((b"", rng.choice(JUNK), rng.choice(parts), parts[at] * 2))
            damaged = b"".join(parts) or content
        yield damaged


def survivors(path, versions, use):
    """What `use` makes of each version that it does not refuse. Some must be read, and some refused by name."""
    results, refused = [], 0
    for content in versions:
        path.write_bytes(content)
        try:
            results.append(use(path))
        except OntovoxError as error:
            assert path.name in str(error), content
            refused += 1
    assert results and refused
    return results


@pytest.mark.parametrize("name", WRITTEN)
def test_damaged_ontologies(tmp_path, capfd, name):
    for ontology in survivors(tmp_path / "o.owl", mutations(WRITTEN[name].encode()), lambda p: load_ontology([p])):
        for concept in ontology.values():
            assert concept.id in ontology.named(concept.label)
            assert all(concept.id in ontology.children(parent) for parent in concept.parents)
            assert 0 <= ontology.information_content(concept.id, "links") <= 1
    assert capfd.readouterr() == ("", "")


def test_damaged_transcripts(tmp_path):
    content = b";; note\nshe has { a / the / @ } cyst (ann_01)\nno { lump / { big / small } lumps } (ann_02)\n"
    for result in survivors(tmp_path / "a.trn", mutations(content), lambda path: trn.score(path, path)):
        assert result["errors"] == 0


def test_plain_words_align_as_alternatives_do():
    rng = Random(1)
    for _ in range(3 * ROUNDS):
        said, heard = (rng.choices("abc", k=rng.randrange(8)) for _ in range(2))
        assert aligned_pairs(said, heard) == aligned_pairs([Alternatives([[word]]) for word in said], heard)


def with_a_value_swapped(document):
    rng = Random(1)
    for _ in range(2 * ROUNDS):
        holder = changed = json.loads(document)
        while True:
            key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
            if not (holder[key] and isinstance(holder[key], dict | list)) or rng.random() < 0.2:
                break
            holder = holder[key]
        holder[key] = rng.choice([None, True, -1, 10**400, float("nan"), "", "x", [], [[]], [{}], {}, {"x": 1}])
        yield json.dumps(changed).encode()


def test_damaged_logs(tmp_path, genetics):
    dialogue = genetics.start(verify="none")
    for reply in ("35", [("female", 0.9)], "what", "no", "no", "no", "my mother had breast cancer at 40"):
        dialogue.reply(reply)

    def measured(path):
        logs = read_logs([path])
        assert len(list(blank_rows(logs))) >= 4
        run = dialogue_run(logs, {path: {"facts": dialogue.turn.facts, "outcome": "refer"}})
        return [series.estimate(0) for series in run.values()]

    versions = with_a_value_swapped(json.dumps(saved(dialogue)))
    assert json.dumps(survivors(tmp_path / "log.json", versions, measured), allow_nan=False)


def test_damaged_sheets(tmp_path):
    content = b"id,measure,rating,judge\nd/1,reply_quality,3,a\nd/1,reply_quality,usable,b\nd,voice_quality,5,a\n"
    for figures in survivors(tmp_path / "s.csv", mutations(content), lambda path: summary(read_ratings([path])[0])):
        assert all(1 <= row["value"] <= row["out_of"] for row in figures.values())
    for run in survivors(tmp_path / "m.csv", mutations(MANIFEST.encode()), lambda p: recognition_run(read_manifest(p))):
        assert all(errors >= 0 for errors, _ in run["word_error_rate"].units.values())


def test_damaged_corpora(tmp_path, genetics):
    row = {"text": "my aunt", "known": {"age": 40}, "relatives": [{"relation": "aunt", "cancers": [{"age": 4}]}]}
    for samples in survivors(
        tmp_path / "c.jsonl", with_a_value_swapped(json.dumps(row)), lambda p: read_corpus(genetics, p)
    ):
        assert [sample.asked for sample in samples] == ["relatives"]


@pytest.fixture
def audio():
    pytest.importorskip("soundfile")
    from ontovox.speech import audio

    return audio


def recording(seconds=0.2, rate=8000, channels=1, kind="WAV", subtype=None, level=0.5):
    import numpy as np
    import soundfile

    tone, file = np.sin(np.arange(round(seconds * rate)) / 5) * level, io.BytesIO()
    soundfile.write(file, np.tile(tone[:, None], channels), rate, subtype, format=kind)
    return file.getvalue()


@pytest.mark.parametrize(("kind", "subtype"), [("WAV", None), ("WAV", "FLOAT"), ("AIFF", None), ("FLAC", None)])
@pytest.mark.filterwarnings("error")
def test_damaged_recordings(tmp_path, audio, kind, subtype):
    content, rng = recording(kind=kind, subtype=subtype), Random(1)
    places = [rng.randrange(100) for _ in range(ROUNDS)]
    versions = [
        content[:at] + rng.choice((b"\0\0", b"\xff\x7f", rng.randbytes(2))) + content[at + 2 :] for at in places
    ]
    for sound in survivors(tmp_path / "a.wav", versions, audio.read_audio):
        assert sound.ndim == 1
        assert (abs(sound) < 2**40).all()


@pytest.mark.parametrize("kind", ["WAV", "WAVEX", "RF64", "AIFF"])
def test_a_cut_off_recording_is_refused(audio, kind):
    with pytest.raises(OntovoxError, match="cut off"):
        audio.read_audio(recording(kind=kind)[:-1000])


@pytest.mark.parametrize("size", [0x7FFFF000, 0xFFFFFFFF, 3244])
def test_a_recording_whose_writer_could_not_count_is_read(audio, size):
    content = recording()
    assert len(audio.read_audio(content[:40] + size.to_bytes(4, "little") + content[44:])) == 3200


@pytest.mark.parametrize(
    ("within", "past", "cause"),
    [
        ({"seconds": 60}, {"seconds": 60.001}, "60 seconds"),
        ({"rate": 4000}, {"rate": 3999}, "sample rate"),
        ({"rate": 384_000}, {"rate": 384_001}, "sample rate"),
        ({"channels": 64}, {"channels": 65}, "channels"),
        ({"subtype": "FLOAT", "level": 2**31}, {"subtype": "FLOAT", "level": 1e38}, "damaged"),
    ],
)
def test_the_limits_of_a_recording(audio, within, past, cause):
    assert len(audio.read_audio(recording(**within))) == within.get("seconds", 0.2) * audio.RATE
    with pytest.raises(OntovoxError, match=cause):
        audio.read_audio(recording(**past))


def test_the_limits_of_a_transcript(tmp_path):
    def words(text):
        (tmp_path / "a.trn").write_text(f"{text} (a)")
        return trn.score(tmp_path / "a.trn", tmp_path / "a.trn")["words"]

    assert words("{ " * 20 + "a" + " }" * 20) == 1
    for text, cause in [
        ("{ " * 21 + "a" + " }" * 21, "limit of 20"),
        ("a " * 2000, "4,000,000 pairs"),
        (("{ " + "a / " * 900 + "b } ") * 2, "too many ways"),
    ]:
        with pytest.raises(OntovoxError, match=rf"a\.trn:1: .*{cause}"):
            words(text)


def with_entities(declarations, label):
    body = f'<owl:Class rdf:about="urn:x:a"><rdfs:label>{label}</rdfs:label></owl:Class>'
    return f"<!DOCTYPE rdf:RDF [{declarations}]>{rdf_xml(body)}"


@pytest.mark.parametrize(
    ("limit", "written"),
    [
        (500, lambda n: turtle("x:a a owl:Class; x:p " + "[ x:p " * n + "x:b" + "]" * n + " .")),
        (500, lambda n: "Ontology(SubClassOf(<urn:a> " + "ObjectComplementOf(" * (n - 2) + "<urn:b>" + ")" * n),
        (
            500,
            lambda n: rdf_xml(
                "<owl:Class rdf:about='urn:a'><x:p rdf:parseType='Literal'>"
                + "<b>" * (n - 2)
                + "</b>" * (n - 2)
                + "</x:p></owl:Class>"
            ),
        ),
        (1000, lambda n: with_entities("".join(f'<!ENTITY e{e} "x">' for e in range(n)), "a")),
        (10_000, lambda n: with_entities(f'<!ENTITY e "{"x" * n}">', "&e;")),
    ],
)
def test_the_limits_of_an_ontology(tmp_path, limit, written):
    assert len(read(tmp_path, written(limit))) > 0
    with pytest.raises(OntovoxError, match=f"limit of {limit:,} "):
        read(tmp_path, written(limit + 1))


@pytest.mark.parametrize("encoding", ["UTF-8", "UTF-16", "ISO-8859-1"])
def test_entities_grow_within_the_limit_in_any_encoding(tmp_path, encoding):
    text = f'<?xml version="1.0" encoding="{encoding}"?>' + with_entities(f'<!ENTITY é "{"x" * 9000}">', "&é;" * 500)
    with pytest.raises(OntovoxError, match="20 times"):
        read(tmp_path, text.encode(encoding))


def test_faulty_obo_json_is_named_by_line(tmp_path):
    with pytest.raises(OntovoxError, match=r"o\.owl:3: .*'lbl' has the wrong type"):
        read(tmp_path, '{"nodes": [\n{"id": "X:1", "lbl": "}{", "meta": {}},\n{"id": "X:2",\n"lbl": [], "meta": {}}]}')


def test_obo_is_not_misread_in_silence(tmp_path):
    clauses = 'synonym: "b" EXACTISH []\nis_a: X:2 ! {cardinality=1}\n[Term]\nid: X:2\n[term]\nid: X:3\n'
    ontology = read(tmp_path, f"[Term]\nid: X:1\n{clauses}")
    concept = ontology[ontology.find("X:1")]
    assert (concept.synonyms, concept.related, concept.parents) == ((), ("b",), (ontology.find("X:2"),))
    assert [warning.cause for warning in ontology.warnings] == ["the stanza [term] on line 7 is not read"]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache/ontovox/ontologies"


def test_owl_xml_in_batches_gives_the_same(tmp_path, folder, monkeypatch):
    monkeypatch.setattr("ontovox.ontology.readers.owl_xml.BATCH_BYTES", 1)
    assert unordered(read(tmp_path, WRITTEN["owl-xml"])) == EXPECTED


def test_any_damage_to_the_cache_is_mended(tmp_path, folder):
    read(tmp_path, TURTLE)
    (entry,) = folder.iterdir()
    sound = entry.read_bytes()
    _, head, *records = sound.splitlines(keepends=True)
    tables, *rest = json.loads(head)
    shapes = [1, [], {}, [tables], [tables, [], [], []], [tables[:3], *rest], [[1, *tables[1:]], *rest]]
    shapes += [[[*tables[:at], "text", *tables[at + 1 :]], *rest] for at in range(2, len(tables))]
    bodies = [[], [head, *records[1:]], *([json.dumps(shape).encode() + b"\n", *records] for shape in shapes)]
    well_signed = [_checksum(entry, body) + b"".join(body) for body in bodies]
    for damaged in (*mutations(sound), *(sound[:end] for end in range(0, len(sound), 199)), *well_signed):
        entry.write_bytes(damaged)
        assert unordered(load_ontology([tmp_path / "o.owl"])) == EXPECTED
        assert entry.read_bytes() == sound


def test_the_cache_goes_by_content_not_by_size_and_time(tmp_path, folder):
    for label in "ab":
        (tmp_path / "o.ttl").write_text(turtle(f"x:{label} a owl:Class ."))
        os.utime(tmp_path / "o.ttl", (1, 1))
        assert [concept.label for concept in load_ontology([tmp_path / "o.ttl"]).values()] == [label]


def test_a_file_saved_while_it_is_read_is_not_cached(tmp_path, folder, monkeypatch):
    def saved_meanwhile(source, triples, read_file=readers.read_file):
        source.path.write_text(turtle("x:other a owl:Class ."))
        return read_file(source, triples)

    with monkeypatch.context() as patch:
        patch.setattr(readers, "read_file", saved_meanwhile)
        read(tmp_path, TURTLE)
    assert unordered(read(tmp_path, TURTLE)) == EXPECTED


def test_a_full_disk_leaves_nothing_in_the_cache(tmp_path, folder, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    (tmp_path / "o.ttl").write_text(TURTLE, "utf-8")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert unordered(load_ontology([tmp_path / "o.ttl"])) == EXPECTED
    assert not list(folder.iterdir())


def test_processes_share_the_cache(tmp_path, folder):
    (tmp_path / "o.ttl").write_text(TURTLE, "utf-8")
    command = [sys.executable, "-m", "ontovox", "ontology", "stats", tmp_path / "o.ttl", "--json"]
    running = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(3)]
    assert [json.loads(process.communicate()[0])["concepts"] for process in running] == [len(EXPECTED)] * 3
    assert [cache.fetch(entry) is not None for entry in folder.iterdir()] == [True]


def test_the_cache_keeps_its_newest_entries(tmp_path, folder):
    for number in range(cache.MAX_ENTRIES + 1):
        read(tmp_path, turtle(f"x:c{number} a owl:Class ."))
    assert len(list(folder.iterdir())) == 64
