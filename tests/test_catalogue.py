"""The catalogue of what Ontovox says, and the code that quotes it."""

import ast
import re
from pathlib import Path
from string import Formatter

import pytest
import yaml

import ontovox
from ontovox import catalogue
from ontovox.catalogue import ENTRIES, say, table
from ontovox.dialogue.state import Act, Remark
from ontovox.inflection import plural, singular, with_article

ENGINE = Path(ontovox.__file__).parent
PERSON = set(table("person.second"))
SOURCES = {path: ast.parse(path.read_text(encoding="utf-8")) for path in ENGINE.rglob("*.py")}
QUOTING = [tree for tree in SOURCES.values() if any(getattr(n, "module", "") == catalogue.__name__ for n in tree.body)]


def keys_in(node):
    sections = "|".join({key.partition(".")[0] for key in ENTRIES})
    texts = (each.value for each in ast.walk(node) if isinstance(each, ast.Constant) and isinstance(each.value, str))
    return {text for text in texts if re.fullmatch(rf"({sections})\.\w+", text)}


def calls(*names):
    for call in (node for tree in QUOTING for node in ast.walk(tree) if isinstance(node, ast.Call) and node.args):
        if getattr(call.func, "id", getattr(call.func, "attr", "")) in names:
            yield call


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name}


def test_every_key_is_used_and_every_used_key_exists():
    asked = {call.args[0].value for call in calls("say", "table", "pattern") if isinstance(call.args[0], ast.Constant)}
    assert asked.union(*map(keys_in, QUOTING)) == set(ENTRIES)


def test_every_placeholder_is_given_a_value():
    for call in calls("say"):
        given = {keyword.arg for keyword in call.keywords} | (PERSON if isinstance(call.func, ast.Attribute) else set())
        for key in keys_in(call.args[0]):
            assert placeholders(ENTRIES[key]) <= given, key


def test_no_key_is_given_twice():
    def check(node):
        if isinstance(node, yaml.MappingNode):
            names = [key.value for key, _ in node.value]
            assert len(names) == len(set(names)), names
            for _, value in node.value:
                check(value)

    check(yaml.compose((ENGINE / "prompts" / "catalogue.yaml").read_bytes()))


def test_the_code_that_words_a_prompt_holds_no_sentence():
    for path in (ENGINE / "prompts").glob("*.py"):
        nodes = list(ast.walk(SOURCES[path]))
        docstrings = {id(node.value) for node in nodes if isinstance(node, ast.Expr)}
        texts = [n.value for n in nodes if isinstance(n, ast.Constant) and id(n) not in docstrings]
        assert not [text for text in texts if isinstance(text, str) and re.search("[a-z]{2} | [a-z]{2}", text)], path


@pytest.mark.parametrize("name", table("remarks.plain"))
def test_a_plain_remark_quotes_what_it_is_about_as_text(name):
    dialogue, about = ontovox.load("breast-referral").start(), "{subject} {0.__class__} \\1 %s {"
    dialogue.manager.response.remarks = [Remark(Act[name.upper()], about)]
    said = dialogue.wording.prompt(dialogue.manager.state, dialogue.manager.response, ()).text
    assert said.startswith(table("remarks.plain")[name].partition("{")[0])
    assert (about in said) == ("{about}" in table("remarks.plain")[name])


def test_braces_in_a_value_stay_text():
    assert say("turn.echo", heard="{heard} {0.__class__} {") == "OK, {heard} {0.__class__} {."


@pytest.mark.parametrize(
    ("one", "many"), [("bed", "beds"), ("box", "boxes"), ("bench", "benches"), ("tray", "trays"), ("pony", "ponies")]
)
def test_plurals(one, many):
    assert plural(one) == many


def test_singulars_and_articles():
    assert [singular(noun) for noun in ("allergies", "relatives", "luggage")] == ["allergy", "relative", "luggage"]
    assert [with_article(noun) for noun in ("ulcer", "unit", "hour")] == ["an ulcer", "a unit", "an hour"]
