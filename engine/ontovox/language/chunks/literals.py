"""Reads the answers that are in words of their own: dates, digit strings, free text and authors' own grammars."""

import re
from collections.abc import Callable
from datetime import date
from itertools import pairwise

from ontovox.grammar.tokens import tokenize
from ontovox.grammar.tree import Grammar
from ontovox.language import doubts
from ontovox.language.chunks.dates import months, read_dates
from ontovox.language.lexicon.english import english, phrase_class, word_class
from ontovox.language.lexicon.word_values import word_values
from ontovox.meaning import Claim
from ontovox.plan.clock import today
from ontovox.plan.items import Item, ItemType

_OBJECTIONS, _RETRACTIONS = ("|".join(map(" ".join, phrase_class(tag))) for tag in ("objection", "retraction"))
_LEADING = re.compile(rf"\s*({_OBJECTIONS})\b[\s,.:-]*", re.IGNORECASE)
_TAKING_BACK = re.compile(rf"\b({_OBJECTIONS}|{_RETRACTIONS})\b")
_HARMLESS = frozenset({"filler", "the", "in", "it", "it_is", "verb", "yes", "and", "a", "who", "who_is"})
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


def read_literal(item: Item, text: str) -> Claim | None:
    if item.type is ItemType.TEXT:
        return Claim(item.name, text.strip()) if text.strip() else None
    return read_figures(item, tokenize(text))


def read_figures(item: Item, words: list[str], earlier: str | None = None) -> Claim | None:
    """A date or digits. `earlier` is the value that they may replace."""
    words, unsure = _meant(item, words)
    value, doubt = _date(words, item.admits, earlier) if item.type is ItemType.DATE else _digits(words)
    return Claim(item.name, value, doubt=doubt or unsure) if value else None


def read_days_since(item: Item, words: list[str]) -> Claim | None:
    """A date as the answer to "how many days ago?"."""
    words, unsure = _meant(item, words)
    day, doubt = _date(words, lambda text: date.fromisoformat(text) <= today())
    days = (today() - date.fromisoformat(day)).days if day else -1
    return Claim(item.name, days, doubt=doubt or unsure) if days >= 0 else None


def _meant(item: Item, words: list[str]) -> tuple[list[str], str]:
    """The words without the item's own, and without what is denied or taken back; and any doubt that this leaves."""
    *taken_back, last = _TAKING_BACK.split(" ".join(words))
    doubt = ""
    if taken_back and not any(map(str.isalnum, last)):
        disowned = english().kind_of(taken_back[-1]) in ("no", "nope", "wrong")
        last, doubt = "" if disowned else taken_back[-2], doubts.CORRECTED
    kept: list[str] = []
    denying, own = False, re.findall(r"\w+", item.wording)
    for word, following in pairwise([*last.split(), ""]):
        if english().kind_of(word) == "not":
            kept, denying, doubt = kept if following else [], True, doubts.SCOPE
        elif denying and (word == "," or english().kind_of(word) in ("but", "it_is")):
            denying = False
        elif not denying and word not in _PUNCTUATION and not (word in own and _is_own(word)):
            kept.append(word)
    return kept, doubt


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
        return Claim(key, _TRUTHS[kind]) if kind in _TRUTHS else Claim(key, True, doubt=doubts.INFERRED)
    return Claim(item.name, next((own for own in item.values if own.casefold() == value.casefold()), value))


def _numeral(word: str) -> int | None:
    kind, _, value = english().tag_of.get(word, "").partition(":")
    return int(value) if kind == "numeral" else None


def _numbers_joined(words: list[str]) -> list[str]:
    """Numbers below a hundred as digits, with "th" after an ordinal."""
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
        joined += ["th"] * (ordinal is not None)
        open_tens = value in range(20, 100, 10) and ordinal is None
    return joined


def _unexplained(words: list[str]) -> bool:
    naming = word_class("naming_digits", "naming_dates")
    return any(english().kind_of(word) not in _HARMLESS and word not in naming for word in words)


def _digits(words: list[str]) -> tuple[str, str]:
    digits, times, doubt, ended = "", 1, "", False
    for at, word in enumerate(joined := _numbers_joined(words)):
        if word in word_class("twice", "thrice"):
            times = 2 if word in word_class("twice") else 3
        elif (plain := re.sub(r"[.,]", "", word)).isascii() and plain.isdigit():
            if digits and word in _scales(words):
                # "Eight hundred" is 800, but "eight hundred twelve" is 812 or 80012.
                plain, doubt, ended = plain[1:], doubts.INFERRED, ended or at < len(joined) - 1
            if ended:
                # A second number is not more of the first, and may be a PIN.
                return "", ""
            digits += plain[0] * (times - 1) + plain
            times = 1
        elif _unexplained([word]) or (word.isalpha() and len(word) == 1):
            doubt, ended = doubts.SKIPPED, bool(digits)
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


def _date(words: list[str], admits: Callable[[str], bool], earlier: str | None = None) -> tuple[str, str]:
    found = read_dates(_numbers_joined(words), date.fromisoformat(earlier) if earlier else None)
    days = [day for day in found.days if admits(day.isoformat())] or found.days
    if not days:
        return "", ""
    # Two years a century apart are no real ambiguity, but a day and month that could be swapped are.
    sure = found.sure and len({(day.month, day.day, day.year % 100) for day in days}) == 1
    return days[0].isoformat(), doubts.SKIPPED if _unexplained(found.rest) else "" if sure else doubts.INFERRED
