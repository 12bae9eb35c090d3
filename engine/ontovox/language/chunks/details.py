"""Finds what may be details of findings: "left", "2 x 3 cm", "for a week", "3/52"."""

import re
from collections.abc import Iterator, Mapping, Sequence

from ontovox.grammar.tokens import tokenize
from ontovox.language.descriptors import OPPOSITE, SAME, Descriptor
from ontovox.language.lexicon.english import Name, phrase_classes, word_class
from ontovox.language.lexicon.phrase_trie import Phrases
from ontovox.language.phrases import kinds_of, nearest, next_position, phrase_at
from ontovox.language.senses import Senses
from ontovox.language.utterance import BREAKS, HEADS, NUMBER, Bound, Number, Phrase, Role
from ontovox.linking import DomainModel
from ontovox.meaning import Expectation, Facts, Move, Value
from ontovox.plan.items import Item
from ontovox.plan.units import TIMES

_SHORTHAND = re.compile(r"([0-9]{1,2})/([0-9]{1,2})")
_DESCRIBED = HEADS | {"place", "quality", "word", "describing", NUMBER}
_NO_VALUE = frozenset({"yes", "ok", "wrong", "request", "filler", "normal", "fix"})
_BEFORE_A_VALUE = frozenset({"the", "in", "a", "filler", "verb", "colon", "about"})
_APART = BREAKS | {"fix", "not", "no", "nope", "yes", "or"}
_BESIDE_A_DURATION = _APART | HEADS | {"it_is", "describing", "place", "with", NUMBER}
_BEFORE_A_RECOUNT = frozenset({"fix", "no", "comma", "stop", "filler", "it", "it_is", "there", "verb"})
_LONGEST_LEAD = 3
_FURTHEST_ONSET = 9


class DetailFinder:
    def __init__(self, model: DomainModel, senses: Senses) -> None:
        self.senses, self._names = senses, model.details.keys()
        self.numeric = [item for item in model.details.values() if item.is_numeric]
        counts = word_class("counting_detail")
        self.counts = [item for item in self.numeric if not item.unit and counts.intersection(item.detail.split("_"))]
        self.meanings: dict[str, Facts] = {}
        """What each phrase would be for each detail. A detail's name is None."""
        for item in model.details.values():
            for name, value in _phrases_of(item):
                self.meanings.setdefault(" ".join(name), {}).setdefault(item.name, value)
        self.listed = Phrases(((text, tuple(text.split())) for text in self.meanings), hiding=self.meanings)
        self._first_words = {text.partition(" ")[0] for text in self.meanings}

    def find(self, phrases: list[Phrase], words: list[str], expectation: Expectation) -> list[Descriptor]:
        is_topic = bool(expectation.items) and expectation.items[0] in self._names
        if not is_topic and self._first_words.isdisjoint(words) and not _may_have_a_measure(phrases):
            return []
        # By itself, "right" has nothing to agree with in a question of which kind.
        is_alone = expectation.move is Move.CLARIFY and not words[1:] and words[0] in word_class("also_assent")
        found = _Reply(self, phrases, words, is_asked=is_alone or (is_topic and expectation.several)).descriptors()
        return found or list(self._in_another_unit(phrases, expectation.answered))

    def _in_another_unit(self, phrases: list[Phrase], known: Mapping[str, Value]) -> Iterator[Descriptor]:
        """ "Months, not weeks" keeps the figure that is on record."""
        units = [at for at, phrase in enumerate(phrases) if phrase.kind == "unit"]
        denied = [at for at in units if phrase_at(phrases, at - 1).kind == "not"]
        if len(units) != 2 or len(denied) != 1:
            return
        old, new, values = denied[0], sum(units) - denied[0], {}
        for item in (item for item in self.numeric if isinstance(known.get(item.name), int | float)):
            if ten := self.senses.value_of(item, Number(10, phrases[old].value))[0]:
                figure = round(10 * known[item.name] / ten, 1)
                values[item.name] = self.senses.value_of(item, Number(figure, phrases[new].value))[0]
        if values := {name: _plain(value) for name, value in values.items() if value is not None}:
            yield Descriptor(range(new, new + 1), values, is_number=True)
            yield Descriptor(range(old, old + 1), {name: known[name] for name in values}, True, is_denied=True)


