"""Adds a scale's everyday phrases to a turn's grammar, each tagged as the value that it picks."""

from collections.abc import Mapping

from ontovox.grammar.tree import Grammar, Node, Reference, Tagged, Words, choice
from ontovox.language.lexicon.english import Name

Spoken = tuple[tuple[Name, str, str], ...]
"""Each phrase, with its item and value."""
_ROOT, _PHRASE = "reply_or_scale", "scale_phrase"


def with_scale(grammar: Grammar, spoken: Spoken, value_tags: Mapping[str, tuple[str, str]]) -> Grammar:
    tags = {meaning: tag for tag, meaning in value_tags.items()}
    by_tag: dict[str, list[Node]] = {}
    for words, item, value in spoken:
        by_tag.setdefault(f"value:{tags[item, value]}", []).append(Words(words))
    own = {
        _ROOT: choice([Reference(grammar.root), Reference(_PHRASE)]),
        _PHRASE: choice(Tagged(choice(phrases), tag) for tag, phrases in by_tag.items()),
    }
    return Grammar(grammar.name, _ROOT, {**grammar.rules, **own})
