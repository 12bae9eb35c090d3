"""Makes one phrase of each date and string of digits, which is then denied, repaired and bound like any value."""

import re
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from itertools import groupby, pairwise

from ontovox.doubts import Doubt
from ontovox.grammar.tokens import tokenize
from ontovox.language.chunks.dates import date_words, names_a_day, read_dates
from ontovox.language.lexicon.english import english, phrase_class, word_class
from ontovox.language.lexicon.figures import FIGURES, SCALES, in_figures, numeral_of
from ontovox.language.lexicon.matching import Match
from ontovox.language.lexicon.vocabulary import Vocabulary
from ontovox.language.phrases import positions_in
from ontovox.language.senses import VALUE
from ontovox.language.utterance import HEADS, SKIPPED, Phrase, Sense, Written
from ontovox.linking import DomainModel
from ontovox.meaning import Expectation, Move
from ontovox.plan.clock import today
from ontovox.plan.items import Item, ItemType

_OBJECTIONS, _RETRACTIONS = ("|".join(map(" ".join, phrase_class(tag))) for tag in ("objection", "retraction"))
_LEADING = re.compile(rf"\s*({_OBJECTIONS})\b[\s,.:-]*", re.IGNORECASE)
_TAKING_BACK = re.compile(rf"\b({_OBJECTIONS}|{_RETRACTIONS})\b")
_PARTING = frozenset({"no", "nope", "not", "wrong", "fix", "request"})
_BETWEEN_ITEMS = frozenset({"and", "but", "comma", "stop"})
_HARMLESS = frozenset({"filler", "the", "in", "it", "it_is", "verb", "yes", "and", "a", "who", "who_is", "only"})
_PUNCTUATION = frozenset({",", ".", "--", "-", "(", ")", "!", ":"})


class LiteralFinder:
    """Looks for a date or digits only where one is asked for, or beside the name of its item."""

    def __init__(self, model: DomainModel, vocabulary: Vocabulary) -> None:
        self._items, self._unspoken = model.items, model.unspoken
        written = {n for n, item in model.items.items() if item.type in (ItemType.DATE, ItemType.DIGITS, ItemType.PIN)}
        self._named = written.difference(model.unspoken)
        self.in_figures = {name for name in written if not model.items[name].grammar}
        in_days = (name for name in vocabulary.measures if vocabulary.units[name] == "day")
        # A date also answers "how many days ago?".
        self._asked = self.in_figures.union(name for name in in_days if vocabulary.numeric[name].is_elapsed)
        self.is_needed = bool(self._named or self._asked)

    def joined(self, match: Match, expectation: Expectation) -> Match:
        names = [phrase.value for phrase in match.phrases if phrase.kind == "item"]
        asked = self._in_question(expectation)
        if not asked and self._named.isdisjoint(names):
            return match
        words, phrases = match.given, []
        # A bare number is an attempt at what was asked, unless the reply shows that it may be for another item.
        may_be_others = any(name != asked for name in names) or objects(words) or contrasts(words)
        # While a caller signs in, no other item is heard.
        for name, part in [(asked, match.phrases)] if asked in self._unspoken else _by_item(match.phrases, asked):
            if not name or (name != asked and name not in self._named):
                phrases += part
                continue
            item, earlier = self._items[name], None
            for is_aside, stretch in _stretches_for(item, part, words):
                own = stretch if is_aside else _joined(item, stretch, words, name == asked and may_be_others, earlier)
                earlier = next((phrase.senses[0].value.value for phrase in own if phrase.senses), earlier)
                phrases += own
        taken = positions_in(phrase for phrase in phrases if phrase.senses)
        return match._replace(phrases=_with_objection(phrases, expectation), guessed=match.guessed - taken)

    def _in_question(self, expectation: Expectation) -> str:
        is_one = len(expectation.items) == 1 and expectation.move is not Move.REVIEW
        return expectation.items[0] if is_one and expectation.items[0] in self._asked else ""


def _with_objection(phrases: list[Phrase], expectation: Expectation) -> list[Phrase]:
    """The no of "no, the code is 1234" objects to the code on record, and answers no other question."""
    first = next((phrase for phrase in phrases if phrase.kind != "filler"), None)
    if expectation.move is not Move.ASK or not first or first.kind not in ("no", "nope"):
        return phrases
    is_joined = any(phrase.kind in ("and", "but") for phrase in phrases[:3])
    if is_joined or not any(phrase.senses and phrase.value in expectation.answered for phrase in phrases):
        return phrases
    return [phrase._replace(kind="fix", value="") if phrase is first else phrase for phrase in phrases]


def _by_item(phrases: list[Phrase], asked: str) -> Iterator[tuple[str, list[Phrase]]]:
    """The phrases that go with each item's name. Any that stand apart before the first are for the `asked` item."""
    starts, last = [(0, asked)], -1
    for at, phrase in enumerate(phrases):
        if phrase.kind == "item":
            breaks = [near + 1 for near in range(last + 1, at) if phrases[near].kind in _BETWEEN_ITEMS]
            if phrase.value != starts[-1][1]:
                starts.append((breaks[-1] if breaks else at if last >= 0 else 0, phrase.value))
            last = at
    return ((name, phrases[start:end]) for (start, name), (end, _) in pairwise([*starts, (len(phrases), "")]))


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


def _stretches_for(item: Item, phrases: list[Phrase], words: list[str]) -> Iterator[tuple[bool, list[Phrase]]]:
    """Each stretch, and whether it stands aside from a date, as the end of "3 March, 5 blisters" does."""
    for stretch in stretches_of(phrases):
        parts = [list(run) for _, run in groupby(stretch, lambda phrase: phrase.kind in _BETWEEN_ITEMS)]
        for is_aside, run in groupby(parts, lambda part: item.type is ItemType.DATE and _is_undated(part, words)):
            yield is_aside, [phrase for part in run for phrase in part]


