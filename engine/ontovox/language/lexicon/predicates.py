"""What a yes/no question asks, in words that a reply may repeat or oppose: the "on" of "is the light on?"."""

import re
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from ontovox.grammar.tokens import PUNCTUATION, tokenize
from ontovox.language.echoes import Tense
from ontovox.language.lexicon.english import class_of, classes_by_word, classes_under, english, word_class

_ENDING = re.compile(r"(?<=\w\w\w)(ing|ed|es|e|(?<!s)s)$")
_PAST_ENDING, _VERB_ENDING, _ADVERB_ENDING = re.compile("ed$"), re.compile("(ing|ed)$"), re.compile("ly$")
_DOUBLED = re.compile(r"(\w)\1$")
_PRONOUNS = frozenset({"who", "it", "there"})
_DETERMINERS = frozenset({"a", "any", "the"})
_LINKS = frozenset({"in", "near", "with", "about", "verb", "so", "if", "and"})
_STRUCTURE = _PRONOUNS | _DETERMINERS | _LINKS | {*PUNCTUATION.values()}
_UNREADABLE = frozenset({"not", "no", "none", "deny", "or"})


class Side(NamedTuple):
    agrees: bool
    exact: bool


class Predicate(NamedTuple):
    key: str
    """The word that carries the question."""
    senses: dict[str, Side]
    """By stem, the words that say the same as the key, or the opposite."""
    stems: frozenset[str]
    """Of all the question's words."""
    subject: frozenset[str] = frozenset()
    """The stems of a subject such as "the light", which may be named with nothing said of it."""
    rest: frozenset[str] = frozenset()
    """The stems of what follows the key, and narrows it."""
    tense: Tense = Tense.PRESENT
    of_thing: bool = True
    """Whether it asks if there is something, and not how something is or what was done."""
    modifiers: frozenset[str] = frozenset()
    """The stems before the last of the item's label: the "parking" of "parking restriction"."""

    def tense_by_ending(self, form: str) -> Tense:
        """With no auxiliary, another form of the key dates a reply: "it worked", "I lock it"."""
        if _PAST_ENDING.search(form):
            return Tense.PAST
        return Tense.PRESENT if _PAST_ENDING.search(self.key) else Tense.NONE


@lru_cache(4096)
def stem(word: str) -> str:
    return _DOUBLED.sub(r"\1", _ENDING.sub("", class_of("form").get(word, word)))


def tense_of(word: str) -> Tense:
    return Tense(class_of("tense").get(word, ""))


@cache
def _sides() -> dict[str, dict[str, Side]]:
    """For each sense, the side that each of its stems is on."""
    sides: dict[str, dict[str, Side]] = {}
    for tag, words in classes_under("sense").items():
        name, _, side = tag.partition(":")
        sides.setdefault(name, {}).update({stem(word): Side(side == "for", word == words[0]) for word in words})
    return sides


def senses_of(word: str) -> dict[str, Side]:
    key = stem(word)
    senses: dict[str, Side] = {}
    holding = [side for side in _sides().values() if key in side]
    for side in [side for side in holding if side[key].exact] or holding:
        own = side[key]
        senses |= {other: Side(s.agrees == own.agrees, s.exact and own.exact) for other, s in side.items()}
    return senses | {f"un{key}": Side(False, True), key: Side(True, True)}


@lru_cache(4096)
def stems_in(*texts: str) -> frozenset[str]:
    return frozenset(stem(word) for text in texts for word in tokenize(text))


@lru_cache(4096)
def senses_in(question: str) -> dict[str, Side]:
    """The words that agree with a choice's question or oppose it, as "dry" does "which are wet?"."""
    unknown = (word for word in tokenize(question) if not english().kind_of(word))
    return {other: side for word in unknown for other, side in senses_of(word).items()}


@lru_cache(4096)
def traits_of(question: str, wording: str) -> frozenset[str]:
    words, kind_of = tokenize(question), english().kind_of
    wishing = word_class("wishing") - word_class("moving")
    holds = {
        "negative": any(kind_of(word) in ("not", "no", "none", "nope", "deny") for word in words),
        # "Which would you like?", but not "which rooms need work?" or "which do you take?".
        "wishes": any(kind_of(before) == "who" and word in wishing for before, word in pairwise(words)),
        "of_something": any(kind_of(word) in ("", "person", "it") for word in tokenize(wording) if word.isalpha()),
        "habit": bool(words) and words[0] in word_class("present_do"),
        "of_others": any(word in word_class("any_person") or kind_of(word) == "person" for word in words),
    }
    return frozenset(trait for trait in holds if holds[trait]).union(*(classes_by_word().get(w, ()) for w in words))


