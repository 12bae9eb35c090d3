"""Joins the words of a number or a time in a question into one criterion: "over six credits", "Monday at nine"."""

import re
from collections import defaultdict
from collections.abc import Sequence

from ontovox.language.phrases import phrase_at
from ontovox.language.senses import COLUMN, HINT, VALUE
from ontovox.language.utterance import NUMBER, Number, Phrase, Sense
from ontovox.linking.criteria import PRESENT, WHOLE_DAY, Bound, Moment, Window
from ontovox.plan.weekly_hours import DAY, HOUR, NOON

_OF_THE_CLOCK = frozenset({"hour", "half", "oclock", "offset"})
_TELLING_TIME = _OF_THE_CLOCK | {"day", "ahead", "now", "period"}
_LEADING_TO_TIME = frozenset({"edge", "joiner"})
_IN_A_TIME = _TELLING_TIME | _LEADING_TO_TIME
_KEPT = frozenset({HINT, "guessed"})
_LONGEST_TIME = 12
_SMALL_HOURS = 5 * HOUR
_CLOCK_DIGITS = re.compile(r"(\d\d??)[.: ]?([0-5]\d)?")


def with_criteria(phrases: list[Phrase], words: Sequence[str]) -> list[Phrase]:
    """A criterion whose own words name no column has the sense `NUMBER` or `moment`, and the binder finds it one."""
    joined = _with_moments(_with_labels(phrases), words)
    return [_number(phrase) if phrase.kind == NUMBER else phrase for phrase in joined]


def _with_labels(phrases: list[Phrase]) -> list[Phrase]:
    done: list[Phrase] = []
    for phrase in phrases:
        if done and (sense := _labelled(done[-1], phrase)):
            phrase = _joined([done.pop(), phrase], sense)
        done.append(phrase)
    return done


def _labelled(first: Phrase, second: Phrase) -> Sense | None:
    """ "Year two", "second year", "the most credits", and a column's heading before one of its values."""
    if first.kind == "unit" and second.kind == NUMBER and not second.value.unit and (bound := _bound(second.value)):
        return Sense(VALUE, first.value.removeprefix(COLUMN), bound)
    if second.kind == "unit" and (bound := _before_label(first)):
        return Sense(VALUE, second.value.removeprefix(COLUMN), bound)
    headed = [sense.item for sense in first.senses if sense.kind == "heading"]
    return next((s for s in second.senses if s.kind == VALUE and s.item in headed), None) if headed else None


def _before_label(phrase: Phrase) -> Bound | None:
    """ "Second", "2nd", "most", "six or more"."""
    if phrase.kind == NUMBER and (phrase.value.unit == "ordinal" or (phrase.value.bound and phrase.value.unit)):
        return _bound(phrase.value)
    for kind, _, value in phrase.senses:
        if kind == "extreme":
            return Bound.of(value)
        if kind == "position" and int(value) >= 0:
            return Bound.of("", int(value) + 1)
    return None


def _bound(number: Number) -> Bound | None:
    if isinstance(number.value, list):
        return Bound.of(str(number.bound) or "between", *number.value)
    return None if number.value is None else Bound.of(str(number.bound), number.value)


def _number(phrase: Phrase) -> Phrase:
    unit, bound = phrase.value.unit, _bound(phrase.value)
    if bound and unit.startswith(COLUMN):
        return _joined([phrase], Sense(VALUE, unit.removeprefix(COLUMN), bound))
    # The "one" of "the other one" is no value, so a denial passes over it.
    kind = "filler" if _has(phrase, {"among"}) else VALUE
    return phrase._replace(
        kind=kind, value=NUMBER, senses=(*phrase.senses, Sense(NUMBER, value=None if unit else bound))
    )


def _joined(phrases: Sequence[Phrase], sense: Sense) -> Phrase:
    """A time's words may still hint at a goal, but a label no longer names one."""
    kept = _KEPT if sense.kind == "moment" else _KEPT - {HINT}
    senses = (own for phrase in phrases for own in phrase.senses if own.kind in kept)
    sort = NUMBER if isinstance(sense.value, Bound) else sense.item or sense.kind
    return Phrase(VALUE, sort, phrases[0].start, phrases[-1].end, senses=(sense, *senses))


