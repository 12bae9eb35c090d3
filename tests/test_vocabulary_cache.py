"""A large domain's vocabulary is cached, and joins the matcher as replies bring it up."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product

import pytest

import ontovox
from ontovox.api.loading import bundled_domains
from ontovox.linking.remembering import FEWEST_CONCEPTS

NAMES = [" ".join(pair) for pair in product(map("".join, product("bdfgklmn", "aeiou", ["zzor"])), repeat=2)]
REPLIES = ["no, but I have {}", "I have two {}s", "my {} is back and my tummy hurts", "no {}x at all"]


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    assert len(NAMES) > FEWEST_CONCEPTS
    roots = ["fever", "cough", "abdominal pain", "oddity"]
    terms = [f"[Term]\nid: X:{name[:2]}\nname: {name}\n" for name in roots]
    terms += [f"[Term]\nid: X:{number}\nname: {name}\nis_a: X:od\n" for number, name in enumerate(NAMES)]
    (tmp_path / "signs.obo").write_text("format-version: 1.2\n\n" + "\n".join(terms))
    write_plan(tmp_path, {name.split()[-1]: {"concept": name} for name in roots})
    return tmp_path


def write_plan(folder, data):
    plan = {"name": "signs", "ontology": "signs.obo", "data": data, "tasks": [{"enquiry": "all", "ask": list(data)}]}
    (folder / "signs.yaml").write_text(json.dumps(plan))


def behaviour(folder):
    domain = ontovox.load(folder / "signs.yaml")
    turns = [domain.start().reply(reply.format(name)) for reply in REPLIES for name in NAMES[::400]]
    return turns, domain.concepts(), domain.grammar(), domain.grammar(breadth="full")


def entries(folder):
    return sorted(path for path in (folder / "cache").rglob("*.json") if path.parent.name != "ontologies")


def test_a_cached_vocabulary_behaves_as_a_new_one(folder, monkeypatch):
    new = behaviour(folder)
    assert new[0][0].facts | new[0][0].pending == {"fever": False, "oddity": True}
    monkeypatch.delattr("ontovox.language.lexicon.concept_phrases._Compiler")
    monkeypatch.delattr("ontovox.linking.model.expand")
    monkeypatch.delattr("ontovox.linking.model.by_name")
    assert behaviour(folder) == new
    monkeypatch.setattr("ontovox.grammar.matcher._QUICKLY_TAKEN", 0)
    assert behaviour(folder) == new


def test_every_process_finds_the_same_entry(folder):
    program = """
import hashlib, sys, ontovox
ontovox.load(sys.argv[1]).start()
for name in sys.argv[2:]:
    print(name, hashlib.sha256(ascii(ontovox.load(name).model.plan).encode()).hexdigest())
"""
    command = [sys.executable, "-c", program, folder / "signs.yaml", *bundled_domains()]
    first, second = (subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed}) for seed in "12")
    assert (first.splitlines(), len(entries(folder))) == (second.splitlines(), 3)


def test_a_damaged_entry_is_made_again(folder):
    new, sound = behaviour(folder), {path: path.read_bytes() for path in entries(folder)}
    assert len(sound) == 3
    for path, content in sound.items():
        path.write_bytes(content[: len(content) // 2] + b"x" + content[len(content) // 2 + 1 :])
    assert behaviour(folder) == new


def test_an_edit_to_the_plan_or_the_ontology_or_a_limit_is_noticed(folder):
    def hears(name, **limits):
        turn = ontovox.load(folder / "signs.yaml", **limits).start(at="fever").reply(f"no, but I have {name}")
        return "oddity" in turn.facts | turn.pending

    assert (hears(NAMES[0]), hears("wobbles"), hears("shivers")) == (True, False, False)
    assert not hears(NAMES[0], distance=0)
    write_plan(folder, {"fever": {"concept": "fever"}, "oddity": {"concept": "oddity", "label": "wobbles"}})
    assert hears("wobbles")
    (folder / "signs.obo").write_text((folder / "signs.obo").read_text().replace(NAMES[0], "shivers"))
    assert (hears("shivers"), hears(NAMES[0])) == (True, False)


def test_threads_that_share_a_domain_hear_every_name(folder):
    domain = ontovox.load(folder / "signs.yaml")

    def heard(name):
        return [claim.about for claim in domain.reader.read(f"I have {name}", expectation).claims]

    expectation = domain.start(warm=False).expectation
    assert heard("a cough") == [domain.model.key("cough")]
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(heard, NAMES)) == [[domain.model.ontology.find(name)] for name in NAMES]
