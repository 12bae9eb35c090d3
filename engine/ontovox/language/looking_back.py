"""Lays the words of correction over a reply's phrases, and parts any answer to the present question from the rest."""

import re
from collections.abc import Callable, Iterator
from functools import cache
from itertools import groupby

from ontovox.doubts import Doubt
from ontovox.language.bind.corrections import MARKS, CorrectionBinder
from ontovox.language.bind.statement import Context
from ontovox.language.chunks.literals import read_written, stretches_of
from ontovox.language.lexicon.english import english, folder_phrases, word_class
from ontovox.language.lexicon.phrase_trie import Mention, Phrases
from ontovox.language.lexicon.vocabulary import Vocabulary
from ontovox.language.lexicon.word_values import word_values
from ontovox.language.phrases import QUIET, kinds_of, positions_in
from ontovox.language.syntax import parse
from ontovox.language.utterance import NUMBER, SUBJECTS, Phrase
from ontovox.linking import DomainModel
from ontovox.meaning import Correction, Expectation, Force, Move, Reading, Term
from ontovox.plan.items import ItemType

_STARRED = re.compile(r"\s*(\*[^*]{1,30}|[^*]{1,30}\*)\s*")
"""In a chat, "*78" and "78*" put right what was just typed."""
_KEPT = frozenset({"but", "the", "who_is"})
_DENYING = frozenset({"no", "nope", "not", "comma"})
_ENDS_AN_ANSWER = frozenset({"stop", "and", "but", "comma"})
_NAMING_NOTHING = _DENYING.union(QUIET, SUBJECTS, ["yes", "none", "verb", "think", "seen", "any", "skipped"])
"""With only these, a reply can point at no earlier answer."""


class CorrectionReader:
    def __init__(self, model: DomainModel, vocabulary: Vocabulary, read: Callable[[str, Expectation], Reading]) -> None:
        self._model, self._vocabulary, self._read = model, vocabulary, read
        items = (
            item
            for item in model.all_items.values()
            if not (item.derive or item.detail_of) and item.name not in model.unspoken
        )
        self._valued = [item for item in items if item.type is not ItemType.FINDING or "." in item.path]
        """Those that a term can be a value of. A plain yes/no item is only named."""
        self._written_items = [item for item in self._valued if item.type in (ItemType.DATE, ItemType.DIGITS)]

    def read(
        self, words: list[str], phrases: list[Phrase], expectation: Expectation, reading: Reading
    ) -> Correction | None:
        """None for a reply that is plainly an answer, which most are."""
        marks = _marks_in(reading.text, words)
        if not marks and self._only_answers(words, phrases, expectation, reading):
            return None
        overlaid = _overlaid(phrases, marks)
        answer, rest = _parted(overlaid) if expectation.move is Move.ASK else ([], overlaid)
        beside = self._answer(words[answer[0].start : answer[-1].end], expectation) if answer else None
        undoing = {phrase.start for phrase in phrases if phrase[:2] == ("fix", "undo")}
        if beside and undoing.intersection(phrase.start for phrase in rest[:3]):
            # "45, scratch that" takes back its own answer.
            return None
        correction = self._bound(rest if beside else overlaid, words, expectation)
        if beside and _runs_on(rest) and _may_be_part_of(correction, expectation):
            beside = beside.doubted(Doubt.WHICH)
        correction.beside = beside
        return correction

    def _only_answers(
        self, words: list[str], phrases: list[Phrase], expectation: Expectation, reading: Reading
    ) -> bool:
        if not reading or expectation.move is Move.REVIEW:
            return False
        if expectation.move is Move.ASK and not self._written_items and _NAMING_NOTHING.issuperset(kinds_of(phrases)):
            return True
        may_object = expectation.echoed and words[1:] and english().kind_of(words[0]) in _DENYING
        return reading.confidence == 1 and not may_object

    def _answer(self, words: list[str], expectation: Expectation) -> Reading | None:
        """The reading of some words, if it answers the present question."""
        reading = self._read(" ".join(words), expectation._replace(may_look_back=False))
        touched = self._model.touched_by(reading.claims)
        tells = reading.answer or any(update.members for update in reading.updates)
        return reading if tells or not touched.isdisjoint(expectation.items) else None

    def _bound(self, phrases: list[Phrase], words: list[str], expectation: Expectation) -> Correction:
        """To the parser, a word of correction only ends a clause: the "not" of "not right" denies nothing."""
        unmarked = [phrase._replace(kind="stop", value="") if phrase.kind in MARKS else phrase for phrase in phrases]
        utterance = parse(unmarked, words, self._vocabulary, numeric=False)
        utterance.phrases = phrases
        context = Context(self._model, self._vocabulary, expectation, utterance)
        binder = CorrectionBinder(context, self._valued)
        correction = binder.bind()
        written = list(self._written(words, phrases, expectation)) if correction.force > Force.NONE else []
        correction.terms += [term for _, term in written]
        correction.has_unread = any(all(p.start not in stretch for stretch, _ in written) for p in binder.unread)
        return correction

    def _written(
        self, words: list[str], phrases: list[Phrase], expectation: Expectation
    ) -> Iterator[tuple[list[int], Term]]:
        """Dates and digit strings, each looked for in the stretches that the words of correction leave between them."""
        for item in (item for item in self._written_items if expectation.answered.get(item.path)):
            for stretch in _stretches(len(words), phrases):
                own = [words[at] for at in stretch]
                written = read_written(item, own, expectation.answered[item.name])
                if written and item.admits(written.value) and not (written.doubt and item.type is ItemType.DIGITS):
                    # "Today" is said in passing.
                    is_guess = bool(written.doubt) or not word_values("named_days").keys().isdisjoint(own)
                    yield stretch, Term({item.name: written.value}, is_guess=is_guess)