def with_units_put_right(phrases: list[Phrase]) -> list[Phrase]:
    """The last two words of "2 weeks, not months" only say that it is a correction."""
    for at, phrase in enumerate(phrases):
        if phrase.kind == "unit" and at and phrases[at - 1].kind == "not":
            number = nearest(phrases, at - 1, -1, {"comma"})
            if number.kind == NUMBER and number.value.unit:
                return [
                    *phrases[: at - 1],
                    Phrase("fix", "mild", phrases[at - 1].start, phrase.end),
                    *phrases[at + 1 :],
                ]
    return phrases


def with_value_disowned(phrases: list[Phrase], words: list[str], known: Mapping[str, Value]) -> list[Phrase]:
    """The end of "left, not right" denies the side on record, and does not say that something is amiss."""
    for at, phrase in enumerate(phrases):
        start, last = phrase.start, words[phrase.end - 1]
        if phrase.kind == "wrong" and phrase.end - start == 2 and last in known.values():
            before = nearest(phrases, at, -1, {"comma", "place", "filler"})
            if before.kind == "describing" and before.value:
                parts = [Phrase("not", "", start, start + 1), Phrase("describing", last, start + 1, phrase.end)]
                return [*phrases[:at], *parts, *phrases[at + 1 :]]
    return phrases


def _may_have_a_measure(phrases: list[Phrase]) -> bool:
    """ "3/52" has no value. A bare number is one only in "20, not 30" and "the swelling is 30"."""
    kinds = set(kinds_of(phrases))
    numbers = (phrase.value for phrase in phrases if phrase.kind == NUMBER)
    may_be_bare = not kinds.isdisjoint(HEADS | {"not"})
    return "unit" in kinds or any(may_be_bare or number.unit or number.value is None for number in numbers)


def _phrases_of(item: Item) -> Iterator[tuple[Name, Value]]:
    for value in item.values:
        for text in (value.replace("_", " "), *item.value_synonyms.get(value, ())):
            yield tuple(tokenize(text)), value
        yield from ((name, value) for name, own in phrase_classes("detail_value").items() if own == value)
    yield from ((tuple(tokenize(text)), None) for text in (item.detail, *item.synonyms))
    yield from ((name, None) for name, own in phrase_classes("detail_name").items() if own == item.detail)
    yield from ((name, SAME) for name, own in phrase_classes("same_detail").items() if own == item.detail)
    yield from ((name, OPPOSITE) for name, own in phrase_classes("opposite_detail").items() if own == item.detail)
    for name, days in phrase_classes("days_lasted").items() if item.unit in ("day", "days") else ():
        yield name, int(days)


