"""The words by which a reply shows which list it speaks of. They come from each list's own questions and names."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from ontovox.grammar.tokens import tokenize
from ontovox.language.lexicon.english import english, word_class
from ontovox.plan.items import Item, ItemType

_ENDING = re.compile(r"(?<=\w\w)(ing|ies|ed|en|es|e|s|y)$")
_ROOT = 5


@lru_cache(4096)
def root_of(word: str) -> str:
    """The same for "allergic" and "allergies", and for "take" and "taking"."""
    return _ENDING.sub("", word)[:_ROOT]


def amount_of(collection: Item) -> Item | None:
    """The item that says how much there is of a member, as a dose does."""
    measures = (part for part in collection.members.values() if part.is_numeric and not part.currency)
    named = (part for part in measures if not word_class("naming_amounts").isdisjoint(_names(part)))
    return next((part for part in collection.members.values() if part.type is ItemType.QUANTITY), next(named, None))


def is_taken_in_doses(collection: Item) -> bool:
    return any(not word_class("naming_doses").isdisjoint(_names(part)) for part in collection.members.values())


def _names(item: Item) -> list[str]:
    return tokenize(f"{item.name} {item.label}")


def cues_of(lists: list[Item]) -> dict[str, frozenset[str]]:
    """For each list, the roots of the words that no other list has."""
    roots = {item.name: set(map(root_of, _own_words(item))) for item in lists}
    uses = Counter(root for own in roots.values() for root in own)
    return {name: frozenset(root for root in own if uses[root] == 1) for name, own in roots.items()}


def _own_words(item: Item) -> Iterator[str]:
    values = {word for part in item.walk() for value in part.values for word in tokenize(value)}
    for word in tokenize(f"{item.wording} {item.more}"):
        if word.isalpha() and len(word) > 2 and not english().kind_of(word):
            yield from () if word in values or word in word_class("plain_asking") else (word,)
    yield from word_class("taking") if is_taken_in_doses(item) else ()
