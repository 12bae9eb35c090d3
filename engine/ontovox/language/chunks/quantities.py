"""The one reader of quantities. Each becomes a single phrase, with its unit, range, bound, roughness and role."""

from collections.abc import Sequence
from typing import NamedTuple

from ontovox.language.chunks.amounts import with_amounts_settled
from ontovox.language.chunks.numerals import SPAN, join_numbers
from ontovox.language.chunks.roles import with_roles
from ontovox.language.lexicon.english import word_class
from ontovox.language.lexicon.figures import FIGURES, SCALES
from ontovox.language.lexicon.matching import Match
from ontovox.language.lexicon.word_values import unit_of
from ontovox.language.phrases import kinds_of, next_position, phrase_at
from ontovox.language.senses import Hints
from ontovox.language.utterance import BREAKS, NUMBER, Bound, Number, Phrase
from ontovox.plan.units import convert

_NUMERIC = frozenset({*FIGURES, "decade"})
_QUALIFYING = frozenset({"bound", "about", "near", "something", "in"})
_IN_A_REPAIR = frozenset({"fix", "no", "comma", "stop", "filler"})
_BEFORE_CHANGE = frozenset({"fix", "change"})


def read_quantities(match: Match, hints: Hints) -> Match:
    """The words of a range, a bound or an approximation become part of their number's phrase."""
    has_figures = _has_figures(match)
    if (has_figures or hints.likely) and not (len(match.words) == 1 and match.words[0].isalnum()):
        match, given = with_amounts_settled(match, hints), match
        has_figures = has_figures if match is given else _has_figures(match)
    if not has_figures:
        return match
    phrases = join_numbers(match.phrases, match.words, hints.pairs, hints.pair_asked)
    kinds = list(kinds_of(phrases))
    if "unit" in kinds:
        phrases = [_in_new_unit(phrases, at, match.words) or phrase for at, phrase in enumerate(phrases)]
    if kinds.count(NUMBER) > 1:
        phrases = _with_ranges(phrases, match.words)
    if not _QUALIFYING.isdisjoint(kinds) or _has_or_more(phrases, match.words):
        phrases = _with_qualifiers(phrases, match.words)
    return match.with_phrases(with_roles(phrases, match.words, hints))


def _has_figures(match: Match) -> bool:
    return not _NUMERIC.isdisjoint(kinds_of(match.phrases))


def _in_new_unit(phrases: Sequence[Phrase], at: int, words: Sequence[str]) -> Phrase | None:
    """The last word of "12 kilos, I mean pounds" stands for "12 pounds"."""
    if phrases[at].kind != "unit" or phrase_at(phrases, at + 1).kind not in BREAKS:
        return None
    start = next_position(phrases, at, -1, _IN_A_REPAIR)
    old = phrase_at(phrases, start)
    if old.kind != NUMBER or not old.value.unit or {"fix", "no"}.isdisjoint(kinds_of(phrases[start:at])):
        return None
    has_parts = any(map(unit_of, words[old.start : old.end - 1]))
    return None if has_parts else phrases[at]._replace(kind=NUMBER, value=old.value._replace(unit=phrases[at].value))


def _has_or_more(phrases: Sequence[Phrase], words: Sequence[str]) -> bool:
    return not word_class("or_more").isdisjoint(words) and any("or_more" in phrase.classes for phrase in phrases)


def _with_ranges(phrases: Sequence[Phrase], words: Sequence[str]) -> list[Phrase]:
    """ "Between 4 and 5 kg", "400-500", "two to three" and "40 or 50"."""
    done: list[Phrase] = []
    for phrase in phrases:
        lower, joiner = phrase_at(done, len(done) - 2), phrase_at(done, len(done) - 1)
        if phrase.kind == lower.kind == NUMBER:
            opener = phrase_at(done, len(done) - 3)
            bound = _joined_as(opener, joiner, words, done)
            if bound and (number := _spanning(lower.value, phrase.value, bound)):
                first = opener if opener.value == Bound.BETWEEN else lower
                del done[done.index(first) :]
                phrase = first._replace(kind=NUMBER, value=number, end=phrase.end)
        done.append(phrase)
    return done