class _Reply:
    def __init__(self, finder: DetailFinder, phrases: list[Phrase], words: list[str], is_asked: bool) -> None:
        self._finder, self._phrases, self._words, self._is_asked = finder, phrases, words, is_asked

    def descriptors(self) -> list[Descriptor]:
        found, at = list(self._listed()), 0
        while at < len(self._phrases):
            span, number = self._quantity(at)
            if number and (measure := self._count(span, number, found) or self._measure(span, number, found)):
                found.append(measure)
            at = span.stop
        found.sort(key=lambda each: each.span.start)
        return [each._replace(is_denied=self._before(each.span, _BEFORE_A_VALUE).kind == "not") for each in found]

    def _listed(self) -> Iterator[Descriptor]:
        for start, end, (text, *_) in self._finder.listed.find(self._words):
            inside = [at for at, phrase in enumerate(self._phrases) if phrase.start < end and start < phrase.end]
            if not inside:
                continue
            span, values = range(inside[0], inside[-1] + 1), self._finder.meanings[text]
            if text not in word_class("uncertain_value") or self._is_in_place(span, text, end):
                values = {name: value for name, value in values.items() if value is not None} or values
                yield Descriptor(span, values, is_number=any(type(value) is int for value in values.values()))

    def _is_in_place(self, span: range, word: str, end: int) -> bool:
        """ "The left", "left wrist" and "rash, left", but not "she left", "right under it" or "that's right"."""
        own, before, after = self._phrases[span.start], self._before(span), self._after(span)
        following = self._words[end] if end < len(self._words) else ""
        if own.end - own.start > 1 or own.kind == NUMBER:
            return own.kind in _DESCRIBED - {NUMBER}
        if self._is_asked and following not in word_class("after_no_value"):
            return before.kind not in ("who", "who_is")
        if own.kind in _NO_VALUE or before.kind == "who":
            return False
        if before.kind in ("the", "in") or following in word_class("after_value"):
            return following not in word_class("of") and before.kind != NUMBER
        counts_findings = word in word_class("every_value") and before.kind in BREAKS and after.kind == NUMBER
        if following in word_class("after_no_value") or own.kind == "pick" or counts_findings:
            return False
        if after.kind in _DESCRIBED or (before.kind in _DESCRIBED and after.kind in BREAKS | {"in"}):
            return True
        return after.kind in _APART | {"only"} and self._is_no_assent(span, word)

    def _is_no_assent(self, span: range, word: str) -> bool:
        """By itself, "right" agrees, unless it follows a finding or a word of correction, or leads to a "not"."""
        earlier = set(kinds_of(self._phrases[: span.start]))
        beside = (nearest(self._phrases, span.start, 1, {"comma"}), phrase_at(self._phrases, span.start - 1))
        if word not in word_class("also_assent") or "not" in kinds_of(beside):
            return True
        is_listed = self._before(span).kind in BREAKS | {"fix", "no"} and self._after(span).kind != "query"
        return is_listed and ("stop" not in earlier) and not earlier.isdisjoint(HEADS | {"fix", "no", NUMBER})

    def _quantity(self, at: int) -> tuple[range, Number | None]:
        phrase = self._phrases[at]
        if phrase.kind == NUMBER:
            if (short := _SHORTHAND.fullmatch(self._words[phrase.end - 1])) and (
                unit := phrase_classes("parts_of").get((short[2],))
            ):
                return range(at, at + 1), Number(int(short[1]), unit)
            return self._largest_dimension(at)
        if phrase.kind == "unit":
            return self._with_no_figure(at)
        return range(at, at + 1), None

    def _largest_dimension(self, start: int) -> tuple[range, Number]:
        """Of "2 x 3 cm", 3 cm."""
        phrases, at = self._phrases, start
        numbers: list[Number] = [phrases[at].value]
        while True:
            step = 1 if numbers[-1].unit == "count" else 2
            joined = step == 1 or "between_dimensions" in phrase_at(phrases, at + 1).classes
            following = phrase_at(phrases, at + step)
            if not (joined and following.kind == NUMBER and isinstance(following.value.value, int | float)):
                break
            if following.value.unit in TIMES or not isinstance(numbers[0].value, int | float):
                break
            at += step
            numbers.append(following.value)
        unit = numbers[-1].unit
        if at == start or any(number.unit not in ("", "count", unit) for number in numbers):
            return range(start, at + 1), numbers[0] if at == start else Number(None)
        return range(start, at + 1), Number(max(number.value for number in numbers), unit)

    def _with_no_figure(self, at: int) -> tuple[range, Number | None]:
        """ "A month", "a couple of days", "over a year"."""
        unit = self._phrases[at]
        for start in range(max(at - _LONGEST_LEAD, 0), at):
            if amounts := phrase_classes("so_many").get(tuple(self._words[self._phrases[start].start : unit.start])):
                lead, ends = phrase_at(self._phrases, start - 1), [float(each) for each in amounts.split()]
                bound = Bound(lead.value) if lead.kind == "bound" else Bound.NONE
                if lead.end - lead.start == 1 and lead.classes & {"above", "below"}:
                    bound = Bound.OVER if "above" in lead.classes else Bound.UNDER
                if phrase_at(self._phrases, at + 1).kind == "or":
                    break
                number = Number(ends if ends[1:] else ends[0], unit.value, bound=bound, rough=bool(ends[1:]))
                return range(start - bool(bound), at + 1), number
        return range(at, at + 1), None

    def _count(self, span: range, number: Number, earlier: Sequence[Descriptor]) -> Descriptor | None:
        """Each number of "three small blisters, sorry, four"."""
        if not self._finder.counts or number.unit or number.value is None:
            return None
        if self._before(span, frozenset({"filler", "verb", "seen"})).kind == "not":
            return None
        counted = nearest(self._phrases, span.stop - 1, 1, {"filler", "describing", "quality"})
        since = self._phrases[earlier[-1].span.stop : span.start] if earlier and earlier[-1].is_count else []
        recounts = bool(since) and _BEFORE_A_RECOUNT.issuperset(kinds_of(since[1:])) and counted.kind in BREAKS
        if not (counted.kind in HEADS or (recounts and not {"fix", "no"}.isdisjoint(kinds_of(since)))):
            return None
        measured = ((item.name, self._finder.senses.value_of(item, number)[0]) for item in self._finder.counts)
        values = {name: _plain(value) for name, value in measured if value is not None}
        is_vague = isinstance(number.value, list)
        return Descriptor(span, values, is_number=True, is_vague=is_vague, is_count=True) if values else None

    def _measure(self, span: range, number: Number, listed: Sequence[Descriptor]) -> Descriptor | None:
        if number.value is None or self._is_partial(span, number) or not self._is_of_a_finding(span, number):
            return None
        before = next_position(self._phrases, span.start, -1, _BEFORE_A_VALUE | {"fix"})
        named = next((each.values for each in listed if each.is_name and before in each.span), {})
        items = [
            item for item in self._finder.numeric if (item.unit if number.unit else item.name in named or not named)
        ]
        measured = ((item.name, self._finder.senses.value_of(item, number)[0]) for item in items)
        values = {name: _plain(value) for name, value in measured if value is not None}
        if number.unit in TIMES and "after_duration" in phrase_at(self._phrases, span.stop).classes:
            span = range(span.start, span.stop + 1)
        is_bare, is_vague = not (number.unit or named), number.rough and isinstance(number.value, list)
        return (
            Descriptor(span, values, True, is_bare, lacks_unit=not number.unit, is_vague=is_vague) if values else None
        )

    def _is_partial(self, span: range, number: Number) -> bool:
        """The plus of "2 cm + a rash" adds a finding, and nothing to the number."""
        joint, following = (phrase_at(self._phrases, span.stop + step) for step in (0, 1))
        return number.partial and (joint[:2] != ("and", "adding") or following.kind in BREAKS | {NUMBER})

    def _is_of_a_finding(self, span: range, number: Number) -> bool:
        """An age, a place on a clock face, a distance and a frequency are none of its details."""
        before, after = self._before(span, frozenset({"filler", "about"})), phrase_at(self._phrases, span.stop)
        if number.role not in (Role.VALUE, Role.AGO) or after.kind == "years_old":
            return False
        if not number.unit:
            if before.kind == "seen" and "number_pronoun" in self._phrases[span.start].classes:
                return False
            return self._after(span).kind in _APART | {NUMBER, "in", "with"} or "lasting" in after.classes
        if number.unit not in TIMES:
            is_side = after.kind == "describing" and "of" not in phrase_at(self._phrases, span.stop + 1).classes
            return "after_distance" not in after.classes or (is_side and "uncertain_value" in after.classes)
        return self._says_how_long(span, number.unit, before, after)

    def _says_how_long(self, span: range, unit: str, before: Phrase, after: Phrase) -> bool:
        leading = self._phrases[max(span.start - _LONGEST_LEAD, 0) : span.start + 1]
        if "ahead" in before.classes or any(
            p.classes & {"per", "after_share"} and p.kind != "and" for p in leading[:-1]
        ):
            return False
        if "ago" in (after.kind, self._after(span).kind) and not self._is_asked:
            return not word_class("beginning").isdisjoint(self._words[: after.start][-_FURTHEST_ONSET:])
        is_led = any("lasting" in phrase.classes for phrase in leading) or "after_duration" in after.classes
        is_said_of_it = before[:2] == ("verb", "be") and self._before(span, _BEFORE_A_VALUE).kind in HEADS
        # Years beside a sex are an age.
        is_free = before.kind in _BESIDE_A_DURATION or (before.kind == "value" and unit != "year")
        is_free |= self._before(span, frozenset({"filler", "quality"})).kind == "place"
        is_apart = (is_said_of_it or is_free) and self._after(span).kind in _BESIDE_A_DURATION
        is_rate = before.kind == NUMBER and before.value.unit in ("", "count")
        return not is_rate and (is_led or is_apart or "of" in after.classes or self._is_asked)

    def _before(self, span: range, passing: frozenset[str] = frozenset({"filler"})) -> Phrase:
        return nearest(self._phrases, span.start, -1, passing)

    def _after(self, span: range) -> Phrase:
        return nearest(self._phrases, span.stop - 1, 1, {"filler"})


def _plain(value: Value) -> Value:
    """Without the unit in which it was given, which would crowd a list of details."""
    if isinstance(value, list):
        return [_plain(end) for end in value]
    return int(value) if value % 1 == 0 else float(value)