def _is_undated(part: list[Phrase], words: list[str]) -> bool:
    """Whether it tells of a finding, with no word of when."""
    said = words[part[0].start : part[-1].end]
    return any(phrase.kind in HEADS for phrase in part) and date_words().isdisjoint(said) and not names_a_day(said)


def _joined(
    item: Item, stretch: list[Phrase], words: list[str], may_be_others: bool, earlier: str | None
) -> list[Phrase]:
    """A stretch, with its date or digits as one phrase. The rest is left for other items, and casts doubt on it."""
    said = words[stretch[0].start : stretch[-1].end]
    if stretch[0].kind in _PARTING or (item.is_numeric and not _gives_a_day(stretch, said)):
        return stretch
    written, own = read_written(item, said, earlier), _own_words(item)
    may_be_others = may_be_others or item.is_numeric or any(phrase.kind in ("unit", "years_old") for phrase in stretch)
    plain = [p._replace(kind="filler", value="") if own.issuperset(words[p.start : p.end]) else p for p in stretch]
    if written and (item.type is ItemType.DATE or not may_be_others or item.admits(written.value)):
        return _with_value(plain, words, Sense(VALUE, item.name, written))
    return plain if may_be_others else [p._replace(kind=SKIPPED, value="") if p.kind in FIGURES else p for p in plain]


def _with_value(stretch: list[Phrase], words: list[str], sense: Sense) -> list[Phrase]:
    """The value runs from the first phrase that can be part of one to the last."""
    parts = date_words() | word_class("zero", "twice", "thrice")
    inside = [at for at, p in enumerate(stretch) if p.kind in FIGURES or not parts.isdisjoint(words[p.start : p.end])]
    first, last = (inside[0], inside[-1]) if inside else (0, len(stretch) - 1)
    value = Phrase(VALUE, sense.item, stretch[first].start, stretch[last].end, senses=(sense,))
    return [*stretch[:first], value, *stretch[last + 1 :]]


def _gives_a_day(stretch: list[Phrase], said: list[str]) -> bool:
    """A count of days is an ordinary quantity, whatever stands beside it."""
    is_counted = any(one.kind in FIGURES and other.kind == "unit" for one, other in pairwise(stretch))
    return names_a_day(said) and not (is_counted and word_class("ordinal_ending").isdisjoint(said))


def read_written(item: Item, words: list[str], earlier: str | None = None) -> Written | None:
    """A date or digits, which may replace an `earlier` value. For a number of days, it is how long ago a date was."""
    own = _own_words(item) | _PUNCTUATION
    words = [word for word in words if word not in own]
    if item.is_numeric:
        day, doubt = _date(words, lambda text: date.fromisoformat(text) <= today())
        days = (today() - date.fromisoformat(day)).days if day else -1
        return Written(days, doubt) if days >= 0 else None
    value, doubt = _date(words, item.admits, earlier) if item.type is ItemType.DATE else read_digits(words)
    return Written(value, doubt) if value else None


def _own_words(item: Item) -> frozenset[str]:
    """The words that name an item, and can be no part of its value."""
    named = (word for word in tokenize(item.wording) if word.isalpha() and not english().kind_of(word))
    return word_class("naming_digits", "naming_dates").union(named) - date_words()


def _unexplained(words: list[str]) -> bool:
    return any(english().kind_of(word) not in _HARMLESS for word in words)


def read_digits(words: list[str]) -> tuple[str, Doubt]:
    digits, times, ended = "", 1, False
    # "Eight hundred twelve" is 812 or 80012.
    doubt = Doubt.INFERRED if any(numeral_of(word) in SCALES for word in words) else Doubt.NONE
    for word in in_figures(words):
        if word in word_class("twice", "thrice"):
            times = 2 if word in word_class("twice") else 3
        elif (plain := re.sub(r"[.,]", "", word)).isascii() and plain.isdigit():
            if ended:
                # A second number is not more of the first, and may be a PIN.
                return "", Doubt.NONE
            digits += plain[0] * (times - 1) + plain
            times = 1
        elif _unexplained([word]) or (word.isalpha() and len(word) == 1):
            doubt, ended = Doubt.SKIPPED, bool(digits)
    return digits, doubt


def _date(words: list[str], admits: Callable[[str], bool], earlier: str | None = None) -> tuple[str, Doubt]:
    found = read_dates(in_figures(words), date.fromisoformat(earlier) if earlier else None)
    days = [day for day in found.days if admits(day.isoformat())] or found.days
    if not days:
        return "", Doubt.NONE
    # Two years a century apart are no real ambiguity, but a day and month that could be swapped are.
    sure = found.sure and len({(day.month, day.day, day.year % 100) for day in days}) == 1
    return days[0].isoformat(), Doubt.SKIPPED if _unexplained(found.rest) else Doubt.NONE if sure else Doubt.INFERRED


def without_objection(text: str) -> str:
    """The value in "no, I said 1234"."""
    while leading := _LEADING.match(text):
        text = text[leading.end() :]
    return text


def contrasts(words: list[str]) -> bool:
    """ "Eight, not seven"."""
    return not word_class("negator").isdisjoint(words[1:-1])


def objects(words: list[str]) -> bool:
    """Whether a reply starts by taking something back."""
    lead, *taken_back = _TAKING_BACK.split(" ".join(words[:6]))
    opening = [word for word in lead.split() if word not in _PUNCTUATION and _unexplained([word])]
    return english().kind_of(opening[0]) == "not" if opening else bool(taken_back)