def with_opening_mark(phrases: list[Phrase], words: list[str]) -> list[Phrase] | None:
    """ "Typo, 3 cm" as "actually, 3 cm", for the binder of details. None if it opens with no word of correction."""
    first = next((phrase.start for phrase in phrases if phrase.kind not in QUIET | {"comma", "who", "who_is"}), 0)
    for mark in _marks().find(words):
        rest = [phrase for phrase in phrases if phrase.start >= mark.end]
        if mark.start <= first < mark.end and rest and not mark.senses.isdisjoint(("fault", "change", "hesitation")):
            return [Phrase("fix", "mild", 0, rest[0].start), *rest]
    return None


@cache
def _marks() -> Phrases:
    tagged = folder_phrases("corrections")
    return Phrases(tagged, hiding={tag for tag, _ in tagged})


def _marks_in(text: str, words: list[str]) -> list[Mention]:
    if _STARRED.fullmatch(text):
        return [Mention(0, 0, frozenset({"back:1"}))]
    return [own for mark in _marks().find(words) if (own := _in_place(mark, words))]


def _in_place(mark: Mention, words: list[str]) -> Mention | None:
    """A bare "change" asks for one only at the start of a clause, and "thing" points only after a name."""
    if mark.senses == {"command"}:
        return mark._replace(senses=frozenset({"change"})) if _opens_a_clause(mark, words) else None
    if mark.senses == {"lifting"}:
        is_removal = _opens_a_clause(mark, words) and not word_class("lifted").isdisjoint(words[mark.end :][:4])
        return mark._replace(senses=frozenset({"removal"})) if is_removal else None
    if mark.senses == {"afterthought"}:
        return None if any(map(str.isalnum, words[mark.end :])) else mark._replace(senses=frozenset({"hesitation"}))
    if mark.senses == {"topic"}:
        determiners = words[max(mark.start - 3, 0) : max(mark.start - 1, 0)]
        return mark if "the" in map(english().kind_of, determiners) else None
    return None if "plain" in mark.senses else mark


def _opens_a_clause(mark: Mention, words: list[str]) -> bool:
    before = words[mark.start - 1] if mark.start else ""
    return not before.isalnum() or english().kind_of(before) in ("filler", "comma", "stop", "and", "no")


def _overlaid(phrases: list[Phrase], marks: list[Mention]) -> list[Phrase]:
    """A mark takes the place of the phrases inside it, except those that part clauses or point at somebody."""
    kept = [p for p in phrases if p.kind in _KEPT or not any(m.start <= p.start and p.end <= m.end for m in marks)]
    tags = ((mark, *sense.partition(":")) for mark in marks for sense in sorted(mark.senses))
    own = [Phrase(f"mark:{kind}", value, mark.start, mark.end) for mark, kind, _, value in tags]
    return sorted([*own, *kept], key=lambda phrase: phrase.start)


def _parted(phrases: list[Phrase]) -> tuple[list[Phrase], list[Phrase]]:
    """Any answer and the correction, in "no, and the last one was 80" or "yes to that one, no to this one"."""
    kinds = [phrase.kind for phrase in phrases]
    if "mark:present" in kinds and (at := kinds.index("mark:present")) and kinds[at - 1] in ("yes", "no", "nope"):
        return phrases[at - 1 : at], phrases[: at - 1] + phrases[at:]
    first_mark = next((at for at, kind in enumerate(kinds) if kind in MARKS), 0)
    end = next((at for at in range(1, first_mark + 1) if kinds[at] in _ENDS_AN_ANSWER), 0)
    # The no of "no, it was 80" objects, where that of "no, and it was 80" answers.
    # Nor is "oh yes" an answer, where it recalls something.
    objects = kinds[:end] in (["no"], ["nope"], ["filler", "yes"], ["mark:aside", "yes"]) and _runs_on(phrases[end:])
    only_apologises = kinds[:end] == [NUMBER] and kinds[end:] == ["comma", "mark:hesitation"]
    onward = [kind for kind in kinds[end + 1 :] if kind not in MARKS | {"comma"}]
    is_contrast = end > 0 and onward[:2] == ["not", kinds[end - 1]]
    return ([], phrases) if objects or only_apologises or is_contrast else (phrases[:end], phrases[end:])


def _runs_on(rest: list[Phrase]) -> bool:
    """Whether no more than a comma parts these phrases from those before."""
    return rest[0].kind == "comma" and {"and", "but"}.isdisjoint(kinds_of(rest[1:3]))


def _may_be_part_of(correction: Correction, expectation: Expectation) -> bool:
    """The yes of "yes, I got that wrong" may be the new value, and the 120 of "120, silly me, 74" the old."""
    replaceable = any(not term.values.keys().isdisjoint(expectation.items) for term in correction.new_values)
    return not correction.is_apart and (replaceable or not correction.new_values)


def _stretches(length: int, phrases: list[Phrase]) -> list[list[int]]:
    breaks = [phrase for phrase in phrases if phrase.kind in MARKS | {"but"} or "span_joiner" in phrase.classes]
    breaks += [stretch[0] for stretch in stretches_of(phrases) if len(stretch) == 1 and stretch[0].kind in _DENYING]
    parted = positions_in(breaks)
    return [list(run) for is_break, run in groupby(range(length), parted.__contains__) if not is_break]
