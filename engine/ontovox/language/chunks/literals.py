"""Finds the values that are in words of their own: dates, digit strings, and the sentences of an author's grammar."""

import re
from collections.abc import Callable, Iterator, Sequence
from datetime import date

from ontovox.grammar.tokens import tokenize
from ontovox.grammar.tree import Grammar
from ontovox.language.chunks.dates import months, read_dates
from ontovox.language.doubts import Doubt
from ontovox.language.lexicon.english import english, phrase_class, word_class
from ontovox.language.lexicon.matching import Match
from ontovox.language.lexicon.word_values import word_values
from ontovox.language.utterance import Phrase, Written
from ontovox.meaning import Claim
from ontovox.plan.clock import today
from ontovox.plan.items import Item, ItemType

_OBJECTIONS, _RETRACTIONS = ("|".join(map(" ".join, phrase_class(tag))) for tag in ("objection", "retraction"))
_LEADING = re.compile(rf"\s*({_OBJECTIONS})\b[\s,.:-]*", re.IGNORECASE)
_TAKING_BACK = re.compile(rf"\b({_OBJECTIONS}|{_RETRACTIONS})\b")
_PARTING = frozenset({"no", "nope", "not", "wrong", "fix", "request"})
_HARMLESS = frozenset({"filler", "the", "in", "it", "it_is", "verb", "yes", "and", "a", "who", "who_is", "only"})
_PUNCTUATION = frozenset({",", ".", "--", "-", "(", ")", "!", ":"})
_TRUTHS = {"yes": True, "no": False, "nope": False, "none": False, "unknown": None}


def without_objection(text: str) -> str:
    """The value in "no, I said 1234"."""
    while leading := _LEADING.match(text):
        text = text[leading.end() :]
    return text


def objects(words: list[str]) -> bool:
    """Whether a reply starts by taking something back."""
    lead, *taken_back = _TAKING_BACK.split(" ".join(words[:6]))
    opening = [word for word in lead.split() if word not in _PUNCTUATION and _unexplained([word])]
    return english().kind_of(opening[0]) == "not" if opening else bool(taken_back)


def with_written(match: Match, item: Item) -> list[Phrase]:
    """Each stretch that holds a date or digits for an item becomes one value, which the parse may deny or replace."""
    phrases: list[Phrase] = []
    for stretch in stretches_of(match.phrases):
        start, end = stretch[0].start, stretch[-1].end
        words = match.words[start:end]
        if stretch[0].kind not in _PARTING and (written := read_written(item, words)):
            phrases.append(Phrase("value", written, start, end))
        elif stretch[0].kind in _PARTING or _unexplained(_without_own(item, words)):
            phrases += stretch
    return phrases


def stretches_of(phrases: Sequence[Phrase]) -> Iterator[list[Phrase]]:
    """The words of denial and repair are each a stretch by themselves. So is the comma of "not 12, 13"."""
    stretch: list[Phrase] = []
    is_denied = False
    for phrase in phrases:
        if phrase.kind in _PARTING or (is_denied and phrase.kind in ("comma", "but", "it_is")):
            yield from filter(None, (stretch, [phrase]))
            stretch, is_denied = [], phrase.kind == "not"
        else:
            stretch.append(phrase)
    yield from filter(None, [stretch])


def read_written(item: Item, words: list[str], earlier: str | None = None) -> Written | None:
    """A date or digits, which may replace an `earlier` value. For a number of days, it is how long ago a date was."""
    words = _without_own(item, words)
    if item.is_numeric:
        day, doubt = _date(words, lambda text: date.fromisoformat(text) <= today())
        days = (today() - date.fromisoformat(day)).days if day else -1
        return Written(str(days), doubt) if days >= 0 else None
    value, doubt = _date(words, item.admits, earlier) if item.type is ItemType.DATE else _digits(words)
    return Written(value, doubt) if value else None


def _without_own(item: Item, words: list[str]) -> list[str]:
    own = tokenize(item.wording)
    return [word for word in words if word not in _PUNCTUATION and not (word in own and _is_own(word))]


def _is_own(word: str) -> bool:
    """Whether a word of an item's wording can be no part of its value."""
    in_dates = word in months() or word in word_values("weekdays") or word in word_values("ordinal")
    return word.isalpha() and not (english().kind_of(word) or in_dates or word in word_class("other_date", "backward"))


