"""Joins the words of a number, a time or a denial in a question into one criterion for a table's column."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from ontovox.language.lexicon.question_words import HINT, LABEL, STRANGE, VALUE, Heard, Sense
from ontovox.language.utterance import NUMBER
from ontovox.linking import DomainModel
from ontovox.linking.criteria import COMPARISONS, NOW, WHOLE_DAY, Bound, Criterion, Filter, Moment, Window
from ontovox.plan.weekly_hours import DAY, DAYS, HOUR, NOON, clock_time

_TIME_KINDS = ("day", "ahead", "now", "period", "hour", "half", "oclock", "offset", "edge", "joiner", NUMBER)
_NEEDING_CONTEXT = {*_TIME_KINDS, "vague", "compare", "trailing", "extreme", "between"}
_LONGEST_TIME = 12
_SMALL_HOURS = 5 * HOUR
_Found = tuple[int, Sense] | None
"""Where a criterion's words end, and what they mean."""


class CriterionReader:
    def __init__(self, model: DomainModel) -> None:
        assert model.lookups
        filters = {name: item for name, item in model.items.items() if isinstance(item, Filter)}
        self._numbers = [name for name, item in filters.items() if item.of_numbers]
        self._times = [name for name, item in filters.items() if item.of_times]
        self._joined = {
            name for names in model.lookups.filters.values() for name in names if name in model.lookups.rows
        }
        self._columns = {name: item.column.replace("_", " ") for name, item in filters.items()}
        self._deniable = {
            name
            for name, item in filters.items()
            if name not in model.lookups.rows and item.column not in model.plan.lookups[item.table].kinds
        }

    def joined(self, heard: list[Heard], asked: str) -> list[Heard]:
        joined, at = [], 0
        while at < len(heard):
            found = self._bound(heard, at) or self._moment(heard, at, asked) or self._labelled(heard, at)
            if found:
                end, sense = found
                words = heard[at:end]
                hints = [hint for phrase in words for hint in phrase.of(HINT) if isinstance(sense.value, Moment)]
                joined.append(Heard(" ".join(p.words for p in words), [sense, *hints], any(p.guessed for p in words)))
            else:
                end = at + 1
                joined.append(self._alone(heard[at], heard[max(at - 1, 0)], asked))
            at = end
        return self._with_denials(joined)

    def _labelled(self, heard: list[Heard], at: int) -> _Found:
        """A column's name just before one of its values only says what that value is, and names no goal."""
        values = (sense for phrase in heard[at + 1 : at + 2] for sense in phrase.of(VALUE))
        own = (s for s in values if s.item in self._deniable and self._columns[s.item] == heard[at].words)
        return next(((at + 2, sense) for sense in own), None)

    def _alone(self, phrase: Heard, before: Heard, asked: str) -> Heard:
        """A number with no label belongs to the column that is asked for, or else to one that holds it."""
        if phrase.of(NUMBER):
            own = [sense for sense in phrase.of(VALUE) if sense.item in self._numbers]
            others = [sense for sense in phrase.senses if sense not in own and sense.kind != NUMBER]
            meant = [sense for sense in own if sense.item == asked] or ([] if others or own[1:] else own)
            if meant and not before.of("compare"):
                return Heard(phrase.words, meant, meant[0].item != asked and len(self._numbers) > 1)
            phrase = phrase._replace(senses=others)
        if all(sense.kind in _NEEDING_CONTEXT for sense in phrase.senses):
            return Heard(phrase.words, [Sense(STRANGE)])
        return phrase

    def _bound(self, heard: list[Heard], start: int) -> _Found:
        """ "More than six credits", "year two", "second year", "six credits or more", "the most credits"."""

        def value(at: int, kind: str) -> str:
            return next((sense.value for phrase in heard[at : at + 1] for sense in phrase.of(kind)), "")

        def label(at: int) -> str:
            named = (sense.item for phrase in heard[at : at + 1] for sense in phrase.of(LABEL))
            return next((name for name in named if name in self._numbers), "")

        if (extreme := value(start, "extreme")) and (item := label(start + 1)):
            return start + 2, Sense(VALUE, item, Bound(f"the {extreme}", comparison=extreme))
        if (position := value(start, "position")).isdigit() and (item := label(start + 1)):
            return start + 2, Sense(VALUE, item, _compared("equal", int(position) + 1))

        def has(at: int, kind: str) -> bool:
            return any(phrase.of(kind) for phrase in heard[at : at + 1])

        item = label(start)
        at = start + bool(item)
        comparison, between = value(at, "compare"), has(at, "between")
        at += bool(comparison or between)
        if (number := _plain_number(value(at, NUMBER))) is None:
            return None
        at += 1
        second = _plain_number(value(at + 1, NUMBER))
        if second is not None and not comparison and any(has(at, kind) for kind in ("and", "or", "to")):
            kind = "between" if between or has(at, "to") else "either"
            text = f"{number:.12g} {'to' if kind == 'between' else 'or'} {second:.12g}"
            bound = Bound(text, comparison=kind, number=number, second=second)
            if item or label(at + 2):
                return at + 2 + (not item), Sense(VALUE, item or label(at + 2), bound)
        for _ in range(2):
            if (not comparison and (comparison := value(at, "trailing"))) or (not item and (item := label(at))):
                at += 1
        if not item and comparison and len(self._numbers) == 1 and not (has(at, LABEL) or has(at, STRANGE)):
            item = self._numbers[0]
        return (at, Sense(VALUE, item, _compared(comparison or "equal", number))) if item else None

    def _moment(self, heard: list[Heard], start: int, asked: str) -> _Found:
        """The longest run of time words that makes one time. It is for the column asked for, or else the first."""
        if not self._times:
            return None
        end, numbers = start, 0
        for phrase in heard[start : start + _LONGEST_TIME]:
            numbers += bool(phrase.of(NUMBER))
            if numbers > 2 or not _is_time_word(phrase) or (end > start and self._bound(heard, end)):
                break
            end += 1
        for stop in range(end, start, -1):
            last = heard[stop - 1]
            if not (last.of("joiner") or last.of("edge")) and (moment := _read_moment(heard[start:stop])):
                return stop, Sense(VALUE, asked if asked in self._times else self._times[0], moment)
        return None

    def _with_denials(self, heard: list[Heard]) -> list[Heard]:
        """ "Not optional" is a criterion, unless the question says what is wanted in its place."""
        named = Counter(sense.item for phrase in heard for sense in phrase.of(VALUE))
        kept: list[Heard] = []
        denial: int | None = None
        deniable = self._deniable
        for phrase in heard:
            senses = [s for s in phrase.of(VALUE) if s.item in deniable and not isinstance(s.value, Moment)]
            if denial is not None and senses and named[senses[0].item] == 1:
                del kept[denial]
                phrase = phrase._replace(senses=[Sense(VALUE, senses[0].item, criterion(senses[0].value).denial())])
            if phrase.of("not"):
                denial, deniable = len(kept), self._deniable
            elif _is_verb(phrase):
                # A bare "not" before a name corrects it. After a verb, as in "not made by…", the name is a filter.
                deniable = self._deniable | self._joined
            elif not phrase.is_filler:
                denial = None
            kept.append(phrase)
        return kept


