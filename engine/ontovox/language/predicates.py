"""What a yes/no question asks, in words that a reply may repeat or oppose: the "on" of "is the light on?"."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from ontovox.grammar.tokens import PUNCTUATION, tokenize
from ontovox.language.lexicon.english import class_of, classes_under, english, word_class

PRESENT, PAST, PERFECT, FUTURE = "present", "past", "perfect", "future"
_ENDING = re.compile(r"(?<=\w\w\w)(ing|ed|es|e|(?<!s)s)$")
_DOUBLED = re.compile(r"(\w)\1$")
_PRONOUNS = frozenset({"who", "it", "there"})
_DETERMINERS = frozenset({"a", "any", "the"})
_LINKS = frozenset({"in", "near", "with", "about", "verb", "so", "if", "and"})
_STRUCTURE = _PRONOUNS | _DETERMINERS | _LINKS | {*PUNCTUATION.values()}
_UNREADABLE = frozenset({"not", "no", "none", "deny", "or"})


class Sense(NamedTuple):
    agrees: bool
    exact: bool


class Predicate(NamedTuple):
    key: str
    """The word that carries the question."""
    senses: dict[str, Sense]
    """By stem, the words that say the same as the key, or the opposite."""
    stems: frozenset[str]
    """Of all the question's words."""
    subject: frozenset[str] = frozenset()
    """The stems of a subject such as "the light", which may be named with nothing said of it."""
    rest: frozenset[str] = frozenset()
    """The stems of what follows the key, and narrows it."""
    tense: str = PRESENT
    of_thing: bool = True
    """Whether it asks if there is something, and not how something is or what was done."""
    modifiers: frozenset[str] = frozenset()
    """The stems before the last of the item's label: the "parking" of "parking restriction"."""


@lru_cache(4096)
def stem(word: str) -> str:
    return _DOUBLED.sub(r"\1", _ENDING.sub("", class_of("form").get(word, word)))


def tense_of(word: str) -> str:
    return class_of("tense").get(word, "")


@cache
def _sides() -> dict[str, dict[str, Sense]]:
    """For each sense, the side that each of its stems is on."""
    sides: dict[str, dict[str, Sense]] = {}
    for tag, words in classes_under("sense").items():
        name, _, side = tag.partition(":")
        sides.setdefault(name, {}).update({stem(word): Sense(side == "for", word == words[0]) for word in words})
    return sides


def senses_of(word: str) -> dict[str, Sense]:
    key = stem(word)
    senses: dict[str, Sense] = {}
    holding = [side for side in _sides().values() if key in side]
    for side in [side for side in holding if side[key].exact] or holding:
        own = side[key]
        senses |= {other: Sense(s.agrees == own.agrees, s.exact and own.exact) for other, s in side.items()}
    return senses | {f"un{key}": Sense(False, True), key: Sense(True, True)}


@lru_cache(4096)
def predicate_of(question: str, label: str) -> Predicate | None:
    """Without a question of its own, an item is asked for by its label. None if the question is of no known form."""
    words = tokenize(label)
    modifiers = frozenset(() if any(english().kind_of(word) in _LINKS for word in words) else map(stem, words[:-1]))
    if not question:
        stems = frozenset(map(stem, words))
        return Predicate(words[-1], senses_of(words[-1]), stems, modifiers=modifiers) if words else None
    sentences = map(tokenize, re.split(r"(?<=[.?!:,]) ", question))
    words = next((words for words in sentences if words[2:] and tense_of(words[0])), [])
    kinds = [PUNCTUATION.get(word) or english().kind_of(word) for word in words]
    if not words or not _UNREADABLE.isdisjoint(kinds):
        return None
    kinds[0] = "verb"
    kinds = ["who" if word in word_class("indefinite") else kind for word, kind in zip(words, kinds, strict=True)]
    content = [at for at, word in enumerate(words) if kinds[at] not in _STRUCTURE and word not in word_class("idle")]
    key = _key(words, kinds, [at for at in content if kinds[at] != "filler" and not words[at].endswith("ly")])
    if key is None:
        return None
    start = next(at for at in range(key, 0, -1) if at - 1 not in content)
    named = kinds[1] not in _PRONOUNS | {"a", "any"}
    of_thing = words[key] not in word_class("particle") and (
        (kinds[start - 1] in _DETERMINERS and not (named and start == 2))
        or kinds[1] == "there"
        or (start > 2 and _is_having(words[start - 1]))
    )
    tense = FUTURE if "going" in words[:key] or stem(words[key]) == "want" else tense_of(words[0])
    subject = frozenset(stem(words[at]) for at in content if named and at < (start if of_thing else key))
    return Predicate(
        words[key],
        {word: sense for word, sense in senses_of(words[key]).items() if word not in subject - {stem(words[key])}},
        frozenset(map(stem, words)),
        subject,
        frozenset(stem(words[at]) for at in content if at > key or (at < key and not (named or of_thing))),
        PRESENT if tense == PERFECT and of_thing and "had" not in words else tense,
        of_thing,
        modifiers,
    )


def _key(words: list[str], kinds: list[str], content: list[int]) -> int | None:
    for at in range(2, len(words)):
        dangles = at + 1 == len(words) or kinds[at + 1] in ("query", "filler", "in", "so")
        if words[at] in word_class("particle") and (dangles or words[at - 1] in word_class("switching")):
            return at
    ends = [at for at in content if at + 1 not in content]
    if not content:
        return None
    if kinds[1] not in _PRONOUNS:
        verbs = (at for at in ends if at > 2 and (words[at].endswith(("ing", "ed")) or len(senses_of(words[at])) > 2))
        return next(verbs, content[-1])
    first = content[0]
    is_noun = kinds[first - 1] in _DETERMINERS | {"there"} or _is_having(words[first - 1])
    return ends[0] if is_noun or (kinds[first] == "seen" and first + 1 in content) else first


def _is_having(word: str) -> bool:
    return english().tag_of.get(word) in ("verb:have", "verb:had")