@lru_cache(4096)
def predicate_of(question: str, label: str) -> Predicate | None:
    """Without a question of its own, an item is asked for by its label. None if the question is of no known form."""
    words = tokenize(label)
    modifiers = frozenset(() if any(english().kind_of(word) in _LINKS for word in words) else map(stem, words[:-1]))
    if not question:
        return Predicate(words[-1], senses_of(words[-1]), stems_in(label), modifiers=modifiers) if words else None
    sentences = map(tokenize, re.split(r"(?<=[.?!:,]) ", question))
    words = next((words for words in sentences if words[2:] and tense_of(words[0])), [])
    kinds = [english().kind_or_mark(word) for word in words]
    if not words or not _UNREADABLE.isdisjoint(kinds):
        return None
    kinds = ["verb", *("who" if word in word_class("indefinite") else kinds[at] for at, word in enumerate(words) if at)]
    predicate = _predicate(words, kinds)
    return predicate and predicate._replace(modifiers=modifiers)


def _predicate(words: list[str], kinds: list[str]) -> Predicate | None:
    content = _content(words, kinds)
    key = _key(words, kinds, [at for at in content if kinds[at] != "filler" and not _ADVERB_ENDING.search(words[at])])
    if key is None:
        return None
    start = next(at for at in range(key, 0, -1) if at - 1 not in content)
    named = kinds[1] not in _PRONOUNS | {"a", "any"}
    of_thing = words[key] not in word_class("particle") and _is_noun(words, kinds, start, named)
    subject = frozenset(stem(words[at]) for at in content if named and at < (start if of_thing else key))
    narrowing = [at for at in content if at > key] if named or of_thing else [at for at in content if at != key]
    return Predicate(
        words[key],
        _senses_besides(words[key], subject),
        frozenset(map(stem, words)),
        subject,
        frozenset(stem(words[at]) for at in narrowing),
        _tense(words, key, of_thing),
        of_thing,
    )


def _content(words: list[str], kinds: list[str]) -> list[int]:
    return [at for at, word in enumerate(words) if kinds[at] not in _STRUCTURE and word not in word_class("idle")]


def _senses_besides(key: str, subject: frozenset[str]) -> dict[str, Side]:
    return {word: side for word, side in senses_of(key).items() if word == stem(key) or word not in subject}


def _is_noun(words: list[str], kinds: list[str], start: int, has_named_subject: bool) -> bool:
    if kinds[start - 1] in _DETERMINERS and not (has_named_subject and start == 2):
        return True
    return kinds[1] == "there" or (start > 2 and _is_having(words[start - 1]))


def _tense(words: list[str], key: int, of_thing: bool) -> Tense:
    """ "Are you going to?" asks of the future, and "have you a receipt?" of the present."""
    if not word_class("prospective").isdisjoint(words[: key + 1]):
        return Tense.FUTURE
    is_having = tense_of(words[0]) is Tense.PERFECT and of_thing and Tense.PAST not in map(tense_of, words)
    return Tense.PRESENT if is_having else tense_of(words[0])


def _key(words: list[str], kinds: list[str], content: list[int]) -> int | None:
    for at in range(2, len(words)):
        dangles = at + 1 == len(words) or kinds[at + 1] in ("query", "filler", "in", "so")
        if words[at] in word_class("particle") and (dangles or words[at - 1] in word_class("switching")):
            return at
    ends = [at for at in content if at + 1 not in content]
    if not content:
        return None
    if kinds[1] not in _PRONOUNS:
        verbs = (at for at in ends if at > 2 and (_VERB_ENDING.search(words[at]) or len(senses_of(words[at])) > 2))
        return next(verbs, content[-1])
    first = content[0]
    is_noun = kinds[first - 1] in _DETERMINERS | {"there"} or _is_having(words[first - 1])
    return ends[0] if is_noun or (kinds[first] == "seen" and first + 1 in content) else first


def _is_having(word: str) -> bool:
    return english().tag_of.get(word) in ("verb:have", "verb:had")