def criterion(value: str) -> Criterion:
    return value if isinstance(value, Criterion) else Criterion(value, value=value)


def present_moment() -> Moment:
    return Moment(NOW, value=NOW)


def _plain_number(digits: str) -> float | None:
    return float(digits) if re.fullmatch(r"\d{1,12}(\.\d+)?", digits) else None


def _compared(comparison: str, number: float) -> Bound:
    return Bound(f"{COMPARISONS[comparison][0]}{number:.12g}", comparison=comparison, number=number)


def _is_verb(phrase: Heard) -> bool:
    return all(sense.kind == HINT for sense in phrase.senses)


def _is_time_word(phrase: Heard) -> bool:
    return any(sense.kind in _TIME_KINDS for sense in phrase.senses)


def _read_moment(words: Sequence[Heard]) -> Moment | None:
    said: dict[str, list[str]] = defaultdict(list)
    for sense in (sense for phrase in words for sense in phrase.senses):
        said[sense.kind].append(sense.value)
    numbers = said[NUMBER] + said["hour"]
    days = tuple(dict.fromkeys(int(day) for days in said["day"] for day in days))
    if said["now"]:
        return present_moment() if len(words) == 1 else None
    if said["period"][1:] or said["ahead"][1:] or (days and said["ahead"]) or (said["half"] and not numbers):
        return None
    windows = [WHOLE_DAY]
    if said["period"]:
        name, first, last = said["period"][0].split("-")
        windows = [Window(f"in the {name}", int(first) * HOUR, int(last) * HOUR)]
    if numbers:
        first_at = next(at for at, phrase in enumerate(words) if phrase.of(NUMBER) or phrase.of("hour"))
        edges = [sense.value for phrase in words[:first_at] for sense in phrase.of("edge")]
        marked = edges or days or any(said[kind] for kind in ("hour", "half", "oclock", "offset", "period", "ahead"))
        minutes = _minutes(numbers, said, windows[0]) if marked else []
        windows = [_window(edges[-1] if edges else "at", minute) for minute in minutes]
    if not windows or (windows == [WHOLE_DAY] and not (days or said["ahead"])):
        return None
    ahead = int(said["ahead"][0]) if said["ahead"] else None
    day = (
        f"on {' or '.join(DAYS[day] for day in days)}"
        if days
        else ""
        if ahead is None
        else ("today", "tomorrow")[ahead]
    )
    text = f"{day} {' or '.join(window.words for window in windows)}".strip()
    return Moment(text, value=text, days=days, ahead=ahead, windows=tuple(windows))


def _minutes(numbers: list[str], said: dict[str, list[str]], period: Window) -> list[int]:
    """The minutes of the day that may be meant. "Six thirty" arrives as 630, and "eleven thirty" as 11 and 30."""
    found = re.fullmatch(r"(\d\d??)[.: ]?([0-5]\d)?", " ".join(numbers))
    if not found or int(found[1]) > 24 or said["half"][1:]:
        return []
    hour, rest = int(found[1]), int(found[2] or 0) + sum(map(int, said["offset"]))
    if said["hour"] or hour > 12 or found[1].startswith("0"):
        return [hour * HOUR + rest]
    early = hour % 12 * HOUR + rest
    if said["half"]:
        minute = early + int(said["half"][0]) * HOUR
    elif period != WHOLE_DAY:
        minute = early if period.start < NOON or (period.end == DAY and early < _SMALL_HOURS) else early + NOON
    else:
        return [early + NOON, early % DAY]
    return [minute + DAY * (period != WHOLE_DAY and period.end == DAY and minute < _SMALL_HOURS)]


def _window(edge: str, minute: int) -> Window:
    ends = {"at": (minute, minute + 1), "after": (minute, DAY), "before": (0, minute), "until": (minute - 1, minute)}
    start, end = ends[edge]
    return Window(f"{edge} {clock_time(minute)}", start, max(end, start + 1))