def _joined_as(opener: Phrase, joiner: Phrase, words: Sequence[str], earlier: Sequence[Phrase]) -> Bound:
    if joiner.kind == SPAN or (joiner.kind == "and" and opener.value == Bound.BETWEEN):
        return Bound.BETWEEN
    if joiner.end - joiner.start != 1:
        return Bound.NONE
    if words[joiner.start] in word_class("alternative"):
        return Bound.EITHER
    # "From 80 to 82" and "change the 80 to 82" tell of a change.
    changes = bool(opener.classes & {"ever_since", "before_difference"}) or opener.kind in _BEFORE_CHANGE
    changes |= any("changing" in phrase.classes for phrase in earlier)
    return Bound.BETWEEN if "span_joiner" in joiner.classes and not changes else Bound.NONE


def _spanning(lower: Number, upper: Number, bound: Bound) -> Number | None:
    """None unless both ends are plain numbers. Ends that make no range give a number with no value."""
    low, high = lower.value, upper.value
    if not (isinstance(low, int | float) and isinstance(high, int | float)) or lower.second or upper.second:
        return None
    if upper.scale in SCALES and low * upper.scale < high:
        low *= upper.scale
    if lower.unit and upper.unit and (low := convert(low, lower.unit, upper.unit)) is None:
        return None
    if bound is Bound.EITHER:
        low, high = sorted((low, high))
    return Number([low, high] if low < high else None, upper.unit or lower.unit, bound=bound)


class _Qualifier(NamedTuple):
    bound: Bound = Bound.NONE
    rough: bool = False


def _with_qualifiers(phrases: Sequence[Phrase], words: Sequence[str]) -> list[Phrase]:
    done: list[Phrase] = []
    for at, phrase in enumerate(phrases):
        if phrase.kind == NUMBER:
            while done and (qualifier := _leading(done[-1])):
                lead = done.pop()
                phrase = lead._replace(kind=NUMBER, value=_qualified(phrase.value, qualifier), end=phrase.end)
            phrase = _from_middle(phrase, done, words)
        elif done and done[-1].kind == NUMBER and (number := _trailing(done[-1].value, phrases, at)):
            phrase = done.pop()._replace(value=number, end=phrase.end)
        done.append(phrase)
    return done


def _leading(phrase: Phrase) -> _Qualifier | None:
    if phrase.kind == "bound" and phrase.value != Bound.BETWEEN and "after_number" not in phrase.classes:
        return _Qualifier(Bound(phrase.value))
    if phrase.kind == "about" or (phrase.kind == "near" and "roughly" in phrase.classes):
        return _Qualifier(rough=True)
    if phrase.kind == "near" and phrase.end - phrase.start == 1 and phrase.classes & {"below", "above"}:
        return _Qualifier(Bound.UNDER if "below" in phrase.classes else Bound.OVER)
    return None


def _trailing(number: Number, phrases: Sequence[Phrase], at: int) -> Number | None:
    """ "40 or more", "40 or so", "40 plus", "40 odd" and "40 something"."""
    phrase, following = phrases[at], phrase_at(phrases, at + 1).kind
    is_round = isinstance(number.value, int) and number.value % 10 == 0
    if phrase.kind == "bound" and "after_number" in phrase.classes:
        return _qualified(number, _Qualifier(Bound(phrase.value)))
    if phrase.kind == "about" and following not in (NUMBER, "bound", "near"):
        return number._replace(rough=True)
    adds = "or_more" in phrase.classes and following in ("", "stop", "comma", "unit", "years_old")
    if is_round and (phrase.kind == "something" or (adds and phrase.kind == "trouble")):
        # "Forty something" is said as "in her forties" is, where "forty odd" is a guess.
        bound = Bound.NONE if phrase.kind == "something" else Bound.BETWEEN
        return number._replace(value=[number.value, number.value + 9], rough=True, bound=bound)
    return _qualified(number, _Qualifier(Bound.AT_LEAST)) if adds else None


def _qualified(number: Number, qualifier: _Qualifier) -> Number:
    if qualifier.bound and (number.bound or isinstance(number.value, list)):
        return number._replace(value=None)
    return number._replace(bound=qualifier.bound or number.bound, rough=qualifier.rough or number.rough)


def _from_middle(phrase: Phrase, earlier: list[Phrase], words: Sequence[str]) -> Phrase:
    """ "Mid to late forties"."""
    ends = phrase.value.value
    if not isinstance(ends, list) or len(earlier) < 2 or "span_joiner" not in earlier[-1].classes:
        return phrase
    if words[earlier[-2].start] not in word_class("mid"):
        return phrase
    start = earlier[-2].start
    del earlier[-2:]
    return phrase._replace(value=Number([ends[1] - 5, ends[1]], bound=Bound.BETWEEN), start=start)