def _with_moments(phrases: list[Phrase], words: Sequence[str]) -> list[Phrase]:
    if not any(p.kind == NUMBER or _has(p, _TELLING_TIME) for p in phrases):
        return phrases
    done: list[Phrase] = []
    at = 0
    while at < len(phrases):
        run = _time_words(phrases, at)
        moment = None
        while run and not (moment := _read_moment(run, words)):
            run.pop()
        done.append(_joined(run, Sense("moment", value=moment)) if moment else phrases[at])
        at += len(run) or 1
    return done


def _time_words(phrases: list[Phrase], start: int) -> list[Phrase]:
    """A comma may lie inside one time, but it ends one that is denied: "not Monday, Tuesday"."""
    run: list[Phrase] = []
    is_denied = phrase_at(phrases, start - 1).kind == "not"
    for phrase in phrases[start : start + _LONGEST_TIME]:
        is_pause = phrase.kind == "comma" and run and not is_denied
        is_figure = phrase.kind == NUMBER and phrase.value.unit in ("", "clock") and not phrase.value.bound
        if not (is_pause or is_figure or _has(phrase, _IN_A_TIME)):
            break
        run.append(phrase)
    return run


def _read_moment(run: list[Phrase], words: Sequence[str]) -> Moment | None:
    """None unless the phrases make exactly one time."""
    if run[-1].kind == "comma" or _has(run[-1], _LEADING_TO_TIME):
        return None
    said: dict[str, list[str]] = defaultdict(list)
    for kind, _, value in (sense for phrase in run for sense in phrase.senses):
        said[kind].append(value)
    if said["now"]:
        return None if run[1:] else PRESENT
    days = tuple(dict.fromkeys(int(day) for days in said["day"] for day in days))
    if said["period"][1:] or said["ahead"][1:] or (days and said["ahead"]):
        return None
    windows = _windows(run, said, words)
    if not windows or (windows == [WHOLE_DAY] and not (days or said["ahead"])):
        return None
    return Moment.of(days, int(said["ahead"][0]) if said["ahead"] else None, windows)


def _windows(run: list[Phrase], said: dict[str, list[str]], words: Sequence[str]) -> list[Window]:
    """The times of day that may be meant."""
    period = WHOLE_DAY
    if said["period"]:
        name, first, last = said["period"][0].split("-")
        period = Window.during(name, int(first) * HOUR, int(last) * HOUR)
    figures = [at for at, phrase in enumerate(run) if phrase.kind == NUMBER or _has(phrase, {"hour"})]
    if not figures:
        return [] if said["half"] else [period]
    edges = [sense.value for phrase in run[: figures[0]] for sense in phrase.senses if sense.kind == "edge"]
    if not (edges or any(said[kind] for kind in _TELLING_TIME)):
        return []
    digits = " ".join([_digits(phrase, words) for phrase in run if phrase.kind == NUMBER] + said["hour"])
    return [Window.at(edges[-1] if edges else "at", minute) for minute in _minutes(digits, said, period)]


def _digits(number: Phrase, words: Sequence[str]) -> str:
    """Typed digits are taken as they stand, since 6.30 and 06:30 are times."""
    word = words[number.start]
    return word if word[0].isdigit() else str(number.value.value)


def _minutes(digits: str, said: dict[str, list[str]], period: Window) -> list[int]:
    """The minutes of the day that may be meant. "Six thirty" arrives as 630, and "eleven thirty" as 11 and 30."""
    found = _CLOCK_DIGITS.fullmatch(digits)
    if not found or int(found[1]) > 24 or said["half"][1:]:
        return []
    hour, rest = int(found[1]), int(found[2] or 0) + sum(map(int, said["offset"]))
    if said["hour"] or hour > 12 or found[1].startswith("0"):
        return [hour * HOUR + rest]
    early = hour % 12 * HOUR + rest
    is_night = period != WHOLE_DAY and period.end == DAY
    if said["half"]:
        minute = early + int(said["half"][0]) * HOUR
    elif period != WHOLE_DAY:
        minute = early if period.start < NOON or (is_night and early < _SMALL_HOURS) else early + NOON
    else:
        return [early + NOON, early % DAY]
    return [minute + DAY if is_night and minute < _SMALL_HOURS else minute]


def _has(phrase: Phrase, kinds: frozenset[str] | set[str]) -> bool:
    return any(sense.kind in kinds for sense in phrase.senses)
