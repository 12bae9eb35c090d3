"""Makes one phrase of how often a member is had, for a choice whose values are frequencies: "twice daily", "at night".

A frequency is given only to a value that holds it. The nearest would misstate how much somebody takes.
"""

from itertools import pairwise
from typing import NamedTuple

from ontovox.doubts import Doubt
from ontovox.grammar.tokens import tokenize
from ontovox.language.chunks.own_units import as_value
from ontovox.language.lexicon.english import phrase_classes, word_class
from ontovox.language.lexicon.matching import Match
from ontovox.language.scales.marks import Span, marks_in
from ontovox.language.scales.scale import Scale
from ontovox.language.scales.words import in_figures
from ontovox.language.utterance import SKIPPED, Phrase
from ontovox.plan.items import Item

OFTEN = "often"
"""The dimension, and the class of the words of a frequency that no value holds."""
_OCCASION, _NEEDED, _MEALS, _VAGUE = "occasion", "needed", "meals", "vague"
_LONGEST, _MEALS_A_DAY, _MOST_A_DAY = 7, 3, 6
_JOINING = frozenset({"and", "comma"})


class _Said(NamedTuple):
    first: int
    last: int
    """The positions of its phrases."""
    span: Span | None = None
    """In times a day."""
    kind: str = ""
    is_sure: bool = True


def _is_a_rate(words: list[str]) -> bool:
    """The "5 mg" of "5 mg daily" and the "500" of "500 twice daily" are no part of one."""
    counts = [word[0].isdigit() or word in word_class("so_many_times") for word in words]
    known = word_class("recurring", "interval", "occasions", "inside_rate")
    is_whole = all(is_count or word in known for word, is_count in zip(words, counts, strict=True))
    return is_whole and not any(map(all, pairwise(counts))) and not word_class("recurring").isdisjoint(words)


class ScheduleFinder:
    def __init__(self, item: Item) -> None:
        self.item, self._scale = item, Scale(item)
        self.axis = next((axis for axis in self._scale.axes if axis.dimension == OFTEN), None)
        needed = (value for value in item.values if phrase_classes("schedule").get(tuple(tokenize(value))) == _NEEDED)
        self._needed = next(needed, "")

    def joined(self, match: Match) -> Match:
        words, phrases = match.given, list(match.phrases)
        for run in reversed(self._runs(phrases, words)):
            first, last = run[0].first, run[-1].last
            start, end = phrases[first].start, phrases[last].end
            if first == last and phrases[first].kind == "value":
                continue
            value, is_sure = self._value(run)
            if value or self.item.takes_unlisted:
                doubt = Doubt.UNLISTED if not value else Doubt.NONE if is_sure else Doubt.INFERRED
                phrases[first : last + 1] = [
                    as_value(self.item, value or " ".join(words[start:end]), start, end, doubt)
                ]
            else:
                phrases[first : last + 1] = [
                    Phrase(SKIPPED, "", at, at + 1, frozenset({OFTEN})) for at in range(start, end)
                ]
            match = match._replace(guessed=match.guessed.difference(range(start, end)))
        return match.with_phrases(phrases)

    def _runs(self, phrases: list[Phrase], words: list[str]) -> list[list[_Said]]:
        """Those that follow each other are one: "twice a day, morning and night"."""
        runs: list[list[_Said]] = []
        at = 0
        while at < len(phrases):
            ends = reversed(range(at, min(at + _LONGEST, len(phrases))))
            if not (said := next(filter(None, (self._said(phrases, words, at, last) for last in ends)), None)):
                at += 1
                continue
            if runs and all(each.kind in _JOINING for each in phrases[runs[-1][-1].last + 1 : at]):
                runs[-1].append(said)
            else:
                runs.append([said])
            at = said.last + 1
        return runs

    def _said(self, phrases: list[Phrase], words: list[str], first: int, last: int) -> _Said | None:
        said = words[phrases[first].start : phrases[last].end]
        kind = phrase_classes("schedule").get(tuple(said), "")
        is_listed = any(each.kind == "value" and not self._is_own(each) for each in phrases[first : last + 1])
        if is_listed or (kind == _OCCASION and first < last and phrases[last].kind == "value"):
            return None
        if first == last and phrases[first][:2] == ("filler", "partly"):
            return _Said(first, last, kind=_VAGUE)
        if kind:
            times = _MEALS_A_DAY if kind == _MEALS else int(kind) if kind.isdigit() else 0
            return _Said(first, last, Span(times, times, True) if times else None, kind, kind != _MEALS)
        return self._rate(said, first, last)

    def _rate(self, said: list[str], first: int, last: int) -> _Said | None:
        if len(said) == 3 and said[0] in word_class("recurring") and (span := self._span(said)) and span.high < 1:
            # The "morning" of "every other morning" is no time of day.
            return _Said(first, last, span)
        if said[-1] not in word_class("interval") or not _is_a_rate(figures := list(in_figures(said))):
            return None
        is_counted = figures[0][0].isdigit() and word_class("occasions").isdisjoint(said)
        is_bare = figures[0] in word_class("one")
        span = self._span(["1", *figures] if is_bare else figures)
        if not span or (is_counted and span.high > _MOST_A_DAY):
            return None
        # "Two a day" and "500 mg a day" may be had at once, or spread out.
        return _Said(first, last, span, is_sure=not (is_bare or is_counted))

    def _is_own(self, phrase: Phrase) -> bool:
        return isinstance(phrase.value, str) and phrase.value.startswith(f"{self.item.path}=")

    def _span(self, words: list[str]) -> Span | None:
        assert self.axis
        terms = self._scale.terms(words, self.axis)
        marks = marks_in(terms, OFTEN, self.axis.units)
        return marks[0].span if len(marks) == 1 and marks[0][1:] == (0, len(terms)) else None

    def _value(self, run: list[_Said]) -> tuple[str, bool]:
        """Empty if no value holds it. Times of day are counted, unless a rate other than "daily" says how many."""
        assert self.axis
        spans = {each.span[:2] for each in run if each.span}
        if any(each.kind == _VAGUE for each in run):
            return "", False
        if any(each.kind == _NEEDED for each in run):
            return self._needed if len(run) == 1 else "", True
        occasions = sum(each.kind == _OCCASION for each in run)
        is_counted = bool(occasions) and spans <= {(1, 1)}
        spans = {(occasions, occasions)} if is_counted else spans
        holding = [
            (own.high - own.low, value) for value, own in self.axis.spans.items() if own.holds(Span(*min(spans)))
        ]
        is_sure = all(each.is_sure for each in run) and not (is_counted and len(run) == occasions)
        return min(holding)[1] if holding and len(spans) == 1 else "", is_sure