def read_by_grammar(grammar: Grammar, item: Item, key: str, text: str) -> Claim | None:
    from ontovox.grammar.parsing import literal_value, parse

    said = " ".join(re.sub(r"[,.!?]+(\s|$)", " ", text).split())
    tags = parse(grammar, said)
    if tags is None:
        return None
    value = literal_value(tags) or said
    if item.is_numeric:
        return (
            Claim(item.name, float(value) if "." in value else int(value))
            if re.fullmatch(r"-?\d{1,12}(\.\d+)?", value)
            else None
        )
    if item.type is ItemType.FINDING:
        kind = english().kind_of(value.casefold())
        return Claim(key, _TRUTHS[kind]) if kind in _TRUTHS else Claim(key, True, doubt=Doubt.INFERRED)
    return Claim(item.name, next((own for own in item.values if own.casefold() == value.casefold()), value))


def _numeral(word: str) -> int | None:
    kind, _, value = english().tag_of.get(word, "").partition(":")
    return int(value) if kind == "numeral" else None


def _numbers_joined(words: list[str]) -> list[str]:
    """Numbers below a hundred as digits, with an ending after an ordinal."""
    joined: list[str] = []
    open_tens = False
    for word in words:
        ordinal = word_values("ordinal").get(word)
        value = _numeral(word) if ordinal is None else int(ordinal)
        if word in word_class("zero"):
            value = 0
        if value is None:
            joined.append(word)
        elif open_tens and 0 < value < 10:
            joined[-1] = str(int(joined[-1]) + value)
        else:
            joined.append(str(value))
        if ordinal is not None:
            joined.append(min(word_class("ordinal_ending")))
        open_tens = value in range(20, 100, 10) and ordinal is None
    return joined


def _unexplained(words: list[str]) -> bool:
    naming = word_class("naming_digits", "naming_dates")
    return any(english().kind_of(word) not in _HARMLESS and word not in naming for word in words)


def _digits(words: list[str]) -> tuple[str, Doubt]:
    digits, times, doubt, ended = "", 1, Doubt.NONE, False
    for at, word in enumerate(joined := _numbers_joined(words)):
        if word in word_class("twice", "thrice"):
            times = 2 if word in word_class("twice") else 3
        elif (plain := re.sub(r"[.,]", "", word)).isascii() and plain.isdigit():
            if digits and word in _scales(words):
                # "Eight hundred" is 800, but "eight hundred twelve" is 812 or 80012.
                plain, doubt, ended = plain[1:], Doubt.INFERRED, ended or at < len(joined) - 1
            if ended:
                # A second number is not more of the first, and may be a PIN.
                return "", Doubt.NONE
            digits += plain[0] * (times - 1) + plain
            times = 1
        elif _unexplained([word]) or (word.isalpha() and len(word) == 1):
            doubt, ended = Doubt.SKIPPED, bool(digits)
    return digits, doubt


def digits_in(words: list[str]) -> str:
    """A row of numbers as one string of digits. "Four thousand eight hundred" is 4800, and "forty eight" 48."""
    words = [str(int(word)).zfill(len(word)) if word.isdecimal() and len(word) < 100 else word for word in words]
    if _scales(words):
        total = part = 0
        for value in (_numeral(word) or 0 for word in words):
            total, part = (
                (total + part * value, 0) if value > 100 else (total, part * 100 if value == 100 else part + value)
            )
        return str(total + part)
    sounds = word_values("sounds_like")
    return _digits([str(int(sounds[word])) if word in sounds else word for word in words])[0]


def _scales(words: list[str]) -> set[str]:
    return {str(value) for word in words if (value := _numeral(word) or 0) >= 100}


def _date(words: list[str], admits: Callable[[str], bool], earlier: str | None = None) -> tuple[str, Doubt]:
    found = read_dates(_numbers_joined(words), date.fromisoformat(earlier) if earlier else None)
    days = [day for day in found.days if admits(day.isoformat())] or found.days
    if not days:
        return "", Doubt.NONE
    # Two years a century apart are no real ambiguity, but a day and month that could be swapped are.
    sure = found.sure and len({(day.month, day.day, day.year % 100) for day in days}) == 1
    return days[0].isoformat(), Doubt.SKIPPED if _unexplained(found.rest) else Doubt.NONE if sure else Doubt.INFERRED
