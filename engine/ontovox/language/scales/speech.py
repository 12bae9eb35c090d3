"""Adds a scale's everyday phrases to a turn's grammar, each tagged as the value that it picks."""

from collections.abc import Mapping

from ontovox.grammar.tree import Grammar, Node, Reference, Tagged, Words, choice
from ontovox.language.lexicon.english import Name

Spoken = tuple[tuple[Name, str, str], ...]
"""Each phrase, with its item and value."""
_ROOT, _PHRASE = "reply_or_scale", "scale_phrase"


def tagged(spoken: Spoken, value_tags: Mapping[str, tuple[str, str]]) -> list[tuple[str, Name]]:
    tags = {meaning: tag for tag, meaning in value_tags.items()}
    return [(f"value:{tags[item, value]}", words) for words, item, value in spoken]


def with_scale(grammar: Grammar, said: list[tuple[str, Name]]) -> Grammar:
    by_tag: dict[str, list[Node]] = {}
    for tag, words in said:
        by_tag.setdefault(tag, []).append(Words(words))
    own = {
        _ROOT: choice([Reference(grammar.root), Reference(_PHRASE)]),
        _PHRASE: choice(Tagged(choice(phrases), tag) for tag, phrases in by_tag.items()),
    }
    return Grammar(grammar.name, _ROOT, {**grammar.rules, **own})
